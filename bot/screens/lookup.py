"""Chooses the screen for a game, so that no mode has to check the game's type."""

from bot.core.engine import Game
from bot.core.table_game import RockPaperScissors, TableGame
from bot.screens.rps import RpsScreen
from bot.screens.screen import Screen
from bot.screens.table import TableScreen


def screen_for(game: Game) -> Screen:
    match game:
        case RockPaperScissors():
            return RpsScreen()
        case TableGame():
            return TableScreen(game)
    raise TypeError(f"{type(game).__name__} has no screen")
