"""Draws the board of any game: the seats, a middle part, the rounds and the opponent's odds.

A board is drawn on the event loop at every click, so it pastes cached sprites on a cached frame.
"""

import textwrap
from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from itertools import accumulate, pairwise, zip_longest
from typing import NamedTuple

import numpy as np

from bot.charts.png import palette_png
from bot.charts.sprites import (
    PixelBox,
    Sprite,
    blank,
    changing_text,
    fill,
    ink,
    paste,
    place,
    rounded_box,
    text,
)
from bot.charts.theme import BACKGROUND, MUTED, OPTION_COLOURS, PANEL, TEXT, WIDTH
from bot.core.rps import ROUNDS, Mix
from bot.i18n import _
from bot.screens.pictures.board import Board
from bot.screens.pictures.faces import face
from bot.screens.pictures.grid import outline
from bot.screens.pictures.icons import RESULT_COLOURS, result_mark
from bot.screens.words.amounts import share

_MARGIN, _GUTTER, _STEP = 14, 66, 36
_RIGHT = WIDTH - _MARGIN
_ODDS_HEADING, _CHART_WIDTH, _FEWEST_COLUMNS, _STRETCH = 56, 580, 6, 4
_LABELS_LEFT = _MARGIN + _CHART_WIDTH + 8
# A narrow phone shows the board at a quarter of its size, where smaller text cannot be read.
_READABLE = 38
HEADER_HEIGHT = 168

Icon = Callable[[int, int, str], Sprite]
"""Draws an option's icon, given the option, a size and the colour behind it."""


class GameParts(NamedTuple):
    """What a game adds to the board. All the rest is the same in every game."""

    icon: Icon
    equilibrium: Mix
    """The right seat's equilibrium mix, which is marked on its odds unless it is pure or even."""
    results: Sequence[int | None]
    """Who won each hand, with +1 for the left seat, or None where a hand has no winner."""
    beside_faces: Sequence[Sprite] = ()
    """What each seat shows beside its face, such as its last move or its total."""
    centre: Sprite | None = None
    """What goes between the seats, such as the score or a goal."""
    middle: Sprite | None = None
    """A part as wide as the board that goes below the seats, such as a payoff table."""
    highlight: PixelBox | None = None
    """A box to outline in the middle part, such as the cell that was just played."""


class _Layout(NamedTuple):
    """Where the sections go. They are smaller on a board that has a middle part."""

    tile_width: int
    tile_height: int
    strip_top: int
    strip_rows: int
    strip_height: int
    odds_height: int

    @classmethod
    def of(cls, middle: Sprite | None, has_odds: bool) -> "_Layout":
        if middle is not None:
            return cls(250, 150, 170 + len(middle), 1, 104, 200 * has_odds)
        if has_odds:
            return cls(250, 144, 168, 1, 116, 328)
        return cls(268, 208, 234, 2, 150, 0)

    @property
    def strip_bottom(self) -> int:
        return self.strip_top + self.strip_rows * (self.strip_height + 8) - 8

    @property
    def bottom(self) -> int:
        return self.strip_bottom + (self.odds_height and _ODDS_HEADING + self.odds_height)


def draw_board(board: Board, parts: GameParts) -> bytes:
    """Draw the board as a PNG. Its size stays the same from round to round."""
    layout = _Layout.of(parts.middle, board.mixes is not None)
    image = _frame(layout).copy()
    _draw_seats(image, layout, board, parts.beside_faces)
    _draw_centre(image, layout, board, parts.centre)
    if parts.middle is not None:
        below_seats = image[_MARGIN + layout.tile_height :]
        paste(below_seats, parts.middle, 0, 0)
        if parts.highlight:
            outline(below_seats, parts.highlight)
    _draw_rounds(image, layout, board, parts)
    if board.mixes is not None:
        _draw_odds(image, layout, board.mixes, parts)
    return palette_png(image)


def draw_header(image: Sprite, board: Board, scores: Sequence[str]) -> None:
    """Draw the seats, their totals and the captions, at the top of a board of another design."""
    layout = _Layout.of(None, has_odds=True)
    paste(image, _frame(layout)[:HEADER_HEIGHT], 0, 0)
    _draw_seats(image, layout, board, list(map(total_sprite, scores)))
    _draw_centre(image, layout, board, None)


