"""`/rps play` and `/rps forget`, and everything on a game's cards."""

from bot.chat.actions import Buttons
from bot.chat.feature import Feature
from bot.features.play.commands import forget, game, review, verify

FEATURE = Feature(
    rps_commands=(game.play_command, forget.forget_command),
    buttons=Buttons(forget.BUTTONS, game.BUTTONS, review.BUTTONS, verify.BUTTONS),
)
