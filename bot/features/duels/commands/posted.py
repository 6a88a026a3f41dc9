"""Reaching a duel's public card when no one has just clicked it."""

import asyncio
import copy
import logging
from datetime import datetime, timedelta
from typing import NamedTuple
from weakref import WeakKeyDictionary

import aiohttp
import discord

from bot.chat.audience import has_access
from bot.chat.cards import Card
from bot.chat.interaction import Bot, Interaction
from bot.features.duels.service import challenges
from bot.features.duels.tables import Duel

_log = logging.getLogger(__name__)

_TOKEN_LIFE = timedelta(minutes=15)
_SECONDS_TO_ASK = 5
_UNKNOWN_CHANNEL, _UNKNOWN_MESSAGE = 10003, 10008
_FAILURES = (discord.HTTPException, aiohttp.ClientError, OSError)


class Posted(NamedTuple):
    """A card, reached with an interaction's token if it has one, and otherwise with the bot's."""

    message: discord.PartialMessage
    interaction: Interaction | None = None
    is_original: bool = False
    """A token reaches its original response as `@original`, and only its follow-ups by id."""

    async def is_deleted(self) -> bool:
        """True only if Discord says so."""
        try:
            async with asyncio.timeout(_SECONDS_TO_ASK):
                # If the card vanished during a click, the original response is a private copy.
                return (await self._fetch()).id != self.message.id
        except _FAILURES as error:
            return getattr(error, "code", None) in (_UNKNOWN_CHANNEL, _UNKNOWN_MESSAGE)

    async def edit_by_token(self, card: Card) -> None:
        assert self.interaction is not None
        view, files = card.render()
        try:
            if self.is_original:
                await self.interaction.edit_original_response(view=view, attachments=files)
            else:
                follow_ups = self.interaction.followup
                await follow_ups.edit_message(self.message.id, view=view, attachments=files)
        except _FAILURES as error:
            if card.has_uploads and getattr(error, "status", None) in (400, 403):
                await self.edit_by_token(card.without_uploads())
                return
            # Not the error's words, which can hold the token.
            cause = getattr(error, "status", type(error).__name__)
            _log.info("A duel's card cannot be edited (%s); a click will redraw it", cause)

    async def _fetch(self) -> discord.Message:
        if self.interaction is None:
            return await self.message.fetch()
        if self.is_original:
            # An interaction caches this answer, so a copy of it is asked each time.
            return await copy.copy(self.interaction).original_response()
        return await self.interaction.followup.fetch_message(self.message.id)


class _Token(NamedTuple):
    card: Posted
    due_at: datetime | None
    expires_at: datetime


# By duel, for places where the bot cannot read the card. Never stored: each is a credential.
_tokens: WeakKeyDictionary[discord.Client, dict[int, _Token]] = WeakKeyDictionary()


def find(client: Bot, duel: Duel) -> Posted | None:
    if token := _live_tokens(client).get(duel.id):
        return token.card
    if duel.channel_id and duel.message_id:
        return Posted(_message(client, duel.channel_id, duel.message_id))
    return None


async def note(interaction: Interaction, duel: Duel, message_id: int, *, is_original: bool) -> None:
    """Make this message, in the interaction's channel, the duel's card."""
    client, channel_id = interaction.client, interaction.channel_id
    assert channel_id is not None
    # With no message id stored, no process tries the bot's token there, even after a restart.
    stored_id = message_id if has_access(interaction) else None
    if stored_id is None or not interaction.app_permissions.read_message_history:
        card = Posted(_message(client, channel_id, message_id), interaction, is_original)
        token = _Token(card, duel.due_at, client.ctx.now() + _TOKEN_LIFE)
        _tokens.setdefault(client, {})[duel.id] = token
    else:
        forget(client, duel.id)
    if (duel.channel_id, duel.message_id) != (channel_id, stored_id):
        await challenges.note_card(client.ctx, duel.id, channel_id, stored_id)


def forget(client: Bot, duel_id: int) -> None:
    _tokens.get(client, {}).pop(duel_id, None)


def upcoming(client: Bot) -> list[tuple[int, datetime]]:
    """The deadlines of cards that only this process can redraw, whichever one ends the duel."""
    return [(duel_id, each.due_at) for duel_id, each in _live_tokens(client).items() if each.due_at]


def _live_tokens(client: Bot) -> dict[int, _Token]:
    now, held = client.ctx.now(), _tokens.get(client, {})
    _tokens[client] = {duel_id: each for duel_id, each in held.items() if each.expires_at > now}
    return _tokens[client]


def _message(client: Bot, channel_id: int, message_id: int) -> discord.PartialMessage:
    return client.get_partial_messageable(channel_id).get_partial_message(message_id)
