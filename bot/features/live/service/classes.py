"""The format of a class that plays a table, in pairs, for a fixed number of rounds."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from sqlalchemy import bindparam, func, insert, select

from bot.core.games.presets import PRESETS
from bot.core.table_game import game_fields
from bot.db.database import Queries
from bot.features.live.rules import experiment as rules
from bot.features.live.rules.experiment import MISSES_ALLOWED, Assignment, Pick
from bot.features.live.service import room
from bot.features.live.service.views import PrivateView
from bot.features.live.tables import Event, EventStatus, LiveSeat, Play, plays, seats
from bot.services.context import Context

SEATS_PLAYS = (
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


@dataclass(frozen=True)
class ClassFormat:
    event: Event

    fewest_players, most_players = 2, 500

    @property
    def admits_latecomers(self) -> bool:
        return self.event.round < self.event.length

    async def options(self, connection: Queries, seat: LiveSeat) -> range:
        return self._experiment.options(seat.side) if seat.number else range(0)

    async def deal(self, ctx: Context, connection: Queries) -> None:
        """Give a number and a side to whoever has joined since the last round opened."""
        event, everyone = self.event, await room.all_seats(connection, self.event)
        seated, new = [s for s in everyone if s.number], [s for s in everyone if not s.number]
        if not new:
            return
        ctx.random.shuffle(new)
        numbers = range(event.dealt + 1, event.dealt + 1 + len(new))
        away = {_assignment(seat).number for seat in seated if seat.missed >= MISSES_ALLOWED}
        taken = [*map(_assignment, seated)]
        dealt = rules.deal(self._experiment, taken, numbers, event.fixed_partners, away)
        changes = [
            {"seat": seat.id, **assignment._asdict(), "awaited": seat.missed < MISSES_ALLOWED}
            for seat, assignment in zip(seated + new, dealt, strict=True)
        ]
        await room.change_seats(connection, changes)
        await room.change(connection, event, dealt=numbers[-1])

    async def score(self, ctx: Context, connection: Queries) -> EventStatus:
        event, everyone = self.event, await room.all_seats(connection, self.event)
        seated = [seat for seat in everyone if seat.number]
        picks = await self._picks(connection, seated)
        outcomes = rules.play(self._experiment, picks, event.fixed_partners, ctx.random)
        by_number = {outcome.pick.assignment.number: outcome for outcome in outcomes}

        rows, changes = [], []
        for seat in seated:
            _pick, partner, against = by_number.get(seat.number or 0, (None, None, None))
            played = {"pick": seat.pick, "against": against, "partner": partner}
            rows.append({"seat_id": seat.id, "round": event.round, **played})
            seat.missed = seat.missed + 1 if seat.pick is None else 0
            attendance = {"missed": seat.missed, "awaited": seat.missed < MISSES_ALLOWED}
            changes.append({"seat": seat.id, "pick": None, **attendance})
        if rows:
            await connection.execute(insert(plays), rows)
        await room.change_seats(connection, changes)
        record = [*event.record, rules.tally(self._experiment, outcomes)]
        await room.change(connection, event, record=record)

        if event.round == event.length:
            return EventStatus.FINISHED
        if all(seat.missed >= MISSES_ALLOWED for seat in everyone):
            return EventStatus.ABANDONED
        await self.deal(ctx, connection)
        return EventStatus.PLAYING

    async def view(self, connection: Queries, seat: LiveSeat) -> PrivateView:
        played = (await connection.execute(SEATS_PLAYS, {"seat": seat.id})).all()
        last = next((Play.of(row) for row in played if row.round == len(self.event.record)), None)
        cells = Counter((row.pick, row.against) for row in played if row.pick is not None)
        return PrivateView(self.event, seat, last, self._experiment.total(seat.side, cells))

    async def views(self, connection: Queries, numbered: Sequence[LiveSeat]) -> list[PrivateView]:
        last, total = await last_plays(connection, self.event), self._experiment.total
        cells = defaultdict[int, dict[tuple[int, int], int]](dict)
        counted = await connection.execute(_CELL_COUNTS, {"event": self.event.id})
        for seat_id, pick, against, times in counted:
            cells[seat_id][pick, against] = times
        return [
            PrivateView(self.event, seat, last.get(seat.id), total(seat.side, cells[seat.id]))
            for seat in numbered
        ]

    def scripted_pick(self, view: PrivateView, random: Random) -> int:
        assert view.seat
        return rules.humanlike_pick(self._experiment, view.seat.side, _cell(view.last), random)

    def export_settings(self) -> dict[str, object]:
        table = game_fields(self._experiment.matrix)
        return {"kind": "class", "table": table, "planned_rounds": self.event.length}

    async def export_seat(self, connection: Queries, seat: LiveSeat) -> dict[str, object]:
        matrix = self._experiment.matrix
        rounds = [
            {"round": row.round, "pick": None}
            if row.pick is None
            else {
                "round": row.round,
                "pick": matrix.options(seat.side)[row.pick],
                "against": matrix.options(1 - seat.side)[row.against],
                "with_bot": row.partner is None,
                "partner": row.partner,
            }
            for row in await connection.execute(SEATS_PLAYS, {"seat": seat.id})
        ]
        total = (await self.view(connection, seat)).total
        return {
            "game": matrix.title,
            "side": matrix.sides[seat.side],
            "partner": seat.partner,
            # JSON has no fractions. The rounds and the table's payoffs give the exact total.
            "total": int(total) if total.denominator == 1 else float(total),
            "rounds": rounds,
        }

    async def erase_typed_text(self, connection: Queries) -> None:
        if self._experiment.matrix not in PRESETS.values():
            unnamed = self._experiment.without_names().dumps()
            await room.change(connection, self.event, experiment=unnamed)

    @property
    def _experiment(self) -> rules.Experiment:
        assert self.event.experiment
        return rules.loads(self.event.experiment)

    async def _picks(self, connection: Queries, seated: Sequence[LiveSeat]) -> list[Pick]:
        last = await last_plays(connection, self.event)
        return [
            Pick(_assignment(seat), seat.pick, _cell(last.get(seat.id)))
            for seat in seated
            if seat.pick is not None
        ]


async def last_plays(connection: Queries, event: Event) -> dict[int, Play]:
    """The round that was scored last, by seat id."""
    query = select(plays).join(seats).where(seats.c.event_id == event.id)
    rows = await connection.execute(query.where(plays.c.round == len(event.record)))
    return {row.seat_id: Play.of(row) for row in rows}


def _assignment(seat: LiveSeat) -> Assignment:
    assert seat.number
    return Assignment(seat.number, seat.side, seat.partner)


def _cell(play: Play | None) -> tuple[int, int] | None:
    """The two picks that met, or None if the round was not played."""
    if play is None or play.pick is None or play.against is None:
        return None
    return play.pick, play.against
