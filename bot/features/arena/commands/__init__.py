"""`/arena`, its buttons, its timer and its posts."""

from bot.chat.actions import Buttons
from bot.chat.feature import Feature
from bot.chat.timers import Timer
from bot.features.arena.commands import building, dares, leagues, posts
from bot.features.arena.service.leagues import play_if_due, upcoming
from bot.features.arena.service.privacy import STORE

FEATURE = Feature(
    commands=(building.arena_command,),
    buttons=Buttons(building.BUTTONS, leagues.BUTTONS, dares.BUTTONS),
    timers=(lambda _bot: Timer(upcoming, play_if_due),),
    poster=posts.POSTER,
    store=STORE,
)
