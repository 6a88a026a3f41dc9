"""An autoplay run: the score, the opponent's odds and its regret, over the same rounds."""

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from bot.charts import theme
from bot.charts.figure import move_titles, new_figure, title_and_key, to_png
from bot.core.autoplay import Leg, Seat
from bot.core.regret import running_regret
from bot.i18n import _, percent

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_MOST_BARS = 100
_LEG_SHADES = (theme.PANEL, "#3b4054")


def seat_name(seat: Seat) -> str:
    return f"{_(seat.title)} {seat.letter}".strip()


def autoplay_chart(legs: Sequence[Leg]) -> bytes:
    rounds = [played for leg in legs for played in leg.rounds]
    figure = new_figure(1000)
    score, odds, regret = figure.subplots(3, sharex=True, height_ratios=(5, 4, 4))

    score.set_title(_("{player}'s score", player=seat_name(legs[0].player)))
    score.plot(np.cumsum([0, *(played.result for played in rounds)]), color=theme.PLAYER)
    low, high = score.get_ylim()
    score.set_ylim(low, high + 0.3 * (high - low))
    regret.set(title=_("Opponent's regret"), xlabel=_("Round"), xlim=(0, len(rounds)))
    _draw_odds(odds, np.array([played.mix for played in rounds]))

    start = 0
    for leg, shade in zip(legs, _LEG_SHADES, strict=False):
        end = start + len(leg.rounds)
        regret.plot(range(start, end + 1), [0, *running_regret(leg.rounds)], color=theme.OPPONENT)
        for axes in (score, regret):
            axes.axvspan(start, end, color=shade, linewidth=0, zorder=0)
        label = _("vs {rival}", rival=seat_name(leg.rival))
        along_top = score.get_xaxis_transform()
        score.text((start + end) / 2, 0.95, label, ha="center", va="top", transform=along_top)
        start = end
    for axes in (score, regret):
        axes.axhline(0, **theme.ZERO_LINE)
        axes.locator_params(integer=True, nbins=4, steps=[1, 2, 2.5, 5, 10])
    return to_png(figure)


def _draw_odds(axes: "Axes", mixes: np.ndarray) -> None:
    """Stacked bands, averaged over blocks of rounds when single ones would be too thin to see."""
    block = math.ceil(len(mixes) / _MOST_BARS)
    edges = [*range(0, len(mixes), block), len(mixes)]
    means = np.array([mixes[start : start + block].mean(axis=0) for start in edges[:-1]])
    bands = np.vstack([means, means[-1]]).T
    axes.stackplot(edges, bands, colors=theme.MOVE_COLOURS, labels=move_titles(), step="post")
    averaged = _("Opponent's odds, {rounds}-round means", rounds=block)
    title_and_key(axes, averaged if block > 1 else _("Opponent's odds"))
    thirds = np.linspace(0, 1, 4)
    axes.set(ylim=(0, 1), yticks=thirds, yticklabels=[percent(share) for share in thirds])
