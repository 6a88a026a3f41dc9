"""Answers an interaction within Discord's three seconds, however slow its handler is.

Handlers never defer. If one is slow, `watch` defers for it, and `send` and `edit` adapt.
Discord takes only one first answer, and an edit does no harm twice, so both are repeated when a
connection drops. A follow-up would be posted twice, so it never is.
Where Discord refuses a card's files, the card goes without them.
"""

import asyncio
import copy
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from functools import partial
from typing import Any, TypeVar, cast

import aiohttp
import discord
from discord import ui

from bot.chat import discord_errors, lateness
from bot.chat.cards import Card, button, take_apart
from bot.chat.interaction import Interaction
from bot.chat.links import PLAY
from bot.core.errors import NotYourGameError, UserError
from bot.i18n import _, refusal

_log = logging.getLogger(__name__)
_Reply = TypeVar("_Reply")
_Request = Callable[[], Awaitable[object]]

_DROPPED = (aiohttp.ClientError, ConnectionError)
_MESSAGE_GONE, _ALREADY_ANSWERED = 10008, 40060
_EXPIRED = (10015, 10062, 50027)
_THREAD_SHUT = (50083, 160005)
_MISSING_PERMISSIONS, _AUTOMOD, _UPLOADS_LIMITED = 50013, 200000, 400001


class _SessionWithoutRetries:
    """Raises a 5xx or a reset before discord.py sees it, and repeats what Discord may have done.

    A follow-up cannot carry a nonce. A 429 posts nothing, so that is still waited out.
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
            # discord.py goes by the error's number, and this one has none.
            raise ConnectionError from error


def watch(interaction: Interaction) -> None:
    """Defer the interaction if it is still unanswered when half its time has gone."""

    def defer() -> None:
        interaction.extras["deferring"] = asyncio.create_task(_defer(interaction))

    due = lateness.arrival(interaction) + interaction.client.ctx.deadlines.defer
    interaction.extras["timer"] = asyncio.get_running_loop().call_at(due, defer)


async def send(
    interaction: Interaction, card: Card, *, private: bool = True, ping: int | None = None
) -> int | None:
    """Answer with a new message, and give its id unless Discord's reply was lost.

    Only the user `ping`, if given, is notified by a mention.
    """
    await _stop_watching(interaction)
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

    if not _is_acknowledged(interaction):
        if not await _answer_in_time(interaction, partial(_deliver, card, answer)):
            # Whichever of the two Discord takes, there is then one message to fill.
            placeholder = partial(interaction.response.defer, ephemeral=private, thinking=True)
            await _acknowledge(interaction, placeholder)
            message_id = await _fill(interaction, card)
    elif not interaction.extras.pop("thinking", False):
        message_id = await _deliver(card, follow_up)
    elif private:
        message_id = await _fill(interaction, card)
    else:
        # The placeholder is private for good, and would swallow the first follow-up.
        await _retry(interaction, partial(interaction.edit_original_response, content=_("Ready.")))
        try:
            message_id = await _deliver(card, follow_up)
        finally:
            with suppress(discord.HTTPException, *_DROPPED):
                await interaction.delete_original_response()
    lateness.note_answer(interaction)
    return message_id


async def edit(interaction: Interaction, card: Card) -> None:
    """Replace the card that was clicked, files and all. If it is gone, send this one privately."""
    await _stop_watching(interaction)

    async def replace(view: ui.LayoutView, files: list[discord.File]) -> None:
        await interaction.response.edit_message(view=view, attachments=files)

    try:
        if _is_acknowledged(interaction):
            await _fill(interaction, card)
        elif not await _answer_in_time(interaction, partial(_deliver, card, replace)):
            await _acknowledge(interaction, interaction.response.defer)
            await _fill(interaction, card)
    except discord.NotFound as error:
        if error.code != _MESSAGE_GONE:
            raise
        await send(interaction, card)
    lateness.note_answer(interaction)


async def acknowledge(interaction: Interaction) -> None:
    """Answer a click without a word, for when what it did shows on another card."""
    await _stop_watching(interaction)
    if not _is_acknowledged(interaction):
        await _acknowledge(interaction, interaction.response.defer)
    lateness.note_answer(interaction)


async def send_to_copy(interaction: Interaction, text: str) -> None:
    """Answer a click privately with bare text: a phone's Copy Text takes that, but not a card."""
    await _stop_watching(interaction)
    if _is_acknowledged(interaction):
        await _follow_ups(interaction).send(text, ephemeral=True)
    else:
        answer = partial(interaction.response.send_message, text, ephemeral=True)
        await _acknowledge(interaction, answer)
    lateness.note_answer(interaction)


async def ask(interaction: Interaction, form: ui.Modal) -> None:
    """Open a form, which Discord allows only as the first answer."""
    await _stop_watching(interaction)
    if _is_acknowledged(interaction):
        raise UserError(_("That took too long for Discord to open the form. Please try again."))
    await _acknowledge(interaction, partial(interaction.response.send_modal, form))


