"""An autoplay run: the score, the opponent's odds and its regret, over the same rounds."""

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from bot.charts import theme
from bot.charts.figure import new_figure, to_png
from bot.core.autoplay import Leg
from bot.core.regret import running_regret
from bot.core.rules import MOVE_NAMES

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_MOST_BARS = 100
_LEG_SHADES = (theme.PANEL, "#3b4054")


def autoplay_chart(legs: Sequence[Leg]) -> bytes:
    rounds = [played for leg in legs for played in leg.rounds]
    figure = new_figure(1000)
    score, odds, regret = figure.subplots(3, sharex=True, height_ratios=(5, 4, 4))

    score.set_title(f"{legs[0].player.title}'s score")
    score.plot(np.cumsum([0, *(played.result for played in rounds)]), color=theme.PLAYER)
    low, high = score.get_ylim()
    score.set_ylim(low, high + 0.3 * (high - low))
    regret.set(title="Opponent's regret", xlabel="Round", xlim=(0, len(rounds)))
    _draw_odds(odds, np.array([played.mix for played in rounds]))

    start = 0
    for leg, shade in zip(legs, _LEG_SHADES, strict=False):
        end = start + len(leg.rounds)
        regret.plot(range(start, end + 1), [0, *running_regret(leg.rounds)], color=theme.OPPONENT)
        for axes in (score, regret):
            axes.axvspan(start, end, color=shade, linewidth=0, zorder=0)
        label = f"vs {leg.rival.title}"
        along_top = score.get_xaxis_transform()
        score.text((start + end) / 2, 0.95, label, ha="center", va="top", transform=along_top)
        start = end
    for axes in (score, regret):
        axes.axhline(0, color=theme.MUTED, linewidth=1.5, linestyle="--")
        axes.locator_params(integer=True, nbins=4, steps=[1, 2, 2.5, 5, 10])
    return to_png(figure)


def _draw_odds(axes: "Axes", mixes: np.ndarray) -> None:
    """Stacked bands, averaged over blocks of rounds when single ones would be too thin to see."""
    block = math.ceil(len(mixes) / _MOST_BARS)
    edges = [*range(0, len(mixes), block), len(mixes)]
    means = np.array([mixes[start : start + block].mean(axis=0) for start in edges[:-1]])
    bands = np.vstack([means, means[-1]]).T
    labels = [name.title() for name in MOVE_NAMES]
    axes.stackplot(edges, bands, colors=theme.MOVE_COLOURS, labels=labels, step="post")
    axes.set_title("Opponent's odds" + (f", {block}-round means" if block > 1 else ""), pad=54)
    axes.set(ylim=(0, 1), yticks=(0, 1 / 3, 2 / 3, 1), yticklabels=("0%", "33%", "67%", "100%"))
    axes.legend(ncols=3, loc="lower left", bbox_to_anchor=(0, 1), borderaxespad=0, borderpad=0.2)
