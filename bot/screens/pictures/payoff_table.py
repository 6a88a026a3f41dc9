"""A game's payoff table as a picture of its own: plain, with best replies, or with dominance."""

from collections.abc import Sequence
from fractions import Fraction

import numpy as np

from bot.charts.png import palette_png
from bot.charts.sprites import Sprite, blank, fill, overlay, place, rounded_box, text
from bot.charts.theme import BACKGROUND, LARGE, MIN_HEIGHT, MUTED, SIDE_COLOURS, SMALL, WIDTH
from bot.core.games.matrix_game import COLUMN, ROW, SIDES, MatrixGame
from bot.core.games.replies import best_replies
from bot.core.games.writing import format_exact, format_short
from bot.i18n import N_, _
from bot.i18n.sides import about_side
from bot.screens.pictures.grid import MARGIN, Cell, Grid, Heading, draw_cell
from bot.screens.pictures.labels import clipped, drawable
from bot.screens.words.amounts import amount

_LEGEND_LINE, _BADGE = 48, 44
_SMALLEST_FIGURE = SMALL - 4

_Cells = list[list[Cell]]


def payoff_table(game: MatrixGame) -> bytes:
    """The table with each side's best replies shaded, and pure equilibria outlined."""
    game, legend_height = drawable(game), 3 * _LEGEND_LINE + 2 * MARGIN
    grid, cells = _layout(game, legend_height)
    for side in SIDES:
        for row, column in best_replies(game, side):
            cell = cells[row][column]
            best = (True, False) if side == ROW else (cell.best_replies[ROW], True)
            cells[row][column] = cell._replace(best_replies=best, outlined=all(best))
    legend = _legend(game, legend_height, stacked=grid.lettering(cells)[1])
    return palette_png(np.vstack([grid.draw(cells), legend]))


def bare_table(game: MatrixGame) -> bytes:
    """The table with only its names and payoffs."""
    return struck_table(game, ())


def struck_table(game: MatrixGame, removed: Sequence[tuple[int, int]]) -> bytes:
    """The table with each (side, option) of `removed` struck out, and numbered in order."""
    margin = MARGIN + (_BADGE + 6 if removed else 0)
    grid, cells = _layout(drawable(game), margin, margin)
    for row, row_cells in enumerate(cells):
        for column, cell in enumerate(row_cells):
            faded = (ROW, row) in removed or (COLUMN, column) in removed
            # In a table too dense for figures, the cells that survive are hard to find.
            outlined = bool(removed) and not (faded or cell.text)
            row_cells[column] = cell._replace(faded=faded, outlined=outlined)
    image = np.vstack([grid.draw(cells), blank(WIDTH, margin, BACKGROUND)])
    for number, (side, option) in enumerate(removed, start=1):
        _strike(image, grid, side, option, number)
    return palette_png(image)


def headings(game: MatrixGame) -> tuple[Heading, Heading]:
    return Heading(game.sides[ROW], game.row_names), Heading(game.sides[COLUMN], game.column_names)


def payoff_cells(game: MatrixGame, texts: dict[Fraction, str], *, pairs: bool) -> _Cells:
    """The cells, given each payoff's text. Without `pairs` they have only the row side's."""
    return [
        [
            Cell(texts[mine], second_text=texts[theirs] if pairs else "")
            for mine, theirs in zip(*rows, strict=True)
        ]
        for rows in zip(game.row_payoffs, game.column_payoffs, strict=True)
    ]


def _layout(game: MatrixGame, foot: int, right_margin: int = MARGIN) -> tuple[Grid, _Cells]:
    """Lay out the table with the most exact figures that fit. A very dense table has none."""
    rows, columns = game.shape
    pairs = game.constant_sum != 0

    def grid_with(cell_height: int) -> Grid:
        return Grid(
            *headings(game),
            cell_height=cell_height,
            height=MIN_HEIGHT - foot + rows,
            right_margin=right_margin,
        )

    grid = grid_with(110 if rows <= 3 else 80 if rows <= 8 else 44)
    options = [payoff_cells(game, texts, pairs=pairs) for texts in _roundings(game)]
    for cells in options:
        if grid.lettering(cells)[0] >= _SMALLEST_FIGURE:
            return grid, cells
    if max(rows, columns) <= 8:
        return grid, max(options, key=grid.lettering)
    return grid_with(32), [[Cell()] * columns for _row in range(rows)]


def _roundings(game: MatrixGame) -> list[dict[Fraction, str]]:
    """Ways to write the payoffs, most exact first. In each, different payoffs look different."""
    payoffs, found = game.distinct_payoffs, []
    for longest in (13, 7, 5):
        exponents = any("e" in format_short(payoff, longest) for payoff in payoffs)
        texts = {payoff: _figure(payoff, longest, exponents) for payoff in payoffs}
        if len({each.lstrip("≈") for each in texts.values()}) == len(payoffs):
            found.append(texts)
    return found or [{payoff: amount(payoff, game) for payoff in payoffs}]


def _figure(payoff: Fraction, longest: int, exponents: bool) -> str:
    """If one figure in a table needs an exponent, all the long ones have one."""
    if exponents and abs(payoff) >= 10_000:
        longest = min(longest, len(format_exact(payoff)) - 1)
    return format_short(payoff, longest)


def _strike(image: Sprite, grid: Grid, side: int, option: int, number: int) -> None:
    """Draw a line through a row or a column, ending in a numbered badge if there is room."""
    colour, radius = SIDE_COLOURS[side], _BADGE // 2
    if side == ROW:
        x, y = WIDTH - MARGIN - radius, grid.top + round((option + 0.5) * grid.cell_height)
        fill(image, (grid.left, y - 1, x, y + 1), colour)
    else:
        x, y = grid.left + round((option + 0.5) * grid.cell_width), len(image) - MARGIN - radius
        fill(image, (x - 1, grid.top, x + 1, y), colour)
    if min(grid.cell_width, grid.cell_height) >= _BADGE:
        rounded_box(image, (x - radius, y - radius, x + radius, y + radius), radius, colour)
        overlay(image, text(str(number), SMALL, BACKGROUND, colour), x, y)


def _legend(game: MatrixGame, height: int, *, stacked: bool) -> Sprite:
    row, column = (
        about_side(name, N_("Your best reply"), N_("Best reply for {side}")) for name in game.sides
    )
    entries = {
        (True, False): row,
        (False, True): column,
        (True, True): _("Both: a pure equilibrium"),
    }
    image = blank(WIDTH, height, BACKGROUND)
    for index, (best, words) in enumerate(entries.items()):
        top = MARGIN + index * _LEGEND_LINE
        box = (MARGIN, top + 3, MARGIN + 56, top + _LEGEND_LINE - 3)
        draw_cell(image, box, Cell(best_replies=best, outlined=all(best)), stacked)
        label = text(clipped(words, 680), LARGE, MUTED, BACKGROUND, 700, bold=False)
        place(image, label, MARGIN + 72, top + _LEGEND_LINE / 2, 0)
    return image
