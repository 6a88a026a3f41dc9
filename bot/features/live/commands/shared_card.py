"""Draws an event's shared card for the outbox, and posts it again when that is needed."""

import asyncio
from contextlib import suppress
from datetime import timedelta
from functools import partial

import aiohttp
import discord

from bot.chat.cards import Card
from bot.chat.interaction import Bot
from bot.chat.posting import Poster, RenderedPost
from bot.features.live.cards import parts
from bot.features.live.cards.formats import cards_for
from bot.features.live.service import reading, room, rounds
from bot.features.live.service.views import SharedView
from bot.features.live.tables import EventStatus
from bot.services import languages, outbox
from bot.services.context import Context
from bot.services.outbox import Failure, Post

_GAP = timedelta(seconds=2)
_BURIED_UNDER = 8
# Discord allows few edits to a message that is over an hour old.
_REPOST_AFTER = timedelta(minutes=50)


async def repost_if_buried(bot: Bot, channel_id: int) -> None:
    """Post the card again if chat has pushed it off the screen, or it is getting old."""
    card = await reading.open_card(bot.ctx, channel_id)
    posted = await outbox.known_messages(bot.ctx, card) if card else []
    if card and posted and posted[0]:
        message = discord.Object(posted[0])
        is_old = discord.utils.utcnow() - message.created_at > _REPOST_AFTER
        if is_old or await _is_buried(bot, channel_id, message):
            await rounds.post_again(bot.ctx, channel_id, card, deleted=False)


async def _is_buried(bot: Bot, channel_id: int, message: discord.Object) -> bool:
    since = bot.get_partial_messageable(channel_id).history(limit=_BURIED_UNDER, after=message)
    with suppress(discord.HTTPException, aiohttp.ClientError, OSError):
        return len([each async for each in since]) == _BURIED_UNDER
    return False


async def _draw(bot: Bot, post: Post) -> RenderedPost | None:
    shared = await reading.shared_view(bot.ctx, post.subject.id)
    if shared is None:
        return None
    event = shared.event
    await languages.set_server_locale(bot.ctx, event.guild_id)
    if post.subject != room.card_of(event):
        return None if post.unsent else RenderedPost(parts.moved_card(event), final=True)
    if not event.is_open and not event.round:
        return None if post.unsent else RenderedPost(parts.never_started_card(event), final=True)
    if post.unsent and not event.is_open and post.failure in (Failure.AUTOMOD, Failure.REFUSED):
        # A refused result is retried when the channel's next event opens, and would block it.
        return None
    # A bracket is too slow for the event loop and the worker may be busy, so use a thread.
    card = await asyncio.to_thread(_card, shared)
    then = None if event.shown or not event.is_open else partial(_shown, bot, shared)
    final = not event.is_open and not cards_for(event).result_has_names
    return RenderedPost(card, final=final, gap=_GAP, then=then)


async def _shown(bot: Bot, shared: SharedView) -> None:
    await rounds.note_shown(bot.ctx, shared.event)
    await repost_if_buried(bot, shared.event.channel_id)


def _card(shared: SharedView) -> Card:
    event, cards = shared.event, cards_for(shared.event)
    if not event.is_open:
        return cards.result(shared)
    return cards.lobby(shared) if event.status == EventStatus.LOBBY else cards.round(shared)


async def _on_gone(ctx: Context, post: Post, failure: Failure) -> None:
    if failure is Failure.CHANNEL_GONE:
        await rounds.channel_deleted(ctx, post.channel_id)
    else:
        await rounds.post_again(ctx, post.channel_id, post.subject, deleted=True)


POSTER = Poster(
    room.FEATURE,
    _draw,
    lambda post: parts.JOIN(post.subject.id, int(post.subject.part)),
    _on_gone,
    lease=timedelta(seconds=12),
)
