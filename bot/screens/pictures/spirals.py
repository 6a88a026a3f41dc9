"""Fictitious play in a 3×3 game: two triangles of mixes, and bounds on the value if it has one."""

import numpy as np

from bot.charts import theme
from bot.charts.canvas import Canvas
from bot.charts.figure import title_and_key
from bot.charts.theme import SIDE_COLOURS
from bot.core.games.fictitious_play import fictitious_play
from bot.core.games.matrix_game import COLUMN, ROW, SIDES, MatrixGame
from bot.core.games.replies import expected_payoffs
from bot.core.games.solution import equilibria
from bot.core.games.writing import format_short
from bot.i18n import _
from bot.screens.pictures.labels import drawable, plot_label
from bot.screens.words.amounts import figures

ROUNDS = 300


def spirals(game: MatrixGame, length: int = ROUNDS, opening: tuple[int, int] = (0, 0)) -> bytes:
    game = drawable(game)
    steps, found = fictitious_play(game, length, opening), equilibria(game)
    has_value = game.constant_sum is not None
    canvas, top = (Canvas("", 860), 34) if has_value else (Canvas("", 510), 60)
    paths = [step.row_mix for step in steps], [step.column_mix for step in steps]
    for side, x, colour in zip(SIDES, (200, 600), SIDE_COLOURS, strict=True):
        canvas.text((x, top), plot_label(game.sides[side], 240), colour, theme.TITLE, bold=True)
        names = list(map(plot_label, game.options(side), (320, 155, 155)))
        corners = canvas.triangle((x, top + 78), 316, names, 8, colours=[theme.TEXT] * 3)
        path = np.array(paths[side], float) @ corners
        canvas.axes.plot(*path.T, color=colour, linewidth=3, marker="o", markevery=[0])
        stars = np.array([mixes[side] for mixes in found], float) @ corners
        canvas.axes.plot(*stars.T, "*", color=theme.HIGHLIGHT, ms=20)
    if not has_value:
        return canvas.png()

    axes, rounds = canvas.chart(0.47), range(1, length + 1)
    value = expected_payoffs(game, found[0])[ROW]
    lower, upper = [float(step.lower) for step in steps], [float(step.upper) for step in steps]
    axes.fill_between(rounds, lower, upper, color=theme.GRID, alpha=0.45, linewidth=0)
    axes.plot(rounds, upper, color=SIDE_COLOURS[COLUMN], linewidth=4, label=_("At most"))
    axes.plot(rounds, lower, color=SIDE_COLOURS[ROW], linewidth=4, label=_("At least"))
    axes.axhline(
        float(value), color=theme.HIGHLIGHT, lw=3, ls="--", label=figures(format_short(value, 7))
    )
    axes.set(xscale="log", xlabel=_("Round"), xlim=(1, length))
    axes.set_xticks([1, 10, 100], ["1", "10", "100"])
    axes.locator_params(axis="y", nbins=4)
    axes.yaxis.set_major_formatter(lambda tick, _place: figures(f"{tick:g}"))
    title_and_key(axes, _("Bounds on the value"))
    return canvas.png()
