"""Reads and changes an event's row, its seats, its clock and its shared card.

A function that changes anything must be called in a write that has locked the channel.
"""

from collections.abc import Sequence
from datetime import timedelta
from typing import Any

from sqlalchemy import bindparam, delete, select, update

from bot.core.errors import UserError
from bot.db.database import Queries
from bot.features.homework.service.studying import attended
from bot.features.live.tables import IS_OPEN, Event, EventStatus, LiveSeat, events, plays, seats
from bot.i18n import _
from bot.services import outbox
from bot.services.context import Context

FEATURE = "live"
IDLE_LIMIT = timedelta(minutes=15)
"""How long a lobby waits after its last join, or a round waits for its card."""
LEAD_IN = timedelta(seconds=3)
"""This is added to each round, so that the cards have time to show it."""

# Long enough for a discussion, or for the rest of a lecture.
_LONGEST_PAUSE = timedelta(hours=2)
# The bot learns that the shared card was deleted only by trying to edit it.
_CHECK_INTERVAL = timedelta(seconds=30)

# Every pick runs these statements, so they are built once.
_BY_ID = select(events).where(events.c.id == bindparam("id")).execution_options(by_key=True)
_CHANGE_SEAT = update(seats).where(seats.c.id == bindparam("seat"))
_CHANGE_ONE_SEAT = _CHANGE_SEAT.execution_options(by_key=True)
_SEAT = (
    select(seats)
    .where(seats.c.event_id == bindparam("event"), seats.c.player_id == bindparam("player"))
    .execution_options(by_key=True)
)


class NoSuchEventError(UserError):
    """The event has been erased, or belongs to another channel."""


async def by_id(connection: Queries, event_id: int) -> Event | None:
    row = (await connection.execute(_BY_ID, {"id": event_id})).first()
    return Event.of(row) if row else None


async def find(connection: Queries, channel_id: int, event_id: int) -> Event:
    """Raises `NoSuchEventError` unless the event belongs to this channel."""
    event = await by_id(connection, event_id)
    if event is None or event.channel_id != channel_id:
        raise NoSuchEventError(_("That event no longer exists."))
    return event


async def find_open(connection: Queries, channel_id: int) -> Event | None:
    query = select(events).filter_by(channel_id=channel_id).where(IS_OPEN)
    row = (await connection.execute(query)).first()
    return Event.of(row) if row else None


async def seat_of(connection: Queries, event: Event, player_id: int) -> LiveSeat | None:
    row = (await connection.execute(_SEAT, {"event": event.id, "player": player_id})).first()
    return LiveSeat.of(row) if row else None


async def all_seats(connection: Queries, event: Event) -> list[LiveSeat]:
    query = select(seats).filter_by(event_id=event.id).order_by(seats.c.id)
    return [LiveSeat.of(row) for row in await connection.execute(query)]


async def change(connection: Queries, event: Event, **values: object) -> None:
    """Change both the row and `event`."""
    await connection.execute(update(events).filter_by(id=event.id).values(values))
    for name, value in values.items():
        setattr(event, name, value)


async def change_seats(connection: Queries, changes: Sequence[dict[str, Any]]) -> None:
    """Every change must name the same columns, and give its seat's id as `seat`."""
    if changes:
        await connection.execute(_CHANGE_SEAT if changes[1:] else _CHANGE_ONE_SEAT, changes)


async def start_clock(ctx: Context, connection: Queries, event: Event, **values: object) -> None:
    """Give the round, lobby or pause its whole time from now. `values` are stored as well."""
    lengths: dict[object, timedelta] = {
        EventStatus.PLAYING: timedelta(seconds=event.seconds) + LEAD_IN,
        EventStatus.PAUSED: _LONGEST_PAUSE,
    }
    length, now = lengths.get(values.get("status", event.status), IDLE_LIMIT), ctx.now()
    clock = {"timed_from": now, "closes_at": now + length}
    await change(connection, event, **clock, due_at=now + min(length, _CHECK_INTERVAL), **values)
    await redraw(ctx, connection, event)


async def check_later(ctx: Context, connection: Queries, event: Event) -> None:
    due_at = ctx.now() + _CHECK_INTERVAL
    if ctx.now() < event.closes_at:
        due_at = min(due_at, event.closes_at)
    await change(connection, event, due_at=due_at)
    await redraw(ctx, connection, event)


async def end(ctx: Context, connection: Queries, event: Event, status: EventStatus) -> None:
    """End the event. Picks in a round that was still open are discarded."""
    await change(connection, event, status=status, due_at=None)
    await connection.execute(delete(seats).filter_by(event_id=event.id, number=None))
    picked = update(seats).filter_by(event_id=event.id).where(seats.c.pick.is_not(None))
    await connection.execute(picked.values(pick=None, picked_in=None))
    if event.assignment_id:
        played = select(seats.c.player_id, seats.c.name).filter_by(event_id=event.id)
        # In some group games a seat has no move to make, but it still scores.
        took_part = plays.c.pick.is_not(None) | plays.c.points.is_not(None)
        played = played.join(plays).where(took_part, seats.c.player_id.is_not(None))
        names = {row.player_id: row.name for row in await connection.execute(played.distinct())}
        await attended(ctx, connection, event.assignment_id, event.opened_at, names)
    if event.round:
        await post_again(ctx, connection, event)
    else:
        await redraw(ctx, connection, event)


def card_of(event: Event) -> outbox.Subject:
    return outbox.Subject(FEATURE, event.id, str(event.card))


async def redraw(ctx: Context, connection: Queries, event: Event) -> None:
    await outbox.edit(ctx, connection, card_of(event))


async def post_again(ctx: Context, connection: Queries, event: Event) -> None:
    """Post the shared card again. The old one then only says where the new one is."""
    await redraw(ctx, connection, event)
    await change(connection, event, card=event.card + 1)
    await outbox.send(ctx, connection, card_of(event), event.channel_id)
