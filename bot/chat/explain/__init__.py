"""`/explain`."""

from bot.chat.explain import reading
from bot.chat.explain.reading import explain
from bot.chat.feature import Feature

FEATURE = Feature(commands=(explain,), buttons=reading.BUTTONS)
