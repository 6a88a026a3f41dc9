"""Labelled bars, lying down so that their names have room."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.charts import theme
from bot.charts.figure import new_figure, to_png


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
    """`span` is fixed, so that bars move between settings. `mark` is a labelled upright line."""
    figure = new_figure(max(440, 120 + 58 * len(bars)))
    figure.suptitle(title, x=0.03, ha="left")
    axes = figure.subplots()
    places = range(len(bars))
    axes.barh(places, [bar.value for bar in bars], 0.7, color=[bar.colour for bar in bars])
    axes.axvline(0, color=theme.GRID, linewidth=2)
    axes.set(xlim=span, xticks=[], ylim=(len(bars) - 0.5, -0.5))
    axes.set_yticks(places, [bar.name for bar in bars], color=theme.TEXT)
    readings = axes.secondary_yaxis("right")
    readings.set_yticks(places, [bar.reading for bar in bars], color=theme.TEXT, weight="bold")
    if mark:
        axes.axvline(mark[0], color=theme.HIGHLIGHT, linewidth=4, linestyle="--")
        axes.set_xticks([mark[0]], [mark[1]], color=theme.HIGHLIGHT)
    for part in (axes, readings):
        part.spines[:].set_visible(False)
        part.tick_params(length=0, pad=10)
    return to_png(figure)
