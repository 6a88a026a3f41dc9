"""The one picture of a game: the last throws, the score, every round, and the opponent's odds."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from PIL import Image, ImageDraw

from bot.charts import theme
from bot.charts.png import palette_png
from bot.charts.sprites import Sprite, blank, fill, ink, paletted, paste, place, text
from bot.charts.theme import BACKGROUND, MUTED, PANEL, SMALL, TEXT, WIDTH
from bot.core.rps import MOVES, ROUNDS, Mix, payoff
from bot.i18n import _, percent
from bot.screens.pictures.board import Board, Seat
from bot.screens.pictures.faces import face
from bot.screens.pictures.icons import RESULT_COLOURS, move_icon, result_mark

_MARGIN, _TILE_WIDTH, _TILE_BOTTOM = 14, 268, 222
_MIDDLE_WIDTH = WIDTH - 2 * (_MARGIN + _TILE_WIDTH) - 16
_ROUNDS_TOP, _GUTTER = 234, 66
_LANES_TOP, _LANE, _LANE_PADDING = 404, 84, 9
_THIRD = 1 / 3
# The narrowest that fits is used, so that a drift of a few points is plain to see.
_SCALES = (*((_THIRD - reach, _THIRD + reach) for reach in (0.05, 0.1, 0.2)), (0.0, 1.0))


class _Grid(NamedTuple):
    """Where the rounds go: in one row above the odds, or larger in two without them."""

    columns: int
    height: int
    icon: int
    bottom: int

    @property
    def width(self) -> int:
        return (WIDTH - _GUTTER - _MARGIN) // self.columns

    def corner(self, index: int) -> tuple[int, int]:
        row, column = divmod(index, self.columns)
        return _GUTTER + column * self.width, _ROUNDS_TOP + row * (self.height + 8)


_ABOVE_ODDS = _Grid(ROUNDS, 112, 32, _LANES_TOP + 3 * _LANE + 10)
_ALONE = _Grid(ROUNDS // 2, 150, 48, 556)


def scoreboard(board: Board) -> bytes:
    """Every round counts in the score, and the last 20 are shown."""
    seats, mixes, outcome = board.seats, board.mixes, board.outcome
    moves, throws = board.moves(0), board.moves(1)
    grid = _ALONE if mixes is None else _ABOVE_ODDS
    image = _frame(grid, outcome).copy()
    results = list(map(payoff, moves, throws))
    # A game's last round can go the other way, and its throws would then contradict the result.
    shows_throws = results[-1:] == [outcome]
    _seat(image, seats[0], moves[-1] if shows_throws else None, outcome, 1)
    _seat(image, seats[1], throws[-1] if shows_throws else None, -outcome, -1)
    score = f"{results.count(1)}–{results.count(-1)}"
    centre, colour = WIDTH / 2, RESULT_COLOURS[outcome] if outcome else TEXT
    place(image, text(board.above, SMALL + 1, MUTED, BACKGROUND, _MIDDLE_WIDTH, False), centre, 40)
    place(image, text(score, 88, TEXT, BACKGROUND, _MIDDLE_WIDTH), centre, 114)
    place(image, text(board.below, 38, colour, BACKGROUND, _MIDDLE_WIDTH), centre, 194)
    _rounds(image, grid, seats, moves[-ROUNDS:], throws[-ROUNDS:])
    if mixes is not None:
        _odds(image, mixes, throws)
    return palette_png(image)


def _seat(image: Sprite, seat: Seat, move: int | None, mood: int, inwards: int) -> None:
    edge = _MARGIN if inwards > 0 else WIDTH - _MARGIN
    centre = edge + inwards * _TILE_WIDTH / 2
    if move is not None:
        place(image, face(seat.face, mood, 100), edge + inwards * 62, 104)
        place(image, move_icon(move, 138), edge + inwards * 187, 96)
    else:
        place(image, face(seat.face, mood, 146), centre, 96)
    label = text(seat.label, 31, RESULT_COLOURS[inwards], PANEL, _TILE_WIDTH - 28)
    place(image, label, centre, 193)


def _rounds(
    image: Sprite,
    grid: _Grid,
    seats: tuple[Seat, Seat],
    moves: Sequence[int],
    throws: Sequence[int],
) -> None:
    for first in range(0, ROUNDS, grid.columns):
        top = grid.corner(first)[1]
        for seat, share in zip(seats, (0.2, 0.8), strict=True):
            place(image, face(seat.face, 0, 46, BACKGROUND), 36, top + share * grid.height)
    for index, (move, throw) in enumerate(zip(moves, throws, strict=True)):
        left, top = grid.corner(index)
        paste(image, _round(grid, move, throw), left + 2, top + 6)


@cache
def _round(grid: _Grid, move: int, throw: int) -> Sprite:
    width, height = grid.width - 4, grid.height - 12
    cell, centre = blank(width, height, PANEL), width / 2
    place(cell, move_icon(move, grid.icon), centre, grid.icon / 2)
    place(cell, result_mark(payoff(move, throw), grid.icon * 3 // 4), centre, height / 2)
    place(cell, move_icon(throw, grid.icon), centre, height - grid.icon / 2)
    return cell


def _odds(image: Sprite, mixes: Sequence[Mix], throws: Sequence[int]) -> None:
    """A lane for each move, so that equal odds cannot hide each other."""
    lowest = min(map(min, mixes), default=_THIRD)
    highest = max(map(max, mixes), default=_THIRD)
    low, high = next((s for s in _SCALES if s[0] <= lowest and highest <= s[1]), _SCALES[-1])
    scale = _("Scale {low} to {high}", low=percent(low), high=percent(high))
    place(image, text(_("Its odds"), 30, TEXT, BACKGROUND, 230), _MARGIN + 2, 378, 0)
    place(image, text(_("- - Nash ⅓"), SMALL, MUTED, BACKGROUND, 200, False), 350, 378)
    place(image, text(scale, SMALL, MUTED, BACKGROUND, 320, False), WIDTH - _MARGIN, 378, 1)

    def height(odds: float) -> int:
        return round(_LANE_PADDING + (high - odds) / (high - low) * (_LANE - 6 - 2 * _LANE_PADDING))

    width, third = _ABOVE_ODDS.width, height(_THIRD)
    # A narrowed scale has no zero to rise from, so its bars leave the line at a third.
    base = third if low else height(0)
    for move, colour in enumerate(theme.MOVE_COLOURS):
        top = _LANES_TOP + move * _LANE
        bright, thrown, dim = ink(colour), ink(colour, 0.625), ink(colour, 0.375)
        paste(image, _dashes(), _GUTTER, top + third - 1)
        for index, (mix, throw) in enumerate(zip(mixes, throws, strict=True)):
            left, y = _GUTTER + index * width + 3, height(mix[move])
            bar = image[top:, left : left + width - 6]
            bar[min(y, base) : max(y, base)] = thrown if throw == move else dim
            bar[y - 4 : y + 4] = bright
        if 0 < len(mixes) < ROUNDS - 2:
            reading = text(percent(mixes[-1][move]), 34, colour, PANEL, 3 * width - 14)
            place(image, reading, _GUTTER + len(mixes) * width + 6, top + _LANE / 2 - 3, 0)
    if not mixes:
        words = text(_("Throw, and watch its odds move"), 30, TEXT, PANEL, 680, False)
        place(image, words, (_GUTTER + WIDTH - _MARGIN) / 2, _LANES_TOP + 1.5 * _LANE - 3)


@cache
def _dashes() -> Sprite:
    """The line at a third, where Nash play stays."""
    width = WIDTH - _GUTTER - _MARGIN
    line = blank(width, 3, PANEL)
    for x in range(5, width - 8, 18):
        fill(line, (x, 0, x + 9, 3), MUTED, 0.5)
    return line


@cache
def _frame(grid: _Grid, outcome: int) -> Sprite:
    """The empty panels."""
    image = Image.new("RGB", (WIDTH, grid.bottom), BACKGROUND)
    pen = ImageDraw.Draw(image)
    for left, side in ((_MARGIN, 1), (WIDTH - _MARGIN - _TILE_WIDTH, -1)):
        ring = RESULT_COLOURS[side] if side == outcome else None
        pen.rounded_rectangle((left, _MARGIN, left + _TILE_WIDTH, _TILE_BOTTOM), 22, PANEL, ring, 6)
    for index in range(ROUNDS):
        left, top = grid.corner(index)
        pen.rounded_rectangle((left + 1, top, left + grid.width - 2, top + grid.height), 7, PANEL)
    lanes = [_LANES_TOP + move * _LANE for move in MOVES] if grid is _ABOVE_ODDS else []
    for top in lanes:
        pen.rounded_rectangle((_GUTTER, top, WIDTH - _MARGIN, top + _LANE - 6), 8, PANEL)
    frame = paletted(image)
    for move, top in enumerate(lanes):
        place(frame, move_icon(move, 44, BACKGROUND), 36, top + _LANE / 2 - 3)
    return frame
