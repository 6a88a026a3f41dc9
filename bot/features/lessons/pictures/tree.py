"""The end of a game of tic-tac-toe, as a tree of boards."""

from collections.abc import Iterator
from itertools import count
from statistics import fmean

from bot.charts import theme
from bot.features.lessons.pictures.canvas import Canvas, Point
from bot.features.lessons.rules import tictactoe
from bot.i18n import signed

_CELL, _TOP, _LEVEL = 30, 128, 150
_MARK_COLOURS = {"X": theme.PLAYER, "O": theme.OPPONENT}
_VALUE_COLOURS = {1: theme.PLAYER, 0: theme.TEXT, -1: theme.OPPONENT}


def tree_chart(root: str, solved_from: int) -> bytes:
    """Leaves show their values, and so do boards `solved_from` or more moves below the root."""
    canvas = Canvas("X wants +1, and O wants −1", 650)
    leaves = tictactoe.count_games(root)
    slot = (theme.WIDTH - 24) / leaves
    _subtree(canvas, root, 0, solved_from, count(slot / 2 - 12, slot))
    return canvas.png()


def _subtree(
    canvas: Canvas, board: str, depth: int, solved_from: int, leaf_places: Iterator[float]
) -> Point:
    branches, value = tictactoe.branches(board), tictactoe.value(board)
    below = [_subtree(canvas, after, depth + 1, solved_from, leaf_places) for after in branches]
    x = fmean(x for x, _y in below) if below else next(leaf_places)
    y, half, solved = _TOP + depth * _LEVEL, 1.5 * _CELL, depth >= solved_from or not branches
    for after, (to_x, to_y) in zip(branches, below, strict=True):
        best = solved and tictactoe.value(after) == value
        colour, width = (theme.HIGHLIGHT, 5) if best else (theme.GRID, 3)
        canvas.line((x, y + half + 4), (to_x, to_y - half - 4), colour=colour, width=width)
    for at, mark in enumerate(board):
        left, top = x - half + at % 3 * _CELL, y - half + at // 3 * _CELL
        canvas.box((left + 1, top + 1), (_CELL - 2, _CELL - 2), theme.GRID, 0.55)
        if mark in _MARK_COLOURS:
            middle = (left + _CELL / 2, top + _CELL / 2 + 2)
            canvas.text(middle, mark, _MARK_COLOURS[mark], bold=True)
    label, colour = (signed(value), _VALUE_COLOURS[value]) if solved else ("?", theme.MUTED)
    canvas.text((x + half + 5, y), label, colour, theme.LABEL, bold=True, align="left")
    return x, y
