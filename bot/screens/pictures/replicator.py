"""Pictures of the replicator dynamics, in which each share grows by its payoff above the mean."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from bot.charts import theme
from bot.charts.canvas import Canvas
from bot.charts.figure import new_figure, title_and_key, to_png
from bot.core.games.evolution import Population
from bot.core.games.matrix_game import MatrixGame
from bot.i18n import _
from bot.screens.pictures.labels import drawable, plot_label

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def dynamics(game: MatrixGame, found: Sequence[Population]) -> bytes:
    return (_line if game.shape == (2, 2) else _triangle)(drawable(game), found)


def growth(game: MatrixGame, mixes: np.ndarray) -> np.ndarray:
    """How fast each share of each mix changes, with payoffs scaled to run from 0 to 1."""
    low, high = min(game.distinct_payoffs), max(game.distinct_payoffs)
    payoffs = ((np.array(game.row_payoffs) - low) / (high - low or 1)).astype(float)
    earned = mixes @ payoffs.T
    return np.asarray(mixes * (earned - (mixes * earned).sum(axis=-1, keepdims=True)))


def _line(game: MatrixGame, found: Sequence[Population]) -> bytes:
    figure = new_figure(560)
    axes, shares = figure.subplots(), np.linspace(0, 1, 201)
    speed = growth(game, np.stack([shares, 1 - shares], axis=-1))[:, 0]
    axes.axhline(0, **theme.ZERO_LINE)
    axes.plot(shares, speed, color=theme.VIOLET, linewidth=5)
    for at in range(12, 200, 25):
        if speed[at] and all(abs(shares[at] - each.mix[0]) > 0.04 for each in found):
            axes.plot(shares[at], 0, ">" if speed[at] > 0 else "<", color=theme.TEXT, ms=18)
    _mark(axes, found, np.array([[1, 0], [0, 0]]))
    title_and_key(axes, _("How the population changes"))
    reach = 1.2 * np.abs(speed).max() or 1
    axes.set(xlim=(-0.06, 1.06), ylim=(-reach, reach))
    axes.set_yticks([-reach / 2, reach / 2], [_("Falls"), _("Grows")])
    axes.set_xticks([0, 0.5, 1], ["0", "½", "1"])
    axes.set_xlabel(_("Share that plays {option}", option=plot_label(game.row_names[0], 260)))
    return to_png(figure)


def _triangle(game: MatrixGame, found: Sequence[Population]) -> bytes:
    canvas = Canvas(_("How the population changes"), 790)
    names = [plot_label(name, 300) for name in game.row_names]
    corners = canvas.triangle((400, 135), 620, names, 8, colours=[theme.TEXT] * 3)
    x, y = np.meshgrid(*map(np.linspace, corners.min(axis=0), corners.max(axis=0), (150, 150)))
    mixes = np.stack([x, y, np.ones_like(x)], axis=-1) @ np.linalg.inv(np.c_[corners, np.ones(3)])
    flow = np.where((mixes >= 0).all(axis=-1, keepdims=True), growth(game, mixes) @ corners, np.nan)
    canvas.axes.streamplot(
        x, y, flow[..., 0], flow[..., 1], density=0.8, color=theme.VIOLET, linewidth=3, arrowsize=3
    )
    _mark(canvas.axes, found, corners)
    canvas.axes.legend(loc="lower center", ncols=2, borderpad=0)
    return canvas.png()


def _mark(axes: "Axes", found: Sequence[Population], corners: np.ndarray) -> None:
    """Mark each equilibrium, where `corners` are the places of the pure options."""
    for stable, label, marker, size, fill in (
        (True, _("Stable"), "*", 38, theme.HIGHLIGHT),
        (False, _("Not stable"), "o", 20, theme.BACKGROUND),
    ):
        if mixes := [each.mix for each in found if each.stable == stable]:
            x, y = (np.array(mixes, float) @ corners).T
            axes.plot(x, y, marker, ms=size, mfc=fill, mec=theme.HIGHLIGHT, mew=3, label=label)
