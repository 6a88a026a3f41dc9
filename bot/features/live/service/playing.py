"""What a player does: join, leave, and pick."""

from enum import Enum, auto

from sqlalchemy import delete, func, insert, select

from bot.core.rps import MOVES
from bot.db.database import Queries
from bot.features.live.rules import experiment
from bot.features.live.rules.bracket import MOST_ENTRANTS
from bot.features.live.service import room, rounds, views
from bot.features.live.service.views import Own
from bot.features.live.tables import Event, Seat, Status, seats
from bot.services.context import Context
from bot.services.players import ensure_player

MOST_IN_A_CLASS = 500


class Refusal(Enum):
    """Why a tap did not count."""

    FULL = auto()
    TOO_LATE_TO_JOIN = auto()
    TOO_LATE_TO_LEAVE = auto()
    ROUND_CLOSED = auto()
    ALREADY_PICKED = auto()
    PAUSED = auto()
    NOT_IN_ROUND = auto()


Answer = tuple[Own, Refusal | None]
"""Where the person stands after a tap, and why the tap did not count if it did not."""


async def join(ctx: Context, channel_id: int, event_id: int, player_id: int, name: str) -> Answer:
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
        elif event.is_open:
            refusal = Refusal.TOO_LATE_TO_JOIN
        return await views.own(connection, event, seat), refusal


async def leave(ctx: Context, channel_id: int, event_id: int, player_id: int) -> Answer:
    """Give up their seat, unless their first round has opened."""
    async with ctx.db.write(channel_id) as connection:
        event = await room.find(connection, channel_id, event_id)
        seat = await room.seat_of(connection, event, player_id)
        if seat and seat.number:
            return await views.own(connection, event, seat), Refusal.TOO_LATE_TO_LEAVE
        if seat:
            await connection.execute(delete(seats).filter_by(id=seat.id))
            await room.redraw(ctx, connection, event)
        return Own(event, None), None


async def look(ctx: Context, channel_id: int, event_id: int, player_id: int) -> Answer:
    """Say where they stand. Unlike `join`, this never takes a seat."""
    async with ctx.db.write(channel_id) as connection:
        event = await room.find(connection, channel_id, event_id)
        if seat := await room.seat_of(connection, event, player_id):
            await _wait_for_again(ctx, connection, event, seat)
        return await views.own(connection, event, seat), None


async def pick(
    ctx: Context, channel_id: int, event_id: int, player_id: int, number: int, option: int
) -> Answer:
    """Pick in round `number`. The first pick stands, and the last that is awaited closes it."""
    async with ctx.db.write(channel_id) as connection:
        event = await room.find(connection, channel_id, event_id)
        seat = await room.seat_of(connection, event, player_id)
        refusal = _why_not(event, seat, number, option)
        if seat and refusal:
            await _wait_for_again(ctx, connection, event, seat)
        elif seat:
            await room.change_seats(connection, [{"seat": seat.id, "pick": option}])
            await rounds.close_if_all_picked(ctx, connection, event)
            seat = await room.seat_of(connection, event, player_id)
        return await views.own(connection, event, seat), refusal


def _why_not(event: Event, seat: Seat | None, number: int, option: int) -> Refusal | None:
    if number != event.round or not event.is_open:
        return Refusal.ROUND_CLOSED
    if seat is None or seat.number is None or option not in options(event, seat):
        return Refusal.NOT_IN_ROUND
    if seat.pick is not None:
        return Refusal.ALREADY_PICKED
    return Refusal.PAUSED if event.status == Status.PAUSED else None


async def _wait_for_again(ctx: Context, connection: Queries, event: Event, seat: Seat) -> None:
    """Any tap shows that someone is back, so the round no longer closes without them."""
    if event.is_open and event.experiment and seat.number and not seat.awaited:
        seat.awaited = True
        await room.change_seats(connection, [{"seat": seat.id, "awaited": True}])
        await room.redraw(ctx, connection, event)


def admits(event: Event) -> bool:
    """Whether someone who joined now would get to play."""
    has_next_round = event.is_open and event.experiment is not None and event.round < event.length
    return event.status == Status.LOBBY or has_next_round


def options(event: Event, seat: Seat) -> range:
    if event.experiment:
        return range(experiment.loads(event.experiment).game.shape[seat.side])
    return range(len(MOVES) if seat.awaited else 0)


async def take_seat(
    ctx: Context, connection: Queries, event: Event, player_id: int | None, name: str
) -> Seat | None:
    """None if the event is full."""
    taken = await connection.scalar(select(func.count()).where(seats.c.event_id == event.id))
    if taken >= (MOST_IN_A_CLASS if event.experiment else MOST_ENTRANTS):
        return None
    if player_id:
        await ensure_player(connection, player_id)
    who = {"player_id": player_id, "name": name, "joined_at": ctx.now()}
    new = insert(seats).values(id=ctx.new_id(), event_id=event.id, **who).returning(seats)
    seat = Seat.of((await connection.execute(new)).one())
    await (room.start_clock if event.status == Status.LOBBY else room.redraw)(
        ctx, connection, event
    )
    return seat
