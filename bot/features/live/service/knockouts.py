"""The knockout format: a bracket of matches, in which the winners go on."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from sqlalchemy import bindparam, update

from bot.core.engine import PLAYER
from bot.core.rps import MOVE_KEYS
from bot.db.database import Queries
from bot.features.live.rules import bracket as rules
from bot.features.live.service import room
from bot.features.live.service.views import ATTENDEES, Attendee, PrivateView
from bot.features.live.tables import Event, EventStatus, LiveSeat, seats
from bot.services.context import Context

_NUMBERED = ATTENDEES.where(seats.c.number == bindparam("number")).execution_options(by_key=True)


@dataclass(frozen=True)
class KnockoutFormat:
    event: Event

    fewest_players, most_players = 2, rules.MOST_ENTRANTS
    admits_latecomers = False

    async def options(self, connection: Queries, seat: LiveSeat) -> range:
        return rules.GAME.options((), PLAYER) if seat.awaited else range(0)

    async def deal(self, ctx: Context, connection: Queries) -> None:
        everyone = await room.all_seats(connection, self.event)
        ctx.random.shuffle(everyone)
        numbered = [{"seat": seat.id, "number": n} for n, seat in enumerate(everyone, 1)]
        await room.change_seats(connection, numbered)
        await room.change(connection, self.event, dealt=len(everyone))
        await self._store(connection, rules.draw(len(everyone)))

    async def score(self, ctx: Context, connection: Queries) -> EventStatus | None:
        awaited = [seat for seat in await room.all_seats(connection, self.event) if seat.awaited]
        picks = {s.number: s.pick for s in awaited if s.number and s.pick is not None}
        if awaited and not picks and not any(seat.missed for seat in awaited):
            # If no one threw, the fault may be the bot's, so the round is replayed once.
            await room.change_seats(connection, [{"seat": s.id, "missed": 1} for s in awaited])
            return None
        bracket = rules.play(self._bracket(), picks, self.event.length, ctx.random)
        await self._store(connection, bracket)
        return EventStatus.PLAYING if rules.must_throw(bracket) else EventStatus.FINISHED

    async def view(self, connection: Queries, seat: LiveSeat) -> PrivateView:
        matches = rules.matches_of(self._bracket(), seat.number or 0)
        which = {"event": self.event.id, "number": matches[-1].entrants[1] or 0}
        row = (await connection.execute(_NUMBERED, which)).first()
        rival = Attendee.of(row) if row else None
        return PrivateView(self.event, seat, matches=matches, rival=rival)

    async def views(self, connection: Queries, numbered: Sequence[LiveSeat]) -> list[PrivateView]:
        rows = await connection.execute(ATTENDEES, {"event": self.event.id})
        by_number, bracket = {row.number: Attendee.of(row) for row in rows}, self._bracket()

        def view(seat: LiveSeat) -> PrivateView:
            matches = rules.matches_of(bracket, seat.number or 0)
            rival = by_number.get(matches[-1].entrants[1])
            return PrivateView(self.event, seat, matches=matches, rival=rival)

        return [*map(view, numbered)]

    def scripted_pick(self, view: PrivateView, random: Random) -> int:
        return random.choice(rules.GAME.options((), PLAYER))

    def export_settings(self) -> dict[str, object]:
        return {"kind": "knockout", "table": None, "first_to": self.event.length}

    async def export_seat(self, connection: Queries, seat: LiveSeat) -> dict[str, object]:
        matches = [
            {
                "throws": [[MOVE_KEYS[move] for move in pair] for pair in match.throws],
                "ending": match.ending,
                "went_through": match.winner == seat.number,
            }
            for match in rules.matches_of(self._bracket(), seat.number or 0)
        ]
        return {"matches": matches}

    async def erase_typed_text(self, connection: Queries) -> None:
        """A knockout's host types nothing."""

    def _bracket(self) -> rules.Bracket:
        return rules.from_json(self.event.record)

    async def _store(self, connection: Queries, bracket: rules.Bracket) -> None:
        await room.change(connection, self.event, record=rules.to_json(bracket))
        awaited = seats.c.number.in_(rules.must_throw(bracket))
        everyone = update(seats).filter_by(event_id=self.event.id)
        await connection.execute(everyone.values(pick=None, awaited=awaited, missed=0))
