"""A 2×2 game's payoff lines, which cross where a mix leaves the other side indifferent."""

from typing import TYPE_CHECKING

from bot.charts import theme
from bot.charts.figure import new_figure, title_and_key, to_png
from bot.charts.games.labels import SIDE_COLOURS, drawable, literal
from bot.core.games.game import SIDES, Game
from bot.core.games.indifference import indifference
from bot.i18n import _

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def payoff_lines(game: Game) -> bytes:
    game = drawable(game)
    figure = new_figure(900)
    for mixer, axes in zip(SIDES, figure.subplots(2), strict=True):
        _panel(axes, game, mixer)
    return to_png(figure)


def _panel(axes: "Axes", game: Game, mixer: int) -> None:
    equation, letter, other = indifference(game, mixer), "pq"[mixer], 1 - mixer
    drawn = []
    for line, style, colour in zip(
        equation.lines, ("-", (0, (3, 2))), (SIDE_COLOURS[other], theme.TEXT), strict=True
    ):
        ends = [float(line.against_second), float(line.against_first)]
        drawn += axes.plot([0, 1], ends, linestyle=style, color=colour)
    names = [literal(name, 230) for name in game.options(other)]
    title = _("Payoff to {side}", side=literal(game.sides[other], 300))
    title_and_key(axes, title, drawn, names, handlelength=1.5)
    option = literal(game.options(mixer)[0], 380)
    label = _("{p}: chance of {option}", p=letter, option=option)
    axes.set_xlabel(label, color=SIDE_COLOURS[mixer])
    axes.set_xticks([0, 0.5, 1], ["0", "½", "1"])
    axes.locator_params(axis="y", nbins=4)
    axes.yaxis.set_major_formatter("{x:g}")
    axes.margins(x=0.02, y=0.2)
    if (p := equation.crossing) is not None:
        axes.axvline(float(p), color=theme.HIGHLIGHT, linewidth=2, linestyle=":")
        axes.plot(float(p), float(equation.lines[0].at(p)), "o", color=theme.HIGHLIGHT, ms=20)
        axes.annotate(
            f"{letter} = {p}" if len(str(p)) <= 9 else f"{letter} ≈ {float(p):.3g}",
            (float(p), 1),
            xycoords=("data", "axes fraction"),
            xytext=(10 if p <= 0.5 else -10, -4),
            textcoords="offset points",
            ha="left" if p <= 0.5 else "right",
            va="top",
            color=theme.HIGHLIGHT,
            fontweight="bold",
        )
