"""Chooses the screen for a game, so that no mode has to check the game's type."""

from bot.core.engine import Game
from bot.core.groups.seated import SeatedGame
from bot.core.rounds import Turn
from bot.core.table_game import RockPaperScissors, TableGame
from bot.core.tree_game import TreeGame
from bot.screens.groups.seated import SeatedScreen
from bot.screens.poker import PokerScreen
from bot.screens.rps import RpsScreen
from bot.screens.screen import Screen
from bot.screens.table import TableScreen
from bot.screens.tree import TreeScreen


def screen_for(game: Game, turn: Turn | None = None) -> Screen:
    """`turn` is what the first seat sees of the hand under way. Leave it out for onlookers."""
    match game:
        case RockPaperScissors():
            return RpsScreen()
        case TableGame():
            return TableScreen(game)
        case TreeGame():
            return tree_screen(game, turn)
        case SeatedGame():
            return SeatedScreen(game, turn)
    raise TypeError(f"{type(game).__name__} has no screen")


def tree_screen(game: TreeGame, turn: Turn | None = None) -> TreeScreen:
    return (PokerScreen if game.is_poker else TreeScreen)(game, turn)