def total_sprite(score: str) -> Sprite:
    """A total at the size that fits beside a face. A separator is half a digit wide."""
    separators = sum(map(score.count, ",.\N{NARROW NO-BREAK SPACE}"))
    return changing_text(score, min(68, int(190 / (len(score) - separators / 2))), TEXT)


@lru_cache(maxsize=256)
def _round_columns(layout: _Layout, played: int) -> list[tuple[int, int, int]]:
    """The left, top and width of each round's panel. With odds, they narrow as the game goes on."""
    if layout.odds_height:
        count = min(max(played, _FEWEST_COLUMNS), ROUNDS)
        edges = (_MARGIN + _CHART_WIDTH * index // count for index in range(count + 1))
        return [(left, layout.strip_top, right - left) for left, right in pairwise(edges)]
    width = _STEP * layout.strip_rows
    tops = range(layout.strip_top, layout.strip_bottom, layout.strip_height + 8)
    return [(left, top, width) for top in tops for left in range(_GUTTER, _RIGHT, width)]


@lru_cache(maxsize=16)
def _frame(layout: _Layout) -> Sprite:
    """The background, with the empty panels of the seats and the odds."""
    image = blank(WIDTH, layout.bottom + _MARGIN, BACKGROUND)
    for left in (_MARGIN, _RIGHT - layout.tile_width):
        box = (left, _MARGIN, left + layout.tile_width, _MARGIN + layout.tile_height)
        rounded_box(image, box, 20, PANEL)
    fill(image, (_MARGIN, layout.bottom - layout.odds_height, _RIGHT, layout.bottom), PANEL)
    return image


def _draw_seats(image: Sprite, layout: _Layout, board: Board, beside: Sequence[Sprite]) -> None:
    width, height = layout.tile_width, layout.tile_height
    y, face_size = _MARGIN + height / 2 - 24, height - 68
    for index, (seat, inwards) in enumerate(zip(board.seats, (1, -1), strict=True)):
        edge = _MARGIN if inwards > 0 else _RIGHT
        centre, colour = edge + inwards * width / 2, RESULT_COLOURS[inwards]
        mood = board.outcome * inwards
        if mood > 0:
            place(image, _winners_tile(width, height, colour), centre, _MARGIN + height / 2)
        if beside:
            size = min(face_size, 100)
            place(image, face(seat.face, mood, size), edge + inwards * (12 + size / 2), y + 2)
            place(image, beside[index], edge + inwards * (width + size + 6) / 2, y + 2)
        else:
            place(image, face(seat.face, mood, face_size), centre, y)
        label = text(seat.label, _READABLE, colour, PANEL, width - 28)
        place(image, label, centre, _MARGIN + height - 31)


@cache
def _winners_tile(width: int, height: int, colour: str) -> Sprite:
    tile = blank(width, height, BACKGROUND)
    rounded_box(tile, (0, 0, width, height), 20, PANEL)
    rounded_box(tile, (0, 0, width, height), 20, colour, outline=6)
    return tile


def _draw_centre(image: Sprite, layout: _Layout, board: Board, centre: Sprite | None) -> None:
    """Draw the two captions with `centre` between them. The upper one gives way to a tall one."""
    x, room = WIDTH / 2, WIDTH - 2 * (_MARGIN + layout.tile_width) - 16
    above, below = 52, 112
    top = _MARGIN + layout.tile_height
    if centre is not None:
        above, below = 40, _MARGIN + layout.tile_height - 22
        # It stands on the lower caption.
        top = max(_MARGIN, below - 26 - len(centre))
        place(image, centre, x, top + len(centre) / 2)
    if top > above + 20:
        place(image, text(board.above, _READABLE - 4, MUTED, BACKGROUND, room, False), x, above)
    colour = RESULT_COLOURS[board.outcome] if board.outcome else TEXT
    place(image, text(board.below, _READABLE + 2, colour, BACKGROUND, room), x, below)


def _draw_rounds(image: Sprite, layout: _Layout, board: Board, parts: GameParts) -> None:
    """Draw the last 20 rounds, with the left seat's moves above the right seat's."""
    columns, height = _round_columns(layout, len(board.hands)), layout.strip_height
    x, size = (_LABELS_LEFT + 28, height * 3 // 8) if layout.odds_height else (36, 42)
    for _left, top, _width in columns[:: ROUNDS // layout.strip_rows]:
        for seat, down in zip(board.seats, (0.21, 0.79), strict=True):
            place(image, face(seat.face, 0, size, BACKGROUND), x, top + down * height)
    played = zip_longest(columns, board.hands[-ROUNDS:], parts.results[-ROUNDS:])
    for (left, top, width), hand, result in played:
        paste(image, _round(width, height, parts.icon, hand and hand[:2], result), left, top)


@cache
def _round(
    width: int, height: int, icon: Icon, moves: tuple[int, ...] | None, result: int | None
) -> Sprite:
    cell, size = blank(width, height, BACKGROUND), min(width - 3, height * 3 // 8)
    rounded_box(cell, (1, 0, width - 1, height), 7, PANEL)
    for move, down in zip(moves or (), (0.21, 0.79), strict=False):
        place(cell, icon(move, size, PANEL), width / 2, down * height)
    if result is not None:
        place(cell, result_mark(result, min(width - 6, height // 6)), width / 2, height / 2)
    return cell


def _draw_odds(image: Sprite, layout: _Layout, mixes: Sequence[Mix], parts: GameParts) -> None:
    """Under each round, draw a column that is split between the options by their odds."""
    top, height = layout.bottom - layout.odds_height, layout.odds_height
    chart, heading = image[top : layout.bottom], top - 27
    place(image, text(_("Its odds"), 42, TEXT, BACKGROUND, 390), _MARGIN, heading, 0)
    _label_bands(chart, mixes[-1] if mixes else None, parts)
    if not mixes:
        rows = textwrap.wrap(_("Throw, and watch its odds move"), 20)
        for index, row in enumerate(rows):
            hint, down = text(row, 46, TEXT, PANEL, _CHART_WIDTH - 20), index - (len(rows) - 1) / 2
            place(chart, hint, _MARGIN + _CHART_WIDTH / 2, height / 2 + 58 * down)
        return
    # The labels are of the round just played. The next round's odds would give its move away.
    latest = _("Round {number}", number=len(mixes))
    place(image, text(latest, _READABLE, MUTED, BACKGROUND, 184, False), _LABELS_LEFT, heading, 0)
    # Narrow boxes are slow to fill, so the columns are drawn short and then stretched.
    widths = [width for _left, _top, width in _round_columns(layout, len(mixes))][: len(mixes)]
    columns = np.array([_column(mix, height // _STRETCH) for mix in mixes])
    short = columns.repeat(widths, axis=0).T.copy()
    marks = {y for y, _bottom in _bands(parts.equilibrium, len(short))} - {0, len(short)}
    # An even split, as in rock-paper-scissors, can be judged without a mark.
    if marks and len(set(parts.equilibrium)) > 1:
        key = text(_("- - Nash"), _READABLE, MUTED, BACKGROUND, 170, False)
        place(image, key, _CHART_WIDTH - 10, heading, 1)
        for y in marks:
            short[y - 1, np.arange(sum(widths)) % 29 > 14] = ink(TEXT)
    paste(chart, short.repeat(_STRETCH, axis=0), _MARGIN, 0)


@lru_cache(maxsize=4096)
def _column(mix: Mix, height: int) -> Sprite:
    column = np.full(height, ink(PANEL), np.uint8)
    for colour, (top, bottom) in zip(OPTION_COLOURS, _bands(mix, height), strict=False):
        # A gap keeps the bands apart for those who cannot tell their colours apart.
        column[top : max(top, bottom - 1)] = ink(colour)
    return column


def _bands(mix: Mix, height: int) -> list[tuple[int, int]]:
    """The top and bottom of each option's share of a column."""
    return list(pairwise(round(height * total) for total in accumulate(mix, initial=0.0)))


def _label_bands(chart: Sprite, mix: Mix | None, parts: GameParts) -> None:
    """Put each option's icon and latest odds beside its band, moved apart where they would meet."""
    options, height = len(parts.equilibrium), len(chart)
    step = min(64, height // options)
    lowest = step / 2
    for option, band in enumerate(_bands(mix or (1 / options,) * options, height)):
        y = min(max(sum(band) / 2, lowest), height - step * (options - option - 0.5))
        lowest = y + step
        place(chart, parts.icon(option, min(step, 52), PANEL), _LABELS_LEFT + 28, y)
        odds = share(mix[option]) if mix else "?"
        size = min(46 if "100" not in odds else 34, step * 5 // 6)
        place(chart, changing_text(odds, size, OPTION_COLOURS[option]), _LABELS_LEFT + 60, y, 0)
