"""`/rps play`, `/play` and `/rps forget`, and the buttons on their cards."""

from bot.chat.actions import Buttons
from bot.chat.feature import Feature
from bot.features.play.commands import (
    forgetting,
    numbers,
    playing,
    results,
    rps_buttons,
    starting,
    switching,
    table_buttons,
    why,
)

FEATURE = Feature(
    commands=(starting.play_command,),
    rps_commands=(starting.rps_play_command, forgetting.forget_command),
    buttons=Buttons(
        starting.BUTTONS,
        switching.BUTTONS,
        playing.BUTTONS,
        numbers.BUTTONS,
        results.BUTTONS,
        rps_buttons.BUTTONS,
        table_buttons.BUTTONS,
        why.BUTTONS,
        forgetting.BUTTONS,
    ),
)
