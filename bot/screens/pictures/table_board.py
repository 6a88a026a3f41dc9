"""The one picture of a game on any table: totals, the last cell, every round, and the odds."""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from bot.charts import theme
from bot.charts.png import palette_png
from bot.charts.sprites import Sprite, blank, fill, ink, paletted, paste, place, text
from bot.charts.theme import BACKGROUND, HIGHLIGHT, MUTED, PANEL, SMALL, TEXT, WIDTH
from bot.core.engine import totals
from bot.core.games.matrix_game import MatrixGame
from bot.core.rps import ROUNDS, Mix
from bot.core.table_game import Pair, Sport, TableGame, solved
from bot.i18n import _, language
from bot.screens.pictures.board import Board, Seat
from bot.screens.pictures.faces import face
from bot.screens.pictures.icons import RESULT_COLOURS, result_mark
from bot.screens.pictures.labels import clipped, legible
from bot.screens.pictures.option_icons import OPTION_COLOURS, goal, option_icon
from bot.screens.words.amounts import amount, share
from bot.screens.words.presets import in_language

_MARGIN, _TILE_WIDTH, _TILE_BOTTOM = 14, 250, 164
_MIDDLE_WIDTH = WIDTH - 2 * (_MARGIN + _TILE_WIDTH) - 16
_CELLS_TOP, _GUTTER, _STEP, _STRIP = 238, 66, 36, 88
_ROW_HEIGHTS = {2: 56, 3: 48, 4: 42, 5: 39}
_LANE_HEIGHTS = {2: 60, 3: 50, 4: 42, 5: 37}
_SEAT_COLOURS = (theme.PLAYER, theme.OPPONENT)


