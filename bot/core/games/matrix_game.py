"""A two-player game as a table of exact payoffs, and the limits on its size."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from bot.core.errors import N_, UserError

ROW, COLUMN = SIDES = (0, 1)
MAX_OPTIONS = 25
MAX_GENERAL_OPTIONS = 8
"""The most options a side for which every equilibrium is searched for."""
MAX_DIGITS = 30
DEFAULT_SIDES = (N_("Row"), N_("Column"))

Matrix = tuple[tuple[Fraction, ...], ...]
Strategy = tuple[Fraction, ...]
"""The probability of each of one side's options."""
Equilibrium = tuple[Strategy, Strategy]
"""The row side's mix, then the column side's."""


@dataclass(frozen=True)
class MatrixGame:
    """Both tables are indexed [row][column]. A game past the limits raises `UserError`.

    Only `row_payoffs` and `column_payoffs` are public API. The rest serves the bot and may change.
    """

    row_payoffs: Matrix
    column_payoffs: Matrix
    row_names: tuple[str, ...]
    column_names: tuple[str, ...]
    title: str = ""
    sides: tuple[str, str] = DEFAULT_SIDES

    def __post_init__(self) -> None:
        rows, columns = self.shape
        check_shape(rows, columns)
        if (index := _overlong_row(self.row_payoffs + self.column_payoffs)) is not None:
            raise UserError(
                N_(
                    "Row {row} has a number of more than {most} digits once the table is put "
                    "over a common denominator. Round the numbers."
                ),
                row=index % rows + 1,
                most=MAX_DIGITS,
            )

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.row_payoffs), len(self.row_payoffs[0])

    @property
    def constant_sum(self) -> Fraction | None:
        """What the two payoffs add up to, if that is the same in every cell."""
        total, *others = {
            mine + theirs
            for rows in zip(self.row_payoffs, self.column_payoffs, strict=True)
            for mine, theirs in zip(*rows, strict=True)
        }
        return None if others else total

    @cached_property
    def distinct_payoffs(self) -> frozenset[Fraction]:
        """Every payoff of either side."""
        return frozenset(payoff for row in self.row_payoffs + self.column_payoffs for payoff in row)

    def options(self, side: int) -> tuple[str, ...]:
        return (self.row_names, self.column_names)[side]

    def payoffs(self, side: int) -> Matrix:
        """One side's payoffs, indexed [its own option][the other side's option]."""
        return self.row_payoffs if side == ROW else tuple(zip(*self.column_payoffs, strict=True))


def check_shape(rows: int, columns: int) -> None:
    if max(rows, columns) > MAX_OPTIONS:
        raise UserError(
            N_("This table is {rows}×{columns}, and the limit is {most}×{most}."),
            rows=rows,
            columns=columns,
            most=MAX_OPTIONS,
        )


def _overlong_row(matrix: Matrix) -> int | None:
    """The first row with a numerator of more than `MAX_DIGITS` over the common denominator."""
    # The common denominator of many long fractions is slow to find, so the search stops early.
    ceiling = max(payoff.denominator for row in matrix for payoff in row) * 10**MAX_DIGITS
    denominator = 1
    for row in matrix:
        denominator = math.lcm(denominator, *(payoff.denominator for payoff in row))
        if denominator >= ceiling:
            break
    sizes = (max(map(abs, row)) * denominator for row in matrix)
    return next((at for at, size in enumerate(sizes) if size >= 10**MAX_DIGITS), None)


def from_payoffs(
    row_payoffs: Iterable[Iterable[Fraction | int]],
    column_payoffs: Iterable[Iterable[Fraction | int]] | None = None,
) -> MatrixGame:
    """A game with numbered options; zero-sum when only the row side's payoffs are given."""
    mine = _matrix(row_payoffs)
    if column_payoffs is None:
        column_payoffs = ((-payoff for payoff in row) for row in mine)
    return MatrixGame(
        mine, _matrix(column_payoffs), numbered(ROW, len(mine)), numbered(COLUMN, len(mine[0]))
    )


def numbered(side: int, count: int) -> tuple[str, ...]:
    """The names of options that were given none: R1, R2... or C1, C2..."""
    return tuple(f"{'RC'[side]}{number}" for number in range(1, count + 1))


def common_denominator(matrix: Matrix) -> int:
    return math.lcm(*(payoff.denominator for row in matrix for payoff in row))


def integer_matrix(matrix: Matrix) -> list[list[int]]:
    """The numerators of `matrix` over its common denominator."""
    denominator = common_denominator(matrix)
    return [[each.numerator * (denominator // each.denominator) for each in row] for row in matrix]


def normalise(weights: Sequence[int]) -> Strategy:
    """`weights` scaled to sum to 1."""
    total = sum(weights)
    return tuple(Fraction(weight, total) for weight in weights)


def _matrix(rows: Iterable[Iterable[Fraction | int]]) -> Matrix:
    return tuple(tuple(map(Fraction, row)) for row in rows)
