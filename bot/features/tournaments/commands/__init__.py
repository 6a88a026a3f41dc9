"""`/tournament`, `/tournament-admin`, and the posts that tournaments make."""

from bot.chat.actions import Buttons
from bot.chat.feature import Feature
from bot.chat.timers import Timer
from bot.features.tournaments.commands import admin, play, posts, timing
from bot.features.tournaments.service import news, privacy

FEATURE = Feature(
    commands=(play.GROUP, admin.GROUP),
    buttons=Buttons(admin.BUTTONS, play.BUTTONS),
    timers=(timing.timer, lambda _bot: Timer(news.leaders_due, news.announce_leader)),
    poster=posts.POSTER,
    store=privacy.STORE,
)
