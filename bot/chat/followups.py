"""Follow-ups that are posted at most once.

discord.py repeats a request after a 5xx or a reset connection, though Discord may have acted on
it, and a follow-up cannot carry a nonce. So those failures are raised before discord.py sees them.
"""

import copy
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any, cast

import aiohttp
import discord

from bot.chat.interaction import Interaction


def webhook(interaction: Interaction) -> discord.Webhook:
    """Use in place of `interaction.followup`. It still waits out a 429, which posts nothing."""
    hook = copy.copy(interaction.followup)
    hook.session = cast("aiohttp.ClientSession", _Unrepeated(hook.session))
    return hook


class _Unrepeated:
    def __init__(self, session: aiohttp.ClientSession) -> None:
        self._session = session

    @asynccontextmanager
    async def request(self, *args: Any, **options: Any) -> AsyncIterator[aiohttp.ClientResponse]:
        try:
            async with self._session.request(*args, **options) as response:
                if response.status >= 500:
                    raise discord.DiscordServerError(response, None)
                yield response
        except OSError as error:
            # discord.py goes by the error's number, and this one has none.
            raise ConnectionError from error
