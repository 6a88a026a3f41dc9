"""`/help`: three ways to play, and a list of the commands that the client really has."""

from discord import app_commands

from bot.chat import replies
from bot.chat.actions import Buttons, chosen
from bot.chat.audience import only_user_installed
from bot.chat.feature import Commands, Feature
from bot.chat.interaction import Interaction
from bot.features.help import cards
from bot.i18n import N_

BUTTONS = Buttons()


@app_commands.command(name="help", description=N_("What this bot does, and how to start"))
async def _help(interaction: Interaction) -> None:
    await replies.send(interaction, cards.home(interaction.client.host_links()))


@BUTTONS.on(cards.COMMANDS)
async def _on_commands(interaction: Interaction) -> None:
    card = cards.command_list(_usable(interaction), interaction.client.host_links())
    await replies.edit(interaction, card)


@BUTTONS.on(cards.ABOUT)
async def _on_about(interaction: Interaction) -> None:
    named = tuple(each for each in _usable(interaction) if each.name in chosen(interaction))
    await replies.edit(interaction, cards.about(named))


def _usable(interaction: Interaction) -> Commands:
    """The other commands that this user may run here, by their default permissions."""
    usable = []
    for command in interaction.client.tree.get_commands():
        if isinstance(command, app_commands.ContextMenu) or command is _help:
            continue
        places, installs = command.allowed_contexts, command.allowed_installs
        if places and not set(places.to_array()) & set(interaction.context.to_array()):
            continue
        if installs and not installs.user and only_user_installed(interaction):
            continue
        needed = command.default_permissions
        if not needed or needed <= interaction.permissions:
            usable.append(command)
    return tuple(usable)


FEATURE = Feature(commands=(_help,), buttons=BUTTONS)
