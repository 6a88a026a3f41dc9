"""Simultaneous timed rounds. The clock counts only while people can see the round and pick."""

from collections.abc import Collection
from datetime import datetime, timedelta

from sqlalchemy import bindparam, select

from bot.db.database import Queries
from bot.features.live.service import classes, knockouts, room
from bot.features.live.tables import IS_OPEN, Event, Status, events, seats
from bot.services import outbox
from bot.services.context import CLOCK_TOLERANCE, Context

_SETTLED_AFTER = timedelta(seconds=1)
_YET_TO_PICK = (
    select(seats.c.id)
    .where(seats.c.event_id == bindparam("event"), seats.c.awaited, seats.c.pick.is_(None))
    .limit(1)
    .execution_options(by_key=True)
)


async def open_next(ctx: Context, connection: Queries, event: Event) -> None:
    opened = {"status": Status.PLAYING, "round": event.round + 1, "shown": False}
    await room.start_clock(ctx, connection, event, **opened)


async def close(ctx: Context, connection: Queries, event: Event) -> None:
    """Scoring and opening the next round are one write, so neither can happen without the other."""
    if not event.experiment and await knockouts.grant_replay(connection, event):
        await room.start_clock(ctx, connection, event)
        return
    status = await (classes if event.experiment else knockouts).score(ctx, connection, event)
    if status is Status.PLAYING:
        await open_next(ctx, connection, event)
    else:
        await room.end(ctx, connection, event, status)


async def close_if_all_picked(ctx: Context, connection: Queries, event: Event) -> None:
    waiting = await connection.scalar(_YET_TO_PICK, {"event": event.id})
    if event.status == Status.PLAYING and waiting is None:
        await close(ctx, connection, event)
    else:
        await room.redraw(ctx, connection, event)


async def upcoming(
    ctx: Context, shard_ids: Collection[int], shards: int
) -> list[tuple[int, datetime]]:
    """Channels, each with when to `advance` it.

    Only those of this process's shards: no other can tell whether their people can reach the bot.
    """
    columns = (events.c[name] for name in ("guild_id", "channel_id", "timed_from", "due_at"))
    async with ctx.db.read() as connection:
        rows = (await connection.execute(select(*columns).where(IS_OPEN))).all()
    settled = ctx.in_service_since + _SETTLED_AFTER
    return [
        (channel_id, min(due_at, settled) if _interrupted(ctx, timed_from) else due_at)
        for guild_id, channel_id, timed_from, due_at in rows
        if (guild_id >> 22) % shards in shard_ids
    ]


async def advance(ctx: Context, channel_id: int) -> None:
    async with ctx.db.write(channel_id) as connection:
        event, now = await room.find_open(connection, channel_id), ctx.now()
        if event is None:
            return
        playing = event.status == Status.PLAYING
        if _interrupted(ctx, event.timed_from):
            await room.start_clock(ctx, connection, event)
        elif now < event.closes_at:
            await room.look_later(ctx, connection, event)
        elif playing and event.shown:
            await close(ctx, connection, event)
        elif playing and now < event.closes_at + room.PATIENCE:
            await room.look_later(ctx, connection, event)
        else:
            await room.end(ctx, connection, event, Status.ABANDONED)


async def note_shown(ctx: Context, drawn: Event) -> None:
    """The shared card is up, as it was for `drawn`. If it came late, the round starts afresh."""
    async with ctx.db.write(drawn.channel_id) as connection:
        event = await room.find_open(connection, drawn.channel_id)
        if event is None or _scene(event) != _scene(drawn):
            return
        if event.status == Status.PLAYING and ctx.now() > event.timed_from + room.LEAD_IN:
            await room.start_clock(ctx, connection, event, shown=True)
        else:
            await room.change(connection, event, shown=True)


async def post_again(ctx: Context, channel_id: int, lost: outbox.Subject, *, deleted: bool) -> None:
    """Replace a shared card that was deleted or buried, unless that has been done."""
    async with ctx.db.write(channel_id) as connection:
        event = await room.find_open(connection, channel_id)
        if event and room.card_of(event) == lost:
            await room.post_again(ctx, connection, event)
            # A buried card could still be used, and busy chat must not keep restarting the clock.
            if deleted:
                await room.change(connection, event, shown=False)


async def channel_deleted(ctx: Context, channel_id: int) -> None:
    async with ctx.db.write(channel_id) as connection:
        if event := await room.find_open(connection, channel_id):
            await room.end(ctx, connection, event, Status.ABANDONED)


def _interrupted(ctx: Context, timed_from: datetime) -> bool:
    """Whether there has been an outage since then, or the clock has been stepped back past it."""
    return not ctx.in_service_since <= timed_from <= ctx.now() + CLOCK_TOLERANCE


def _scene(event: Event) -> tuple[object, ...]:
    return event.id, event.card, event.round, event.status
