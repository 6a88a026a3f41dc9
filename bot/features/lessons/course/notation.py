"""Formulas, exact numbers, mixes and small tables, as lessons write them."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from fractions import Fraction

from bot.core.games.matrix_game import MatrixGame
from bot.core.rps import MOVES
from bot.i18n import _, listed, number, percent
from bot.screens.words.grids import text_grid
from bot.screens.words.moves import move_name


@dataclass(frozen=True)
class Formula:
    heading: str
    lines: tuple[str, ...]
    """In matplotlib's mathtext, without the dollar signs. Symbols only, for every language."""
    words: str


def fraction(value: Fraction | int) -> str:
    """'−4/9', '3'."""
    return str(value).replace("-", "−")


def amount(value: float | Fraction) -> str:
    """'32', '−0.8'."""
    return number(float(value), 0 if round(float(value), 1).is_integer() else 1)


def tex(value: Fraction | int) -> str:
    """A fraction in mathtext, for a formula."""
    if value.denominator == 1:
        return str(value)
    return "-" * (value < 0) + rf"\dfrac{{{abs(value.numerator)}}}{{{value.denominator}}}"


def as_percent(hundredths: int) -> str:
    return percent(hundredths / 100)


def as_decimal(hundredths: int) -> str:
    return number(hundredths / 100, 2 if hundredths % 10 else 1 if hundredths % 100 else 0)


def each_with(names: Iterable[str], values: Iterable[str]) -> str:
    """'rock +1, paper 0 and scissors −1'."""
    return listed(f"{name} {value}" for name, value in zip(names, values, strict=True))


def by_move(values: Iterable[str]) -> str:
    return each_with(map(move_name, MOVES), values)


def shares(mix: Iterable[Fraction | float]) -> list[str]:
    return [percent(float(share)) for share in mix]


def throws(moves: Iterable[int]) -> str:
    return listed(map(move_name, moves))


def with_directions(game: MatrixGame) -> MatrixGame:
    """A 2×2 game, with its options named by their position."""
    return replace(game, row_names=(_("Top"), _("Bottom")), column_names=(_("Left"), _("Right")))


def lettered(game: MatrixGame) -> MatrixGame:
    """A 3×3 game, with names short enough for `text_table` to fit a phone."""
    return replace(game, row_names=("A", "B", "C"), column_names=("X", "Y", "Z"))


def cell_text(game: MatrixGame, row: int, column: int) -> str:
    """Both payoffs, or the row side's alone where the other's follows from it."""
    own, other = game.row_payoffs[row][column], game.column_payoffs[row][column]
    if game.constant_sum is None:
        return f"{fraction(own)}, {fraction(other)}"
    return percent(float(own)) if game.constant_sum == 1 else fraction(own)


def text_table(game: MatrixGame) -> str:
    columns = range(len(game.column_names))
    rows = [["", *game.column_names]]
    for row, name in enumerate(game.row_names):
        rows.append([name, *(cell_text(game, row, column) for column in columns)])
    return text_grid(rows)
