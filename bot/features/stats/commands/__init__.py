"""`/stats`: an overview, habits and history."""

from bot.chat.feature import Feature
from bot.features.stats.commands import pages
from bot.features.stats.commands.pages import stats_command

FEATURE = Feature(commands=(stats_command,), buttons=pages.BUTTONS)
