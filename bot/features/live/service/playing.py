"""What a player does: join, and pick."""

from enum import Enum, auto

from sqlalchemy import func, insert, select

from bot.core.rules import MOVES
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
    """Why a tap did nothing, where the person's card would not show that by itself."""

    FULL = auto()
    LATE = auto()
    WRONG_SIDE = auto()


async def join(
    ctx: Context, channel_id: int, event_id: int, player_id: int, name: str
) -> tuple[Own, Refusal | None]:
    """Take a seat if they have none and may still have one."""
    async with ctx.db.write(player_id) as connection:
        await ctx.db.lock(connection, channel_id)
        event, refusal = await room.find(connection, channel_id, event_id), None
        seat = await room.seat_of(connection, event, player_id)
        if seat is None and admits(event):
            seat = await take_seat(ctx, connection, event, player_id, name)
            refusal = None if seat else Refusal.FULL
        return await views.own(connection, event, seat), refusal


async def pick(
    ctx: Context,
    channel_id: int,
    event_id: int,
    player_id: int,
    number: int,
    side: int,
    option: int,
) -> tuple[Own, Refusal | None]:
    """Pick in round `number`. The first pick stands, and the last that is awaited closes it."""
    async with ctx.db.write(channel_id) as connection:
        event, refusal = await room.find(connection, channel_id, event_id), None
        seat = await room.seat_of(connection, event, player_id)
        if seat and seat.number and seat.pick is None:
            if number != event.round or not event.is_open:
                own = await views.own(connection, event, seat)
                # The second of a double tap, when the first closed the round.
                return own, None if own.picked_in(number) else Refusal.LATE
            if side != seat.side:
                refusal = Refusal.WRONG_SIDE
            elif event.status == Status.PLAYING and option in options(event, seat):
                await room.change_seats(connection, [{"seat": seat.id, "pick": option}])
                await rounds.close_if_all_picked(ctx, connection, event)
                seat = await room.seat_of(connection, event, player_id)
        return await views.own(connection, event, seat), refusal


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