async def report(interaction: Interaction, error: BaseException) -> None:
    """Tell the user privately what went wrong, and log whatever was not their doing."""
    if isinstance(error, NotYourGameError):
        card = Card(refusal(error), [button(_("Play a game of your own"), PLAY(""), "primary")])
    elif isinstance(error, UserError):
        card = Card(refusal(error))
    elif isinstance(error, discord.HTTPException) and error.code in _EXPIRED:
        # Discord punishes the use of a dead token. The next click gets the current card.
        _log.warning("An answer came too late for Discord to take it")
        return
    elif isinstance(error, discord.HTTPException) and error.code == _AUTOMOD:
        card = Card(
            _(
                "This server's AutoMod blocked my answer, perhaps for a name or a word in it. "
                "Nothing was lost. Ask a moderator about its rules, or try in a DM with me."
            )
        )
    elif isinstance(error, discord.HTTPException) and error.code in _THREAD_SHUT:
        card = Card(
            _(
                "This thread is closed or locked. Nothing was lost: try again once it is "
                "reopened, or run the command in another channel."
            )
        )
    elif trouble := _trouble_with_discord(error):
        _log.warning("An answer may not have reached Discord (%s)", trouble)
        card = Card(
            _("I had trouble reaching Discord. Nothing was lost: if you see no answer, try again.")
        )
    else:
        _log.error("Could not answer an interaction", exc_info=error)
        card = Card(_("Something went wrong on my side. Nothing was lost, so please try again."))
    with suppress(discord.HTTPException, *_DROPPED):
        await send(interaction, card)


def release(interaction: Interaction) -> None:
    """Free the clicked card once its handler is done. The interaction itself is in a cycle."""
    # Until it is answered, `watch` needs the card to tell a click from a command.
    if _is_acknowledged(interaction):
        interaction.message = None


def clicked_privately(interaction: Interaction) -> bool:
    """Whether the card that was clicked is one that only its user sees."""
    return interaction.message is not None and interaction.message.flags.ephemeral


def _follow_ups(interaction: Interaction) -> discord.Webhook:
    webhook = copy.copy(interaction.followup)
    webhook.session = cast("aiohttp.ClientSession", _SessionWithoutRetries(webhook.session))
    return webhook


def _trouble_with_discord(error: BaseException) -> str | None:
    if isinstance(error, discord.HTTPException) and discord_errors.is_temporary(error):
        return f"HTTP {error.status}"
    # Only the kind of error: its words can hold the address, and so the interaction's token.
    return type(error).__name__ if isinstance(error, _DROPPED) else None


async def _answer_in_time(interaction: Interaction, request: _Request) -> bool:
    """False if there is only time left to defer. discord.py's own retries would run past that."""
    due = lateness.arrival(interaction) + interaction.client.ctx.deadlines.last_chance
    with suppress(TimeoutError, *_DROPPED):
        async with asyncio.timeout_at(due):
            await _acknowledge(interaction, request)
    return _is_acknowledged(interaction)


async def _acknowledge(interaction: Interaction, request: _Request) -> None:
    try:
        await _retry(interaction, request)
    except discord.HTTPException as error:
        if error.code != _ALREADY_ANSWERED:
            raise
    interaction.extras["acknowledged"] = True


def _is_acknowledged(interaction: Interaction) -> bool:
    # discord.py does not know of an answer that Discord took just as the connection dropped.
    return "acknowledged" in interaction.extras or interaction.response.is_done()


async def _fill(interaction: Interaction, card: Card) -> int:
    """Put the card in the placeholder, or after a silent deferral in the clicked message."""

    async def replace(view: ui.LayoutView, files: list[discord.File]) -> int:
        return (await interaction.edit_original_response(view=view, attachments=files)).id

    return await _retry(interaction, partial(_deliver, card, replace))


async def _deliver(
    card: Card, request: Callable[[ui.LayoutView, list[discord.File]], Awaitable[_Reply]]
) -> _Reply:
    view, files = card.render()
    try:
        return await request(view, files)
    except discord.HTTPException as error:
        if not (card.has_uploads and error.code in (_UPLOADS_LIMITED, _MISSING_PERMISSIONS)):
            raise
    finally:
        take_apart(view)
    return await request(*card.without_uploads().render())


async def _retry(interaction: Interaction, request: Callable[[], Awaitable[_Reply]]) -> _Reply:
    for pause in interaction.client.ctx.deadlines.retry_pauses:
        with suppress(*_DROPPED):
            return await request()
        await asyncio.sleep(pause)
    return await request()


async def _defer(interaction: Interaction) -> None:
    # A click is acknowledged silently; anything else shows a private "thinking" placeholder.
    thinking = interaction.message is None
    with suppress(discord.HTTPException, *_DROPPED):
        await _acknowledge(
            interaction, partial(interaction.response.defer, ephemeral=True, thinking=thinking)
        )
        interaction.extras["thinking"] = thinking


async def _stop_watching(interaction: Interaction) -> None:
    if timer := interaction.extras.pop("timer", None):
        timer.cancel()
    if deferring := interaction.extras.pop("deferring", None):
        await deferring
