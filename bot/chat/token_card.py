"""A card that is edited later through the token of an interaction.

The token reaches private cards, and channels that the bot has not joined. It is a secret that
lasts 15 minutes, so it stays in this process's memory and is never stored or logged.
"""

import asyncio
import copy
import logging
from contextlib import suppress
from datetime import timedelta
from enum import Enum, auto
from typing import Self

import discord

from bot.chat import discord_errors
from bot.chat.cards import Card
from bot.chat.interaction import Interaction

_log = logging.getLogger(__name__)

TOKEN_LASTS = timedelta(minutes=15)
# A timeout is an OSError.
_FAILURES = (discord.HTTPException, *discord_errors.CONNECTION_ERRORS, OSError)


class Edit(Enum):
    LANDED = auto()
    FAILED = auto()
    """It may work if tried again. Until then, what the card shows is unknown."""
    GONE = auto()
    """The token has expired or the message was deleted, so no later edit will work."""


class TokenCard:
    """Make one with `clicked` or `sent`, after the interaction has been answered."""

    def __init__(self, interaction: Interaction, message_id: int, *, is_original: bool) -> None:
        self.message_id = message_id
        self.expires_at = interaction.client.ctx.now() + TOKEN_LASTS
        self._interaction = interaction
        # A token reaches its first response as `@original`, and its follow-ups by their ids.
        self._is_original = is_original
        self._refused = False
        # Discord may apply simultaneous edits in any order, so they are sent one at a time.
        self._lock = asyncio.Lock()

    @classmethod
    def clicked(cls, interaction: Interaction) -> Self:
        """The card that was clicked, and answered with `replies.edit`."""
        assert interaction.message is not None
        return cls(interaction, interaction.message.id, is_original=True)

    @classmethod
    def sent(cls, interaction: Interaction, message_id: int) -> Self:
        """The first card that `replies.send` sent. After a deferral, that is a follow-up."""
        at_once = interaction.response.type is discord.InteractionResponseType.channel_message
        return cls(interaction, message_id, is_original=at_once)

    @property
    def is_gone(self) -> bool:
        return self._refused or self._interaction.client.ctx.now() >= self.expires_at

    async def edit(self, card: Card) -> Edit:
        """Edits land in the order of the calls. Files that Discord refuses are left out."""
        async with self._lock:
            return await self._edit(card)

    async def delete(self) -> None:
        """Try once to delete the message, and ignore a failure."""
        if self.is_gone:
            return
        with suppress(*_FAILURES):
            if self._is_original:
                await self._interaction.delete_original_response()
            else:
                await self._interaction.followup.delete_message(self.message_id)

    async def fetch(self) -> discord.Message:
        """Read the message from Discord. Unlike `edit`, this raises if the request fails."""
        if self._is_original:
            # An interaction caches this answer, so ask a copy of it each time.
            return await copy.copy(self._interaction).original_response()
        return await self._interaction.followup.fetch_message(self.message_id)

    async def _edit(self, card: Card) -> Edit:
        # Discord bans bots that keep using dead tokens.
        if self.is_gone:
            return Edit.GONE
        view, files = card.render()
        try:
            if self._is_original:
                await self._interaction.edit_original_response(view=view, attachments=files)
            else:
                follow_ups = self._interaction.followup
                await follow_ups.edit_message(self.message_id, view=view, attachments=files)
        except _FAILURES as error:
            status = getattr(error, "status", None)
            # The error's own text can contain the token.
            _log.info("A card could not be edited (%s)", status or type(error).__name__)
            if discord_errors.is_temporary(error):
                return Edit.FAILED
            if card.has_uploads and status in (400, 403):
                return await self._edit(card.without_uploads())
            self._refused = status in (401, 403, 404)
            return Edit.GONE if self._refused else Edit.FAILED
        return Edit.LANDED
