"""`/help`, built from the commands that the client really has."""

from discord import app_commands

from bot.chat import replies
from bot.chat.actions import Action, Buttons, chosen
from bot.chat.audience import only_user_installed
from bot.chat.cards import Card, button, lines, menu
from bot.chat.feature import Commands, Feature
from bot.chat.host_links import host_links
from bot.chat.interaction import Interaction
from bot.chat.links import LESSON, PLAY
from bot.core.rules import ROUNDS

BUTTONS = Buttons()

_ABOUT = Action[()]("help-about")
_HOME = Action[()]("help")


@app_commands.command(name="help", description="What this bot does, and how to start")
async def _help_command(interaction: Interaction) -> None:
    await replies.send(interaction, _home_card(interaction))


@BUTTONS.on(_HOME)
async def _on_home(interaction: Interaction) -> None:
    await replies.edit(interaction, _home_card(interaction))


@BUTTONS.on(_ABOUT)
async def _on_about(interaction: Interaction) -> None:
    [name] = chosen(interaction)
    named = tuple(command for command in _usable(interaction) if command.name == name)
    card = Card(
        *_details(named),
        [button("Play", PLAY(""), "primary"), button("All commands", _HOME())],
    )
    await replies.edit(interaction, card)


def _home_card(interaction: Interaction) -> Card:
    commands = _usable(interaction)
    return Card(
        lines(
            "### Rock-paper-scissors",
            f"Play {ROUNDS} rounds against a bot that learns your habits. Can you outguess it?",
        ),
        [button("Play", PLAY(""), "primary"), button("Learn the theory", LESSON(""))],
        _summary(commands),
        menu(
            "More about a command",
            _ABOUT(),
            [(command.name, f"/{command.name}", command.description) for command in commands],
        ),
        host_links(interaction),
    )


def _summary(commands: Commands) -> str:
    """A short entry for each command. Groups give their subcommands, and admins' only a name."""
    entries, for_admins = [], []
    for command in commands:
        if command.default_permissions:
            for_admins.append(f"`/{command.name}`")
        elif isinstance(command, app_commands.Group):
            names = " · ".join(subcommand.name for subcommand in command.commands)
            entries.append(f"`/{command.name}` {names}")
        else:
            entries.append(f"`/{command.name}` {command.description}")
    return lines(*entries, f"-# Admins: {' '.join(for_admins)}" if for_admins else None)


def _usable(interaction: Interaction) -> Commands:
    """Every other command, less those that Discord by default keeps from this person here."""
    usable = []
    for command in interaction.client.tree.get_commands():
        if isinstance(command, app_commands.ContextMenu) or command is _help_command:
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


def _details(commands: Commands) -> list[str]:
    entries = []
    for command in commands:
        if isinstance(command, app_commands.Group):
            entries += _details(tuple(command.commands))
        else:
            options = ", ".join(option.display_name for option in command.parameters)
            heading = f"**/{command.qualified_name}**"
            entries.append(
                lines(heading, command.description, options and f"-# Options: {options}")
            )
    return entries


FEATURE = Feature(commands=(_help_command,), buttons=BUTTONS)
