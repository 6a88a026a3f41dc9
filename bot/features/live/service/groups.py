"""The format of a class that plays a group game.

A round of a game with replies has two steps. `Event.round` counts steps, since each has its own
clock and picks, and `Event.record` has an entry for each finished round.
"""

import asyncio
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from random import Random
from typing import Any

from sqlalchemy import bindparam, func, insert, select, update

from bot.core.groups.game import WHOLE_ROOM
from bot.core.groups.learner import practised
from bot.db.database import Queries
from bot.features.live.rules import groups as rules
from bot.features.live.rules.experiment import MISSES_ALLOWED
from bot.features.live.rules.groups import Group, Members, Plan, Treatment
from bot.features.live.service import room
from bot.features.live.service.classes import SEATS_PLAYS, last_plays
from bot.features.live.service.views import PrivateView
from bot.features.live.tables import Event, EventStatus, LiveSeat, Play, group_rounds, plays, seats
from bot.services.context import Context

_ROUNDS_SINCE = (
    select(group_rounds.c.round, group_rounds.c.hands)
    .where(
        group_rounds.c.event_id == bindparam("event"), group_rounds.c.round >= bindparam("since")
    )
    .order_by(group_rounds.c.round)
)
_LATEST_ROUNDS = _ROUNDS_SINCE.execution_options(by_key=True)
_TOTALS = (
    select(plays.c.seat_id, func.sum(plays.c.points).label("total"))
    .join(seats)
    .where(seats.c.event_id == bindparam("event"))
    .group_by(plays.c.seat_id)
)


async def all_rounds(connection: Queries, event_id: int) -> list[list[Group]]:
    """Each round's groups, including those of a round that is not finished."""
    rows = await connection.execute(_ROUNDS_SINCE, {"event": event_id, "since": 1})
    return [[*map(Group.from_json, row.hands)] for row in rows]


