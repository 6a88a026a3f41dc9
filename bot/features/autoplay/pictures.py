"""Charts of an autoplay run: the score, the odds and the regret in each round."""

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from bot.charts import theme
from bot.charts.figure import new_figure, title_and_key, to_png
from bot.core.autoplay import Leg, Seat
from bot.core.games.matrix_game import COLUMN, SIDES
from bot.core.games.solution import equilibria
from bot.core.games.view import View
from bot.core.regret import regrets
from bot.i18n import _, percent
from bot.screens.words.presets import in_language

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
    _draw_odds(odds, legs, COLUMN, _("Opponent's odds"))

    start = 0
    for leg, shade in zip(legs, _LEG_SHADES, strict=False):
        end = start + len(leg.rounds)
        regret.plot(range(start, end + 1), _regrets(leg, COLUMN), color=theme.OPPONENT)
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


def table_chart(legs: Sequence[Leg]) -> bytes:
    """Chart both sides' odds and regret, for any game but rock-paper-scissors."""
    game, total = legs[0].game, sum(len(leg.rounds) for leg in legs)
    rival = seat_name(legs[0].rival) if len(legs) == 1 else _("Opponent")
    names = seat_name(legs[0].player), rival
    figure = new_figure(1050)
    if game.shape == (2, 2) and all(min(View(game, side).equilibrium) for side in SIDES):
        plane, regret = figure.subplots(2, height_ratios=(3, 1))
        _draw_plane(plane, legs, names)
    else:
        *bands, regret = figure.subplots(3, sharex=True)
        for side, axes in enumerate(bands):
            _draw_odds(axes, legs, side, _("{name}'s odds", name=names[side]))
    start = 0
    for leg, shade in zip(legs, _LEG_SHADES, strict=False):
        end = start + len(leg.rounds)
        # The wider line is beneath, so that equal regrets both show.
        for side, width in zip(SIDES, (9, 4), strict=True):
            style = {"color": theme.SIDE_COLOURS[side], "linewidth": width}
            regret.plot(range(start, end + 1), _regrets(leg, side), **style)
        regret.axvspan(start, end, color=shade, linewidth=0, zorder=0)
        start = end
    title_and_key(regret, _("Regret"), regret.lines[:2], names)
    regret.set(xlabel=_("Round"), xlim=(0, total))
    regret.axhline(0, **theme.ZERO_LINE)
    regret.locator_params(nbins=4, steps=[1, 2, 2.5, 5, 10])
    regret.locator_params("x", integer=True)
    return to_png(figure)


def _regrets(leg: Leg, side: int) -> list[float]:
    return [0, *regrets(leg.odds(side), leg.moves(1 - side), View(leg.game, side))]


def _odds(legs: Sequence[Leg], side: int) -> np.ndarray:
    return np.array([mix for leg in legs for mix in leg.odds(side)])


def _draw_plane(axes: "Axes", legs: Sequence[Leg], names: tuple[str, str]) -> None:
    """Plot one side's probability of its first option against the other side's."""
    odds = np.array([_odds(legs, side)[:, 0] for side in SIDES])
    means = odds.cumsum(axis=1) / np.arange(1, odds.shape[1] + 1)
    axes.plot(*odds, color=theme.STEEL, linewidth=2.5, label=_("Odds"))
    ends: dict[str, Any] = {"marker": "o", "markevery": [-1], "markersize": 20}
    axes.plot(*means, color=theme.TEXT, label=_("Average"), **ends)
    # The card compares play with the nearest equilibrium, so every one is marked.
    stars = np.array(equilibria(legs[0].game), float)[:, :, 0].T
    style: dict[str, Any] = {
        "markersize": 38,
        "markeredgecolor": theme.BACKGROUND,
        "color": theme.HIGHLIGHT,
    }
    axes.plot(*stars, "*", label=_("Equilibrium"), **style)
    title_and_key(axes, _("Where play went"), markerscale=0.7)
    game, ticks = in_language(legs[0].game), (0, 0.5, 1)
    for side, axis in enumerate((axes.xaxis, axes.yaxis)):
        label = _("{name}: {option}", name=names[side], option=game.options(side)[0])
        axis.set_label_text(label, color=theme.SIDE_COLOURS[side])
        axis.set_ticks(ticks, [percent(share) for share in ticks])
    axes.set(xlim=(-0.06, 1.06), ylim=(-0.06, 1.06))


def _draw_odds(axes: "Axes", legs: Sequence[Leg], side: int, title: str) -> None:
    """Stacked bands, averaged over blocks of rounds when single ones would be too thin to see."""
    mixes, options = _odds(legs, side), in_language(legs[0].game).options(side)
    block = math.ceil(len(mixes) / _MOST_BARS)
    edges = [*range(0, len(mixes), block), len(mixes)]
    means = np.array([mixes[start : start + block].mean(axis=0) for start in edges[:-1]])
    bands = np.vstack([means, means[-1]]).T
    axes.stackplot(edges, bands, colors=theme.OPTION_COLOURS, labels=options, step="post")
    if block > 1:
        title = _("{title}, {rounds}-round means", title=title, rounds=block)
    title_and_key(axes, title)
    if len(options) > len(theme.MOVE_COLOURS):
        axes.set_title(title, pad=90)
    ticks = np.linspace(0, 1, 4 if len(options) == 3 else 3)
    axes.set(ylim=(0, 1), yticks=ticks, yticklabels=[percent(share) for share in ticks])
