"""`/duel`: two people, one public card."""

from bot.chat.actions import Buttons
from bot.chat.feature import Feature
from bot.features.duels.commands import board, duel
from bot.features.duels.commands.duel import duel_command
from bot.features.duels.commands.redraw import POSTER, timer
from bot.features.duels.service import privacy
from bot.features.duels.tables import duels, ratings
from bot.services.stores import Store

FEATURE = Feature(
    commands=(duel_command,),
    buttons=Buttons(board.BUTTONS, duel.BUTTONS),
    timer=timer,
    poster=POSTER,
    store=Store((duels, ratings), privacy.export, privacy.erase),
)
