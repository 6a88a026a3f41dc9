"""`/explain`."""

from bot.chat.feature import Feature
from bot.features.lessons.commands import reading
from bot.features.lessons.commands.reading import explain

FEATURE = Feature(commands=(explain,), buttons=reading.BUTTONS)
