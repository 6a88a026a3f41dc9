"""A game's table, with each side's best replies shaded."""

import io
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import compress, product

from PIL import Image, ImageDraw

from bot.charts import theme
from bot.charts.theme import font
from bot.core.games.matrix_game import COLUMN, ROW, SIDES, MatrixGame
from bot.core.games.replies import best_replies
from bot.core.games.writing import format_exact, format_short
from bot.i18n import N_, _
from bot.i18n.sides import about_side
from bot.screens.pictures.labels import SIDE_COLOURS, clipped, drawable

# The sides' colours, dark enough to carry white figures.
_SHADES = ("#1c7a5f", "#a8482a")
_MARGIN = 20
_LINE = 38
_WIDEST_NAME = 195
_BADGE = 44
# A phone crops a picture that is wider than 11:7.
_LEAST_HEIGHT = 510

_Box = tuple[float, float, float, float]


@dataclass(frozen=True)
class _Figures:
    """What each cell says, and how it is set."""

    texts: dict[tuple[int, int], list[str]]
    size: int = theme.SMALL
    stacked: bool = False


def payoff_table(game: MatrixGame) -> bytes:
    """The row side's mark is to the left or above, so colour is never the only clue."""
    return _table(game, shaded=True)


def bare_table(game: MatrixGame) -> bytes:
    """Only the names and the payoffs."""
    return _table(game, shaded=False)


def struck_table(game: MatrixGame, removed: Sequence[tuple[int, int]]) -> bytes:
    """With each of `removed`, a side and its option, struck out and numbered in order."""
    return _table(game, shaded=False, removed=removed)


