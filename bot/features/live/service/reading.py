"""Reads the views that cards are drawn from."""

from collections.abc import Collection, Mapping

from sqlalchemy import select

from bot.db.database import Queries
from bot.features.live.service import room
from bot.features.live.service.formats import format_of
from bot.features.live.service.groups import all_rounds
from bot.features.live.service.views import ATTENDEES, Attendee, CardState, PrivateView, SharedView
from bot.features.live.tables import Event, LiveSeat, events, seats
from bot.services import outbox
from bot.services.context import Context


async def shared_view(ctx: Context, event_id: int) -> SharedView | None:
    async with ctx.db.read() as connection:
        event = await room.by_id(connection, event_id)
        in_order = ATTENDEES.order_by(seats.c.joined_at, seats.c.id)
        rows = (await connection.execute(in_order, {"event": event_id})).all()
        groups = await all_rounds(connection, event_id)
    if event is None:
        return None
    return SharedView(
        event,
        [Attendee.of(row) for row in rows],
        {row.number: Attendee.of(row) for row in rows if row.number},
        picked=sum(row.pick is not None for row in rows),
        awaited=sum(row.awaited or row.pick is not None for row in rows),
        unreached=[Attendee.of(row) for row in rows if row.unreached and row.pick is None],
        groups=groups,
    )


async def open_card(ctx: Context, channel_id: int) -> outbox.Subject | None:
    async with ctx.db.read() as connection:
        event = await room.find_open(connection, channel_id)
    return room.card_of(event) if event else None


async def seat_view(connection: Queries, event: Event, seat: LiveSeat | None) -> PrivateView:
    if seat is None or seat.number is None:
        return PrivateView(event, seat)
    return await format_of(event).view(connection, seat)


async def private_view(ctx: Context, event_id: int, player_id: int) -> PrivateView | None:
    """Returns None if the event has been erased."""
    async with ctx.db.read() as connection:
        event = await room.by_id(connection, event_id)
        if event is None:
            return None
        return await seat_view(connection, event, await room.seat_of(connection, event, player_id))


async def private_views(
    ctx: Context, event_id: int, player_ids: Collection[int]
) -> dict[int, PrivateView]:
    """The `private_view` of each of these people, in a fixed number of statements."""
    async with ctx.db.read() as connection:
        event = await room.by_id(connection, event_id)
        if event is None:
            return {}
        seat_of = {seat.player_id: seat for seat in await room.all_seats(connection, event)}
        wanted = (seat_of.get(key) for key in player_ids)
        numbered = [seat for seat in wanted if seat and seat.number]
        views = await format_of(event).views(connection, numbered)
    view_of = {seat.player_id: view for seat, view in zip(numbered, views, strict=True)}
    return {key: view_of.get(key) or PrivateView(event, seat_of.get(key)) for key in player_ids}


async def card_states(
    ctx: Context, people: Mapping[int, Collection[int]]
) -> dict[tuple[int, int], CardState]:
    """Takes user ids by event id. The result is keyed by both, and leaves out erased events."""
    clocks = select(events.c.id, events.c.round, events.c.status, events.c.closes_at)
    taken = select(seats.c.event_id, seats.c.player_id).where(seats.c.event_id.in_(people))
    async with ctx.db.read() as connection:
        found = (await connection.execute(clocks.where(events.c.id.in_(people)))).all()
        seated = set(map(tuple, await connection.execute(taken)))
    return {
        (event.id, player_id): CardState.of(event, (event.id, player_id) in seated)
        for event in found
        for player_id in people[event.id]
    }
