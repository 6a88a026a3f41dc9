"""What opening and closing a round mean in a class experiment."""

from collections.abc import Sequence

from sqlalchemy import insert, select

from bot.db.database import Queries
from bot.features.live.rules import experiment as rules
from bot.features.live.rules.experiment import MISSES_ALLOWED, Pick, Place
from bot.features.live.service import room
from bot.features.live.tables import Event, Seat, Status, plays, seats
from bot.services.context import Context


async def deal(ctx: Context, connection: Queries, event: Event) -> None:
    """Seat whoever has joined since the last round opened."""
    everyone = await room.all_seats(connection, event)
    seated, new = [s for s in everyone if s.number], [s for s in everyone if not s.number]
    if not new:
        return
    ctx.random.shuffle(new)
    numbers = range(event.dealt + 1, event.dealt + 1 + len(new))
    away = {_place(seat).number for seat in seated if seat.missed >= MISSES_ALLOWED}
    taken = [*map(_place, seated)]
    places = rules.deal(_experiment(event), taken, numbers, event.fixed_partners, away)
    changes = [
        {"seat": seat.id, **place._asdict(), "awaited": seat.missed < MISSES_ALLOWED}
        for seat, place in zip(seated + new, places, strict=True)
    ]
    await room.change_seats(connection, changes)
    await room.change(connection, event, dealt=numbers[-1])


async def score(ctx: Context, connection: Queries, event: Event) -> Status:
    """Play the picks that were made, and say how the event then stands."""
    experiment, everyone = _experiment(event), await room.all_seats(connection, event)
    seated = [seat for seat in everyone if seat.number]
    picks = await _picks(connection, event, seated)
    outcomes = rules.play(experiment, picks, event.fixed_partners, ctx.random)
    by_number = {outcome.pick.place.number: outcome for outcome in outcomes}

    rows, changes = [], []
    for seat in seated:
        partner = against = None
        if outcome := by_number.get(seat.number or 0):
            pick, partner, against = outcome
            seat.total += float(experiment.payoffs[seat.side][pick.option][against])
        seat.missed = 0 if outcome else seat.missed + 1
        met = {"pick": seat.pick, "against": against, "partner": partner}
        rows.append({"seat_id": seat.id, "round": event.round, **met})
        kept = {"total": seat.total, "missed": seat.missed, "awaited": seat.missed < MISSES_ALLOWED}
        changes.append({"seat": seat.id, "pick": None, **kept})
    if rows:
        await connection.execute(insert(plays), rows)
    await room.change_seats(connection, changes)
    await room.change(connection, event, record=[*event.record, rules.tally(experiment, outcomes)])

    if event.round == event.length:
        return Status.FINISHED
    if all(seat.missed >= MISSES_ALLOWED for seat in everyone):
        return Status.ABANDONED
    await deal(ctx, connection, event)
    return Status.PLAYING


async def _picks(connection: Queries, event: Event, seated: Sequence[Seat]) -> list[Pick]:
    query = (
        select(plays)
        .join(seats)
        .where(seats.c.event_id == event.id, plays.c.round == event.round - 1)
        .where(plays.c.pick.is_not(None))
    )
    before = {row.seat_id: (row.pick, row.against) for row in await connection.execute(query)}
    return [Pick(_place(s), s.pick, before.get(s.id)) for s in seated if s.pick is not None]


def _place(seat: Seat) -> Place:
    assert seat.number
    return Place(seat.number, seat.side, seat.partner)


def _experiment(event: Event) -> rules.Experiment:
    assert event.experiment
    return rules.loads(event.experiment)
