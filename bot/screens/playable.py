"""The games that can be played alone and named by a key, as `PLAY_PRESET` and homework do."""

from bot.core.games.matrix_game import ROW, MatrixGame
from bot.core.games.presets import PRESETS
from bot.core.games.trees.presets import TREE_PRESETS
from bot.core.games.trees.tree import Tree
from bot.core.groups.catalog import GROUP_GAMES
from bot.core.groups.game import GroupGame
from bot.core.groups.seated import seated
from bot.core.stored_games import StoredGame
from bot.core.table_game import ROCK_PAPER_SCISSORS
from bot.core.tree_game import solved_tree
from bot.screens.groups.games import group_screen
from bot.screens.pictures.table_board import prepared

MOST_OPTIONS = 5
"""Discord's limit for a row of buttons."""

Rules = MatrixGame | Tree | GroupGame

GAMES: dict[str, Rules] = {
    **{key: game for key, game in PRESETS.items() if max(game.shape) <= MOST_OPTIONS},
    **TREE_PRESETS,
    **GROUP_GAMES,
}
TITLES = {
    key: (group_screen(game) if isinstance(game, GroupGame) else game).title
    for key, game in GAMES.items()
}
"""Each game's English title, by its key."""


def game_for(key: str) -> StoredGame:
    """The game that `PLAY_PRESET(key)` starts. It is slow, so run it in the worker."""
    if GAMES[key] == ROCK_PAPER_SCISSORS.matrix:
        return ROCK_PAPER_SCISSORS
    return prepare(GAMES[key], ROW)


def prepare(rules: Rules, side: int) -> StoredGame:
    """The game in which the first seat plays `side`. It is slow, so run it in the worker."""
    if isinstance(rules, GroupGame):
        return seated(rules, side)
    return solved_tree(rules, side) if isinstance(rules, Tree) else prepared(rules, side)
