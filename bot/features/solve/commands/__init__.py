"""`/solve`."""

from bot.chat.feature import Feature
from bot.features.solve.commands import solve
from bot.features.solve.commands.solve import solve_command

FEATURE = Feature(commands=(solve_command,), buttons=solve.BUTTONS)
