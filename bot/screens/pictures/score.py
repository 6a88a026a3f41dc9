"""A chart of a game's running score, over the range that luck alone usually gives."""

from collections.abc import Sequence
from itertools import accumulate

import numpy as np

from bot.charts import theme
from bot.charts.figure import new_figure, to_png
from bot.core.luck import spread
from bot.i18n import _, signed


def running_score(results: Sequence[int], title: str) -> bytes:
    """`results` are one side's payoffs, round by round."""
    scores = list(accumulate(results, initial=0))
    rounds = range(len(scores))
    luck = np.array([min(played, 2 * spread(played)) for played in rounds])

    figure = new_figure(560, large=True)
    axes = figure.subplots()
    axes.set(title=title, xlabel=_("Round"), xlim=(0, len(results) * 1.18))
    label = _("Where luck usually stays")
    axes.fill_between(rounds, -luck, luck, color=theme.GRID, alpha=0.7, lw=0, label=label)
    axes.plot([0, len(results)], [0, 0], **theme.ZERO_LINE)
    axes.plot(rounds, scores, color=theme.PLAYER, lw=8, marker="o", markevery=[-1])
    axes.annotate(
        signed(scores[-1]),
        (len(results), scores[-1]),
        xytext=(14, 0),
        textcoords="offset points",
        va="center",
        color=theme.PLAYER,
        fontsize=46,
        fontweight="bold",
    )
    axes.margins(y=0.14)
    axes.locator_params(integer=True, nbins=5, steps=[1, 2, 5, 10])
    axes.legend(loc="lower left" if scores[-1] >= 0 else "upper left", borderaxespad=0)
    return to_png(figure)
