"""A payoff table as a game that two seats can play, and its stored form."""

import json
from dataclasses import dataclass, replace
from enum import Enum, auto
from fractions import Fraction
from functools import cached_property
from hashlib import sha256
from itertools import chain, product
from operator import mul
from typing import Any, ClassVar

from bot.core.engine import CHANCE, Hand, Plan
from bot.core.games.matrix_game import ROW, Matrix, MatrixGame, Strategy
from bot.core.games.presets import PRESETS
from bot.core.games.solution import equilibria
from bot.core.games.view import RPS, View, most_mixed_equilibrium
from bot.core.rps import MOVE_KEYS

Pair = tuple[Fraction, Fraction]
"""The first seat's payoff, then the second's."""
Names = tuple[str, ...]

ROLLS = 100
_POINT = Fraction(1), Fraction(0)


class Sport(Enum):
    """A table whose payoffs are chances of scoring. A random roll decides who gets the point."""

    PENALTY = auto()
    FIRST_DOWN = auto()


_SPORTS = {("Kicker", "Keeper"): Sport.PENALTY, ("Offence", "Defence"): Sport.FIRST_DOWN}


@dataclass(frozen=True, eq=False)
class TableGame:
    """A hand is both seats' moves, followed in a sport by a roll from 0 to 99.

    Every pair here has the first seat first. Solving is slow, so the results are stored too.
    """

    matrix: MatrixGame
    side: int
    """The side of the matrix that the first seat plays."""
    labels: tuple[Names, Names]
    """The options' names, as a picture can draw them."""
    equilibrium: tuple[Strategy, Strategy]
    """The equilibrium that the `nash` opponent plays."""
    equilibrium_payoffs: tuple[Pair, ...]
    """What each equilibrium pays a round, without repeats, starting with `equilibrium`."""

    seats: ClassVar[int] = 2

    def to_act(self, hand: Hand) -> tuple[int, ...]:
        if not hand:
            return 0, 1
        return (CHANCE,) if self.sport and len(hand) == self.seats else ()

    def options(self, hand: Hand, seat: int) -> range:
        return range(ROLLS if seat == CHANCE else len(self.labels[seat]))

    def sees(self, hand: Hand, seat: int) -> None:
        return None

    def payoffs(self, hand: Hand) -> Pair:
        if not self.sport:
            return self.cells[hand[0]][hand[1]]
        row_side_scores = hand[2] < self._scoring_rolls[hand[0]][hand[1]]
        return _POINT if row_side_scores == (self.side == ROW) else _POINT[::-1]

    @cached_property
    def _scoring_rolls(self) -> list[list[int]]:
        """In each cell of a sport, how many of the rolls give the row side the point."""
        # The row side is seat 0 or 1, just as `side` is 0 or 1.
        return [[int(cell[self.side] * ROLLS) for cell in row] for row in self.cells]

    def planned_move(self, plan: Plan, seat: int, seen: object) -> int:
        return plan[0]

    @cached_property
    def value(self) -> Fraction | None:
        return None if self.matrix.constant_sum is None else self.equilibrium_payoffs[0][0]

    @cached_property
    def key(self) -> str | None:
        """A hash of the payoffs, the options and the side."""
        identity = json.dumps([self.side, self.names, self.cells], default=str)
        return sha256(identity.encode()).hexdigest()[:32]

    def dumps(self) -> str | None:
        solved = self.equilibrium, self.equilibrium_payoffs
        fields = [game_fields(self.matrix), self.side, self.labels, *solved]
        return json.dumps(fields, default=str, separators=(",", ":"))

    def sealed_name(self, plan: Plan, luck: int) -> str:
        # Options go by number, since a typed name could break the command that checks a seal.
        return f"option{plan[0] + 1}" + (f":roll{luck % ROLLS}" if self.sport else "")

    def view(self, seat: int) -> View:
        """The payoffs as one seat's learner sees them."""
        return self._views[seat]

    @cached_property
    def _views(self) -> tuple[View, View]:
        return View(self.matrix, self.side), View(self.matrix, 1 - self.side)

    def side_of(self, seat: int) -> int:
        return 1 - self.side if seat else self.side

    @cached_property
    def swapped(self) -> "TableGame":
        """The same game, with the two seats changed over."""
        return replace(
            self,
            side=1 - self.side,
            labels=self.labels[::-1],
            equilibrium=self.equilibrium[::-1],
            equilibrium_payoffs=tuple(pair[::-1] for pair in self.equilibrium_payoffs),
        )

    @property
    def names(self) -> tuple[Names, Names]:
        """Each seat's options, as they were typed."""
        return self.matrix.options(self.side), self.matrix.options(1 - self.side)

    @cached_property
    def cells(self) -> tuple[tuple[Pair, ...], ...]:
        """The payoffs, indexed [the first seat's option][the second's]."""
        theirs = zip(*self.matrix.payoffs(1 - self.side), strict=True)
        rows = zip(self.matrix.payoffs(self.side), theirs, strict=True)
        return tuple(tuple(zip(*both, strict=True)) for both in rows)

    @property
    def best_together(self) -> tuple[int, int, Fraction]:
        """The first pair of options that pays the two most in all, and that sum."""
        pairs = product(self.options((), 0), self.options((), 1))
        sums = ((own, other, sum(self.cells[own][other], Fraction(0))) for own, other in pairs)
        return max(sums, key=lambda each: each[2])

    @property
    def distinct_payoffs(self) -> frozenset[Fraction]:
        return self.matrix.distinct_payoffs

    @cached_property
    def is_zero_sum(self) -> bool:
        return self.matrix.constant_sum == 0

    @cached_property
    def sport(self) -> Sport | None:
        chances = chain(*self.matrix.row_payoffs)
        rollable = all(0 <= each <= 1 and (each * ROLLS).denominator == 1 for each in chances)
        is_sport = rollable and self.matrix.constant_sum == 1
        return _SPORTS.get(self.matrix.sides) if is_sport else None


