"""Lines and marked points on one pair of axes."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from bot.charts import theme
from bot.charts.figure import new_figure, to_png
from bot.core.rules import MOVE_NAMES, Mix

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
    """Lines with a name go in the key."""
    figure = new_figure(540)
    figure.suptitle(title, x=0.03, ha="left")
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
    figure = new_figure(540)
    figure.suptitle(title, x=0.03, ha="left")
    axes = figure.subplots()
    axes.stackplot(
        range(1, len(mixes) + 1),
        *zip(*mixes, strict=True),
        colors=theme.MOVE_COLOURS,
        labels=[name.title() for name in MOVE_NAMES],
        edgecolor=theme.BACKGROUND,
        linewidth=1,
    )
    _label(axes, Axis("Round", span=(1, len(mixes))), Axis("", percent=True, span=(0, 1)))
    figure.legend(loc="outside lower center", ncols=len(MOVE_NAMES))
    return to_png(figure)


def _label(axes: "Axes", across: Axis, up: Axis) -> None:
    from matplotlib.ticker import MaxNLocator, PercentFormatter

    axes.set(xlabel=across.label, ylabel=up.label, xlim=across.span, ylim=up.span)
    axes.tick_params(pad=10)
    for drawn, axis in ((axes.xaxis, across), (axes.yaxis, up)):
        drawn.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10], integer=not axis.percent))
        if axis.percent:
            drawn.set_major_locator(MaxNLocator(4, steps=[1, 2.5, 5, 10]))
            drawn.set_major_formatter(PercentFormatter(1, decimals=0))
