"""`/live`: events that a whole channel plays at once."""

from bot.chat.actions import Buttons
from bot.chat.feature import Feature
from bot.features.live.commands import data, hosting, playing, shared_card, timing
from bot.features.live.service import privacy
from bot.screens import table_input

hosting.GROUP.add_command(data.command)

FEATURE = Feature(
    commands=(hosting.GROUP,),
    buttons=Buttons(hosting.BUTTONS, playing.BUTTONS, data.BUTTONS, table_input.BUTTONS),
    timers=(timing.clock, timing.card_edits),
    poster=shared_card.POSTER,
    store=privacy.STORE,
)
