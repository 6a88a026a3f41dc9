"""An event as the channel sees it, and as each person does."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from sqlalchemy import Row, bindparam, select

from bot.db.database import Queries
from bot.db.tables.play import players
from bot.features.live.rules import bracket
from bot.features.live.rules.bracket import Match
from bot.features.live.service import room
from bot.features.live.tables import Event, Play, Seat, events, plays, seats
from bot.services import outbox
from bot.services.context import Context

_PEOPLE = select(seats, players.c.hidden).outerjoin(players)
_IN_EVENT = _PEOPLE.where(seats.c.event_id == bindparam("event"))
_NUMBERED = _IN_EVENT.where(seats.c.number == bindparam("number")).execution_options(by_key=True)
_PLAY = (
    select(plays)
    .where(plays.c.seat_id == bindparam("seat"), plays.c.round == bindparam("round"))
    .execution_options(by_key=True)
)


class Person(NamedTuple):
    name: str | None
    """None for someone who is hidden."""
    scripted: bool


@dataclass(frozen=True)
class Shared:
    event: Event
    people: Sequence[Person]
    """In the order of joining."""
    by_number: Mapping[int, Person]
    picked: int
    awaited: int
    """Those who have picked included."""

    @cached_property
    def bracket(self) -> bracket.Bracket:
        return bracket.from_json(self.event.record)


@dataclass(frozen=True)
class Own:
    event: Event
    seat: Seat | None
    last: Play | None = None
    """In a class, the round that was scored last."""
    run: Sequence[Match] = ()
    """In a knockout, their matches."""
    rival: Person | None = None

    def picked_in(self, number: int) -> bool:
        """Whether they are known to have picked in a round that has just closed."""
        if self.last:
            return self.last.round == number and self.last.pick is not None
        # In a knockout, whoever misses a throw is out at once.
        return bool(self.run) and not self.forfeited

    @property
    def forfeited(self) -> bool:
        latest = self.run[-1]
        return latest.ending is bracket.Ending.FORFEIT and latest.winner != latest.entrants[0]


async def shared(ctx: Context, event_id: int) -> Shared | None:
    async with ctx.db.read() as connection:
        event = (await connection.execute(select(events).filter_by(id=event_id))).first()
        in_order = _IN_EVENT.order_by(seats.c.joined_at, seats.c.id)
        rows = (await connection.execute(in_order, {"event": event_id})).all()
    if event is None:
        return None
    return Shared(
        Event.of(event),
        [_person(row) for row in rows],
        {row.number: _person(row) for row in rows if row.number},
        picked=sum(row.pick is not None for row in rows),
        awaited=sum(row.awaited or row.pick is not None for row in rows),
    )


async def open_card(ctx: Context, channel_id: int) -> outbox.Subject | None:
    async with ctx.db.read() as connection:
        event = await room.find_open(connection, channel_id)
    return room.card_of(event) if event else None


async def own(connection: Queries, event: Event, seat: Seat | None) -> Own:
    if seat is None or seat.number is None:
        return Own(event, seat)
    if event.experiment:
        which = {"seat": seat.id, "round": len(event.record)}
        last = (await connection.execute(_PLAY, which)).first()
        return Own(event, seat, Play.of(last) if last else None)
    run = bracket.run_of(bracket.from_json(event.record), seat.number)
    which = {"event": event.id, "number": run[-1].entrants[1] or 0}
    rival = (await connection.execute(_NUMBERED, which)).first()
    return Own(event, seat, run=run, rival=_person(rival) if rival else None)


async def everyones(ctx: Context, event_id: int) -> dict[int, Own]:
    """As `own` for every person with a seat, by their id, in a fixed few statements."""
    async with ctx.db.read() as connection:
        found = (await connection.execute(select(events).filter_by(id=event_id))).first()
        if found is None:
            return {}
        event = Event.of(found)
        rows = (await connection.execute(_IN_EVENT, {"event": event_id})).all()
        query = select(plays).join(seats).where(seats.c.event_id == event_id)
        latest = await connection.execute(query.where(plays.c.round == len(event.record)))
        lasts = {row.seat_id: Play.of(row) for row in latest}
    by_number = {row.number: _person(row) for row in rows}
    stages = () if event.experiment else bracket.from_json(event.record)

    def one(seat: Seat) -> Own:
        run = bracket.run_of(stages, seat.number or 0)
        rival = by_number.get(run[-1].entrants[1]) if run else None
        return Own(event, seat, lasts.get(seat.id), run, rival)

    seated = (Seat(**{name: getattr(row, name) for name in seats.c.keys()}) for row in rows)  # noqa: SIM118
    return {seat.player_id: one(seat) for seat in seated if seat.player_id}


async def scenes(ctx: Context, event_ids: Collection[int]) -> dict[int, tuple[int, str]]:
    """Each event's round and status. When these change, so do people's own cards."""
    query = select(events.c.id, events.c.round, events.c.status).where(events.c.id.in_(event_ids))
    async with ctx.db.read() as connection:
        return {key: (number, status) for key, number, status in await connection.execute(query)}


def _person(row: Row[*tuple[Any, ...]]) -> Person:
    return Person(None if row.hidden else row.name, scripted=row.player_id is None)
