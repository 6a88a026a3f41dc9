"""The names of sides, options, cells and mixes, as a worked solution writes them."""

import unicodedata
from collections.abc import Sequence
from fractions import Fraction

from bot.core.games.matrix_game import COLUMN, ROW, SIDES, MatrixGame
from bot.i18n import _
from bot.i18n.sides import is_you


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
