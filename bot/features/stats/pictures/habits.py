"""A player's mix on a triangle, above bars of what follows each move and each result."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

import numpy as np

from bot.charts import theme
from bot.charts.figure import new_figure, to_png
from bot.core.habits import AFTER_MOVES, AFTER_RESULTS, Cue
from bot.core.rules import MOVE_NAMES, UNIFORM, normalised

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_STEP_NAMES = ("repeat it", "beat it", "lose to it")

# Everything is placed in pixels from the top left.
_HEIGHT, _MARGIN = 1010, 22
_CORNERS = np.array([(400, 78), (238, 358), (562, 358)])
_BAR_LEFT, _BAR_WIDTH, _BAR_HEIGHT, _ROW = 160, 490, 48, 56
_NARROWEST_LABELLED = 0.14
_STEP_COLOURS = (theme.PLAYER, theme.MUTED, theme.OPPONENT)


def habits_chart(counts: Mapping[Cue, Sequence[int]]) -> bytes:
    figure = new_figure(_HEIGHT)
    figure.set_layout_engine("none")
    axes = figure.add_axes((0, 0, 1, 1), xlim=(0, theme.WIDTH), ylim=(_HEIGHT, 0))
    axes.set_axis_off()
    _triangle(axes, counts[Cue.NOTHING])
    _heading(axes, 440, "After each move", MOVE_NAMES, theme.MOVE_COLOURS)
    _bars(axes, 510, {cue: counts[cue] for cue in AFTER_MOVES}, theme.MOVE_COLOURS)
    _heading(axes, 745, "After each result, from the last move", _STEP_NAMES, _STEP_COLOURS)
    _bars(axes, 815, {cue: counts[cue] for cue in AFTER_RESULTS}, _STEP_COLOURS)
    return to_png(figure)


def _triangle(axes: "Axes", counts: Sequence[int]) -> None:
    mix = normalised(counts)
    axes.fill(*_CORNERS.T, facecolor=theme.PANEL, edgecolor=theme.GRID, linewidth=3)
    places = ((400, 42, "center"), (218, 338, "right"), (582, 338, "left"))
    for move, (x, y, side) in enumerate(places):
        words = MOVE_NAMES[move].title() + ("\n" if move else " ") + f"{mix[move]:.0%}"
        colour = theme.MOVE_COLOURS[move]
        axes.text(x, y, words, color=colour, size=theme.LABEL, weight="bold", ha=side, va="center")
    own, nash = np.array([mix, UNIFORM]) @ _CORNERS
    axes.plot(*own, "o", color=theme.PLAYER, markersize=28, label="Mix thrown")
    axes.plot(*nash, "+", color=theme.TEXT, markersize=34, markeredgewidth=4, label="Nash point")
    axes.legend(loc="upper left", borderaxespad=0, borderpad=0.8, handletextpad=0.4)


def _heading(
    axes: "Axes", y: int, title: str, names: Sequence[str], colours: Sequence[str]
) -> None:
    axes.text(_MARGIN, y, title, size=theme.TITLE, weight="bold", va="center")
    places = ((0, "left"), (0.5, "center"), (1, "right"))
    for name, colour, (along, side) in zip(names, colours, places, strict=True):
        x = _BAR_LEFT + along * _BAR_WIDTH
        axes.text(x, y + 56, name, color=colour, weight="bold", ha=side)
    axes.text(theme.WIDTH - _MARGIN, y + 56, "times", color=theme.MUTED, ha="right")


def _bars(
    axes: "Axes", top: int, rows: Mapping[Cue, Sequence[int]], colours: Sequence[str]
) -> None:
    for index, (cue, counts) in enumerate(rows.items()):
        y = top + index * _ROW
        middle = y + _BAR_HEIGHT / 2 + 2
        axes.text(_MARGIN, middle, cue.name.title(), va="center")
        times = f"{sum(counts):,}"
        axes.text(theme.WIDTH - _MARGIN, middle, times, color=theme.MUTED, ha="right", va="center")
        if not sum(counts):
            axes.broken_barh([(_BAR_LEFT, _BAR_WIDTH)], (y, _BAR_HEIGHT), facecolor=theme.PANEL)
            continue
        shares = np.array(normalised(counts))
        widths = shares * _BAR_WIDTH
        lefts = _BAR_LEFT + widths.cumsum() - widths
        axes.broken_barh(
            list(zip(lefts, widths, strict=True)),
            (y, _BAR_HEIGHT),
            facecolor=colours,
            edgecolor=theme.BACKGROUND,
            linewidth=3,
        )
        for share, x in zip(shares, lefts + widths / 2, strict=True):
            if share >= _NARROWEST_LABELLED:
                words = f"{share:.0%}"
                axes.text(x, middle, words, color=theme.BACKGROUND, ha="center", va="center")
