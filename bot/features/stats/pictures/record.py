"""The running score over all of a player's rounds, with a background colour for each opponent."""

from collections.abc import Sequence
from itertools import groupby

from bot.charts import theme
from bot.charts.figure import new_figure, to_png
from bot.core.opponents.catalog import OPPONENTS
from bot.core.record import Stretch
from bot.i18n import _, number, signed

# These are dark enough for the line to show, and differ in lightness as well as in hue.
_SHADES = ("#274b8f", "#8a5a14", "#4a2247", "#5f6675", "#0f3d3a", "#7d2e2e")
_LEGEND_COLUMNS, _LEGEND_ROW_HEIGHT = 2, 56


def record_chart(stretches: Sequence[Stretch]) -> bytes:
    spans: dict[str, list[tuple[int, int]]] = {}
    start = 0
    for opponent, run in groupby(stretches, lambda stretch: stretch.opponent):
        end = max(stretch.end for stretch in run)
        spans.setdefault(opponent, []).append((start, end - start))
        start = end
    points = [(0, 0), *((stretch.end, stretch.score) for stretch in stretches)]
    looked = [points[at : at + 2] for at, stretch in enumerate(stretches) if stretch.looked]
    legend_rows = -(-(len(spans) + bool(looked)) // _LEGEND_COLUMNS)

    figure = new_figure(430 + legend_rows * _LEGEND_ROW_HEIGHT)
    axes = figure.subplots()
    axes.set(title=_("Running score by round"), xlim=(0, start))
    axes.set_title(signed(stretches[-1].score), loc="right", color=theme.TEXT)
    for index, (name, kind) in enumerate(OPPONENTS.items()):
        if name in spans:
            axes.broken_barh(
                spans[name],
                (0, 1),
                transform=axes.get_xaxis_transform(),
                # With only one opponent, there is no need for a colour.
                facecolor=_SHADES[index % len(_SHADES)] if len(spans) > 1 else theme.PANEL,
                label=_(kind.title),
            )
    axes.axhline(0, **theme.ZERO_LINE)
    axes.plot(*zip(*points, strict=True), color=theme.TEXT, linewidth=4)
    if looked:
        gap = (float("nan"), float("nan"))
        broken = (point for ends in looked for point in (*ends, gap))
        axes.plot(*zip(*broken, strict=True), color=theme.HIGHLIGHT, lw=9, label=_("Looked"))
    scores = [score for _end, score in points]
    margin = max(1, (max(scores) - min(scores)) / 10)
    axes.set_ylim(min(scores) - margin, max(scores) + margin)
    axes.locator_params(integer=True, nbins=4, steps=[1, 2, 5, 10])
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_formatter(lambda value, _place: number(value))
    axes.tick_params(labelsize=theme.LARGE, pad=12)
    key = {"ncols": _LEGEND_COLUMNS, "borderpad": 0, "handletextpad": 0.4, "fontsize": theme.LARGE}
    figure.legend(loc="outside lower center", **key)
    return to_png(figure)
