"""`/live`: events that a whole channel plays at once."""

from bot.chat import game_tables
from bot.chat.actions import Buttons
from bot.chat.feature import Feature
from bot.features.live.commands import data, hosting, playing, shared_card, timing
from bot.features.live.service import privacy

hosting.GROUP.add_command(data.command)

FEATURE = Feature(
    commands=(hosting.GROUP,),
    buttons=Buttons(hosting.BUTTONS, playing.BUTTONS, data.BUTTONS, game_tables.BUTTONS),
    timer=timing.timer,
    poster=shared_card.POSTER,
    store=privacy.STORE,
)
