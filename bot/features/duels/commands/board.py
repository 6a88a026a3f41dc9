"""The duel ratings are shown by `/leaderboard`."""

from bot.chat.actions import Buttons

BUTTONS = Buttons()
