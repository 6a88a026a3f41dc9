"""Keeps a rush of timed work inside Discord's limit, and out of the way of people's clicks."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from functools import cache
from time import monotonic

import aiohttp

# Discord allows 50 in a second. One burst is spare, for requests that bunch up on the way.
_A_SECOND, _BURST = 45, 5
_LONGEST_TURN_SECONDS = 0.5


class RateLimiter(aiohttp.TraceConfig):
    """Spaces out the requests that carry the bot's token, discord.py's own retries among them.

    Answers to interactions do not carry it, and Discord does not count them.
    """

    def __init__(self, share: float = 1) -> None:
        """`share` is this process's part of the limit, which is the whole bot's."""
        super().__init__()
        burst = max(1, int(_BURST * share))
        self._seconds_a_burst = burst / (_A_SECOND * share)
        self._sent_at = deque([-float("inf")] * burst, maxlen=burst)
        self._queue = asyncio.Lock()
        self.on_request_start.append(self._wait)

    async def caught_up(self) -> None:
        """Wait until the requests that are waiting now have set off."""
        async with self._queue:
            pass

    async def _wait(
        self, _session: object, _context: object, request: aiohttp.TraceRequestStartParams
    ) -> None:
        if "Authorization" in request.headers:
            async with self._queue:
                await asyncio.sleep(max(0, self._sent_at[0] + self._seconds_a_burst - monotonic()))
                self._sent_at.append(monotonic())


class ConcurrencyLimit:
    """Lets a few jobs at a time use the database, so that a click queues behind only those."""

    def __init__(self, at_once: int, pace: RateLimiter | None = None) -> None:
        """With a `pace`, jobs begin no faster than their requests can leave."""
        self._free, self._pace = asyncio.Semaphore(at_once), pace

    @asynccontextmanager
    async def take(self) -> AsyncIterator[Callable[[], None]]:
        """Gives a function that lets the next job begin. A job that is stuck soon does so too."""
        await self._free.acquire()
        step_aside = cache(self._free.release)
        try:
            if self._pace:
                await self._pace.caught_up()
            asyncio.get_running_loop().call_later(_LONGEST_TURN_SECONDS, step_aside)
            yield step_aside
        finally:
            step_aside()
