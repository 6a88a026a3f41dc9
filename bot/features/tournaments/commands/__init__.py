"""`/tournament`, `/tournament-admin`, and the posts that tournaments make."""

from bot.chat.actions import Buttons
from bot.chat.feature import Feature
from bot.features.tournaments.commands import admin, play, posts, timing
from bot.features.tournaments.service import privacy

FEATURE = Feature(
    commands=(play.GROUP, admin.GROUP),
    buttons=Buttons(admin.BUTTONS, play.BUTTONS),
    timers=(timing.timer,),
    poster=posts.POSTER,
    store=privacy.STORE,
)
