"""Detects a lost or silent gateway and jumps of the clock, so that deadlines can be extended.

Each is reported to `Context.note_outage`, as are a database failure and a click that arrives late.
"""

import asyncio
from contextlib import suppress
from datetime import datetime
from time import monotonic, perf_counter

import discord
from discord.gateway import KeepAliveHandler

from bot.chat.timers import Timer
from bot.services import outbox
from bot.services.context import CLOCK_TOLERANCE, Context

# At most one extra heartbeat in this time, which is half of what Discord lets a shard send.
_RECENT_SECONDS = 1
_POLL_SECONDS = 0.02


class Outages:
    def __init__(self, client: discord.AutoShardedClient, ctx: Context) -> None:
        self._client, self._ctx = client, ctx
        self._pinged_at: dict[KeepAliveHandler, float] = {}
        self._clock_offset: float | None = None
        self._stepped_back_at: datetime | None = None
        self.timer = Timer(self._upcoming, self._release_posts)
        """After the clock jumps back, this releases the posts that were scheduled before."""

    def watch_clock(self) -> None:
        """Start detecting jumps of the clock. Simulations skip time, so they do not call this."""
        self._clock_offset = self._ctx.now().timestamp() - monotonic()

    def detect(self) -> None:
        """Record any outage that can be seen without contacting Discord."""
        self._check_clock()
        overdue = perf_counter() - self._ctx.deadlines.last_chance
        silent = any(pinged_at <= overdue for pinged_at in self._unanswered())
        if silent or any(shard.is_closed() for shard in self._client.shards.values()):
            self._ctx.note_outage()

    async def check(self) -> None:
        """Call this before enforcing a deadline. It makes sure that clicks are getting through.

        discord.py takes a minute to notice a dead connection, so a quiet shard is pinged. Frames
        arrive in order, so its answer also means that no earlier click is still on the way.
        """
        with suppress(TimeoutError):
            async with asyncio.timeout(self._ctx.deadlines.last_chance):
                for heartbeat in self._heartbeats():
                    await self._ping_if_quiet(heartbeat)
                while self._unanswered():  # noqa: ASYNC110
                    await asyncio.sleep(_POLL_SECONDS)
        if self._unanswered():
            self._ctx.note_outage()
        self.detect()

    async def _ping_if_quiet(self, heartbeat: KeepAliveHandler) -> None:
        now, heard_at = perf_counter(), heartbeat._last_recv
        if now - heard_at > _RECENT_SECONDS and self._pinged_at.get(heartbeat, 0) <= heard_at:
            self._pinged_at[heartbeat] = now
            with suppress(OSError, discord.ConnectionClosed):
                await heartbeat.ws.send_heartbeat(heartbeat.beat())

    def _unanswered(self) -> list[float]:
        """When each ping that has had no answer was sent. Those of old connections are dropped."""
        self._pinged_at = {
            heartbeat: pinged_at
            for heartbeat, pinged_at in self._pinged_at.items()
            if pinged_at > heartbeat._last_recv and heartbeat in self._heartbeats()
        }
        return list(self._pinged_at.values())

    def _heartbeats(self) -> list[KeepAliveHandler]:
        sockets = (shard._parent.ws for shard in self._client.shards.values())
        return [found for socket in sockets if (found := getattr(socket, "_keep_alive", None))]

    def _check_clock(self) -> None:
        if self._clock_offset is None:
            return
        now = self._ctx.now()
        offset = now.timestamp() - monotonic()
        step, self._clock_offset = offset - self._clock_offset, offset
        if abs(step) > CLOCK_TOLERANCE.total_seconds():
            self._ctx.note_outage()
            if step < 0:
                self._stepped_back_at = now

    async def _upcoming(self, _ctx: Context) -> list[tuple[int, datetime]]:
        return [(0, self._stepped_back_at)] if self._stepped_back_at else []

    async def _release_posts(self, ctx: Context, _key: int) -> None:
        await outbox.end_waits(ctx)
        self._stepped_back_at = None
