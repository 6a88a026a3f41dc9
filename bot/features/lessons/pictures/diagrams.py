"""Diagrams that each illustrate one lesson, and a table whose cells are tinted."""

from collections.abc import Iterator, Sequence
from itertools import count
from statistics import fmean

import numpy as np

from bot.charts import theme
from bot.charts.canvas import Canvas, Point
from bot.charts.png import palette_png
from bot.charts.sprites import blank, paste, place, text
from bot.core.rps import Mix, earnings, exploitability, normalised
from bot.features.lessons.rules import tictactoe
from bot.i18n import _, percent, signed
from bot.screens.pictures.grid import MARGIN, Cell, Grid, Heading
from bot.screens.words.amounts import figures
from bot.screens.words.moves import move_titles

_GRID, _BANDS = 30, 5
_CELL, _ROOT, _LEVEL = 30, 128, 150
_MARK_COLOURS = {"X": theme.PLAYER, "O": theme.OPPONENT}
_VALUE_COLOURS = {1: theme.PLAYER, 0: theme.TEXT, -1: theme.OPPONENT}


def grid_chart(
    title: str, rows: Heading, columns: Heading, cells: Sequence[Sequence[Cell]]
) -> bytes:
    """A table of tinted cells under a title."""
    image = blank(theme.WIDTH, 540, theme.BACKGROUND)
    heading = text(title, theme.TITLE, theme.TEXT, theme.BACKGROUND, theme.WIDTH - 2 * MARGIN)
    paste(image, Grid(rows, columns, height=540 - 50 - MARGIN).draw(cells), 0, 50)
    place(image, heading, MARGIN, 36, 0)
    return palette_png(image)


def spinner_chart(mix: Mix) -> bytes:
    """A mix as a spinner, beside what each reply earns against it."""
    from matplotlib.patches import Wedge

    canvas = Canvas(_("Your spinner"))
    centre, start = np.array([200, 285]), -90.0
    for share, colour in zip(mix, theme.MOVE_COLOURS, strict=True):
        if share:
            end = start + 360 * share
            canvas.axes.add_patch(Wedge(tuple(centre), 172, start, end, width=132, fc=colour))
            middle = np.radians((start + end) / 2)
            x, y = centre + 106 * np.array([np.cos(middle), np.sin(middle)])
            canvas.text((x, y), percent(share), theme.BACKGROUND, theme.TITLE, bold=True)
            start = end
    canvas.heading((440, 38), _("A reply earns"))
    for move, earned in enumerate(earnings(mix)):
        top, colour = 130 + 124 * move, theme.MOVE_COLOURS[move]
        canvas.text((440, top), move_titles()[move], colour, theme.LABEL, align="left")
        canvas.text((770, top), signed(earned, 2), size=theme.LABEL, bold=True, align="right")
        canvas.box((440, top + 26), (330, 36), theme.PANEL)
        canvas.box((605 + 165 * min(earned, 0), top + 26), (165 * abs(earned), 36), colour)
        canvas.line((605, top + 22), (605, top + 66), colour=theme.MUTED)
    return canvas.png()


def exploitability_chart(mix: Mix, whose: str) -> bytes:
    """Every mix as a point of a triangle, shaded by what the best reply wins, with `mix` marked."""
    canvas = Canvas(_("What the best reply wins"), 600)
    corners = canvas.triangle((340, 122), 476, move_titles(), 60, size=theme.LABEL, bold=True)

    grid = [
        normalised((rock, paper, _GRID - rock - paper))
        for rock in range(_GRID + 1)
        for paper in range(_GRID + 1 - rock)
    ]
    heights, levels = [exploitability(point) for point in grid], np.linspace(0, 1, _BANDS + 1)
    strengths = np.linspace(0.06, 0.9, _BANDS)
    shades = [(theme.OPPONENT, strength) for strength in strengths]
    across, down = (grid @ corners).T
    canvas.axes.tricontourf(across, down, heights, levels, colors=shades)
    for band, strength in enumerate(strengths):
        canvas.box((660, 380 - 56 * band), (40, 54), theme.PANEL)
        canvas.box((660, 380 - 56 * band), (40, 54), theme.OPPONENT, strength)
    for edge, level in enumerate(levels):
        canvas.text((712, 436 - 56 * edge), figures(f"{level:g}"), theme.MUTED, align="left")
    canvas.mark_mix(corners, mix, (whose, _("Nash")), 84)
    return canvas.png()


def seal_chart(sealed: str, digest: str) -> bytes:
    """A commitment's text, and its hash as 256 squares."""
    canvas = Canvas(_("Hidden until you throw"), 540)
    head, salt = sealed.rsplit(":", 1)
    canvas.box((22, 72), (756, 100), theme.PANEL)
    canvas.text((400, 102), f"{head}:", theme.HIGHLIGHT, theme.TITLE, family="monospace")
    canvas.text((400, 144), salt, theme.MUTED, theme.LABEL, family="monospace")
    canvas.arrow((620, 180), (620, 274))
    canvas.text((642, 220), "SHA-256", theme.MUTED, align="left")
    canvas.text(
        (22, 250),
        _("The seal: 256 bits"),
        size=theme.TITLE,
        bold=True,
        align="left",
        room=580,
    )
    bits = np.unpackbits(np.frombuffer(bytes.fromhex(digest), np.uint8))
    rows, columns = np.divmod(np.arange(len(bits)), 32)
    colours = np.where(bits, theme.PLAYER, theme.PANEL)
    canvas.axes.scatter(
        34 + 23.6 * columns, 296 + 23.6 * rows, 20**2, colours, marker="s", linewidths=0
    )
    canvas.text((400, 506), f"{digest[:32]}…", theme.PLAYER, size=theme.LABEL, family="monospace")
    return canvas.png()


