"""The pictures of the lessons' little games."""

from collections.abc import Sequence

import numpy as np

from bot.charts import theme
from bot.charts.canvas import Canvas
from bot.features.lessons.pictures.diagrams import draw_goal
from bot.features.lessons.rules import tictactoe
from bot.i18n import _, signed
from bot.screens.words.moves import move_titles

_RESULT_COLOURS = {1: theme.PLAYER, 0: theme.MUTED, -1: theme.OPPONENT}
# Each face's pips, as squares of a three-by-three grid.
_PIPS = ("", "4", "26", "246", "0268", "02468", "023568")


def board_chart(board: str) -> bytes:
    """Tic-tac-toe, with what each free square is worth to X."""
    canvas = Canvas(_("What each square is worth to you"), 560)
    values = tictactoe.square_values(board)
    for square, mark in enumerate(board):
        left, top = 166 + square % 3 * 158, 76 + square // 3 * 158
        middle = left + 75, top + 80
        canvas.box((left, top), (150, 150), theme.PANEL)
        if square in values:
            colour = _RESULT_COLOURS[values[square]]
            canvas.box((left, top), (150, 150), colour, 0.3 * abs(values[square]))
            canvas.text((left + 20, top + 24), str(square + 1), theme.MUTED)
            canvas.text(middle, signed(values[square]), size=46)
        elif mark != ".":
            canvas.text(
                middle, mark, theme.PLAYER if mark == "X" else theme.OPPONENT, 120, bold=True
            )
    return canvas.png()


def cup_chart(claim: str, roll: Sequence[int], verdict: str, result: int) -> bytes:
    """A claim above five dice, of which a 0 is still hidden. `result` colours the verdict."""
    canvas = Canvas(_("It claims at least"))
    canvas.text((400, 130), claim, theme.HIGHLIGHT, 60, bold=True, room=740)
    for index, face in enumerate(roll):
        left, top = 35 + 150 * index, 215
        canvas.box((left, top), (130, 130), theme.TEXT if face else theme.GRID)
        if not face:
            canvas.text((left + 65, top + 69), "?", theme.MUTED, 72, bold=True)
        for row, column in (divmod(int(pip), 3) for pip in _PIPS[face]):
            canvas.disc((left + 30 + 35 * column, top + 30 + 35 * row), 12, theme.BACKGROUND)
    canvas.text((400, 430), verdict, _RESULT_COLOURS[result], 54, bold=True, room=740)
    return canvas.png()


def kick_chart(title: str, kicks: Sequence[tuple[int, int, int]], count: int) -> bytes:
    """The last kick, above a mark for each kick. A kick is (shot, dive, 1 for a goal or 0)."""
    canvas = Canvas(title)
    draw_goal(canvas, 40, 760, 90, 380)
    head, feet, ball = np.array([400, 205]), np.array([400, 365]), (400, 412)
    if kicks:
        shot, dive, goal = kicks[-1]
        way, aim = 2 * dive - 1, 2 * shot - 1
        head, feet = np.array([400 + 200 * way, 255]), np.array([400 + 60 * way, 345])
        ball = (400 + 305 * aim, 138) if goal or shot != dive else (400 + 262 * aim, 215)
        if not goal and shot != dive:
            ball = 400 + 305 * aim, 58
    along = (head - feet) / np.hypot(*(head - feet))
    across, chest, hips = np.array([-along[1], along[0]]), head - 42 * along, feet + 55 * along
    limbs = [(chest, hips)]
    for side in (-1, 1):
        limbs += [
            (chest, head + 30 * along + 52 * side * across),
            (hips, feet + 26 * side * across),
        ]
    for start, end in limbs:
        canvas.line(tuple(start), tuple(end), colour=theme.OPPONENT, width=16)
    canvas.disc(tuple(head), 25, theme.OPPONENT)
    canvas.disc(ball, 23, theme.TEXT)
    for index in range(count):
        at = 400 + 70 * (index - (count - 1) / 2), 472
        if index < len(kicks):
            goal = kicks[index][2]
            canvas.text(at, "✓" if goal else "✗", _RESULT_COLOURS[2 * goal - 1], 54, bold=True)
        else:
            canvas.disc(at, 10, theme.GRID)
    return canvas.png()


def record_chart(title: str, path: Sequence[Sequence[float]], target: Sequence[float]) -> bytes:
    """A side's frequencies after each round, on the triangle of all mixes."""
    canvas = Canvas(title, 600)
    corners = canvas.triangle((400, 122), 476, move_titles(), 60, size=theme.LABEL, bold=True)
    points = np.array(path) @ corners
    canvas.axes.plot(*(np.array(target) @ corners), "*", color=theme.HIGHLIGHT, ms=34)
    canvas.axes.plot(*points.T, color=theme.PLAYER, lw=4, marker="o", ms=18, markevery=[-1])
    return canvas.png()
