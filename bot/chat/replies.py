"""Answers an interaction within Discord's three seconds, however slow its handler is.

Handlers never defer. If one is slow, `defer_if_slow` defers for it, and `send` and `edit` adapt.
When a connection drops, a first response or an edit is retried, because repeating either is
harmless. A follow-up is not retried, because it could be posted twice.
If Discord refuses a card's files, the card is sent without them.
"""

import asyncio
import copy
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from functools import partial
from typing import Any, TypeVar, cast

import aiohttp
import discord
from discord import ui

from bot.chat import lateness
from bot.chat.answer_state import state_of
from bot.chat.cards import Card
from bot.chat.discord_errors import (
    ALREADY_ANSWERED,
    CONNECTION_ERRORS,
    MISSING_PERMISSIONS,
    UNKNOWN_MESSAGE,
    UPLOADS_LIMITED,
)
from bot.chat.interaction import Interaction
from bot.core.errors import UserError
from bot.i18n import _

_Reply = TypeVar("_Reply")
_Request = Callable[[], Awaitable[object]]


class _SessionWithoutRetries:
    """Raises on a 5xx or a connection reset, so that discord.py does not retry the request.

    Discord may have posted the follow-up already, and follow-ups have no nonce to prevent a
    duplicate. A 429 posts nothing, so discord.py still waits and retries that.
    """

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
            # discord.py retries by errno, so raise an error that has none.
            raise ConnectionError from error


def defer_if_slow(interaction: Interaction) -> None:
    """Defer the interaction if it is still unanswered when half its time has gone."""
    state = state_of(interaction)

    def defer() -> None:
        state.defer_task = asyncio.create_task(_defer(interaction))

    due = lateness.arrival(interaction) + interaction.client.ctx.deadlines.defer
    state.defer_timer = asyncio.get_running_loop().call_at(due, defer)


async def send(
    interaction: Interaction, card: Card, *, private: bool = True, ping: int | None = None
) -> int | None:
    """Answer with a new message, and give its id unless Discord's reply was lost.

    Only the user `ping`, if given, is notified by a mention.
    """
    await _stop_deferring(interaction)
    mentions = discord.AllowedMentions.none()
    if ping:
        mentions.users = [discord.Object(ping)]
    message_id: int | None = None

    async def answer(view: ui.LayoutView, files: list[discord.File]) -> None:
        nonlocal message_id
        response = await interaction.response.send_message(
            view=view, files=files, ephemeral=private, allowed_mentions=mentions
        )
        message_id = response.message_id

    async def follow_up(view: ui.LayoutView, files: list[discord.File]) -> int:
        message = await _follow_ups(interaction).send(
            view=view, files=files, ephemeral=private, allowed_mentions=mentions, wait=True
        )
        return message.id

    state = state_of(interaction)
    has_placeholder, state.has_placeholder = state.has_placeholder, False
    if not _is_acknowledged(interaction):
        if not await _answer_in_time(interaction, partial(_deliver, card, answer)):
            # Discord accepts either the card or this deferral, so there is one message to edit.
            placeholder = partial(interaction.response.defer, ephemeral=private, thinking=True)
            await _acknowledge(interaction, placeholder)
            message_id = await _fill(interaction, card)
    elif not has_placeholder:
        message_id = await _deliver(card, follow_up)
    elif private:
        message_id = await _fill(interaction, card)
    else:
        # The first follow-up would replace the placeholder, which cannot be made public.
        await _retry(interaction, partial(interaction.edit_original_response, content=_("Ready.")))
        try:
            message_id = await _deliver(card, follow_up)
        finally:
            with suppress(discord.HTTPException, *CONNECTION_ERRORS):
                await interaction.delete_original_response()
    lateness.note_answer(interaction)
    return message_id


async def edit(interaction: Interaction, card: Card) -> None:
    """Replace the clicked card and its files. If it was deleted, send the new one privately."""
    await _stop_deferring(interaction)

    async def replace(view: ui.LayoutView, files: list[discord.File]) -> None:
        await interaction.response.edit_message(view=view, attachments=files)

    try:
        if _is_acknowledged(interaction):
            await _fill(interaction, card)
        elif not await _answer_in_time(interaction, partial(_deliver, card, replace)):
            await _acknowledge(interaction, interaction.response.defer)
            await _fill(interaction, card)
    except discord.NotFound as error:
        if error.code != UNKNOWN_MESSAGE:
            raise
        await send(interaction, card)
    lateness.note_answer(interaction)


