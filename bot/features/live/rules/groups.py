"""A class that plays a group game: its settings, how it is split into groups, and their hands."""

import json
import math
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property, lru_cache
from random import Random
from statistics import mean
from typing import Any, NamedTuple, Self

from bot.core.engine import Hand
from bot.core.groups import catalog
from bot.core.groups.game import WHOLE_ROOM, Amount, GroupGame
from bot.core.groups.learner import Learner
from bot.core.groups.trust import Trust

FIXED, HOLDS, SECOND = "fixed", "holds", "second"
"""The settings that are not numbers of the game."""

_SIZES = (2, 3, 4, 5, 6, 8, 10, 12, 16, WHOLE_ROOM)
_RECEIVER = 1

Picks = Mapping[int, int]
"""A group's moves in one step, by seat."""
Members = list[int | None]
"""A person's number for each seat of a group, or None for a bot."""


class Treatment(NamedTuple):
    """The rules of a run of rounds."""

    game: GroupGame
    fixed: bool
    """Whether groups stay together from round to round."""

    @property
    def settings(self) -> dict[str, Sequence[Amount]]:
        """The values that a host can choose from, by the name of the setting."""
        sizes = [size for size in _SIZES if size in self.game.sizes]
        offered = {"seats": sizes, **self.game.settings}
        if self.game.seats != WHOLE_ROOM:
            offered[FIXED] = (0, 1)
        return {name: values for name, values in offered.items() if len(values) > 1}

    def value(self, name: str) -> Amount:
        return int(self.fixed) if name == FIXED else getattr(self.game, name)

    def changed(self, name: str, value: Amount) -> Self:
        if name == FIXED:
            return self._replace(fixed=bool(value))
        number: dict[str, Any] = {name: type(self.value(name))(value)}
        return self._replace(game=replace(self.game, **number))


@dataclass(frozen=True)
class Plan:
    first: Treatment
    change: tuple[str, Amount] | None = None
    """The one setting that differs in the second treatment, if there is one."""
    holds: bool = False
    """Whether every round after the first waits for the host."""

    @cached_property
    def treatments(self) -> Sequence[Treatment]:
        return [self.first, self.first.changed(*self.change)] if self.change else [self.first]

    @property
    def changes(self) -> list[tuple[str, Amount]]:
        """What a second treatment could change."""
        offered = ((name, v) for name, values in self.first.settings.items() for v in values)
        return [(name, value) for name, value in offered if value != self.first.value(name)]

    def choose(self, which: str, chosen: str) -> "Plan":
        """Apply a `choice` from one of the host's menus. One that is not on offer does nothing."""
        change = next((each for each in self.changes if choice(*each) == chosen), None)
        if which == HOLDS:
            return replace(self, holds=chosen == choice(HOLDS, 1))
        if which == SECOND:
            return replace(self, change=change)
        plan = replace(self, first=self.first.changed(*change)) if change else self
        return plan if plan.change in plan.changes else replace(plan, change=None)

    def dumps(self) -> str:
        change = self.change and [self.change[0], str(self.change[1])]
        return json.dumps([self.first.game.dumps(), self.first.fixed, change, self.holds])


def choice(name: str, value: Amount) -> str:
    return f"{name}={value}"


@lru_cache(maxsize=64)
def loads(stored: str) -> Plan:
    game, fixed, change, holds = json.loads(stored)
    first = Treatment(catalog.loads(game), fixed)
    return Plan(first, change and (change[0], Fraction(change[1])), holds)


class Group(NamedTuple):
    """One group's round. It names no one, so it is kept if a member deletes their data."""

    game: GroupGame
    """It has as many seats as the group."""
    hand: Hand
    bots: Sequence[int]
    """The seats that a bot filled, or moved for."""

    @classmethod
    def from_json(cls, stored: Sequence[Any]) -> Self:
        return cls(catalog.loads(stored[0]), tuple(stored[1]), stored[2])

    def to_json(self) -> list[object]:
        return [self.game.dumps(), self.hand, self.bots]

    def options(self, seat: int) -> range:
        """There are none unless the seat must act now."""
        acts = seat in self.game.to_act(self.hand)
        return self.game.options(self.hand, seat) if acts else range(0)

    def move(self, seat: int) -> int | None:
        """The move that the person in this seat made themselves, if any."""
        moves = self.game.moves(self.hand)
        return moves[seat] if seat < len(moves) and seat not in self.bots else None


