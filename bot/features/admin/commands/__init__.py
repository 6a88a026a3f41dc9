"""`/rps-admin`: a server's setup and settings, and erasing its data."""

from bot.chat.actions import Buttons
from bot.chat.feature import Feature, server_group
from bot.features.admin.commands import settings, setup
from bot.i18n import N_

_group = server_group(
    "rps-admin",
    N_("Settings for this server"),
    (setup.command, settings.channels_command, settings.language_command, settings.erase_command),
    for_admins=True,
)
FEATURE = Feature(
    commands=(_group,),
    buttons=Buttons(setup.BUTTONS, settings.BUTTONS),
    timers=(settings.erasure_timer,),
)
