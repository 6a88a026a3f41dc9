"""Draws a table of numbers with named rows and columns. Every payoff table is drawn here."""

from collections.abc import Sequence
from itertools import compress
from typing import NamedTuple

import numpy as np

from bot.charts.sprites import (
    PixelBox,
    Sprite,
    blank,
    fill,
    overlay,
    place,
    rounded_box,
    shade,
    text,
)
from bot.charts.theme import (
    BACKGROUND,
    HIGHLIGHT,
    LABEL,
    LARGE,
    MUTED,
    PANEL,
    SIDE_COLOURS,
    SMALL,
    TEXT,
    WIDTH,
    fitting_size,
    font,
)
from bot.core.games.matrix_game import COLUMN, ROW
from bot.screens.pictures.labels import clipped
from bot.screens.pictures.option_icons import option_icon

MARGIN = 14
_WIDEST_NAME, _ICON, _CAPTION_HEIGHT = 195, 32, 56
_TWO_LINES = 66
_BEST_REPLY_STRENGTH = 0.5


class Cell(NamedTuple):
    text: str = ""
    tint: str = PANEL
    strength: float = 0
    """How strong the tint is, from 0 to 1."""
    outlined: bool = False
    second_text: str = ""
    """The column side's payoff, which goes to the right of `text` or below it."""
    best_replies: tuple[bool, bool] = (False, False)
    """Whether to shade the row side's part of the cell, and the column side's."""
    faded: bool = False


class Heading(NamedTuple):
    """The names of the rows or of the columns. They take their side's colour by default."""

    caption: str
    names: Sequence[str]
    colours: Sequence[str] = ()