async def acknowledge(interaction: Interaction) -> None:
    """Answer a click with no message, for when its effect shows on another card."""
    await _stop_deferring(interaction)
    if not _is_acknowledged(interaction):
        await _acknowledge(interaction, interaction.response.defer)
    lateness.note_answer(interaction)


async def send_to_copy(interaction: Interaction, text: str) -> None:
    """Answer a click privately with plain text, which a phone can copy. It cannot copy a card."""
    await _stop_deferring(interaction)
    if _is_acknowledged(interaction):
        await _follow_ups(interaction).send(text, ephemeral=True)
    else:
        answer = partial(interaction.response.send_message, text, ephemeral=True)
        await _acknowledge(interaction, answer)
    lateness.note_answer(interaction)


async def ask(interaction: Interaction, form: ui.Modal) -> None:
    """Open a form, which Discord allows only as the first answer."""
    await _stop_deferring(interaction)
    if _is_acknowledged(interaction):
        raise UserError(_("That took too long for Discord to open the form. Please try again."))
    await _acknowledge(interaction, partial(interaction.response.send_modal, form))


async def edit_if_private(interaction: Interaction, card: Card) -> None:
    """Edit the clicked card if only its user sees it, and otherwise send a private one."""
    await (edit if clicked_privately(interaction) else send)(interaction, card)


def clicked_privately(interaction: Interaction) -> bool:
    """Whether the card that was clicked is one that only its user sees."""
    return interaction.message is not None and interaction.message.flags.ephemeral


def _follow_ups(interaction: Interaction) -> discord.Webhook:
    webhook = copy.copy(interaction.followup)
    webhook.session = cast("aiohttp.ClientSession", _SessionWithoutRetries(webhook.session))
    return webhook


async def _answer_in_time(interaction: Interaction, request: _Request) -> bool:
    """Try the request until there is only time left to defer. Return whether it succeeded."""
    due = lateness.arrival(interaction) + interaction.client.ctx.deadlines.last_chance
    with suppress(TimeoutError, *CONNECTION_ERRORS):
        async with asyncio.timeout_at(due):
            await _acknowledge(interaction, request)
    return _is_acknowledged(interaction)


async def _acknowledge(interaction: Interaction, request: _Request) -> None:
    try:
        await _retry(interaction, request)
    except discord.HTTPException as error:
        if error.code != ALREADY_ANSWERED:
            raise
    state_of(interaction).acknowledged = True


def _is_acknowledged(interaction: Interaction) -> bool:
    # discord.py does not know of an answer that Discord took just as the connection dropped.
    return state_of(interaction).acknowledged or interaction.response.is_done()


async def _fill(interaction: Interaction, card: Card) -> int:
    """Put the card in the placeholder, or after a silent deferral in the clicked message."""

    async def replace(view: ui.LayoutView, files: list[discord.File]) -> int:
        return (await interaction.edit_original_response(view=view, attachments=files)).id

    return await _retry(interaction, partial(_deliver, card, replace))


async def _deliver(
    card: Card, request: Callable[[ui.LayoutView, list[discord.File]], Awaitable[_Reply]]
) -> _Reply:
    try:
        return await request(*card.render())
    except discord.HTTPException as error:
        if not (card.has_uploads and error.code in (UPLOADS_LIMITED, MISSING_PERMISSIONS)):
            raise
    return await request(*card.without_uploads().render())


async def _retry(interaction: Interaction, request: Callable[[], Awaitable[_Reply]]) -> _Reply:
    for pause in interaction.client.ctx.deadlines.retry_pauses:
        with suppress(*CONNECTION_ERRORS):
            return await request()
        await asyncio.sleep(pause)
    return await request()


async def _defer(interaction: Interaction) -> None:
    # A click is acknowledged silently; anything else shows a private "thinking" placeholder.
    thinking = interaction.message is None
    with suppress(discord.HTTPException, *CONNECTION_ERRORS):
        await _acknowledge(
            interaction, partial(interaction.response.defer, ephemeral=True, thinking=thinking)
        )
        state_of(interaction).has_placeholder = thinking


async def _stop_deferring(interaction: Interaction) -> None:
    """Cancel the automatic deferral, or wait for it if it has begun."""
    state = state_of(interaction)
    if state.defer_timer:
        state.defer_timer.cancel()
    task, state.defer_task = state.defer_task, None
    if task:
        await task
