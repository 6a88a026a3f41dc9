"""An event as the channel sees it, and as each person does."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from fractions import Fraction
from functools import cached_property
from typing import Any, NamedTuple

from sqlalchemy import Row, bindparam, func, select

from bot.db.database import Queries
from bot.db.tables.play import players
from bot.features.live.rules import bracket, experiment
from bot.features.live.rules.bracket import Match
from bot.features.live.service import room
from bot.features.live.tables import Event, Play, Seat, Status, events, plays, seats
from bot.services import outbox
from bot.services.context import Context

_PEOPLE = select(seats, players.c.hidden).outerjoin(players)
_IN_EVENT = _PEOPLE.where(seats.c.event_id == bindparam("event"))
_NUMBERED = _IN_EVENT.where(seats.c.number == bindparam("number")).execution_options(by_key=True)
_PLAYS = (
    select(plays)
    .where(plays.c.seat_id == bindparam("seat"))
    .order_by(plays.c.round)
    .execution_options(by_key=True)
)
_CELL = plays.c.seat_id, plays.c.pick, plays.c.against
# How often each seat met each cell of the table.
_CELL_COUNTS = (
    select(*_CELL, func.count())
    .join(seats)
    .where(seats.c.event_id == bindparam("event"), plays.c.pick.is_not(None))
    .group_by(*_CELL)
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


class Scene(NamedTuple):
    """A person's own card changes only when they tap it, or when one of these does."""

    round: int
    status: str
    closes_at: datetime | None
    """None unless a round's clock is running."""
    seated: bool

    @property
    def is_open(self) -> bool:
        return self.status in (Status.LOBBY, Status.PLAYING, Status.PAUSED)


@dataclass(frozen=True)
class Own:
    event: Event
    seat: Seat | None
    last: Play | None = None
    """In a class, the round that was scored last."""
    run: Sequence[Match] = ()
    """In a knockout, their matches."""
    rival: Person | None = None
    cells: Mapping[tuple[int, int], int] = field(default_factory=dict)
    """In a class, how often each of their picks met each of the other side's."""

    @property
    def total(self) -> Fraction:
        """Their points in a class. The seat's own total is a float, which may have lost digits."""
        assert self.seat
        assert self.event.experiment
        payoffs = experiment.loads(self.event.experiment).payoffs[self.seat.side]
        earned = (payoffs[pick][against] * times for (pick, against), times in self.cells.items())
        return sum(earned, Fraction(0))

    @property
    def scene(self) -> Scene:
        return _scene(self.event, seated=self.seat is not None)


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
        played = (await connection.execute(_PLAYS, {"seat": seat.id})).all()
        last = next((Play.of(row) for row in played if row.round == len(event.record)), None)
        cells = Counter((row.pick, row.against) for row in played if row.pick is not None)
        return Own(event, seat, last, cells=cells)
    run = bracket.run_of(bracket.from_json(event.record), seat.number)
    which = {"event": event.id, "number": run[-1].entrants[1] or 0}
    rival = (await connection.execute(_NUMBERED, which)).first()
    return Own(event, seat, run=run, rival=_person(rival) if rival else None)


async def current(ctx: Context, event_id: int, player_id: int) -> Own | None:
    """None if the event has been erased."""
    async with ctx.db.read() as connection:
        found = (await connection.execute(select(events).filter_by(id=event_id))).first()
        if found is None:
            return None
        event = Event.of(found)
        return await own(connection, event, await room.seat_of(connection, event, player_id))


async def everyones(ctx: Context, event_id: int, player_ids: Collection[int]) -> dict[int, Own]:
    """As `current` for each of these people, in a fixed few statements."""
    async with ctx.db.read() as connection:
        found = (await connection.execute(select(events).filter_by(id=event_id))).first()
        if found is None:
            return {}
        event = Event.of(found)
        rows = (await connection.execute(_IN_EVENT, {"event": event_id})).all()
        query = select(plays).join(seats).where(seats.c.event_id == event_id)
        latest = await connection.execute(query.where(plays.c.round == len(event.record)))
        lasts = {row.seat_id: Play.of(row) for row in latest}
        counted = await connection.execute(_CELL_COUNTS, {"event": event_id})
        cells = defaultdict[int, dict[tuple[int, int], int]](dict)
        for seat_id, pick, against, times in counted:
            cells[seat_id][pick, against] = times
    by_number = {row.number: _person(row) for row in rows}
    stages = () if event.experiment else bracket.from_json(event.record)

    def one(seat: Seat) -> Own:
        run = bracket.run_of(stages, seat.number or 0)
        rival = by_number.get(run[-1].entrants[1]) if run else None
        return Own(event, seat, lasts.get(seat.id), run, rival, cells[seat.id])

    seated = (Seat(**{name: getattr(row, name) for name in seats.c.keys()}) for row in rows)  # noqa: SIM118
    by_player = {seat.player_id: seat for seat in seated}
    return {
        key: one(by_player[key]) if key in by_player else Own(event, None) for key in player_ids
    }


async def scenes(
    ctx: Context, people: Mapping[int, Collection[int]]
) -> dict[tuple[int, int], Scene]:
    """For these people in each event that still exists, by the event's id and the person's."""
    clocks = select(events.c.id, events.c.round, events.c.status, events.c.closes_at)
    taken = select(seats.c.event_id, seats.c.player_id).where(seats.c.event_id.in_(people))
    async with ctx.db.read() as connection:
        found = (await connection.execute(clocks.where(events.c.id.in_(people)))).all()
        seated = set(map(tuple, await connection.execute(taken)))
    return {
        (event.id, player_id): _scene(event, (event.id, player_id) in seated)
        for event in found
        for player_id in people[event.id]
    }


def _scene(event: Event | Row[*tuple[Any, ...]], seated: bool) -> Scene:
    closes_at = event.closes_at if event.status == Status.PLAYING else None
    return Scene(event.round, event.status, closes_at, seated)


def _person(row: Row[*tuple[Any, ...]]) -> Person:
    return Person(None if row.hidden else row.name, scripted=row.player_id is None)
