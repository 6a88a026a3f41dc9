"""The charts that illustrate the steps of a solution."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from typing import TYPE_CHECKING

import numpy as np

from bot.charts import theme
from bot.charts.figure import new_figure, title_and_key, to_png
from bot.charts.theme import SIDE_COLOURS
from bot.core.games.convergence import Cell
from bot.core.games.graphical import Graph, Point, ReplyCurve
from bot.core.games.indifference import indifference
from bot.core.games.matrix_game import COLUMN, ROW, SIDES, MatrixGame
from bot.i18n import N_, _, number
from bot.i18n.sides import about_side
from bot.screens.pictures.labels import drawable, plot_label
from bot.screens.words.amounts import figures

if TYPE_CHECKING:
    from matplotlib.artist import Artist
    from matplotlib.axes import Axes
    from matplotlib.axis import Axis

_MOST_NAMED = 4
_LINE_COLOURS = (theme.VIOLET, theme.LIME, theme.TEXT)


def payoff_lines(game: MatrixGame) -> bytes:
    """A 2×2 game's lines, which cross where a mix leaves the other side indifferent."""
    game = drawable(game)
    figure = new_figure(900)
    for mixer, axes in zip(SIDES, figure.subplots(2), strict=True):
        _draw_payoff_lines(axes, game, mixer)
    return to_png(figure)


def _draw_payoff_lines(axes: "Axes", game: MatrixGame, mixer: int) -> None:
    equation, letter, other = indifference(game, mixer), "pq"[mixer], 1 - mixer
    drawn = []
    for line, style, colour in zip(
        equation.lines, ("-", (0, (3, 2))), (SIDE_COLOURS[other], theme.TEXT), strict=True
    ):
        ends = [float(line.against_second), float(line.against_first)]
        drawn += axes.plot([0, 1], ends, linestyle=style, color=colour)
    names = [plot_label(name, 230) for name in game.options(other)]
    title = _payoff_to(plot_label(game.sides[other], 300))
    title_and_key(axes, title, drawn, names, handlelength=1.5)
    axes.set_xlabel(_chance_of(game, mixer, 380), color=SIDE_COLOURS[mixer])
    axes.set_xticks([0, 0.5, 1], ["0", "½", "1"])
    _few_ticks(axes.yaxis)
    axes.margins(x=0.02, y=0.2)
    if (p := equation.crossing) is not None:
        axes.axvline(float(p), color=theme.HIGHLIGHT, linewidth=2, linestyle=":")
        axes.plot(float(p), float(equation.lines[0].at(p)), "o", color=theme.HIGHLIGHT, ms=20)
        axes.annotate(
            f"{letter} = {p}" if len(str(p)) <= 9 else figures(f"{letter} ≈ {float(p):.3g}"),
            (float(p), 1),
            xycoords=("data", "axes fraction"),
            xytext=(10 if p <= 0.5 else -10, -4),
            textcoords="offset points",
            ha="left" if p <= 0.5 else "right",
            va="top",
            color=theme.HIGHLIGHT,
            fontweight="bold",
        )


def best_reply_curves(
    game: MatrixGame, curves: Sequence[ReplyCurve], points: Sequence[Point]
) -> bytes:
    game = drawable(game)
    figure = new_figure(680)
    axes = figure.subplots()
    drawn: list[Artist] = []
    # The wider line lies beneath, so that both show where they overlap.
    for curve, colour, width in zip(curves, SIDE_COLOURS, (13, 6), strict=True):
        if curve.always_indifferent:
            drawn += axes.fill([0, 1, 1, 0], [0, 0, 1, 1], color=colour, alpha=0.3)
        else:
            drawn += axes.plot(*np.array(curve.path, float).T, color=colour, linewidth=width)
    drawn += axes.plot(*np.array(points, float).T, "*", color=theme.HIGHLIGHT, ms=40)
    names = [*(plot_label(side, 150) for side in game.sides), _("Equilibrium")]
    title_and_key(axes, _("Best replies"), drawn, names)
    for side, axis in zip(SIDES, (axes.xaxis, axes.yaxis), strict=True):
        axis.set_label_text(_chance_of(game, side, 250), color=SIDE_COLOURS[side])
        ticks = {Fraction(0), Fraction(1)}
        if (switch := curves[1 - side].switch) is not None:
            ticks = {switch, *(end for end in ticks if abs(end - switch) > 0.1)}
        axis.set_ticks([float(tick) for tick in ticks], [_short_number(tick) for tick in ticks])
    axes.set(xlim=(-0.07, 1.07), ylim=(-0.07, 1.07))
    return to_png(figure)


