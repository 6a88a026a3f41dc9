"""`/stats`: an overview, habits and history."""

from bot.chat.feature import Feature
from bot.chat.stats import command
from bot.chat.stats.command import stats_command

FEATURE = Feature(commands=(stats_command,), buttons=command.BUTTONS)
