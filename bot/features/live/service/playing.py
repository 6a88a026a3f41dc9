"""What a player does: join, leave, and pick."""

from enum import Enum, auto

from sqlalchemy import delete, func, insert, select

from bot.db.database import Queries
from bot.features.live.service import reading, room, rounds
from bot.features.live.service.formats import format_of
from bot.features.live.service.views import PrivateView
from bot.features.live.tables import Event, EventStatus, LiveSeat, seats
from bot.services.context import Context
from bot.services.players import ensure_player, note_avatar


class Refusal(Enum):
    """Why a tap did not count."""

    FULL = auto()
    TOO_LATE_TO_JOIN = auto()
    TOO_LATE_TO_LEAVE = auto()
    ROUND_CLOSED = auto()
    ALREADY_PICKED = auto()
    PAUSED = auto()
    NOT_IN_ROUND = auto()
    NOT_AN_OPTION = auto()


Answer = tuple[PrivateView, Refusal | None]
"""The person's view after a tap and, if the tap did not count, the reason."""


async def join(
    ctx: Context,
    channel_id: int,
    event_id: int,
    player_id: int,
    name: str,
    avatar: str | None = None,
) -> Answer:
    """Take a seat if they have none and may still have one."""
    async with ctx.db.write(player_id) as connection:
        await ctx.db.lock(connection, channel_id)
        event, refusal = await room.find(connection, channel_id, event_id), None
        seat = await room.seat_of(connection, event, player_id)
        if seat:
            await _wait_for_again(ctx, connection, event, seat)
        elif admits(event):
            seat = await take_seat(ctx, connection, event, player_id, name)
            refusal = None if seat else Refusal.FULL
            await note_avatar(connection, player_id, avatar)
        elif event.is_open:
            refusal = Refusal.TOO_LATE_TO_JOIN
        return await reading.seat_view(connection, event, seat), refusal


async def leave(ctx: Context, channel_id: int, event_id: int, player_id: int) -> Answer:
    """Give up their seat, unless their first round has opened."""
    async with ctx.db.write(channel_id) as connection:
        event = await room.find(connection, channel_id, event_id)
        seat = await room.seat_of(connection, event, player_id)
        if seat and seat.number:
            refusal = Refusal.TOO_LATE_TO_LEAVE if event.is_open else None
            return await reading.seat_view(connection, event, seat), refusal
        if seat:
            await connection.execute(delete(seats).filter_by(id=seat.id))
            await room.redraw(ctx, connection, event)
        return PrivateView(event, None), None


async def refresh(ctx: Context, channel_id: int, event_id: int, player_id: int) -> Answer:
    """Return their current view. Unlike `join`, this never takes a seat."""
    async with ctx.db.write(channel_id) as connection:
        event = await room.find(connection, channel_id, event_id)
        if seat := await room.seat_of(connection, event, player_id):
            await _wait_for_again(ctx, connection, event, seat)
        return await reading.seat_view(connection, event, seat), None


async def pick(
    ctx: Context, channel_id: int, event_id: int, player_id: int, number: int, option: int | None
) -> Answer:
    """Pick in round `number`. A person's first pick stands. The last awaited pick closes it."""
    async with ctx.db.write(channel_id) as connection:
        event = await room.find(connection, channel_id, event_id)
        seat = await room.seat_of(connection, event, player_id)
        refusal = await _refusal_for(connection, event, seat, number, option)
        if seat and refusal:
            await _wait_for_again(ctx, connection, event, seat)
        elif seat:
            picked = {"seat": seat.id, "pick": option, "picked_in": number}
            await room.change_seats(connection, [picked])
            await rounds.close_if_all_picked(ctx, connection, event)
            seat = await room.seat_of(connection, event, player_id)
        return await reading.seat_view(connection, event, seat), refusal


async def _refusal_for(
    connection: Queries, event: Event, seat: LiveSeat | None, number: int, option: int | None
) -> Refusal | None:
    if seat and seat.picked_in == number:
        return Refusal.ALREADY_PICKED
    if number != event.round or not event.is_open:
        return Refusal.ROUND_CLOSED
    if seat is None or not (options := await format_of(event).options(connection, seat)):
        return Refusal.NOT_IN_ROUND
    if event.status == EventStatus.PAUSED:
        return Refusal.PAUSED
    return None if option in options else Refusal.NOT_AN_OPTION


async def _wait_for_again(ctx: Context, connection: Queries, event: Event, seat: LiveSeat) -> None:
    """Any tap shows that someone is back, so the round no longer closes without them."""
    if event.is_open and not seat.awaited and await format_of(event).options(connection, seat):
        seat.awaited = True
        await room.change_seats(connection, [{"seat": seat.id, "awaited": True}])
        await room.redraw(ctx, connection, event)


def admits(event: Event) -> bool:
    """Whether someone who joined now would get to play."""
    is_lobby = event.status == EventStatus.LOBBY
    return is_lobby or (event.is_open and format_of(event).admits_latecomers)


async def take_seat(
    ctx: Context, connection: Queries, event: Event, player_id: int | None, name: str
) -> LiveSeat | None:
    """Returns None if the event is full."""
    taken = await connection.scalar(select(func.count()).where(seats.c.event_id == event.id))
    if taken >= format_of(event).most_players:
        return None
    if player_id:
        await ensure_player(connection, player_id)
    who = {"player_id": player_id, "name": name, "joined_at": ctx.now()}
    new = insert(seats).values(id=ctx.new_id(), event_id=event.id, **who).returning(seats)
    seat = LiveSeat.of((await connection.execute(new)).one())
    await (room.start_clock if event.status == EventStatus.LOBBY else room.redraw)(
        ctx, connection, event
    )
    return seat
