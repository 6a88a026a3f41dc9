"""Every command, post and piece of timed work. A new family of commands is one line here."""

from typing import TYPE_CHECKING

from discord import app_commands

from bot.chat import (
    Commands,
    admin,
    autoplay,
    duels,
    explain,
    help,
    ledgers,
    play,
    privacy,
    solve,
    stats,
    tournaments,
)
from bot.chat.timers import Timer

if TYPE_CHECKING:
    from bot.chat.client import Client

_rps = app_commands.Group(name="rps", description="Rock-paper-scissors against a learning opponent")
for _subcommand in (*play.SUBCOMMANDS, *autoplay.SUBCOMMANDS):
    _rps.add_command(_subcommand)

COMMANDS: Commands = (
    _rps,
    *duels.COMMANDS,
    *stats.COMMANDS,
    *explain.COMMANDS,
    *solve.COMMANDS,
    *tournaments.COMMANDS,
    *privacy.COMMANDS,
    *help.COMMANDS,
    *admin.COMMANDS,
)

POSTERS = (*tournaments.POSTERS, *duels.POSTERS)


def timers(client: "Client") -> tuple[Timer, ...]:
    return (*tournaments.TIMERS, duels.timer(client), *ledgers.TIMERS)
