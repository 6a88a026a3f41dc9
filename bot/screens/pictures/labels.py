"""Prepares the names that people type for sides and options, so that they can be drawn."""

import unicodedata
from collections.abc import Sequence
from dataclasses import replace
from functools import cache

from bot.charts import theme
from bot.core.games.matrix_game import COLUMN, DEFAULT_SIDES, ROW, MatrixGame, numbered
from bot.screens.words.presets import in_language


def drawable(game: MatrixGame) -> MatrixGame:
    """`game` with names that can be drawn, translated. To store a game, use `legible`."""
    return in_language(legible(game))


def legible(game: MatrixGame) -> MatrixGame:
    """`game`, with default names in place of any list of names that the font cannot draw."""

    def or_numbered(names: tuple[str, ...], side: int) -> tuple[str, ...]:
        return names if can_draw(names) else numbered(side, len(names))

    return replace(
        game,
        row_names=or_numbered(game.row_names, ROW),
        column_names=or_numbered(game.column_names, COLUMN),
        sides=game.sides if can_draw(game.sides) else DEFAULT_SIDES,
    )


def clipped(text: str, width: float) -> str:
    """`text` cut to `width` pixels. A final number stays, since it may be all that differs."""
    head = text.rstrip("0123456789")
    fitted, tail, keep = text, text[len(head) :][-2:], len(text)
    while theme.font().getlength(fitted) > width and keep > 1:
        keep -= 1
        fitted = f"{text[:keep].rstrip()}…{tail}"
    return fitted


def plot_label(text: str, width: float) -> str:
    """Clip `text`, and escape dollar signs, which matplotlib would read as a formula."""
    return clipped(text, width).replace("$", r"\$")


def can_draw(names: Sequence[str]) -> bool:
    # Right-to-left scripts need shaping, which not every installation has.
    return all(
        ord(letter) in _font_characters() and unicodedata.bidirectional(letter) not in ("R", "AL")
        for name in names
        for letter in name
    )


@cache
def _font_characters() -> set[int]:
    from matplotlib.ft2font import FT2Font

    regular, bold = (FT2Font(str(theme.font_file(bold))).get_charmap() for bold in (False, True))
    return regular.keys() & bold.keys()