class Grid:
    """The layout of a table that is as wide as a picture.

    Cells are at least `cell_height` tall, and grow until the table is `height` tall. With `icons`,
    each option has its icon, and the rows' caption goes in the corner to save a line.
    """

    def __init__(
        self,
        rows: Heading,
        columns: Heading,
        *,
        cell_height: int = 0,
        height: int = 0,
        right_margin: int = MARGIN,
        icons: bool = False,
    ) -> None:
        self._headings, self._icons = (rows, columns), icons
        row_count, column_count = len(rows.names), len(columns.names)
        room = 150 if icons and column_count > 2 else _WIDEST_NAME
        if not icons and column_count <= 2:
            room += 50
        wrap = max(cell_height, height // (row_count + 2)) >= _TWO_LINES
        self._row_names = self._names(ROW, room, wrap=wrap)
        widest = max(name.shape[1] for name in self._row_names)
        self.left = MARGIN + 10 + (max(widest, 70) + _ICON + 20 if icons else widest)
        self.cell_width = (WIDTH - right_margin - self.left) // column_count
        self._column_names = self._column_heading()
        tallest = max(name.shape[0] for name in self._column_names)
        self.top = (_ICON + 4 if icons else _CAPTION_HEIGHT) + tallest + 2
        self.cell_height = max(cell_height, (height - self.top) // row_count)

    def box(self, row: int, column: int) -> PixelBox:
        left, top = self.left + column * self.cell_width, self.top + row * self.cell_height
        gap = 3 if min(self.cell_width, self.cell_height) > 60 else 2 if self.cell_width > 60 else 1
        return left + gap, top + gap, left + self.cell_width - gap, top + self.cell_height - gap

    def lettering(self, cells: Sequence[Sequence[Cell]]) -> tuple[int, bool]:
        """The largest font size that fits every cell, and whether pairs must be stacked for it."""
        every = [cell for row in cells for cell in row]
        texts = {each for cell in every for each in (cell.text, cell.second_text)}
        widest = max(texts, key=font(SMALL, True).getlength)

        def size(room: float, lines: int) -> int:
            tallest = min(36 if self._icons else 56, int((self.cell_height - 4) / lines * 0.76))
            # Large figures need space around them. Small ones may fill their part of the cell.
            small = fitting_size(widest, min(tallest, SMALL), room - 10, bold=True)
            return max(small, fitting_size(widest, tallest, room * 0.68, bold=True))

        if not any(cell.second_text for cell in every):
            return size(self.cell_width, 1), False
        beside, stacked = size(self.cell_width / 2, 1), size(self.cell_width, 2)
        return (stacked, True) if stacked > beside + 3 else (beside, False)

    def draw(
        self, cells: Sequence[Sequence[Cell]], colours: Sequence[str] = (TEXT, TEXT)
    ) -> Sprite:
        """Draw the table. `colours` are for a cell's first and second text."""
        image = blank(WIDTH, self.top + len(cells) * self.cell_height, BACKGROUND)
        self._draw_headings(image)
        size, stacked = self.lettering(cells)
        for row, row_cells in enumerate(cells):
            for column, cell in enumerate(row_cells):
                draw_cell(image, self.box(row, column), cell, stacked, size, colours)
        return image

    def _draw_headings(self, image: Sprite) -> None:
        rows, columns = self._headings
        if self._icons:
            corner = text(rows.caption, SMALL, MUTED, BACKGROUND, self.left - MARGIN - 4, False)
            place(image, corner, MARGIN + 2, self.top - 19, 0)
        else:
            for side, heading, edge in ((ROW, rows, MARGIN), (COLUMN, columns, WIDTH - MARGIN)):
                words = f"{clipped(heading.caption, 270)} {'↓→'[side]}"
                place(
                    image, text(words, LARGE, SIDE_COLOURS[side], BACKGROUND, 380), edge, 34, side
                )
        for row, name in enumerate(self._row_names):
            y = self.top + (row + 0.5) * self.cell_height
            if self._icons:
                place(image, option_icon(row, _ICON, BACKGROUND), 36, y)
                place(image, name, MARGIN + _ICON + 20, y, 0)
            else:
                place(image, name, self.left - 10, y, 1)
        for column, name in enumerate(self._column_names):
            x = self.left + (column + 0.5) * self.cell_width
            place(image, name, x, self.top - 2 - len(name) / 2)
            if self._icons:
                place(image, option_icon(column, _ICON - 4, BACKGROUND), x, 21)

    def _column_heading(self) -> list[Sprite]:
        """The columns' names, which are rotated if they would otherwise be cut short."""
        room, names = self.cell_width - 6, self._headings[COLUMN].names
        fit = all(font().getlength(line) <= room for name in names for line in _lines(name, room))
        if fit or self._icons or room >= _WIDEST_NAME:
            return self._names(COLUMN, room, wrap=not self._icons)
        rotated = self._names(COLUMN, _WIDEST_NAME, wrap=False)
        return [np.rot90(name) for name in rotated]

    def _names(self, side: int, room: int, *, wrap: bool) -> list[Sprite]:
        """One side's names, all in one font size, each no wider than `room`."""
        heading = self._headings[side]
        # Beside an icon there is little room, and a smaller name is better than a shortened one.
        longest = room * 1.15 if self._icons else room
        names = [
            [clipped(line, longest) for line in (_lines(name, room) if wrap else [name])]
            for name in heading.names
        ]
        options = max(len(each.names) for each in self._headings)
        largest = SMALL - 3 if options > 20 else SMALL if self._icons or options > 6 else LABEL + 2
        if options <= 4 and not self._icons:
            largest = LARGE + 2
        size = min(fitting_size(line, largest, room) for lines in names for line in lines)
        colours = heading.colours or [SIDE_COLOURS[side]] * len(names)
        return [
            _paragraph(lines, size, colour, across=0.5 if side else float(not self._icons))
            for lines, colour in zip(names, colours, strict=True)
        ]


def draw_cell(
    image: Sprite,
    box: PixelBox,
    cell: Cell,
    stacked: bool,
    size: int = SMALL,
    colours: Sequence[str] = (TEXT, TEXT),
) -> None:
    """Draw one cell. Each side has its own part of it, so colour is never the only clue."""
    left, top, right, bottom = box
    # The palette has each colour in eighths, and white text needs a background of at most 5/8.
    strength = round(cell.strength * 5) / 8
    radius = min(8, (right - left) // 8)
    rounded_box(image, box, radius, cell.tint, strength)
    if cell.faded:
        rounded_box(image, (left + 2, top + 2, right - 2, bottom - 2), radius, BACKGROUND)
    if stacked:
        middle = (top + bottom) // 2
        parts = (left, top, right, middle), (left, middle, right, bottom)
    else:
        width = (right - left) // (5 if cell.text and not cell.second_text else 2)
        parts = (left, top, left + width, bottom), (right - width, top, right, bottom)
    for part, colour in compress(zip(parts, SIDE_COLOURS, strict=True), cell.best_replies):
        fill(image, part, colour, _BEST_REPLY_STRENGTH)
    for side, words in enumerate((cell.text, cell.second_text)):
        x0, y0, x1, y1 = parts[side] if cell.second_text else box
        ground = BACKGROUND if cell.faded else shade(cell.tint, strength)
        if cell.best_replies[side] and cell.second_text:
            ground = shade(SIDE_COLOURS[side], _BEST_REPLY_STRENGTH)
        if words:
            figure = text(words, size, MUTED if cell.faded else colours[side], ground)
            # In a tall cell, a stacked pair stays close together.
            centre, reach = (top + bottom) / 2, 0.65 * size
            y = min(max((y0 + y1) / 2, centre - reach), centre + reach)
            overlay(image, figure, (x0 + x1) / 2, y)
    if cell.outlined:
        outline(image, box)


def outline(image: Sprite, box: PixelBox) -> None:
    """Highlight a cell."""
    width = box[2] - box[0]
    rounded_box(image, box, min(8, width // 8), HIGHLIGHT, outline=5 if width > 60 else 3)


def _lines(name: str, room: int) -> list[str]:
    """Split a name that is wider than `room` into the two most even lines."""
    splits = [[name[:at], name[at + 1 :]] for at, letter in enumerate(name) if letter == " "]
    if not splits or font().getlength(name) <= room:
        return [name]
    return min(splits, key=lambda lines: max(map(font().getlength, lines)))


def _paragraph(lines: Sequence[str], size: int, colour: str, across: float) -> Sprite:
    sprites = [text(line, size, colour, BACKGROUND, bold=False) for line in lines]
    width, height = max(sprite.shape[1] for sprite in sprites), len(sprites[0])
    image = blank(width, height * len(sprites), BACKGROUND)
    for index, sprite in enumerate(sprites):
        place(image, sprite, across * width, (index + 0.5) * height, across)
    return image
