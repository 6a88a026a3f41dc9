"""`/duel`: two people, one public card."""

from bot.chat.actions import Buttons
from bot.chat.duels import board, commands
from bot.chat.duels.commands import duel_command
from bot.chat.duels.redraw import POSTER, timer
from bot.chat.feature import Feature
from bot.db.tables.duels import duels, ratings
from bot.services.duels import privacy
from bot.services.stores import Store

FEATURE = Feature(
    commands=(duel_command,),
    buttons=Buttons(board.BUTTONS, commands.BUTTONS),
    timer=timer,
    poster=POSTER,
    store=Store((duels, ratings), privacy.export, privacy.erase),
)
