"""Line charts and bar charts for the lessons."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from bot.charts import theme
from bot.charts.figure import new_figure, to_png
from bot.core.luck import score_distribution, spread
from bot.core.rps import Mix
from bot.i18n import _, percent, signed
from bot.screens.words.moves import move_titles

if TYPE_CHECKING:
    from matplotlib.axes import Axes


class Line(NamedTuple):
    name: str
    colour: str
    points: Sequence[tuple[float, float]]
    width: float = 5
    dashed: bool = False


class Axis(NamedTuple):
    label: str
    percent: bool = False
    span: tuple[float, float] | None = None


def line_chart(
    title: str,
    across: Axis,
    up: Axis,
    lines: Sequence[Line],
    dots: Sequence[tuple[float, float]] = (),
) -> bytes:
    """Plot `lines` and `dots`. The legend lists the lines that have a name."""
    figure = new_figure(540, title)
    axes = figure.subplots()
    for line in lines:
        axes.plot(
            *zip(*line.points, strict=True),
            color=line.colour,
            label=line.name,
            linewidth=line.width,
            linestyle=(0, (2, 1.5)) if line.dashed else "-",
            clip_on=False,
        )
    for dot in dots:
        axes.plot(*dot, "o", color=theme.HIGHLIGHT, ms=24, mec=theme.BACKGROUND, clip_on=False)
    _label(axes, across, up)
    axes.grid(axis="y", alpha=0.5)
    if any(line.name for line in lines):
        figure.legend(loc="outside lower center", ncols=len(lines), handletextpad=0.5)
    return to_png(figure)


def stacked_mixes(title: str, mixes: Sequence[Mix]) -> bytes:
    """Each round's probabilities as three bands that fill the height."""
    figure = new_figure(540, title)
    axes = figure.subplots()
    axes.stackplot(
        range(1, len(mixes) + 1),
        *zip(*mixes, strict=True),
        colors=theme.MOVE_COLOURS,
        labels=move_titles(),
        edgecolor=theme.BACKGROUND,
        linewidth=1,
    )
    _label(axes, Axis(_("Round"), span=(1, len(mixes))), Axis("", percent=True, span=(0, 1)))
    figure.legend(loc="outside lower center", ncols=3)
    return to_png(figure)


def _label(axes: "Axes", across: Axis, up: Axis) -> None:
    from matplotlib.ticker import MaxNLocator

    axes.set(xlabel=across.label, ylabel=up.label, xlim=across.span, ylim=up.span)
    axes.tick_params(pad=10)
    for drawn, axis in ((axes.xaxis, across), (axes.yaxis, up)):
        drawn.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10], integer=not axis.percent))
        if axis.percent:
            drawn.set_major_locator(MaxNLocator(4, steps=[1, 2.5, 5, 10]))
            drawn.set_major_formatter(lambda share, _place: percent(share))


class Bar(NamedTuple):
    name: str
    value: float
    reading: str
    colour: str


def bar_chart(
    title: str,
    bars: Sequence[Bar],
    span: tuple[float, float],
    mark: tuple[float, str] | None = None,
) -> bytes:
    """A horizontal bar chart. `mark` is the value and the label of a vertical line.

    `span` is a fixed range for the axis, so that bars visibly change when a setting does.
    """
    figure = new_figure(max(theme.MIN_HEIGHT, 120 + 58 * len(bars)), title)
    axes = figure.subplots()
    places = range(len(bars))
    # A full-length track leads the eye from each name to its number, however short the bar.
    axes.barh(places, span[1] - span[0], 0.7, span[0], color=theme.PANEL)
    axes.barh(places, [bar.value for bar in bars], 0.7, color=[bar.colour for bar in bars])
    axes.axvline(0, color=theme.GRID, linewidth=2)
    axes.set(xlim=span, xticks=[], ylim=(len(bars) - 0.5, -0.5))
    names, numbers = [bar.name for bar in bars], [bar.reading for bar in bars]
    widest = max(names, key=len) + max(numbers, key=len)
    size = max(theme.SMALL, theme.fitting_size(widest, theme.LARGE, theme.WIDTH / 2))
    axes.set_yticks(places, names, color=theme.TEXT, size=size)
    readings = axes.secondary_yaxis("right")
    readings.set_yticks(places, numbers, color=theme.TEXT, size=size, weight="bold")
    if mark:
        axes.axvline(mark[0], color=theme.HIGHLIGHT, linewidth=4, linestyle="--")
        axes.set_xticks([mark[0]], [mark[1]], color=theme.HIGHLIGHT)
    for part in (axes, readings):
        part.spines[:].set_visible(False)
        part.tick_params(length=0, pad=10)
    return to_png(figure)


def luck_chart(rounds: int, net: int, whose: str) -> bytes:
    """The chance of each score under Nash play, with `net` and the tail beyond it marked."""
    scores, chances = np.arange(-rounds, rounds + 1), score_distribution(rounds)
    beyond = scores >= net if net >= 0 else scores <= net
    reach = max(3.5 * spread(rounds), 1.15 * abs(net))
    shown = abs(scores) <= min(reach, 5 * spread(rounds))

    figure = new_figure(
        title=_("Scores of Nash play, {rounds}-round games", rounds=rounds), large=True
    )
    axes = figure.subplots()
    colours = np.where(beyond, theme.PLAYER, theme.GRID)[shown]
    axes.bar(scores[shown], chances[shown], 0.85 if reach < 40 else 1, color=colours)
    axes.axvline(net, color=theme.HIGHLIGHT, linewidth=4)
    axes.annotate(
        f"{whose} {signed(net)}",
        (net, 1.12 * chances.max()),
        xytext=(-12 if net > 0 else 12, 0),
        textcoords="offset points",
        ha="right" if net > 0 else "left",
        color=theme.HIGHLIGHT,
        size=theme.LARGE,
        weight="bold",
    )
    axes.set(xlim=(-reach, reach), ylim=(0, 1.25 * chances.max()), yticks=[])
    axes.set_xlabel(_("Wins minus losses"))
    axes.locator_params("x", integer=True, nbins=6, steps=[1, 2, 5, 10])
    axes.spines["left"].set_visible(False)
    return to_png(figure)
