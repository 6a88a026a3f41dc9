"""Draws the board of any game: the seats, a middle part, the rounds and the opponent's odds.

A board is drawn on the event loop at every click, so it pastes cached sprites on a cached frame.
"""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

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
from bot.charts.theme import BACKGROUND, MUTED, OPTION_COLOURS, PANEL, SMALL, TEXT, WIDTH
from bot.core.rps import ROUNDS, Mix
from bot.i18n import _, percent
from bot.screens.pictures.board import Board
from bot.screens.pictures.faces import face
from bot.screens.pictures.grid import outline
from bot.screens.pictures.icons import RESULT_COLOURS, result_mark
from bot.screens.words.amounts import share

_MARGIN, _GUTTER, _STEP = 14, 66, 36
_RIGHT = WIDTH - _MARGIN
_ODDS_HEADING = 46
# How far a zoomed scale reaches from the equilibrium. The narrowest that fits the odds is used.
_ZOOMS = (0.05, 0.1, 0.2)

Icon = Callable[[int, int, str], Sprite]
"""Draws an option's icon, given the option, a size and the colour behind it."""


class GameParts(NamedTuple):
    """What a game adds to the board. All the rest is the same in every game."""

    icon: Icon
    equilibrium: Mix
    """The right seat's equilibrium mix, which is marked on its odds."""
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
    icon_size: int
    lanes: int
    lane_height: int

    @classmethod
    def of(cls, middle: Sprite | None, lanes: int) -> "_Layout":
        if middle is not None:
            return cls(250, 150, 170 + len(middle), 1, 88, 28, lanes, 20 + 84 // max(lanes, 1))
        if lanes:
            return cls(268, 208, 234, 1, 112, 32, lanes, 252 // lanes)
        return cls(268, 208, 234, 2, 150, 48, 0, 0)

    @property
    def round_width(self) -> int:
        return _STEP * self.strip_rows

    @property
    def strip_bottom(self) -> int:
        return self.strip_top + self.strip_rows * (self.strip_height + 8) - 8

    def lane_top(self, option: int) -> int:
        return self.strip_bottom + _ODDS_HEADING + option * self.lane_height


def draw_board(board: Board, parts: GameParts) -> bytes:
    """Draw the board as a PNG. Its size stays the same from round to round."""
    layout = _Layout.of(parts.middle, 0 if board.mixes is None else len(parts.equilibrium))
    image = _frame(layout, parts.icon).copy()
    _draw_seats(image, layout, board, parts.beside_faces)
    _draw_centre(image, layout, board, parts.centre)
    if parts.middle is not None:
        below_seats = image[_MARGIN + layout.tile_height :]
        paste(below_seats, parts.middle, 0, 0)
        if parts.highlight:
            outline(below_seats, parts.highlight)
    _draw_rounds(image, layout, board, parts)
    if board.mixes is not None:
        _draw_odds(image, layout, board.mixes, board.moves(1), parts.equilibrium)
    return palette_png(image)


def _round_corners(layout: _Layout) -> list[tuple[int, int]]:
    """The top left corner of each round's panel."""
    lefts = range(_GUTTER, _RIGHT, layout.round_width)
    tops = range(layout.strip_top, layout.strip_bottom, layout.strip_height + 8)
    return [(left, top) for top in tops for left in lefts]


@lru_cache(maxsize=16)
def _frame(layout: _Layout, icon: Icon) -> Sprite:
    """The empty panels of the seats, the rounds and the odds."""
    bottom = layout.lane_top(layout.lanes) - 5 if layout.lanes else layout.strip_bottom
    image = blank(WIDTH, bottom + _MARGIN, BACKGROUND)
    for left in (_MARGIN, _RIGHT - layout.tile_width):
        box = (left, _MARGIN, left + layout.tile_width, _MARGIN + layout.tile_height)
        rounded_box(image, box, 20, PANEL)
    for left, top in _round_corners(layout):
        box = (left + 1, top, left + layout.round_width - 1, top + layout.strip_height)
        rounded_box(image, box, 7, PANEL)
    for option in range(layout.lanes):
        top, bottom = layout.lane_top(option), layout.lane_top(option + 1) - 5
        rounded_box(image, (_GUTTER, top, _RIGHT, bottom), 7, PANEL)
        size = 44 if layout.lane_height > 64 else 32
        place(image, icon(option, size, BACKGROUND), 36, (top + bottom) / 2)
    return image


def _draw_seats(image: Sprite, layout: _Layout, board: Board, beside: Sequence[Sprite]) -> None:
    width, height = layout.tile_width, layout.tile_height
    y, face_size = _MARGIN + height / 2 - 21, height - 62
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
        place(image, text(seat.label, 30, colour, PANEL, width - 28), centre, _MARGIN + height - 27)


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
    if top > above + 16:
        place(image, text(board.above, SMALL + 1, MUTED, BACKGROUND, room, False), x, above)
    colour = RESULT_COLOURS[board.outcome] if board.outcome else TEXT
    place(image, text(board.below, 38, colour, BACKGROUND, room), x, below)


def _draw_rounds(image: Sprite, layout: _Layout, board: Board, parts: GameParts) -> None:
    """Draw the last 20 rounds, with the left seat's moves above the right seat's."""
    corners = _round_corners(layout)
    for _left, top in corners[:: ROUNDS // layout.strip_rows]:
        for seat, down in zip(board.seats, (0.23, 0.77), strict=True):
            place(image, face(seat.face, 0, 42, BACKGROUND), 36, top + down * layout.strip_height)
    size = layout.round_width - 4, layout.strip_height - 12, layout.icon_size
    played = zip(corners, board.hands[-ROUNDS:], parts.results[-ROUNDS:], strict=False)
    for (left, top), hand, result in played:
        paste(image, _round(size, parts.icon, hand[:2], result), left + 2, top + 6)


@cache
def _round(
    size: tuple[int, int, int], icon: Icon, moves: tuple[int, ...], result: int | None
) -> Sprite:
    width, height, icon_size = size
    cell, inset = blank(width, height, PANEL), icon_size / 2 + (4 if result is None else 0)
    place(cell, icon(moves[0], icon_size, PANEL), width / 2, inset)
    place(cell, icon(moves[1], icon_size, PANEL), width / 2, height - inset)
    if result is not None:
        place(cell, result_mark(result, icon_size * 5 // 7), width / 2, height / 2)
    return cell


def _draw_odds(
    image: Sprite, layout: _Layout, mixes: Sequence[Mix], moves: Sequence[int], equilibrium: Mix
) -> None:
    """Draw a lane of bars for each option, so that equal odds cannot hide each other."""
    low, high = _draw_scale(image, layout.lane_top(0) - 22, mixes, equilibrium)
    height = layout.lane_height - 5
    edge = max(2, height // 18)
    # Odds of p are drawn at a depth of `zero - p * scale` in their lane.
    scale = (height - 2 * edge - 4) / (high - low)
    zero = edge + 2 + high * scale
    for option, colour in enumerate(OPTION_COLOURS[: layout.lanes]):
        lane, dashes = image[layout.lane_top(option) :], round(zero - equilibrium[option] * scale)
        paste(lane, _dashes(), _GUTTER + 8, dashes - 1)
        # A zoomed scale has no zero, so its bars start from the equilibrium.
        base = dashes if high - low < 1 else round(zero)
        bright, chosen, dim = ink(colour), ink(colour, 0.625), ink(colour, 0.375)
        for left, mix, move in zip(range(_GUTTER + 6, _RIGHT, _STEP), mixes, moves, strict=False):
            y, across = round(zero - mix[option] * scale), slice(left, left + _STEP - 12)
            bar = slice(y, base) if y < base else slice(base, y)
            lane[bar, across] = chosen if move == option else dim
            lane[y - edge : y + edge, across] = bright
        if 0 < len(mixes) < ROUNDS - 2:
            size = 34 if height > 64 else SMALL
            latest = changing_text(share(mixes[-1][option]), size, colour)
            place(lane, latest, _GUTTER + len(mixes) * _STEP + 5, height / 2, 0)
    if not mixes and height > 64:
        hint = text(_("Throw, and watch its odds move"), 30, TEXT, PANEL, 680, False)
        place(image, hint, (_GUTTER + _RIGHT) / 2, layout.lane_top(1) + height / 2)


def _draw_scale(
    image: Sprite, y: int, mixes: Sequence[Mix], equilibrium: Mix
) -> tuple[float, float]:
    """Draw the heading of the odds, and return the lowest and highest odds that a lane shows.

    Around an even equilibrium the scale zooms in, so that a drift of a few points can be seen.
    """
    place(image, text(_("Its odds"), 30, TEXT, BACKGROUND, 225), _MARGIN + 2, y, 0)
    if len(set(equilibrium)) > 1:
        key = text(_("- - its equilibrium mix"), SMALL, MUTED, BACKGROUND, 440, False)
        place(image, key, _RIGHT, y, 1)
        return 0, 1
    even = equilibrium[0]
    drift = max(max(map(max, mixes)) - even, even - min(map(min, mixes))) if mixes else 0
    low, high = next(((even - zoom, even + zoom) for zoom in _ZOOMS if drift <= zoom), (0, 1))
    scale = _("Scale {low} to {high}", low=percent(low), high=percent(high))
    place(image, text(_("- - Nash"), SMALL, MUTED, BACKGROUND, 200, False), 350, y)
    place(image, text(scale, SMALL, MUTED, BACKGROUND, 320, False), _RIGHT, y, 1)
    return low, high


@cache
def _dashes() -> Sprite:
    """The equilibrium's line. Every second dash lies between two bars, so it always shows."""
    line = blank(_RIGHT - _GUTTER - 16, 3, PANEL)
    for x in range(6, line.shape[1], _STEP // 2):
        fill(line, (x, 0, x + 8, 3), MUTED, 0.625)
    return line
