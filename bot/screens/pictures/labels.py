"""People's names for sides and options, made fit to draw."""

import unicodedata
from collections.abc import Sequence
from dataclasses import replace
from functools import cache

from bot.charts import theme
from bot.core.games.matrix_game import COLUMN, DEFAULT_SIDES, ROW, MatrixGame, numbered
from bot.screens.words.presets import in_language

SIDE_COLOURS = (theme.PLAYER, theme.OPPONENT)


def drawable(game: MatrixGame) -> MatrixGame:
    """`game` as this reader's pictures name it. To keep it for other readers, use `legible`."""
    return in_language(legible(game))


def legible(game: MatrixGame) -> MatrixGame:
    """`game`, with stock names in place of any set that the font cannot show."""

    def either(names: tuple[str, ...], side: int) -> tuple[str, ...]:
        return names if _can_draw(names) else numbered(side, len(names))

    return replace(
        game,
        row_names=either(game.row_names, ROW),
        column_names=either(game.column_names, COLUMN),
        sides=game.sides if _can_draw(game.sides) else DEFAULT_SIDES,
    )


def clipped(text: str, width: float) -> str:
    """`text` cut to `width` pixels. A final number stays, since it may be all that differs."""
    head = text.rstrip("0123456789")
    fitted, tail, keep = text, text[len(head) :][-2:], len(text)
    while theme.font().getlength(fitted) > width and keep > 1:
        keep -= 1
        fitted = f"{text[:keep].rstrip()}…{tail}"
    return fitted


def literal(text: str, width: float) -> str:
    """`clipped` for matplotlib, which would take dollar signs for a formula."""
    return clipped(text, width).replace("$", r"\$")


def _can_draw(names: Sequence[str]) -> bool:
    # Right-to-left scripts need shaping, which not every installation has.
    return all(
        ord(letter) in _letters() and unicodedata.bidirectional(letter) not in ("R", "AL")
        for name in names
        for letter in name
    )


@cache
def _letters() -> set[int]:
    from matplotlib.ft2font import FT2Font

    regular, bold = (FT2Font(str(theme.font_file(bold))).get_charmap() for bold in (False, True))
    return regular.keys() & bold.keys()
