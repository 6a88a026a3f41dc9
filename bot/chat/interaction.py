"""The types that a handler receives: the interaction, and the client behind it."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping, Sequence
from types import MappingProxyType
from typing import Any, Protocol, TypeAlias

import discord
from discord import app_commands
from discord.ext.commands import CooldownMapping

from bot.chat.cards import Row, link_button
from bot.chat.outages import Outages
from bot.chat.pace import ConcurrencyLimit
from bot.i18n import _
from bot.services.context import Context
from bot.services.stores import Store


class Router(Protocol):
    """`actions.Buttons`, which cannot be imported here without a circular import."""

    def parse(self, custom_id: str) -> tuple[Callable[..., Awaitable[None]], list[object]]:
        """The handler and arguments that an id names."""

    async def dispatch(self, interaction: "Interaction") -> None:
        """Run the handler for a click."""


class Bot(discord.AutoShardedClient):
    """The part of the client that features may use."""

    ctx: Context
    buttons: Router
    stores: Sequence[Store]
    tree: app_commands.CommandTree["Bot"]
    command_ids: Mapping[str, int] = MappingProxyType({})
    """By name. Only the process that syncs the commands knows them."""
    shares: CooldownMapping[int]
    game_cards: CooldownMapping[int]
    posting_limit: ConcurrencyLimit
    outages: Outages
    _held_tasks: set[asyncio.Task[Any]]

    def hold(self, task: asyncio.Task[Any] | None) -> None:
        """Make a shutdown wait for this task."""
        if task:
            self._held_tasks.add(task)
            task.add_done_callback(self._held_tasks.discard)

    def host_links(self) -> Row:
        """The host's privacy policy and where to report problems, which Discord's terms ask for."""
        in_portal = self.application.privacy_policy_url if self.application else None
        links = {
            _("Privacy policy"): self.ctx.privacy_policy_url or in_portal,
            _("Report a problem"): self.ctx.report_url,
        }
        return [link_button(label, url) for label, url in links.items() if url]


Interaction: TypeAlias = discord.Interaction[Bot]


def avatar_hash(interaction: Interaction) -> str | None:
    """The user's avatar on their account. One that they chose for a server must stay there."""
    # A member's `avatar` is the account's, and `guild_avatar` is the server's.
    return interaction.user.avatar.key if interaction.user.avatar else None
