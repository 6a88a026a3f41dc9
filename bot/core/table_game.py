"""A table as one side plays it, and how it is stored."""

import json
import math
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from fractions import Fraction
from functools import cached_property, lru_cache
from hashlib import sha256
from itertools import chain
from operator import mul
from typing import Any

from bot.core.games.matrix_game import ROW, Equilibrium, Matrix, MatrixGame, Strategy
from bot.core.games.solution import equilibria

Pair = tuple[Fraction, Fraction]
"""The player's payoff, then the other side's."""
Names = tuple[str, ...]

_ROLLS = 100


class Sport(Enum):
    """A table of the row side's chances, whose rounds are drawn: 1 to one side, 0 to the other."""

    PENALTY = auto()
    FIRST_DOWN = auto()


_SPORTS = {("Kicker", "Keeper"): Sport.PENALTY, ("Offence", "Defence"): Sport.FIRST_DOWN}


def roll(salt: bytes) -> int:
    """A round's luck, from 0 to 99. It comes from the salt, and so is fixed with the seal."""
    return int.from_bytes(salt) % _ROLLS


@dataclass(frozen=True, eq=False)
class TableGame:
    """Pairs put the player first. What is slow to work out is found once, and stored with it."""

    game: MatrixGame
    side: int
    """The player's."""
    labels: tuple[Names, Names]
    """Both sides' options, as a picture can show them."""
    equilibrium: tuple[Strategy, Strategy]
    """The one that `nash` plays."""
    worth: tuple[Pair, ...]
    """What the equilibria pay a round, without repeats, and `equilibrium`'s first."""

    @property
    def title(self) -> str:
        return self.game.title

    @property
    def options(self) -> tuple[Names, Names]:
        return self.game.options(self.side), self.game.options(1 - self.side)

    @cached_property
    def cells(self) -> tuple[tuple[Pair, ...], ...]:
        """Indexed [the player's option][the other side's]."""
        theirs = zip(*self.game.payoffs(1 - self.side), strict=True)
        rows = zip(self.game.payoffs(self.side), theirs, strict=True)
        return tuple(tuple(zip(*both, strict=True)) for both in rows)

    @cached_property
    def has_winner(self) -> bool:
        return self.game.constant_sum is not None

    @cached_property
    def is_zero_sum(self) -> bool:
        return self.game.constant_sum == 0

    @cached_property
    def sport(self) -> Sport | None:
        chances = chain(*self.game.row_payoffs)
        rollable = all(0 <= each <= 1 and (each * _ROLLS).denominator == 1 for each in chances)
        return _SPORTS.get(self.game.sides) if rollable and self.game.constant_sum == 1 else None

    @property
    def has_luck(self) -> bool:
        return self.sport is not None

    @cached_property
    def key(self) -> str:
        """What an opponent's memory is filed under: the payoffs, the options and the side."""
        identity = json.dumps([self.side, self.options, self.cells], default=str)
        return sha256(identity.encode()).hexdigest()[:32]

    def scores(self, move: int, throw: int, salt: bytes) -> bool:
        """In a sport, whether the row side scores."""
        return roll(salt) < self._percentages[move][throw]

    def payoffs(self, move: int, throw: int, salt: bytes) -> Pair:
        if not self.sport:
            return self.cells[move][throw]
        return _POINT if self.scores(move, throw, salt) == (self.side == ROW) else _POINT[::-1]

    def outcome(self, total: Fraction, rounds: int) -> int:
        """+1, 0 or -1 as `total` is over, at or under the value. Only constant sums have one.

        The value is the mark to beat, or a kicker, who mostly scores, would always win.
        """
        lead = total - rounds * self.worth[0][0] if self.has_winner else 0
        return (lead > 0) - (lead < 0)

    def dumps(self) -> str:
        return json.dumps(
            [game_fields(self.game), self.side, self.labels, self.equilibrium, self.worth],
            default=str,
            separators=(",", ":"),
        )

    @cached_property
    def _percentages(self) -> list[list[int]]:
        return [[int(cell[self.side] * _ROLLS) for cell in row] for row in self.cells]


_POINT = Fraction(1), Fraction(0)


def totals(payoffs: Sequence[Pair]) -> Pair:
    return _sum([pair[0] for pair in payoffs]), _sum([pair[1] for pair in payoffs])


def _sum(values: Sequence[Fraction]) -> Fraction:
    """Over one denominator, which is several times quicker than adding fractions in turn."""
    common = math.lcm(*(value.denominator for value in values))
    return Fraction(sum(each.numerator * (common // each.denominator) for each in values), common)


def equilibrium_payoffs(game: MatrixGame, side: int, first: Equilibrium) -> tuple[Pair, ...]:
    """What each extreme equilibrium pays `side` and the other, without repeats."""

    def expected(whose: int, mixes: Equilibrium) -> Fraction:
        rows = zip(mixes[whose], game.payoffs(whose), strict=True)
        return sum((p * sum(map(mul, row, mixes[1 - whose])) for p, row in rows), Fraction(0))

    listed = (first, *equilibria(game))
    return tuple(dict.fromkeys((expected(side, each), expected(1 - side, each)) for each in listed))


@lru_cache(maxsize=256)
def loads(stored: str) -> TableGame:
    fields, side, (own, other), equilibrium, worth = json.loads(stored)
    mine, theirs = _fractions(equilibrium)
    pairs = tuple((first, second) for first, second in _fractions(worth))
    return TableGame(game_from(fields), side, (tuple(own), tuple(other)), (mine, theirs), pairs)


def game_fields(game: MatrixGame) -> dict[str, Any]:
    """A game as JSON. These are stored and exported, so the keys never change."""
    return {
        "title": game.title,
        "sides": game.sides,
        "rows": game.row_names,
        "columns": game.column_names,
        "row_payoffs": [list(map(str, row)) for row in game.row_payoffs],
        "column_payoffs": [list(map(str, row)) for row in game.column_payoffs],
    }


def game_from(fields: dict[str, Any]) -> MatrixGame:
    row_side, column_side = fields["sides"]
    return MatrixGame(
        _fractions(fields["row_payoffs"]),
        _fractions(fields["column_payoffs"]),
        tuple(fields["rows"]),
        tuple(fields["columns"]),
        fields["title"],
        (row_side, column_side),
    )


def _fractions(rows: list[list[str]]) -> Matrix:
    return tuple(tuple(map(Fraction, row)) for row in rows)
