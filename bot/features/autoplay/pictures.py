"""Charts of an autoplay run: the score, the odds and the regret in each round."""

import math
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from bot.charts import theme
from bot.charts.canvas import Canvas
from bot.charts.figure import new_figure, title_and_key, to_png
from bot.core.autoplay import DEFAULT_GAME, Plan, Seat
from bot.core.games.matrix_game import COLUMN, ROW, SIDES, MatrixGame
from bot.core.games.solution import equilibria
from bot.core.games.view import View
from bot.features.autoplay.report import Summary
from bot.i18n import _, percent
from bot.screens.pictures.labels import drawable, plot_label
from bot.screens.pictures.regret import STAR, draw_triangle, running_average
from bot.screens.words.amounts import figures

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_MOST_BARS, _PLOT_WIDTH = 100, 630
_LEG_SHADES = (theme.PANEL, "#3b4054")


def seat_name(seat: Seat) -> str:
    return f"{_(seat.title)} {seat.letter}".strip()


def run_chart(plan: Plan, legs: Sequence[Summary]) -> bytes:
    rival = _("Opponent") if plan.then else seat_name(plan.seats[1])
    names = seat_name(plan.seats[0]), rival
    if plan.is_two_learners:
        return _triangle_chart(legs, names)
    if plan.game == DEFAULT_GAME:
        return _score_chart(plan.matrix, legs, names)
    return _table_chart(plan.matrix, legs, names)


def _triangle_chart(legs: Sequence[Summary], names: tuple[str, str]) -> bytes:
    # In the long run both sides trace the same shape, and two of them would be a tangle.
    canvas = Canvas(_("{name}'s odds", name=names[COLUMN]), 1240, large=True)
    odds = _odds(legs, COLUMN)
    average = _("Average"), theme.TEXT, running_average(odds), 7
    draw_triangle(canvas, [(_("Each round"), theme.OPPONENT, odds, 3.5), average])
    _draw_regret(canvas.chart(0.41), legs, names, [COLUMN])
    return canvas.png()


def _score_chart(game: MatrixGame, legs: Sequence[Summary], names: tuple[str, str]) -> bytes:
    figure = new_figure(1300, large=True)
    score, odds, regret = figure.subplots(3, sharex=True, height_ratios=(4, 3, 5))
    score.set_title(_("{player}'s score", player=names[ROW]))
    results = np.concatenate([[0], *(leg.sides[ROW].payoffs for leg in legs)])
    score.plot(results.cumsum(), color=theme.PLAYER)
    low, high = score.get_ylim()
    score.set_ylim(low, high + 0.3 * (high - low))
    for leg, rounds in zip(legs, _shade_legs(score, legs), strict=True):
        label = _("vs {rival}", rival=seat_name(leg.sides[COLUMN].seat))
        along_top = score.get_xaxis_transform()
        size = theme.fitting_size(label, theme.LARGE, _PLOT_WIDTH / len(legs) - 10)
        score.text(
            rounds.mean(), 0.95, label, size=size, ha="center", va="top", transform=along_top
        )
    score.locator_params(integer=True, nbins=4, steps=[1, 2, 2.5, 5, 10])
    _draw_odds(odds, game, legs, COLUMN, _("Opponent's odds"))
    _draw_regret(regret, legs, names, [COLUMN])
    return to_png(figure)


def _table_chart(game: MatrixGame, legs: Sequence[Summary], names: tuple[str, str]) -> bytes:
    figure = new_figure(1300, large=True)
    if game.shape == (2, 2) and all(min(View(game, side).equilibrium) for side in SIDES):
        plane, regret = figure.subplots(2, height_ratios=(2, 1))
        _draw_plane(plane, game, legs, names)
    else:
        *bands, regret = figure.subplots(3, sharex=True, height_ratios=(3, 3, 4))
        for side, axes in enumerate(bands):
            _draw_odds(axes, game, legs, side, _("{name}'s odds", name=names[side]))
    _draw_regret(regret, legs, names, SIDES)
    return to_png(figure)


def _shade_legs(axes: "Axes", legs: Sequence[Summary]) -> list[np.ndarray]:
    """Give each leg a background, and return the numbers of its rounds."""
    start, numbers = 0, []
    for leg, shade in zip(legs, _LEG_SHADES, strict=False):
        axes.axvspan(start, start + leg.rounds, color=shade, linewidth=0, zorder=0)
        numbers.append(start + np.arange(1, leg.rounds + 1))
        start += leg.rounds
    axes.axhline(0, color=theme.MUTED, linewidth=1.5)
    axes.set_xlim(0, start)
    return numbers


