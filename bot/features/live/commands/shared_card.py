"""Tells the outbox what an event's shared card says by now. Nothing else draws it."""

import asyncio
from contextlib import suppress
from datetime import timedelta
from functools import partial

import aiohttp
import discord

from bot.chat.cards import Card
from bot.chat.interaction import Bot
from bot.chat.posting import Poster, RenderedPost
from bot.features.live.cards import classes, knockouts, parts
from bot.features.live.cards.debrief import debrief_card
from bot.features.live.service import room, rounds, views
from bot.features.live.service.views import Shared
from bot.features.live.tables import Status
from bot.services import languages, outbox
from bot.services.context import Context
from bot.services.outbox import Failure, Post

_GAP = timedelta(seconds=2)
_BURIED_UNDER = 8
# Discord allows few edits to a message that is over an hour old.
_WORN_OUT_AFTER = timedelta(minutes=50)


async def repost_if_buried(bot: Bot, channel_id: int) -> None:
    """Post the card again if chat has pushed it off the screen, or it is getting old."""
    card = await views.open_card(bot.ctx, channel_id)
    posted = await outbox.known_messages(bot.ctx, card) if card else []
    if card and posted and posted[0]:
        message = discord.Object(posted[0])
        worn_out = discord.utils.utcnow() - message.created_at > _WORN_OUT_AFTER
        if worn_out or await _is_buried(bot, channel_id, message):
            await rounds.post_again(bot.ctx, channel_id, card, deleted=False)


async def _is_buried(bot: Bot, channel_id: int, message: discord.Object) -> bool:
    since = bot.get_partial_messageable(channel_id).history(limit=_BURIED_UNDER, after=message)
    with suppress(discord.HTTPException, aiohttp.ClientError, OSError):
        return len([each async for each in since]) == _BURIED_UNDER
    return False


async def _draw(bot: Bot, post: Post) -> RenderedPost | None:
    shared = await views.shared(bot.ctx, post.subject.id)
    if shared is None:
        return None
    event = shared.event
    await languages.set_server_locale(bot.ctx, event.guild_id)
    if post.subject != room.card_of(event):
        return None if post.unsent else RenderedPost(parts.moved_card(event), final=True)
    if not event.is_open and not event.round:
        return None if post.unsent else RenderedPost(parts.never_started_card(event), final=True)
    if post.unsent and not event.is_open and post.failure in (Failure.AUTOMOD, Failure.REFUSED):
        # Only the channel's next event brings it here again, and that waits in line behind it.
        return None
    # In a thread: the worker may have a queue, and a bracket is too slow for the event loop.
    card = await asyncio.to_thread(_card, shared)
    then = None if event.shown or not event.is_open else partial(_shown, bot, shared)
    return RenderedPost(card, final=not event.is_open, gap=_GAP, then=then)


async def _shown(bot: Bot, shared: Shared) -> None:
    await rounds.note_shown(bot.ctx, shared.event)
    await repost_if_buried(bot, shared.event.channel_id)


def _card(shared: Shared) -> Card:
    event = shared.event
    if not event.is_open:
        return debrief_card(shared) if event.experiment else knockouts.result_card(shared)
    if event.status == Status.LOBBY:
        return (classes.lobby_card if event.experiment else knockouts.lobby_card)(shared)
    return (classes.round_card if event.experiment else knockouts.round_card)(shared)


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
