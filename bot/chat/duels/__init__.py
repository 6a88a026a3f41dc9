"""`/duel`: two people, one public card."""

from bot.chat import Commands
from bot.chat.duels import board
from bot.chat.duels.commands import duel_command
from bot.chat.duels.redraw import POSTERS, timer

COMMANDS: Commands = (duel_command,)

__all__ = ["COMMANDS", "POSTERS", "board", "timer"]