def _table(game: MatrixGame, *, shaded: bool, removed: Sequence[tuple[int, int]] = ()) -> bytes:
    """Figures are rounded if they must be, and left out of a table too dense to read."""
    game = drawable(game)
    rows, columns = game.shape
    row_names = [_label(name, _WIDEST_NAME, wrap=rows <= 8) for name in game.row_names]
    left = _MARGIN + max(map(_width, row_names)) + 14
    badge = _BADGE + 6 if removed else 0
    width = (theme.WIDTH - _MARGIN - badge - left) / columns
    figures = _figures(game, width)
    height = 110 if rows <= 3 else 80 if rows <= 8 else 44 if figures.texts else 32
    heading = _column_heading(game.column_names, width)
    top = _MARGIN + _LINE + 6 + heading.height + 8
    foot = 3 * _LINE + _MARGIN if shaded else badge
    height = max(height, -((top + foot + _MARGIN - _LEAST_HEIGHT) // rows))
    bottom = top + rows * height

    image = Image.new("RGB", (theme.WIDTH, bottom + foot + _MARGIN), theme.BACKGROUND)
    draw = ImageDraw.Draw(image)
    for side, x, anchor in ((ROW, _MARGIN, "la"), (COLUMN, theme.WIDTH - _MARGIN, "ra")):
        name = clipped(game.sides[side], 270) + (" ↓", " →")[side]
        draw.text((x, _MARGIN), name, SIDE_COLOURS[side], font(theme.LABEL, True), anchor)
    image.paste(heading, (round(left), top - 8 - heading.height))
    for row, name in enumerate(row_names):
        middle = (left - 14, top + (row + 0.5) * height)
        draw.text(middle, name, SIDE_COLOURS[ROW], font(), "rm", align="right")

    best = [best_replies(game, side) for side in SIDES]
    gap = 3 if width > 60 else 1
    for cell in product(range(rows), range(columns)):
        x0, y0 = left + cell[COLUMN] * width + gap, top + cell[ROW] * height + gap
        box = (x0, y0, x0 + width - 2 * gap - 1, y0 + height - 2 * gap - 1)
        _shade(draw, box, [shaded and cell in cells for cells in best], figures)
        texts = figures.texts.get(cell, [])
        places = _shares(box, figures) if len(texts) == 2 else [box]
        struck = any((side, cell[side]) in removed for side in SIDES)
        if struck:
            draw.rectangle(box, theme.BACKGROUND, theme.PANEL, 2)
        colour = theme.MUTED if struck else theme.TEXT
        for text, place in zip(texts, places, strict=False):
            draw.text(_middle(place), text, colour, font(figures.size), "mm")
    _strike(draw, removed, (left, top, left + columns * width, bottom), (height, width))
    if shaded:
        _legend(draw, game, bottom + _MARGIN, figures)
    png = io.BytesIO()
    image.save(png, "PNG")
    return png.getvalue()


def _strike(
    draw: ImageDraw.ImageDraw,
    removed: Sequence[tuple[int, int]],
    grid: _Box,
    pitch: tuple[float, float],
) -> None:
    """`pitch` is a row's height and a column's width."""
    left, top, right, bottom = grid
    for place, (side, option) in enumerate(removed, start=1):
        along, beyond = (option + 0.5) * pitch[side], 6 + _BADGE / 2
        if side == ROW:
            start, end = (left, top + along), (right + beyond, top + along)
        else:
            start, end = (left + along, top), (left + along, bottom + beyond)
        draw.line([start, end], SIDE_COLOURS[side], 2)
        if min(pitch) >= _BADGE:
            draw.circle(end, _BADGE / 2, SIDE_COLOURS[side])
            draw.text(end, str(place), theme.BACKGROUND, font(theme.SMALL, True), "mm")


def _figures(game: MatrixGame, width: float) -> _Figures:
    """The largest and most exact setting that fits cells of this width."""
    zero_sum = game.constant_sum == 0
    tables = [game.row_payoffs] if zero_sum else [game.row_payoffs, game.column_payoffs]
    settings = [(theme.TITLE + 5, False), (theme.SMALL, False)]
    if not zero_sum and game.shape[ROW] <= 8:
        settings.append((theme.SMALL, True))
    for longest in (13, 7, 5):
        payoffs = (payoff for table in tables for row in table for payoff in row)
        exponents = any("e" in format_short(payoff, longest) for payoff in payoffs)
        texts = {
            (row, column): [_figure(table[row][column], longest, exponents) for table in tables]
            for row, column in product(*map(range, game.shape))
        }
        distinct = {text for cell in texts.values() for text in cell}
        for size, stacked in settings if game.shape[ROW] <= 8 else settings[1:]:
            room = width / (1 if stacked else len(tables)) - (10 if size == theme.SMALL else 30)
            if all(font(size).getlength(text) <= room for text in distinct):
                return _Figures(texts, size, stacked)
    return _Figures({})


def _figure(payoff: Fraction, longest: int, exponents: bool) -> str:
    """If one figure in a table needs an exponent, all the long ones have one."""
    if exponents and abs(payoff) >= 10_000:
        longest = min(longest, len(format_exact(payoff)) - 1)
    return format_short(payoff, longest)


def _width(label: str) -> float:
    return max(map(font().getlength, label.split("\n")))


def _label(name: str, width: float, wrap: bool) -> str:
    """`name` on one line, or else two, or else clipped."""
    breaks = [f"{name[:at]}\n{name[at + 1 :]}" for at, letter in enumerate(name) if letter == " "]
    if wrap and breaks and _width(name) > width:
        name = min(breaks, key=_width)
    return "\n".join(clipped(line, width) for line in name.split("\n"))


def _column_heading(names: tuple[str, ...], width: float) -> Image.Image:
    """The names across their columns, or turned on end if that would cut them too short."""
    length, colour = round(width * len(names)), SIDE_COLOURS[COLUMN]
    labels = [_label(name, width - 4, wrap=True) for name in names]
    if width >= _WIDEST_NAME or [label.replace("\n", " ") for label in labels] == list(names):
        depth = 32 * max(label.count("\n") + 1 for label in labels) + 2
        strip = Image.new("RGB", (length, depth), theme.BACKGROUND)
        for at, label in enumerate(labels):
            place = ((at + 0.5) * width, depth)
            ImageDraw.Draw(strip).text(place, label, colour, font(), "md", align="center")
        return strip
    labels = [clipped(name, _WIDEST_NAME) for name in names]
    strip = Image.new("RGB", (round(max(map(_width, labels))) + 2, length), theme.BACKGROUND)
    for at, label in enumerate(labels):
        ImageDraw.Draw(strip).text((0, (at + 0.5) * width), label, colour, font(), "lm")
    return strip.rotate(90, expand=True)


def _middle(box: _Box) -> tuple[float, float]:
    x0, y0, x1, y1 = box
    return (x0 + x1) / 2, (y0 + y1) / 2


def _shares(box: _Box, figures: _Figures) -> list[_Box]:
    """Each side's part of a cell: a half, or an edge when they share one figure."""
    x0, y0, x1, y1 = box
    if figures.stacked:
        return [(x0, y0, x1, (y0 + y1) / 2), (x0, (y0 + y1) / 2, x1, y1)]
    reach = (x1 - x0) / (5 if len(figures.texts.get((0, 0), [])) == 1 else 2)
    return [(x0, y0, x0 + reach, y1), (x1 - reach, y0, x1, y1)]


def _shade(draw: ImageDraw.ImageDraw, box: _Box, best: list[bool], figures: _Figures) -> None:
    draw.rectangle(box, theme.PANEL)
    for share, shade in compress(zip(_shares(box, figures), _SHADES, strict=True), best):
        draw.rectangle(share, shade)
    if all(best):
        draw.rectangle(box, outline=theme.HIGHLIGHT, width=5 if box[2] - box[0] > 60 else 3)


def _legend(draw: ImageDraw.ImageDraw, game: MatrixGame, top: int, figures: _Figures) -> None:
    row, column = (
        about_side(name, N_("Your best reply"), N_("Best reply for {side}")) for name in game.sides
    )
    entries = [
        ([True, False], row),
        ([False, True], column),
        ([True, True], _("Both: a pure equilibrium")),
    ]
    for at, (best, text) in enumerate(entries):
        y = top + at * _LINE
        _shade(draw, (_MARGIN, y + 3, _MARGIN + 56, y + _LINE - 5), best, figures)
        draw.text((_MARGIN + 72, y + _LINE / 2), clipped(text, 680), theme.MUTED, font(), "lm")
