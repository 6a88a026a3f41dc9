"""The games that can be played alone and named by a key, as `PLAY_PRESET` and homework do."""

from bot.core.engine import MatchGame
from bot.core.games.matrix_game import ROW
from bot.core.games.presets import PRESETS
from bot.core.table_game import ROCK_PAPER_SCISSORS
from bot.screens.pictures.table_board import prepared

MOST_OPTIONS = 5
"""Discord's limit for a row of buttons."""

TITLES = {key: game.title for key, game in PRESETS.items() if max(game.shape) <= MOST_OPTIONS}
"""Each game's English title, by its key."""


def game_for(key: str) -> MatchGame:
    """The game that `PLAY_PRESET(key)` starts. It is slow, so run it in the worker."""
    if PRESETS[key] == ROCK_PAPER_SCISSORS.matrix:
        return ROCK_PAPER_SCISSORS
    return prepared(PRESETS[key], ROW)