def draw_goal(canvas: Canvas, left: int, right: int, top: int, ground: int) -> None:
    for net in range(left, right, 30):
        canvas.line((net, top), (net, ground), colour=theme.PANEL, width=2)
    for net in range(top, ground, 29):
        canvas.line((left, net), (right, net), colour=theme.PANEL, width=2)
    posts = ((left, ground), (left, top), (right, top), (right, ground))
    canvas.line(*posts, colour=theme.TEXT, width=10)
    canvas.line((16, ground), (784, ground), width=6)


def goal_chart(names: Sequence[str], shots: Sequence[float], dives: Sequence[float]) -> bytes:
    """How often the kicker and the keeper pick each part of the goal."""
    canvas = Canvas(_("Where each should go"))
    left, right, top, ground = 40, 760, 90, 380
    draw_goal(canvas, left, right, top, ground)
    sides = ((shots, theme.PLAYER, -50), (dives, theme.OPPONENT, 50))
    for index, name in enumerate(names):
        middle = left + (right - left) * (index + 0.5) / len(names)
        canvas.text((middle, ground + 32), name, size=theme.LABEL)
        for shares, colour, offset in sides:
            x, height = middle + offset, 340 * shares[index]
            canvas.box((x - 42, ground - 4 - height), (84, height), colour)
            label = percent(shares[index])
            canvas.text((x, ground - 28 - height), label, colour, theme.LABEL, bold=True)
    canvas.text((380, 466), _("■ Kicker"), theme.PLAYER, theme.LABEL, align="right")
    canvas.text((420, 466), _("■ Keeper"), theme.OPPONENT, theme.LABEL, align="left")
    return canvas.png()


def counters_chart(names: Sequence[str], shares: Sequence[float], wins: Sequence[int]) -> bytes:
    """Three units, sized by `shares`. `wins` is what each wins against the next one."""
    canvas = Canvas(_("Best mix, and who beats whom"), 560)
    centres = np.array([(400, 175), (640, 420), (160, 420)])
    radii = [22 + 64 * share**0.5 for share in shares]
    for unit, following in enumerate((1, 2, 0)):
        x, y = centres[unit]
        share, colour = percent(shares[unit]), theme.PLAYER if shares[unit] else theme.GRID
        canvas.disc((x, y), radii[unit], colour)
        if shares[unit]:
            canvas.text(
                (x, y + 2), share, theme.BACKGROUND, theme.TITLE, bold=True, room=1.8 * radii[unit]
            )
        name = names[unit]
        at, align = ((x, 532), "center") if unit else ((x + radii[unit] + 16, y - 40), "left")
        canvas.text(at, name, size=theme.LABEL, bold=True, align=align, room=296)

        way = centres[following] - centres[unit]
        way = way / np.hypot(*way)
        start = centres[unit] + way * (radii[unit] + 10)
        end = centres[following] - way * (radii[following] + 10)
        canvas.arrow(*((start, end) if wins[unit] > 0 else (end, start)))
        x, y = (start + end) / 2 + 36 * np.array([way[1], -way[0]])
        canvas.text((x, y), f"+{abs(wins[unit])}", theme.HIGHLIGHT, theme.TITLE, bold=True)
    return canvas.png()


def road_chart(own: float, rival: float, share: float) -> bytes:
    """Two dealers on a road from 0 to 1. The one at `own` gets `share` of the customers."""
    canvas = Canvas(_("Customers go to the nearer dealer"))
    left, length, road = 40, 720, 250
    canvas.box((left, road - 26), (length, 52), theme.PANEL)
    own_first = own <= rival
    dealers = (
        (_("You"), own, share, theme.PLAYER, -1, own_first),
        (_("Rival"), rival, 1 - share, theme.OPPONENT, 1, not own_first),
    )
    for name, position, customers, colour, side, first in dealers:
        start = left + (0 if first else length * (1 - customers))
        canvas.box((start + 2, road - 26), (length * customers - 4, 52), colour)
        middle = (start + length * customers / 2, road + 2)
        canvas.text(middle, percent(customers), theme.BACKGROUND, theme.TITLE, bold=True)
        x, y = left + length * position, road + 100 * side
        canvas.line((x, road + 28 * side), (x, y - 34 * side), colour=colour, width=6)
        canvas.box((x - 62, y - 34), (124, 68), theme.PANEL, edge=colour)
        canvas.text((x, y + 2), name, colour, theme.TITLE, bold=True, room=112)
    for mile in range(11):
        canvas.text((left + length * mile / 10, 466), str(mile), theme.MUTED)
    canvas.text((22, 424), _("Mile"), theme.MUTED, align="left")
    return canvas.png()


def tree_chart(root: str, solved_from: int) -> bytes:
    """Leaves show their values, and so do boards `solved_from` or more moves below the root."""
    canvas = Canvas(_("X wants +1, and O wants −1"), 650)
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
    y, half, solved = _ROOT + depth * _LEVEL, 1.5 * _CELL, depth >= solved_from or not branches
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
