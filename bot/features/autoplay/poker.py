"""A run of two learners on poker, and its chart. Both are for the worker."""

from typing import NamedTuple

from bot.charts import theme
from bot.charts.figure import new_figure, title_and_key, to_png
from bot.core.games.trees.presets import TREE_PRESETS
from bot.core.poker import Habit, spots
from bot.core.tree_autoplay import self_play
from bot.core.tree_game import solved_tree
from bot.i18n import N_, _
from bot.screens.words.amounts import figures, share

HABITS = {Habit.BLUFF: N_("Bluffs"), Habit.CALL: N_("Calls")}


class Run(NamedTuple):
    rounds: list[int]
    exploitability: list[float]
    habits: list[tuple[Habit, list[float], float]]
    """The habits that are the same in every equilibrium: their average odds, and that value."""


def run(key: str, rounds: int, seed: int, learning_rate: float) -> Run:
    game = solved_tree(TREE_PRESETS[key], 0)
    points = self_play(game.tree, rounds, seed, learning_rate)
    # In Kuhn poker, the first player has a whole range of equilibria.
    sides = (1,) if key == "kuhn-poker" else (0, 1)
    habits = [
        (
            spot.habit,
            [point.averages[side][spot.information_set][spot.move] for point in points],
            spot.equilibrium,
        )
        for side in sides
        for spot in spots(game, side)
    ]
    return Run([each.round for each in points], [each.exploitability for each in points], habits)


def chart(found: Run) -> bytes:
    figure = new_figure(960, large=True)
    above, below = figure.subplots(2, sharex=True)
    above.plot(found.rounds, found.exploitability, color=theme.PLAYER, lw=7)
    above.set(title=_("Exploitability"), ylim=(0, None), xscale="log", xlim=(1, found.rounds[-1]))
    above.yaxis.set_major_formatter(lambda value, _at: figures(f"{value:g}"))
    for (habit, odds, equilibrium), colour in zip(found.habits, theme.MOVE_COLOURS, strict=False):
        style = "-" if habit is Habit.BLUFF else (0, (1, 1))
        below.plot(found.rounds, odds, color=colour, lw=7, ls=style, label=_(HABITS[habit]))
        below.axhline(equilibrium, **theme.ZERO_LINE | {"linewidth": 3})
    below.set(xlabel=_("Round"), ylim=(0, 1))
    below.yaxis.set_major_formatter(lambda value, _at: share(value))
    below.xaxis.set_major_formatter("{x:.0f}")
    title_and_key(below, _("Average odds (dashed: Nash)"))
    return to_png(figure)