class _Layout(NamedTuple):
    rows: int
    columns: int
    odds: bool

    @property
    def row_height(self) -> int:
        return _ROW_HEIGHTS[self.rows] if self.odds else 200 // self.rows

    @property
    def cell_width(self) -> int:
        return min(570 // self.columns, 250)

    @property
    def strip_top(self) -> int:
        return _CELLS_TOP + self.rows * self.row_height + 8

    @property
    def lane_height(self) -> int:
        return _LANE_HEIGHTS[self.columns]

    def lane_top(self, option: int) -> int:
        return self.strip_top + _STRIP + 46 + option * self.lane_height

    @property
    def bottom(self) -> int:
        return self.lane_top(self.columns) + 8 if self.odds else self.strip_top + _STRIP + _MARGIN

    def cell(self, row: int, column: int) -> tuple[int, int, int, int]:
        left = WIDTH - _MARGIN - (self.columns - column) * self.cell_width
        top = _CELLS_TOP + row * self.row_height
        return left + 4, top, left + self.cell_width, top + self.row_height - 4


def prepared(matrix: MatrixGame, side: int) -> TableGame:
    """The game in which the first seat plays `side`. It is slow, so run it in the worker."""
    drawn = legible(matrix)
    return solved(matrix, side, (drawn.options(side), drawn.options(1 - side)))


def table_board(table: TableGame, board: Board) -> bytes:
    """The left seat's options are always the rows."""
    seats, mixes, outcome = board.seats, board.mixes, board.outcome
    moves, throws = board.moves(0), board.moves(1)
    payoffs = [table.payoffs(hand) for hand in board.hands]
    # The last round could contradict a final score, so it is picked out only during play.
    scene = not board.is_final
    layout = _Layout(len(table.cells), len(table.cells[0]), mixes is not None)
    image = _frame(table, layout, language()).copy()
    for seat, total, inwards in zip(seats, totals(table, board.hands), (1, -1), strict=True):
        _seat(image, seat, amount(total, table.matrix), outcome * inwards, inwards)
    if scene and table.sport is Sport.PENALTY:
        place(image, _penalty(table, layout, seats, moves, throws, payoffs), WIDTH / 2, 66)
        y = 142
    else:
        place(
            image,
            text(board.above, SMALL + 1, MUTED, BACKGROUND, _MIDDLE_WIDTH, False),
            WIDTH / 2,
            52,
        )
        y = 112
    colour = RESULT_COLOURS[outcome] if outcome else TEXT
    place(image, text(board.below, 38, colour, BACKGROUND, _MIDDLE_WIDTH), WIDTH / 2, y)
    if scene and moves:
        _rounded(image, layout.cell(moves[-1], throws[-1]), 8, HIGHLIGHT, 5)
    for seat, down in zip(seats, (0.24, 0.76), strict=True):
        place(image, face(seat.face, 0, 42, BACKGROUND), 36, layout.strip_top + down * _STRIP)
    played = list(zip(moves, throws, payoffs, strict=True))[-ROUNDS:]
    for index, (move, throw, pair) in enumerate(played):
        mark = (1 if pair[0] else -1) if table.sport else None
        paste(image, _round(move, throw, mark), _GUTTER + index * _STEP + 3, layout.strip_top + 4)
    if mixes is not None:
        _odds(image, layout, mixes, throws)
    return palette_png(image)


def _seat(image: Sprite, seat: Seat, total: str, mood: int, inwards: int) -> None:
    edge = _MARGIN if inwards > 0 else WIDTH - _MARGIN
    colour = RESULT_COLOURS[inwards]
    left = min(edge, edge + inwards * _TILE_WIDTH)
    paste(image, _tile(colour if mood > 0 else None), left, _MARGIN)
    place(image, face(seat.face, mood, 88), edge + inwards * 56, 68)
    place(image, _figure(total, min(68, 190 // len(total)), TEXT), edge + inwards * 172, 72)
    label = text(seat.label, 29, colour, PANEL, _TILE_WIDTH - 28)
    place(image, label, edge + inwards * _TILE_WIDTH / 2, 137)


@cache
def _tile(ring: str | None) -> Sprite:
    tile = Image.new("RGB", (_TILE_WIDTH, _TILE_BOTTOM - _MARGIN), BACKGROUND)
    ImageDraw.Draw(tile).rounded_rectangle(
        (0, 0, tile.width - 1, tile.height - 1), 20, PANEL, ring, 6
    )
    return paletted(tile)


def _penalty(
    table: TableGame,
    layout: _Layout,
    seats: tuple[Seat, Seat],
    moves: Sequence[int],
    throws: Sequence[int],
    payoffs: Sequence[Pair],
) -> Sprite:
    kicker, keeper = table.side, 1 - table.side
    if not moves:
        return goal(seats[keeper].face, 0.5, None, scored=False)
    across = moves[-1] / (layout.rows - 1), throws[-1] / (layout.columns - 1)
    scored = bool(payoffs[-1][kicker])
    return goal(seats[keeper].face, across[keeper], across[kicker], scored=scored)


@cache
def _round(move: int, throw: int, mark: int | None) -> Sprite:
    width, height = _STEP - 6, _STRIP - 8
    cell = blank(width, height, PANEL)
    centre, inset = width / 2, 20 if mark is None else 14
    place(cell, option_icon(move, 28), centre, inset)
    place(cell, option_icon(throw, 28), centre, height - inset)
    if mark is not None:
        place(cell, result_mark(mark, 20), centre, height / 2)
    return cell


def _odds(image: Sprite, layout: _Layout, mixes: Sequence[Mix], throws: Sequence[int]) -> None:
    """A lane for each option, from 0 to 1. The frame has the equilibrium's dashes."""
    span = layout.lane_height - 12
    for option, colour in enumerate(OPTION_COLOURS[: layout.columns]):
        floor = _level(layout, option, 0)
        bright, thrown, dim = ink(colour), ink(colour, 0.625), ink(colour, 0.375)
        for index, (mix, throw) in enumerate(zip(mixes, throws, strict=True)):
            left, y = _GUTTER + index * _STEP + 9, floor - round(mix[option] * span)
            bar = image[:, left : left + 18]
            bar[y : floor + 1] = thrown if throw == option else dim
            bar[y - 2 : y + 3] = bright
        if 0 < len(mixes) < ROUNDS - 2:
            reading = _figure(share(mixes[-1][option]), SMALL, colour)
            place(image, reading, _GUTTER + len(mixes) * _STEP + 4, floor - span / 2, 0)


def _figure(figure: str, size: int, colour: str) -> Sprite:
    """Set from cached characters: figures change every round, and fresh text is slow to draw."""
    return np.concatenate([_character(letter, size, colour) for letter in figure], axis=1)


@cache
def _character(letter: str, size: int, colour: str) -> Sprite:
    return text(letter, size, colour, PANEL)[:, 1:-1]


def _rounded(
    image: Sprite, box: tuple[int, int, int, int], radius: int, colour: str, ring: int = 0
) -> None:
    """A box with round corners, all its edges included: filled, or only a `ring` that wide."""
    left, top, right, bottom = box
    mask = _rounded_mask(right - left, bottom - top, radius, ring)
    image[top : bottom + 1, left : right + 1][mask] = ink(colour)


@cache
def _rounded_mask(right: int, bottom: int, radius: int, ring: int) -> NDArray[np.bool_]:
    mask = Image.new("1", (right + 1, bottom + 1))
    ImageDraw.Draw(mask).rounded_rectangle((0, 0, right, bottom), radius, int(not ring), 1, ring)
    return np.array(mask)


def _level(layout: _Layout, option: int, odds: float) -> int:
    return layout.lane_top(option + 1) - 8 - round(odds * (layout.lane_height - 12))


@lru_cache(maxsize=16)
def _frame(table: TableGame, layout: _Layout, _language: str) -> Sprite:
    """All that stays the same from round to round."""
    image = blank(WIDTH, layout.bottom, BACKGROUND)
    _table(image, table, layout)
    for index in range(ROUNDS):
        left, top = _GUTTER + index * _STEP, layout.strip_top
        _rounded(image, (left + 1, top, left + _STEP - 2, top + _STRIP), 7, PANEL)
    if not layout.odds:
        return image
    y = layout.lane_top(0) - 22
    place(image, text(_("Its odds"), 30, TEXT, BACKGROUND, 300), _MARGIN + 2, y, 0)
    key = text(_("- - its equilibrium mix"), SMALL, MUTED, BACKGROUND, 440, False)
    place(image, key, WIDTH - _MARGIN, y, 1)
    for option, odds in enumerate(table.equilibrium[1]):
        top, bottom = layout.lane_top(option), layout.lane_top(option + 1) - 5
        _rounded(image, (_GUTTER, top, WIDTH - _MARGIN, bottom), 6, PANEL)
        place(image, option_icon(option, 32, BACKGROUND), 36, (top + bottom) / 2)
        y = _level(layout, option, float(odds))
        # Each dash spans the gap between two bars, so none is hidden.
        for x in range(_GUTTER + _STEP, WIDTH - _MARGIN, _STEP):
            fill(image, (x - 7, y - 1, x + 7, y + 2), MUTED, 0.75)
    return image


def _table(image: Sprite, table: TableGame, layout: _Layout) -> None:
    room = layout.cell_width - 12
    worded = in_language(table.matrix)
    own, other = table.labels
    if any(worded.options(side) != table.matrix.options(side) for side in (0, 1)):
        own, other = worded.options(table.side), worded.options(1 - table.side)
    names_room = layout.cell(0, 0)[0] - _GUTTER - 6
    corner = _("Chances") if table.sport else _("Payoffs")
    place(
        image, text(corner, SMALL, MUTED, BACKGROUND, names_room + 40, False), _MARGIN + 4, 216, 0
    )
    for column, name in enumerate(other):
        centre = layout.cell(0, column)[0] + layout.cell_width / 2 - 2
        place(image, option_icon(column, 28, BACKGROUND), centre, 185)
        place(image, _name(name, theme.OPPONENT, room + 4), centre, 218)
    for row, name in enumerate(own):
        y = _CELLS_TOP + (row + 0.5) * layout.row_height - 2
        place(image, option_icon(row, 32, BACKGROUND), 36, y)
        place(image, _name(name, theme.PLAYER, names_room), _GUTTER, y, 0)
        for column, pair in enumerate(table.cells[row]):
            box = layout.cell(row, column)
            _rounded(image, box, 8, PANEL)
            amounts = [amount(payoff, table.matrix) for payoff in pair]
            figures = [share(float(pair[0]))] if table.sport else amounts
            # In a zero-sum game the second figure would only mirror the first.
            figures = figures[:1] if table.is_zero_sum else figures
            size, width = min(layout.row_height - 12, 38), room // len(figures)
            for seat, figure in enumerate(figures):
                sprite = text(figure, size, _SEAT_COLOURS[seat], PANEL, width - 4)
                place(image, sprite, box[0] + 4 + (seat + 0.5) * width, y)


def _name(name: str, colour: str, room: int) -> Sprite:
    # A little smaller is better than cut short.
    return text(clipped(name, room * 1.15), SMALL + 1, colour, BACKGROUND, room, False)