@dataclass(frozen=True)
class GroupFormat:
    event: Event

    fewest_players, most_players = 1, WHOLE_ROOM

    @property
    def plan(self) -> Plan:
        assert self.event.experiment
        return rules.loads(self.event.experiment)

    @property
    def round(self) -> int:
        """The open round."""
        return len(self.event.record) + 1

    @property
    def rounds(self) -> int:
        return self.event.length * len(self.plan.treatments)

    def treatment(self, number: int) -> Treatment:
        return self.plan.treatments[(number - 1) // self.event.length]

    @property
    def admits_latecomers(self) -> bool:
        return self.round < self.rounds

    async def options(self, connection: Queries, seat: LiveSeat) -> range:
        group = _group(await self._since(connection, self.round), self.round, seat.group_index)
        return group.options(seat.side) if group else range(0)

    async def deal(self, ctx: Context, connection: Queries) -> None:
        await self._open_round(ctx, connection, await room.all_seats(connection, self.event), [])

    async def score(self, ctx: Context, connection: Queries) -> EventStatus:
        """Play one step. If that finishes the round, store it and open the next."""
        event, everyone = self.event, await room.all_seats(connection, self.event)
        seated = [seat for seat in everyone if seat.number]
        groups = await self._play_step(ctx, connection, seated)
        stored = update(group_rounds).filter_by(event_id=event.id, round=self.round)
        await connection.execute(stored.values(hands=[each.to_json() for each in groups]))
        if any(group.game.to_act(group.hand) for group in groups):
            await _store_seats(connection, seated, groups)
            return EventStatus.PLAYING

        if seated:
            rows = [_play(seat, self.round, groups) for seat in seated]
            await connection.execute(insert(plays), rows)
        await room.change(connection, event, record=[*event.record, len(groups)])
        finished = self.round > self.rounds
        if finished or all(seat.missed >= MISSES_ALLOWED for seat in everyone):
            await _store_seats(connection, seated, groups)
            return EventStatus.FINISHED if finished else EventStatus.ABANDONED
        await self._open_round(ctx, connection, everyone, groups)
        # A new treatment always waits, so that people can read what has changed.
        holds = self.plan.holds or len(event.record) == event.length
        return EventStatus.PAUSED if holds else EventStatus.PLAYING

    async def view(self, connection: Queries, seat: LiveSeat) -> PrivateView:
        played = (await connection.execute(SEATS_PLAYS, {"seat": seat.id})).all()
        last = Play.of(played[-1]) if played else None
        latest = await self._since(connection, self.round - 1)
        return self._view(seat, last, sum(row.points or 0 for row in played), latest)

    async def views(self, connection: Queries, numbered: Sequence[LiveSeat]) -> list[PrivateView]:
        last = await last_plays(connection, self.event)
        summed = await connection.execute(_TOTALS, {"event": self.event.id})
        totals = {row.seat_id: row.total for row in summed}
        latest = await self._since(connection, self.round - 1)
        return [self._view(s, last.get(s.id), totals.get(s.id) or 0, latest) for s in numbered]

    def scripted_pick(self, view: PrivateView, random: Random) -> int:
        assert view.seat and view.group  # noqa: PT018
        return rules.humanlike_pick(view.group, view.seat.side, self.round - 1, random)

    def export_settings(self) -> dict[str, object]:
        treatments = [settings_of(each) for each in self.plan.treatments]
        about = {"game": self.plan.first.game.key, "treatments": treatments}
        return {"kind": "class", "table": None, "planned_rounds": self.rounds, **about}

    async def export_seat(self, connection: Queries, seat: LiveSeat) -> dict[str, object]:
        groups = await all_rounds(connection, self.event.id)
        rounds = [
            {"round": row.round, "position": row.position, "payoff": row.points}
            | facts_of(groups[row.round - 1], row.group_index, row.position)
            for row in await connection.execute(SEATS_PLAYS, {"seat": seat.id})
        ]
        unfinished = (
            facts_of(each, seat.group_index, seat.side) for each in groups[self.round - 1 :]
        )
        group = None if seat.group_index is None else seat.group_index + 1
        return {
            "latest_group": group,
            "position": seat.side,
            "rounds": rounds,
            "unfinished_round": next(unfinished, None),
        }

    async def erase_typed_text(self, connection: Queries) -> None:
        """Its host types nothing."""

    async def _since(self, connection: Queries, first: int) -> dict[int, list[Any]]:
        """Stored groups by round. A tap needs only one of them, so they are left as JSON."""
        rows = await connection.execute(_LATEST_ROUNDS, {"event": self.event.id, "since": first})
        return {row.round: row.hands for row in rows}

    def _view(
        self, seat: LiveSeat, last: Play | None, total: float, latest: Mapping[int, list[Any]]
    ) -> PrivateView:
        group = _group(latest, self.round, seat.group_index)
        last_group = _group(latest, last.round, last.group_index) if last else None
        return PrivateView(self.event, seat, last, points=total, group=group, last_group=last_group)

    async def _open_round(
        self, ctx: Context, connection: Queries, everyone: list[LiveSeat], before: Sequence[Group]
    ) -> None:
        """Number any newcomers, form the groups, and deal their private values."""
        game, fixed = self.treatment(self.round)
        kept: list[Members] = []
        if before and fixed and self.treatment(self.round - 1).game.seats == game.seats:
            kept = [[None] * group.game.seats for group in before]
            for seat in everyone:
                if seat.group_index is not None:
                    kept[seat.group_index][seat.side] = seat.number
        ctx.random.shuffle(everyone)
        if game.roles > 1:
            # People keep their roles, and newcomers go wherever they are needed.
            everyone.sort(key=lambda seat: seat.side if seat.number else 0.5)
        dealt = self.event.dealt
        for seat in everyone:
            if not seat.number:
                seat.number = dealt = dealt + 1
        by_number = {seat.number or 0: seat for seat in everyone}
        present = [number for number, seat in by_number.items() if seat.missed < MISSES_ALLOWED]
        away = [number for number, seat in by_number.items() if seat.missed >= MISSES_ALLOWED]
        groups = []
        for index, members in enumerate(rules.regroup(game, kept, present, away)):
            groups.append(rules.start(game, members, ctx.random))
            for position, number in enumerate(members):
                if number:
                    by_number[number].group_index, by_number[number].side = index, position
        row = {"round": self.round, "hands": [each.to_json() for each in groups]}
        await connection.execute(insert(group_rounds).values(event_id=self.event.id, **row))
        await _store_seats(connection, everyone, groups)
        await room.change(connection, self.event, dealt=dealt)

    async def _play_step(
        self, ctx: Context, connection: Queries, seated: Sequence[LiveSeat]
    ) -> list[Group]:
        game = self.treatment(self.round).game
        groups = [*map(Group.from_json, (await self._since(connection, self.round))[self.round])]
        for seat in seated:
            if _must_act(seat, groups):
                seat.missed = seat.missed + 1 if seat.pick is None else 0
        if game.seats == WHOLE_ROOM:
            groups = [_those_who_picked(groups[0], seated, ctx.random)]
        picks = defaultdict[int | None, dict[int, int]](dict)
        for seat in seated:
            if seat.pick is not None:
                picks[seat.group_index][seat.side] = seat.pick
        bot = await asyncio.to_thread(practised, game)
        groups = rules.advance(groups, picks, bot, ctx.random)
        if any(_must_act(seat, groups) for seat in seated):
            return groups
        # Only bots are left to reply, so there is no one to wait for.
        return rules.advance(groups, {}, bot, ctx.random)


def settings_of(treatment: Treatment) -> dict[str, int | float]:
    """Its numbers, as they are named in files."""
    game = treatment.game
    values = {each.name: getattr(game, each.name) for each in fields(game)}
    numbers = {name: v if isinstance(v, int) else float(v) for name, v in values.items()}
    return {"planned_size": numbers.pop("seats"), "fixed_groups": int(treatment.fixed), **numbers}


FACTS = ("group", "group_size", "bots", "role", "known", "common_value", "pick", "others_mean")


def facts_of(groups: Sequence[Group], index: int | None, seat: int) -> dict[str, float | None]:
    """One person's round, as it is written in files."""
    if index is None:
        return dict.fromkeys(FACTS)
    group = groups[index]
    game, hand = group.game, group.hand
    others = game.moves(hand)[:seat] + game.moves(hand)[seat + 1 :]
    # Until a hand is over, the value that people are estimating is a secret.
    has_common = len(game.draws) > game.seats and not game.to_act(hand)
    facts = (
        *(index + 1, game.seats, len(group.bots), seat % game.roles + 1),
        *(game.sees(hand, seat), hand[0] if has_common else None, group.move(seat)),
        round(sum(others) / len(others), 4) if others else None,
    )
    return dict(zip(FACTS, facts, strict=True))


def _group(stored: Mapping[int, list[Any]], number: int, index: int | None) -> Group | None:
    return None if index is None or number not in stored else Group.from_json(stored[number][index])


def _must_act(seat: LiveSeat, groups: Sequence[Group]) -> bool:
    return seat.group_index is not None and bool(groups[seat.group_index].options(seat.side))


def _those_who_picked(group: Group, seated: Sequence[LiveSeat], random: Random) -> Group:
    """A whole room plays without those who did not pick, since bots would skew its average."""
    picked = [seat for seat in seated if seat.pick is not None]
    for seat in seated:
        seat.group_index = None
    for position, seat in enumerate(picked):
        seat.group_index, seat.side = 0, position
    bots = [None] * (group.game.sizes[0] - len(picked))
    return rules.start(group.game, [*(seat.number for seat in picked), *bots], random)


def _play(seat: LiveSeat, number: int, groups: Sequence[Group]) -> dict[str, object]:
    """A missed round scores nothing, whatever the bot earned in their place."""
    pick = points = None
    if seat.group_index is not None and seat.side not in (group := groups[seat.group_index]).bots:
        pick, points = group.move(seat.side), float(group.game.payoff(group.hand, seat.side))
    place = {"group_index": seat.group_index, "position": seat.side}
    return {"seat_id": seat.id, "round": number, "pick": pick, "points": points, **place}


async def _store_seats(
    connection: Queries, seated: Sequence[LiveSeat], groups: Sequence[Group]
) -> None:
    """Store their places, clear their picks, and wait for those who must act next."""
    changes = [
        {name: getattr(seat, name) for name in ("number", "group_index", "side", "missed")}
        | {"seat": seat.id, "pick": None}
        | {"awaited": seat.missed < MISSES_ALLOWED and _must_act(seat, groups)}
        for seat in seated
    ]
    await room.change_seats(connection, changes)
