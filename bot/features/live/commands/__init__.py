"""`/live`: events that a whole channel plays at once."""

from bot.chat import game_tables
from bot.chat.actions import Buttons
from bot.chat.feature import Feature
from bot.features.live.commands import hosting, playing, shared_card, timing
from bot.features.live.service import privacy

FEATURE = Feature(
    commands=(hosting.GROUP,),
    buttons=Buttons(hosting.BUTTONS, playing.BUTTONS, game_tables.BUTTONS),
    timer=timing.timer,
    poster=shared_card.POSTER,
    store=privacy.STORE,
)
