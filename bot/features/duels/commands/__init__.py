"""`/duel`, and the buttons on a duel's card."""

from bot.chat.actions import Buttons
from bot.chat.feature import Feature
from bot.features.duels.commands import challenging, playing, redraw
from bot.features.duels.service import privacy

FEATURE = Feature(
    commands=(challenging.duel_command,),
    context_menus=(challenging.duel_menu,),
    buttons=Buttons(challenging.BUTTONS, playing.BUTTONS),
    timers=(redraw.deadline_timer, challenging.cleanup_timer),
    poster=redraw.POSTER,
    store=privacy.STORE,
)
