"""Opens and closes a live event's timed rounds.

The channel sees one shared card, and each player picks on a private card. Both are updated by edits
that can be late or fail, so a round is extended until people have had their full time to pick.
"""

from collections.abc import Callable, Collection
from datetime import datetime, timedelta
from typing import NamedTuple

from sqlalchemy import bindparam, select, update

from bot.db.database import Queries
from bot.features.live.service import room
from bot.features.live.service.formats import format_of
from bot.features.live.tables import IS_OPEN, Event, EventStatus, events, seats
from bot.services import outbox
from bot.services.context import CLOCK_TOLERANCE, Context

# How soon after an outage the interrupted clocks are restarted.
_RESTART_DELAY = timedelta(seconds=1)
_YET_TO_PICK = (
    select(seats.c.id)
    .where(seats.c.event_id == bindparam("event"), seats.c.awaited, seats.c.pick.is_(None))
    .limit(1)
    .execution_options(by_key=True)
)


class Delivery(NamedTuple):
    """Whether the open round has reached one person's private card."""

    asked_at: datetime | None
    """When the card first asked for a pick in this round, if it has."""
    may_arrive: bool
    """Whether the bot can still edit the card."""


Deliveries = Callable[[Event, int], Delivery]
"""Takes an event and a user id."""


async def open_next(
    ctx: Context, connection: Queries, event: Event, status: EventStatus = EventStatus.PLAYING
) -> None:
    unreached = update(seats).filter_by(event_id=event.id).where(seats.c.unreached)
    await connection.execute(unreached.values(unreached=False))
    opened = {"status": status, "round": event.round + 1, "shown": False}
    await room.start_clock(ctx, connection, event, **opened)


async def close_or_extend(
    ctx: Context, connection: Queries, event: Event, deliveries: Deliveries, *, by_host: bool
) -> bool:
    """Close the round and return True, or extend it if a private card showed it late or never.

    The first extension marks those seats `unreached`, and the shared card tells them to press Play.
    Later ones are only for cards that the bot can still edit, and the event's host can skip them.
    """
    waiting = {
        seat: deliveries(event, seat.player_id)
        for seat in await room.all_seats(connection, event)
        if seat.awaited and seat.pick is None and seat.player_id
    }
    unasked = [seat for seat, delivery in waiting.items() if delivery.asked_at is None]
    if any(not seat.unreached or (waiting[seat].may_arrive and not by_host) for seat in unasked):
        await room.change_seats(connection, [{"seat": s.id, "unreached": True} for s in unasked])
        await room.start_clock(ctx, connection, event, shown=False)
        return False
    now, length = ctx.now(), timedelta(seconds=event.seconds)
    # A time in the future means that the system clock has been set back since.
    asked = [each.asked_at for each in waiting.values() if each.asked_at and each.asked_at <= now]
    if not by_host and asked and now < max(asked) + length:
        await room.change(connection, event, closes_at=max(asked) + length)
        await room.check_later(ctx, connection, event)
        return False
    await _close(ctx, connection, event)
    return True


async def _close(ctx: Context, connection: Queries, event: Event) -> None:
    """Score the round and open the next in one write, so that neither happens without the other."""
    status = await format_of(event).score(ctx, connection)
    if status is None:
        # The same round is played again.
        await room.start_clock(ctx, connection, event)
    elif status in (EventStatus.PLAYING, EventStatus.PAUSED):
        await open_next(ctx, connection, event, status)
    else:
        await room.end(ctx, connection, event, status)


async def close_if_all_picked(ctx: Context, connection: Queries, event: Event) -> None:
    waiting = await connection.scalar(_YET_TO_PICK, {"event": event.id})
    if event.status == EventStatus.PLAYING and waiting is None:
        await _close(ctx, connection, event)
    else:
        await room.redraw(ctx, connection, event)


async def upcoming(
    ctx: Context, shard_ids: Collection[int], shards: int
) -> list[tuple[int, datetime]]:
    """List channels with the time to `advance` each, soonest first.

    It covers only this process's shards, since no other process knows whether their people can
    reach the bot, or holds their private cards.
    """
    columns = (events.c[name] for name in ("guild_id", "channel_id", "timed_from", "due_at"))
    async with ctx.db.read() as connection:
        rows = (await connection.execute(select(*columns).where(IS_OPEN))).all()
    restart_at = ctx.in_service_since + _RESTART_DELAY
    due = [
        (channel_id, min(due_at, restart_at) if _interrupted(ctx, timed_from) else due_at)
        for guild_id, channel_id, timed_from, due_at in rows
        # This is Discord's formula for a server's shard.
        if (guild_id >> 22) % shards in shard_ids
    ]
    return sorted(due, key=lambda job: job[1])


async def advance(ctx: Context, channel_id: int, deliveries: Deliveries) -> None:
    """Run the timer of the channel's open event: wait, close the round, or abandon the event."""
    async with ctx.db.write(channel_id) as connection:
        event, now = await room.find_open(connection, channel_id), ctx.now()
        if event is None:
            return
        playing = event.status == EventStatus.PLAYING
        if _interrupted(ctx, event.timed_from):
            await room.start_clock(ctx, connection, event)
        elif now < event.closes_at:
            await room.check_later(ctx, connection, event)
        elif playing and event.shown:
            await close_or_extend(ctx, connection, event, deliveries, by_host=False)
        # The shared card has yet to show this round, so the round waits for it.
        elif playing and now < event.closes_at + room.IDLE_LIMIT:
            await room.check_later(ctx, connection, event)
        else:
            await room.end(ctx, connection, event, EventStatus.ABANDONED)


async def note_shown(ctx: Context, rendered: Event) -> None:
    """Record that the shared card shows `rendered`. If it was late, restart the clock."""
    async with ctx.db.write(rendered.channel_id) as connection:
        event = await room.find_open(connection, rendered.channel_id)
        if event is None or _card_version(event) != _card_version(rendered):
            return
        if event.status == EventStatus.PLAYING and ctx.now() > event.timed_from + room.LEAD_IN:
            await room.start_clock(ctx, connection, event, shown=True)
        else:
            await room.change(connection, event, shown=True)


async def post_again(ctx: Context, channel_id: int, lost: outbox.Subject, *, deleted: bool) -> None:
    """Post the shared card again, once, after it was deleted or buried under newer messages."""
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
            await room.end(ctx, connection, event, EventStatus.ABANDONED)


def _interrupted(ctx: Context, timed_from: datetime) -> bool:
    """Whether there has been an outage since then, or the clock has been stepped back past it."""
    return not ctx.in_service_since <= timed_from <= ctx.now() + CLOCK_TOLERANCE


def _card_version(event: Event) -> tuple[object, ...]:
    return event.id, event.card, event.round, event.status
