"""The board of a group game played alone: each seat's last move as a bar, and what it earned."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.charts.png import palette_png
from bot.charts.sprites import blank, changing_text, fill, place, rounded_box, text
from bot.charts.theme import BACKGROUND, GRID, MUTED, PANEL, SIDE_COLOURS, WIDTH
from bot.i18n import _
from bot.screens.pictures.board import Board
from bot.screens.pictures.faces import face
from bot.screens.pictures.scoreboard import HEADER_HEIGHT, draw_header

_MARGIN, _HEADING, _ROW = 14, 64, 68
_BAR_LEFT, _BAR_WIDTH = 104, 270


class Line(NamedTuple):
    move: str = "?"
    share: float = 0
    """How far the move is along the seat's options, from 0 to 1."""
    payoff: str = "–"


def draw_group_board(board: Board, scores: Sequence[str], lines: Sequence[Line]) -> bytes:
    top, right = HEADER_HEIGHT + _HEADING, WIDTH - 34
    bottom = top + _ROW * len(lines) + 8
    image = blank(WIDTH, bottom + _MARGIN, BACKGROUND)
    draw_header(image, board, scores)
    rounded_box(image, (_MARGIN, HEADER_HEIGHT, WIDTH - _MARGIN, bottom), 20, PANEL)
    place(image, text(_("Last round"), 36, MUTED, PANEL, 460, False), 34, top - 28, 0)
    place(image, text(_("Points"), 36, MUTED, PANEL, 240, False), right, top - 28, 1)
    for seat, line in enumerate(lines):
        y, colour = top + _ROW * seat + _ROW // 2, SIDE_COLOURS[seat > 0]
        place(image, face(board.seats[seat > 0].face, 0, 56), 60, y)
        for share, shade in ((1, GRID), (line.share, colour)):
            fill(image, (_BAR_LEFT, y - 14, _BAR_LEFT + round(share * _BAR_WIDTH), y + 14), shade)
        place(image, text(line.move, 44, colour, PANEL, 220), _BAR_LEFT + _BAR_WIDTH + 16, y, 0)
        place(image, changing_text(line.payoff, 44, colour), right, y, 1)
    return palette_png(image)
