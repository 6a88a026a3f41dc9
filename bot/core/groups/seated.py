"""A group game as a match: one person in the first seat, and one opponent in all the others."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property, lru_cache
from hashlib import sha256
from typing import ClassVar

from bot.core.engine import CHANCE, Hand, Payoffs, Plan
from bot.core.groups.catalog import loads
from bot.core.groups.game import GroupGame
from bot.core.groups.learner import BANDS, STEPS, band_of, move_at

PREFIX = "group "
_MOST_SEATS = 5


@dataclass(frozen=True, eq=False)
class SeatedGame:
    """A hand is in the order of the rules' own seats, of which the person has `side`.

    A plan has an equal part for each of the opponent's seats. That is one move or, for a seat that
    sees a number, a step along its options for each band that the number could fall in.
    """

    rules: GroupGame
    side: int

    distinct_payoffs: ClassVar[frozenset[Fraction]] = frozenset()
    """None of its payoffs needs extra digits to be told from another."""

    @property
    def seats(self) -> int:
        return self.rules.seats

    @property
    def value(self) -> None:
        return None

    def side_of(self, seat: int) -> int:
        """The rules' seat for one of the match's, and equally the other way round."""
        return 1 - seat if self.side and seat != CHANCE else seat

    def to_act(self, hand: Hand) -> Sequence[int]:
        return [*map(self.side_of, self.rules.to_act(hand))]

    def options(self, hand: Hand, seat: int) -> range:
        return self.rules.options(hand, self.side_of(seat))

    def sees(self, hand: Hand, seat: int) -> int | None:
        return self.rules.sees(hand, self.side_of(seat))

    def payoffs(self, hand: Hand) -> Payoffs:
        return _payoffs(self, hand)

    def planned_move(self, plan: Plan, seat: int, seen: Hashable) -> int:
        if not isinstance(seen, int):
            return plan[seat - 1]
        step = plan[(seat - 1) * (BANDS + 1) + band_of(self.rules, seen)]
        return move_at(self.rules.choices(self.side_of(seat), seen), step, STEPS)

    @cached_property
    def key(self) -> str:
        return sha256(self.dumps().encode()).hexdigest()[:32]

    def dumps(self) -> str:
        return f"{PREFIX}{self.side} {self.rules.dumps()}"

    def sealed_name(self, plan: Plan, luck: int) -> str:
        return "-".join(map(str, plan))


def seated(rules: GroupGame, side: int) -> SeatedGame:
    """`side` matters only in a game with two roles."""
    return SeatedGame(replace(rules, seats=min(rules.seats, _MOST_SEATS)), side % rules.roles)


def load_seated(stored: str) -> SeatedGame:
    side, rules = stored.removeprefix(PREFIX).split(maxsplit=1)
    return SeatedGame(loads(rules), int(side))


# Every click totals all of its match's hands.
@lru_cache(maxsize=4096)
def _payoffs(game: SeatedGame, hand: Hand) -> Payoffs:
    return tuple(Fraction(game.rules.payoff(hand, game.side_of(n))) for n in range(game.seats))
