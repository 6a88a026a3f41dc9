"""What a handler is given."""

import asyncio
from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Any, TypeAlias

import discord
from discord import app_commands

from bot.services.context import Context
from bot.services.stores import Store


class RateLimit:
    """At most `most` uses for each user in any `period`. Holds only the recent users."""

    def __init__(self, most: int, period: timedelta) -> None:
        self._most = most
        self._period = period
        self._uses: list[tuple[datetime, int]] = []

    def use(self, user_id: int, now: datetime) -> timedelta | None:
        """Count a use, or say how long until the next is allowed."""
        self._uses = [(when, who) for when, who in self._uses if when > now - self._period]
        own = [when for when, who in self._uses if who == user_id]
        if len(own) >= self._most:
            return own[0] + self._period - now
        self._uses.append((now, user_id))
        return None


class Bot(discord.AutoShardedClient):
    """As much of the client as a feature may use."""

    ctx: Context
    stores: Sequence[Store]
    tree: app_commands.CommandTree["Bot"]
    shares: RateLimit
    game_cards: RateLimit
    pictures_for_posts: asyncio.Semaphore
    _in_hand: set[asyncio.Task[Any]]

    def hold(self, task: asyncio.Task[Any] | None) -> None:
        """Make `finish` wait for a task."""
        if task:
            self._in_hand.add(task)
            task.add_done_callback(self._in_hand.discard)


Interaction: TypeAlias = discord.Interaction[Bot]