def envelope(game: MatrixGame, graph: Graph) -> bytes:
    game = drawable(game)
    figure = new_figure(640)
    axes, other = figure.subplots(), 1 - graph.mixer
    corners = np.array(graph.envelope, float).T
    edge = axes.plot(*corners, color=SIDE_COLOURS[graph.mixer], linewidth=14)
    ends = np.array([(line.against_second, line.against_first) for line in graph.lines], float)
    for at, pair in enumerate(ends):
        active = at in graph.active
        axes.plot([0, 1], pair, color=theme.TEXT if active else theme.MUTED, lw=4 if active else 2)
    named = range(len(ends)) if len(ends) <= _MOST_NAMED + 2 else graph.active[:_MOST_NAMED]
    labels = [(ends[at, 1], plot_label(game.options(other)[at], 170)) for at in named]
    _label_ends(axes, labels, np.ptp(ends) or 1, SIDE_COLOURS[other])
    best = [float(p) for p in graph.optimum], [float(graph.value)] * 2
    star = axes.plot(*best, "*-", color=theme.HIGHLIGHT, ms=36)
    axes.axvline(best[0][0], color=theme.HIGHLIGHT, linewidth=2, linestyle=":")
    low, high = map(_short_number, graph.optimum)
    p = "pq"[graph.mixer]
    point = (
        f"{p} = {low}, v = {_short_number(graph.value)}" if low == high else f"{low} ≤ {p} ≤ {high}"
    )
    title = _payoff_to(plot_label(game.sides[ROW], 300))
    title_and_key(axes, title, edge + star, [_("Envelope"), point.replace("= ≈", "≈ ")])
    axes.set_xlabel(_chance_of(game, graph.mixer, 300), color=SIDE_COLOURS[graph.mixer])
    axes.set_xticks([0, 0.5, 1], ["0", "½", "1"])
    axes.margins(x=0.03, y=0.08)
    _few_ticks(axes.yaxis)
    return to_png(figure)


def payoff_points(game: MatrixGame, efficient: Sequence[Cell], pure: Sequence[Cell]) -> bytes:
    game = drawable(game)
    figure = new_figure(620)
    axes = figure.subplots()
    payoffs = np.array([game.row_payoffs, game.column_payoffs], float)

    def points(cells: Sequence[Cell]) -> np.ndarray:
        return payoffs[:, [row for row, _ in cells], [column for _, column in cells]]

    axes.plot(*payoffs.reshape(2, -1), "o", color=theme.MUTED, ms=18)
    axes.plot(*points(efficient), "o", color=theme.VIOLET, ms=28, label=_("Efficient"))
    if pure:
        axes.plot(*points(pure), "*", color=theme.HIGHLIGHT, ms=26, label=_("Pure equilibrium"))
    title_and_key(axes, _("Every cell's payoffs"))
    for side, axis in zip(SIDES, (axes.xaxis, axes.yaxis), strict=True):
        label = _payoff_to(plot_label(game.sides[side], 240))
        axis.set_label_text(label, color=SIDE_COLOURS[side])
        _few_ticks(axis)
    axes.grid()
    axes.margins(0.1)
    return to_png(figure)


def records(game: MatrixGame, played: Sequence[Cell]) -> bytes:
    """The share of the rounds so far that each side gave to its most played options."""
    game = drawable(game)
    figure, rounds = new_figure(760), np.arange(1, len(played) + 1)
    panels = figure.subplots(2, sharex=True)
    for side, axes, choices in zip(SIDES, panels, np.array(played).T, strict=True):
        main = sorted(option for option, _count in Counter(choices).most_common(3))
        drawn = [
            axes.plot(rounds, np.cumsum(choices == option) / rounds, color=colour, linewidth=4)[0]
            for option, colour in zip(main, _LINE_COLOURS, strict=False)
        ]
        names = [plot_label(game.options(side)[option], 430 / len(main)) for option in main]
        title_and_key(
            axes,
            about_side(
                plot_label(game.sides[side], 300),
                N_("What you played most"),
                N_("Most played by {side}"),
            ),
            drawn,
            names,
        )
        axes.set(xscale="log", xlim=(1, len(played)), ylim=(-0.05, 1.05))
        axes.set_yticks([0, 0.5, 1], ["0", "½", "1"])
    ticks = [10**power for power in range(len(str(len(played))))]
    panels[COLUMN].set_xticks(ticks, map(number, ticks))
    panels[COLUMN].set_xlabel(_("Round"))
    return to_png(figure)


def _label_ends(axes: "Axes", labels: list[tuple[float, str]], span: float, colour: str) -> None:
    """Write each name to the right of its line, raising it where it would overlap another."""
    floor = -np.inf
    for height, name in sorted(labels):
        floor = max(height, floor + 0.1 * span)
        axes.annotate(name, (1, height), (1.05, floor), color=colour, va="center")
    axes.update_datalim([(1, floor)])


def _payoff_to(name: str) -> str:
    return about_side(name, N_("Your payoff"), N_("Payoff to {side}"))


def _chance_of(game: MatrixGame, side: int, width: float) -> str:
    return _(
        "{p}: chance of {option}", p="pq"[side], option=plot_label(game.options(side)[0], width)
    )


def _few_ticks(axis: "Axis") -> None:
    from matplotlib.ticker import MaxNLocator

    axis.set_major_locator(MaxNLocator(4, steps=[1, 2, 5, 10]))
    axis.set_major_formatter(lambda value, _place: figures(f"{value:g}"))


def _short_number(value: Fraction) -> str:
    text = str(value) if len(str(value)) <= 7 else f"≈{float(value):.3g}"
    return figures(text)
