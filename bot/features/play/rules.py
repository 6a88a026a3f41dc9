"""Chooses the opponent in casual play, and judges a guess at a mystery partner."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Any, NamedTuple

from bot.core.engine import OPPONENT
from bot.core.errors import N_, UserError
from bot.core.games.dilemma import dilemma
from bot.core.games.matrix_game import MatrixGame
from bot.core.groups.seated import SeatedGame
from bot.core.opponents.catalog import (
    DEFAULT_OPPONENT,
    MYSTERY,
    PARTNERS,
    SIDE_NAMES,
    TABLE_OPPONENTS,
    complete_settings,
    quick_settings,
)
from bot.core.opponents.groups import GroupLearner
from bot.core.opponents.memory import blank
from bot.core.opponents.trees import TREE_OPPONENTS
from bot.core.rounds import Round
from bot.core.stored_games import StoredGame
from bot.core.table_game import TableGame
from bot.core.tree_game import TreeGame

# At the library's rate of 0.1, the Learner's odds barely move within one game.
_STARTING_SETTINGS = {"mwu": {"learning_rate": 0.5}}


class Choice(NamedTuple):
    """The opponent of a new match, as it is stored."""

    name: str
    settings: Mapping[str, Any]
    fresh: bool


def saved_opponent(
    saved: Mapping[str, Any],
    opponent: str | None,
    settings: Mapping[str, float],
    fresh: bool | None,
) -> Choice:
    """What the player asked for, with the rest from their saved preferences."""
    name = opponent or saved.get("opponent", DEFAULT_OPPONENT)
    chosen = {**starting_settings(name), **saved.get(name, {}), **settings}
    return Choice(name, complete_settings(name, chosen), bool(fresh))


def starting_settings(opponent: str) -> dict[str, float]:
    """An opponent's settings in rock-paper-scissors, for a player who has chosen none."""
    return complete_settings(opponent, _STARTING_SETTINGS.get(opponent, {}))


def game_opponent(game: StoredGame, opponent: str | None, random: Random) -> Choice:
    """The opponent, or else the game's usual one, tuned so that its learning shows in one game."""
    if isinstance(game, SeatedGame):
        if opponent not in (None, GroupLearner.name):
            raise UserError(N_("Only `regret-matching` plays the games for a group."))
        return Choice(GroupLearner.name, {}, fresh=True)
    if isinstance(game, TreeGame):
        name = opponent or DEFAULT_OPPONENT
        if name not in TREE_OPPONENTS:
            raise UserError(N_("Only `mwu` and `nash` play games that take turns."))
        return Choice(name, {}, fresh=not TREE_OPPONENTS[name].remembers)
    name = opponent or (MYSTERY if dilemma(game.matrix) else DEFAULT_OPPONENT)
    check_opponent(game.matrix, name)
    if name == MYSTERY:
        return Choice(name, {"partner": random.choice(list(PARTNERS))}, fresh=True)
    settings = quick_settings(game.matrix, name, SIDE_NAMES[game.side_of(OPPONENT)])
    return Choice(name, settings, fresh=not TABLE_OPPONENTS[name].remembers)


def check_opponent(matrix: MatrixGame, opponent: str) -> None:
    if (opponent == MYSTERY or opponent in PARTNERS) and not dilemma(matrix):
        raise UserError(
            N_(
                "That partner plays only a prisoner's dilemma with two options a side. "
                "Choose that game, or another opponent."
            )
        )


def partners_that_fit(table: TableGame, rounds: Sequence[Round]) -> list[str]:
    """Every partner that would have made the same moves, so no player could tell them apart."""

    def fits(name: str) -> bool:
        partner = blank(name, {}, table)
        for played in rounds:
            if not partner.mix()[played.opponent_move]:
                return False
            partner.observe(played.opponent_move, played.player_move)
        return True

    return list(filter(fits, PARTNERS))
