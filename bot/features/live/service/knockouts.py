"""What opening and closing a round mean in a knockout."""

from sqlalchemy import update

from bot.db.database import Queries
from bot.features.live.rules import bracket as rules
from bot.features.live.service import room
from bot.features.live.tables import Event, Status, seats
from bot.services.context import Context


async def deal(ctx: Context, connection: Queries, event: Event) -> None:
    everyone = await room.all_seats(connection, event)
    ctx.random.shuffle(everyone)
    numbered = [{"seat": seat.id, "number": n} for n, seat in enumerate(everyone, 1)]
    await room.change_seats(connection, numbered)
    await room.change(connection, event, dealt=len(everyone))
    await _keep(connection, event, rules.draw(len(everyone)))


async def grant_replay(connection: Queries, event: Event) -> bool:
    """Whether to play the round again. That happens once if no one threw: it may be our fault."""
    awaited = [seat for seat in await room.all_seats(connection, event) if seat.awaited]
    if not awaited or any(seat.pick is not None or seat.missed for seat in awaited):
        return False
    await room.change_seats(connection, [{"seat": seat.id, "missed": 1} for seat in awaited])
    return True


async def score(ctx: Context, connection: Queries, event: Event) -> Status:
    """Play the throws that were made, and say how the event then stands."""
    everyone = await room.all_seats(connection, event)
    picks = {seat.number: seat.pick for seat in everyone if seat.number and seat.pick is not None}
    bracket = rules.play(rules.from_json(event.record), picks, event.length, ctx.random)
    await _keep(connection, event, bracket)
    return Status.PLAYING if rules.throwing(bracket) else Status.FINISHED


async def _keep(connection: Queries, event: Event, bracket: rules.Bracket) -> None:
    await room.change(connection, event, record=rules.to_json(bracket))
    awaited = seats.c.number.in_(rules.throwing(bracket))
    everyone = update(seats).filter_by(event_id=event.id)
    await connection.execute(everyone.values(pick=None, awaited=awaited, missed=0))