class RockPaperScissors(TableGame):
    """The default game, which is stored as null. Its sealed text names the move in words."""

    key = None

    def dumps(self) -> None:
        return None

    def sealed_name(self, plan: Plan, luck: int) -> str:
        return MOVE_KEYS[plan[0]]

    def view(self, seat: int) -> View:
        return RPS


def solved(matrix: MatrixGame, side: int, labels: tuple[Names, Names]) -> TableGame:
    """The game in which the first seat plays `side`. Solving can be slow, so use the worker."""
    return with_equilibria(
        matrix, side, labels, [most_mixed_equilibrium(matrix), *equilibria(matrix)]
    )


def with_equilibria(
    matrix: MatrixGame,
    side: int,
    labels: tuple[Names, Names],
    found: list[tuple[Strategy, Strategy]],
) -> TableGame:
    """As `solved`, when the equilibria are known. `nash` plays the first of them."""

    def expected(whose: int, mixes: tuple[Strategy, Strategy]) -> Fraction:
        rows = zip(mixes[whose], matrix.payoffs(whose), strict=True)
        return sum((p * sum(map(mul, row, mixes[1 - whose])) for p, row in rows), Fraction(0))

    first = found[0]
    paid = ((expected(side, each), expected(1 - side, each)) for each in found)
    return TableGame(
        matrix, side, labels, (first[side], first[1 - side]), tuple(dict.fromkeys(paid))
    )


_RPS_MATRIX, _THIRDS = PRESETS["rock-paper-scissors"], (Fraction(1, 3),) * 3
ROCK_PAPER_SCISSORS = RockPaperScissors(
    _RPS_MATRIX,
    ROW,
    (_RPS_MATRIX.row_names, _RPS_MATRIX.column_names),
    (_THIRDS, _THIRDS),
    ((Fraction(0), Fraction(0)),),
)


def load_table(stored: str) -> TableGame:
    fields, side, (own, other), equilibrium, paid = json.loads(stored)
    mine, theirs = _fractions(equilibrium)
    pairs = tuple((first, second) for first, second in _fractions(paid))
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
