"""The parts of a worked solution, and helpers that write them. Cards escape this plain text."""

import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction

from bot.core.games.matrix_game import COLUMN, ROW, SIDES, MatrixGame
from bot.core.games.writing import format_exact
from bot.i18n import _
from bot.i18n.sides import is_you
from bot.screens.words.amounts import figures


class Maths(str):
    """Lines of equations. They contain no typed names, so they are safe in a code block."""


@dataclass(frozen=True)
class Section:
    heading: str
    parts: Sequence[str]
    """Sentences and `Maths`. Empty ones are skipped."""

    @property
    def text(self) -> str:
        return "\n".join(filter(None, [self.heading, *self.parts]))


@dataclass(frozen=True)
class Chart:
    alt_text: str
    draw: Callable[[], bytes]


@dataclass(frozen=True)
class Working:
    finding: str
    """The conclusion, in a short sentence."""
    sections: Sequence[Section]
    chart: Chart | None = None

    @property
    def text(self) -> str:
        return "\n\n".join([self.finding, *(section.text for section in self.sections)]) + "\n"


def maths(*lines: str) -> Maths:
    return Maths("\n".join(lines).replace("-", "−"))


def result(number: Fraction) -> str:
    """A computed number, as a fraction."""
    return str(number).replace("-", "−")


def rounded_if_long(number: Fraction) -> str:
    """A number for a conclusion. The steps below it give the exact value."""
    text = result(number)
    return text if len(text) <= 20 else figures(f"≈{float(number):.4g}")


def payoff(number: Fraction) -> str:
    """A payoff from the table, written as it is usually typed."""
    return format_exact(number).replace("-", "−")


def average(mix: Sequence[Fraction], payoffs: Sequence[Fraction], total: Fraction) -> str:
    """'2/5 × 3 + 3/5 × (−1) = 3/5', or only the total where the sum would be trivial or long."""
    used = [(share, each) for share, each in zip(mix, payoffs, strict=True) if share]
    if len(used) == 1:
        return payoff(total)
    if len(used) > 4:
        return result(total)
    terms = (f"{share} × {f'({payoff(x)})' if x < 0 else payoff(x)}" for share, x in used)
    return f"{' + '.join(terms)} = {result(total)}"


def item(label: str, value: object) -> str:
    # Translators: an entry in a list, such as "Rock: 1/3".
    return "• " + _("{label}: {value}", label=label, value=value)


def side_name(game: MatrixGame, side: int) -> str:
    return _isolated(game.sides[side])


def about_both(game: MatrixGame, values: Sequence[str], yours: str, named: str) -> str:
    """As `about_side`, for a sentence that gives a value for each side."""
    names = [side_name(game, side) for side in SIDES]
    for side in SIDES:
        if is_you(names[side]):
            return _(yours, yours=values[side], side=names[1 - side], theirs=values[1 - side])
    return _(named, row=names[ROW], column=names[COLUMN], first=values[ROW], second=values[COLUMN])


def option_names(game: MatrixGame, side: int) -> list[str]:
    return [_isolated(name) for name in game.options(side)]


def cell_name(game: MatrixGame, cell: tuple[int, int]) -> str:
    row, column = (_isolated(game.options(side)[cell[side]]) for side in SIDES)
    # Translators: a cell of the table, by the two sides' options.
    return _("{row} with {column}", row=row, column=column)


def mix_text(game: MatrixGame, side: int, mix: Sequence[Fraction]) -> str:
    """'1/5 Top + 4/5 Bottom', or an option's name alone."""
    shares = zip(mix, option_names(game, side), strict=True)
    return " + ".join(name if share == 1 else f"{share} {name}" for share, name in shares if share)


def _isolated(name: str) -> str:
    """Add a left-to-right mark to a right-to-left name, so the numbers after it stay in order."""
    backward = any(unicodedata.bidirectional(letter) in ("R", "AL") for letter in name)
    return name + "\N{LEFT-TO-RIGHT MARK}" * backward
