"""The record in which a feature lists its commands, buttons, timers and storage."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, TypeAlias

import discord
from discord import app_commands

from bot.chat.actions import Buttons
from bot.chat.interaction import Bot
from bot.chat.posting import Poster
from bot.chat.timers import Timer
from bot.services.stores import Store

Commands: TypeAlias = tuple[app_commands.Command[Any, ..., None] | app_commands.Group, ...]


@dataclass(frozen=True, kw_only=True)
class Feature:
    commands: Commands = ()
    rps_commands: Commands = ()
    """Its subcommands of `/rps`, which several features share."""
    context_menus: tuple[app_commands.ContextMenu, ...] = ()
    buttons: Buttons = field(default_factory=Buttons)
    timers: tuple[Callable[[Bot], Timer], ...] = ()
    """A function for each kind of timed work. The client calls it once, to make the timer."""
    poster: Poster | None = None
    store: Store | None = None


def server_group(
    name: str, description: str, commands: Commands, *, for_admins: bool = False
) -> app_commands.Group:
    """A group that exists only in servers that have added the bot."""
    made = app_commands.Group(
        name=name,
        description=description,
        default_permissions=discord.Permissions(manage_guild=True) if for_admins else None,
        # Any option omitted here would default to the command tree's, which allows everything.
        allowed_contexts=app_commands.AppCommandContext(
            guild=True, dm_channel=False, private_channel=False
        ),
        allowed_installs=app_commands.AppInstallationType(guild=True, user=False),
    )
    for command in commands:
        made.add_command(command)
    return made
