"""`/tournament`, `/tournament-admin`, `/leaderboard`, and the posts that tournaments make."""

from bot.chat.actions import Buttons
from bot.chat.feature import Feature
from bot.chat.timers import Timer
from bot.features.tournaments.commands import admin, play, posts
from bot.features.tournaments.service import privacy, weeks

FEATURE = Feature(
    commands=(play.GROUP, play.leaderboard, admin.GROUP),
    buttons=Buttons(admin.BUTTONS, play.BUTTONS),
    timer=lambda _bot: Timer(weeks.upcoming, weeks.advance),
    poster=posts.POSTER,
    store=privacy.STORE,
)
