"""The kinds of working, and the tables that each fits."""

from collections.abc import Callable
from dataclasses import dataclass

from bot.core.games.dilemma import dilemma
from bot.core.games.dominance import dominated_options
from bot.core.games.evolution import is_symmetric
from bot.core.games.matrix_game import MAX_GENERAL_OPTIONS, SIDES, MatrixGame
from bot.features.solve.working import (
    dominance,
    equilibrium,
    evolution,
    repeated,
    welfare,
    zero_sum,
)
from bot.features.solve.working.sections import Working
from bot.i18n import N_


@dataclass(frozen=True)
class Topic:
    title: str
    description: str
    work: Callable[[MatrixGame], Working]
    fits: Callable[[MatrixGame], bool] = lambda _game: True


def _is_two_by_two(game: MatrixGame) -> bool:
    return game.shape == (2, 2)


def _is_general_sum(game: MatrixGame) -> bool:
    return game.constant_sum is None


def _is_small(game: MatrixGame) -> bool:
    return max(game.shape) <= MAX_GENERAL_OPTIONS


TOPICS = {
    "check": Topic(
        N_("Why it holds"),
        N_("What every option earns against the other side's mix"),
        equilibrium.check,
    ),
    "equations": Topic(
        N_("Indifference equations"),
        N_("Solve for each side's mix"),
        equilibrium.equations,
        _is_two_by_two,
    ),
    "curves": Topic(
        N_("Best-reply curves"),
        N_("Every equilibrium in one picture"),
        equilibrium.curves,
        _is_two_by_two,
    ),
    "elimination": Topic(
        N_("Iterated elimination"),
        N_("Strike out dominated options, a step at a time"),
        dominance.elimination,
    ),
    "weak": Topic(
        N_("Iterated weak deletion"),
        N_("Strike out weakly dominated options too, and see if the order matters"),
        dominance.weak_deletion,
        lambda game: any(dominated_options(game, side) for side in SIDES),
    ),
    "graph": Topic(
        N_("Graphical method"),
        N_("A line for each reply, and the best point on their envelope"),
        zero_sum.graph,
        lambda game: min(game.shape) == 2 and not _is_general_sum(game),
    ),
    "programme": Topic(
        N_("Linear programme"),
        N_("The programme, its dual and their solution"),
        zero_sum.linear_programme,
        lambda game: min(game.shape) > 1 and max(game.shape) > 2 and not _is_general_sum(game),
    ),
    "security": Topic(
        N_("Security levels"),
        N_("What each side can be sure of: its maximin"),
        welfare.security_levels,
    ),
    "pareto": Topic(
        N_("Pareto efficiency"),
        N_("The cells that can't be bettered for both"),
        welfare.efficient_cells,
        _is_general_sum,
    ),
    "correlated": Topic(
        N_("Correlated equilibrium"),
        N_("The highest total that a referee's advice can reach"),
        welfare.best_correlation,
        lambda game: _is_general_sum(game) and _is_small(game),
    ),
    "evolution": Topic(
        N_("Evolutionary stability"),
        N_("The mixes that no newcomer can invade"),
        evolution.stable_mixes,
        lambda game: min(game.shape) > 1 and _is_small(game) and is_symmetric(game),
    ),
    "patience": Topic(
        N_("Grim trigger"),
        N_("How patient the players must be to cooperate"),
        repeated.patience,
        lambda game: dilemma(game) is not None,
    ),
    "fictitious": Topic(
        N_("Fictitious play"),
        N_("Where best replies to the record so far lead"),
        repeated.fictitious_play,
    ),
}


def topics_for(game: MatrixGame) -> list[str]:
    return [key for key, topic in TOPICS.items() if topic.fits(game)]
