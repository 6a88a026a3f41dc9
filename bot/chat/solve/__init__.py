"""`/solve`."""

from bot.chat.feature import Feature
from bot.chat.solve import command
from bot.chat.solve.command import solve_command

FEATURE = Feature(commands=(solve_command,), buttons=command.BUTTONS)
