"""The board of any tree: the last hand's path, and a few rows with both seats' payoffs."""

import textwrap
from collections.abc import Sequence
from typing import NamedTuple

from bot.charts.png import palette_png
from bot.charts.sprites import Sprite, blank, place, rounded_box, text
from bot.charts.theme import BACKGROUND, MUTED, PANEL, SIDE_COLOURS, TEXT, WIDTH
from bot.i18n import _
from bot.screens.pictures.board import Board
from bot.screens.pictures.faces import face
from bot.screens.pictures.names import drawn_name
from bot.screens.pictures.scoreboard import HEADER_HEIGHT, draw_header

_MARGIN, _LAST_HEIGHT, _HEADING, _ROW = 14, 150, 112, 72
_PAYOFF_COLUMNS = (540, 700)


class Line(NamedTuple):
    label: str
    payoffs: Sequence[str]


def draw_tree_board(
    board: Board, scores: Sequence[str], last: str, heading: str, lines: Sequence[Line], room: int
) -> bytes:
    """`room` is how many lines to leave space for, so that the height never changes."""
    top = HEADER_HEIGHT + _LAST_HEIGHT + 10
    bottom = top + _HEADING + _ROW * room + 8
    image = blank(WIDTH, bottom + _MARGIN, BACKGROUND)
    draw_header(image, board, scores)
    rounded_box(image, (_MARGIN, HEADER_HEIGHT, WIDTH - _MARGIN, top - 10), 20, PANEL)
    place(image, text(_("Last hand"), 34, MUTED, PANEL, 700, False), 34, HEADER_HEIGHT + 28, 0)
    _draw_words(image, last, 730, HEADER_HEIGHT + 96, TEXT)
    rounded_box(image, (_MARGIN, top, WIDTH - _MARGIN, bottom), 20, PANEL)
    _draw_words(image, heading, 450, top + _HEADING / 2, TEXT)
    for x, seat in zip(_PAYOFF_COLUMNS, board.seats, strict=True):
        place(image, face(seat.face, 0, 64), x, top + _HEADING / 2 + 10)
    for number, line in enumerate(lines):
        y = top + _HEADING + _ROW * (number + 0.5)
        _draw_words(image, line.label, 420, y, MUTED, most=1, key=str(number + 1))
        for x, payoff, colour in zip(_PAYOFF_COLUMNS, line.payoffs, SIDE_COLOURS, strict=True):
            place(image, text(payoff, 42, colour, PANEL, 150), x, y)
    return palette_png(image)


def _draw_words(
    image: Sprite, words: str, width: int, y: float, colour: str, most: int = 2, key: str = "–"
) -> None:
    """Draw typed words on at most `most` lines. `key` stands in for other scripts."""
    drawn = drawn_name(words[:200], key, 10 * WIDTH)
    rows = textwrap.wrap(drawn, width // 17, max_lines=most, placeholder="…")
    for number, row in enumerate(rows):
        down = 46 * (number - (len(rows) - 1) / 2)
        place(image, text(row, 40, colour, PANEL, width), 34, y + down, 0)
