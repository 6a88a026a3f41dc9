"""The cards of `/help`."""

from discord import app_commands

from bot.chat.actions import Action
from bot.chat.cards import Card, Row, button, lines, menu
from bot.chat.feature import Commands
from bot.chat.links import DAILY, LADDER, LESSON, PLAY
from bot.core.rps import ROUNDS
from bot.i18n import _

ABOUT = Action[()]("help-about")
COMMANDS = Action[()]("help")


def home(links: Row) -> Card:
    pitch = _("{rounds} quick rounds against a bot that learns your habits.", rounds=ROUNDS)
    return Card(
        lines("### " + _("Rock-paper-scissors"), pitch),
        [button(_("Play the Learner"), PLAY("mwu"), "primary")],
        [button(_("Can it read your mind?"), PLAY("mindreader"))],
        [button(_("Today's puzzle"), DAILY())],
        "-# " + _("There is also a ladder, duels with friends, lessons and a game solver."),
        [button(_("All commands"), COMMANDS())],
        links,
    )


def command_list(commands: Commands, links: Row) -> Card:
    options = [(each.name, f"/{each.name}", _(each.description)) for each in commands]
    return Card(
        lines("### " + _("All commands"), _summary(commands)),
        menu(_("Learn more"), ABOUT(), options),
        [
            button(_("Play"), PLAY(""), "primary"),
            button(_("Ladder"), LADDER()),
            button(_("Lessons"), LESSON("")),
        ],
        links,
    )


def about(commands: Commands) -> Card:
    onward: Row = [button(_("Play"), PLAY(""), "primary"), button(_("All commands"), COMMANDS())]
    return Card(*_details(commands), onward)


def _summary(commands: Commands) -> str:
    """A short entry for each command. A group lists its subcommands, unless it is for admins."""
    entries, for_admins = [], []
    for command in commands:
        if command.default_permissions:
            for_admins.append(f"`/{command.name}`")
        elif isinstance(command, app_commands.Group):
            names = " · ".join(subcommand.name for subcommand in command.commands)
            entries.append(f"`/{command.name}` {names}")
        else:
            entries.append(f"`/{command.name}` {_(command.description)}")
    if for_admins:
        entries.append("-# " + _("Admins: {commands}", commands=" ".join(for_admins)))
    return lines(*entries)


def _details(commands: Commands) -> list[str]:
    entries = []
    for command in commands:
        if isinstance(command, app_commands.Group):
            entries += _details(tuple(command.commands))
        else:
            names = ", ".join(option.display_name for option in command.parameters)
            options = names and "-# " + _("Options: {names}", names=names)
            tip = _(command.extras["tip"]) if "tip" in command.extras else None
            entries.append(
                lines(f"**/{command.qualified_name}**", _(command.description), tip, options)
            )
    return entries