def split(game: GroupGame, people: Sequence[int]) -> list[Members]:
    """Groups as near the game's size as it allows. The first of `people` get the first seats."""
    fewest, most = math.ceil(len(people) / game.sizes[-1]), len(people) // game.sizes[0]
    count = max(fewest, min(round(len(people) / game.seats), most))
    groups: list[Members] = [list(people[at::count]) for at in range(count)]
    size = game.sizes[0] if game.seats == WHOLE_ROOM else game.seats
    return [each + [None] * (size - len(each)) * (len(each) < game.sizes[0]) for each in groups]


def regroup(
    game: GroupGame, kept: Sequence[Members], present: Sequence[int], away: Collection[int]
) -> list[Members]:
    """Place everyone, around any groups that are `kept` from the last round.

    A newcomer takes the seat of a bot or of someone away. Those who are away are otherwise grouped
    apart, so that they can come back without leaving a gap in the others' groups every round.
    """
    if game.seats == WHOLE_ROOM:
        return split(game, [*present, *away])
    groups, here = [list(each) for each in kept if any(each)], set(present)
    placed = {number for members in groups for number in members}
    new = [number for number in present if number not in placed]
    active = [members for members in groups if here.intersection(members)]
    for members in active:
        members[:] = [new.pop() if new and each not in here else each for each in members]
    smallest = min(active, key=len, default=None)
    if len(new) == 1 and smallest and len(smallest) < game.sizes[-1]:
        smallest.append(new.pop())
    placed = {number for members in groups for number in members}
    return groups + split(game, new) + split(game, [each for each in away if each not in placed])


def start(game: GroupGame, members: Members, random: Random) -> Group:
    """Size the game for a group, and make chance's draws."""
    sized = replace(game, seats=len(members))
    bots = [seat for seat, number in enumerate(members) if number is None]
    return Group(sized, tuple(map(random.choice, sized.draws)), bots)


def advance(
    groups: Sequence[Group], picks: Mapping[int | None, Picks], bot: Learner, random: Random
) -> list[Group]:
    """Play one step with each group's picks. A bot moves for any other seat that must act."""
    paired = [(group, picks.get(at, {})) for at, group in enumerate(groups)]
    shares = [
        Fraction(own[_RECEIVER], group.options(_RECEIVER)[-1])
        for group, own in paired
        if _awaits_return(group) and _RECEIVER in own
    ]

    def bot_move(group: Group, seat: int) -> int:
        if not _awaits_return(group):
            return bot.choose(seat, group.game.sees(group.hand, seat), random, settled=True)
        # The learner returns nothing, which would punish whoever was left without a partner.
        return round(mean(shares) * group.options(seat)[-1]) if shares else group.hand[0]

    return [_step(group, own, bot_move) for group, own in paired]


def _awaits_return(group: Group) -> bool:
    return isinstance(group.game, Trust) and bool(group.options(_RECEIVER))


def _step(group: Group, picks: Picks, bot_move: Callable[[Group, int], int]) -> Group:
    game, hand, acting = group.game, group.hand, group.game.to_act(group.hand)
    moves = [picks[seat] if seat in picks else bot_move(group, seat) for seat in acting]
    return Group(game, (*hand, *moves), sorted({*group.bots, *set(acting) - set(picks)}))


def humanlike_pick(group: Group, seat: int, rounds_played: int, random: Random) -> int:
    """A random move that is drawn towards the benchmark, and more so in later rounds."""
    options, seen = group.options(seat), group.game.sees(group.hand, seat)
    # No one bids far above their own value.
    guess = random.choice(options[: max(1, seen or 0)] if group.game.draws else options)
    theory, noise = group.game.benchmark(seat, seen), 4 / (5 + rounds_played)
    middle = guess if theory is None else noise * guess + (1 - noise) * theory
    return min(options[-1], math.floor(middle + random.random()))