def _draw_regret(
    axes: "Axes", legs: Sequence[Summary], names: tuple[str, str], sides: Sequence[int]
) -> None:
    key, settled = {}, [0.0]
    for leg, rounds in zip(legs, _shade_legs(axes, legs), strict=True):
        for side in sides:
            regret = leg.sides[side].regret_per_round
            # The player's line is wider and beneath, so that equal regrets both show.
            width = 9 if side == ROW else 5
            [key[names[side]]] = axes.plot(rounds, regret, color=theme.SIDE_COLOURS[side], lw=width)
            settled += [*regret[leg.rounds // 50 :]]
        if (bound := leg.bound_per_round) is not None:
            [key[_("Bound")]] = axes.plot(rounds, bound, color=theme.HIGHLIGHT, ls=(0, (2, 1.5)))
            settled.append(bound[leg.rounds // 4])
    # The first few rounds are far higher, and would flatten the rest.
    if margin := 0.1 * (max(settled) - min(settled)):
        axes.set_ylim(min(settled) - margin / 2, max(settled) + margin)
    title_and_key(axes, _("Regret per round"), key.values(), key, **_key_style(key))
    axes.set_xlabel(_("Round"))
    axes.yaxis.set_major_formatter(lambda value, _place: figures(f"{value:.3g}"))
    axes.locator_params(nbins=4, steps=[1, 2, 2.5, 5, 10])
    axes.locator_params("x", integer=True)


def _key_style(names: Iterable[str]) -> dict[str, float]:
    """The largest print at which the three longest names fit in a row, with their swatches."""
    row = "".join(f"{name}MM" for name in sorted(names, key=len)[-3:])
    size = max(theme.SMALL, theme.fitting_size(row, theme.LARGE, _PLOT_WIDTH))
    return {"fontsize": size, "handlelength": 0.9, "handletextpad": 0.3, "columnspacing": 0.7}


def _odds(legs: Sequence[Summary], side: int) -> np.ndarray:
    return np.concatenate([leg.sides[side].odds for leg in legs])


def _draw_plane(
    axes: "Axes", game: MatrixGame, legs: Sequence[Summary], names: tuple[str, str]
) -> None:
    """Plot one side's probability of its first option against the other side's."""
    odds = np.array([_odds(legs, side)[:, 0] for side in SIDES])
    means = running_average(odds.T).T
    axes.plot(*odds, color=theme.STEEL, linewidth=2.5, label=_("Odds"))
    ends: dict[str, Any] = {"marker": "o", "markevery": [-1], "markersize": 20}
    axes.plot(*means, color=theme.TEXT, label=_("Average"), **ends)
    # The card compares play with the nearest equilibrium, so every one is marked.
    stars = np.array(equilibria(game), float)[:, :, 0].T
    axes.plot(*stars, "*", label=_("Equilibrium"), **STAR)
    title_and_key(axes, _("Where play went"), markerscale=0.7, fontsize=theme.SMALL)
    ticks = 0, 0.5, 1
    for side, axis in enumerate((axes.xaxis, axes.yaxis)):
        option = plot_label(drawable(game).options(side)[0], 260)
        label = _("{name}: {option}", name=names[side], option=option)
        axis.set_label_text(label, color=theme.SIDE_COLOURS[side])
        axis.set_ticks(ticks, [percent(share) for share in ticks])
    axes.set(xlim=(-0.06, 1.06), ylim=(-0.06, 1.06))


def _draw_odds(
    axes: "Axes", game: MatrixGame, legs: Sequence[Summary], side: int, title: str
) -> None:
    """Stacked bands, averaged over blocks of rounds when single ones would be too thin to see."""
    mixes = _odds(legs, side)
    options = [plot_label(name, 190) for name in drawable(game).options(side)]
    block = math.ceil(len(mixes) / _MOST_BARS)
    edges = [*range(0, len(mixes), block), len(mixes)]
    means = np.array([mixes[start : start + block].mean(axis=0) for start in edges[:-1]])
    bands = np.vstack([means, means[-1]]).T
    axes.stackplot(edges, bands, colors=theme.OPTION_COLOURS, step="post")
    if block > 1:
        title = _("{title}, {rounds}-round means", title=title, rounds=block)
    title_and_key(axes, title, axes.collections, options, **_key_style(options))
    size = theme.fitting_size(title, theme.LARGE, _PLOT_WIDTH, bold=True)
    axes.set_title(title, size=size, pad=110 if len(options) > 3 else 60)
    ticks = np.linspace(0, 1, 4 if len(options) == 3 else 3)
    axes.set(ylim=(0, 1), yticks=ticks, yticklabels=[percent(share) for share in ticks])
