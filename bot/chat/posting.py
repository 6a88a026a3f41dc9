"""Delivers the outbox to Discord: each send exactly once, each edit from the latest state."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta

import aiohttp
import discord
from discord import ui

from bot.chat import discord_errors, uploads
from bot.chat.cards import Card
from bot.chat.interaction import Bot
from bot.db.database import UnavailableError
from bot.i18n import _, set_locale
from bot.services import outbox
from bot.services.context import Context
from bot.services.outbox import Failure, Post

_log = logging.getLogger(__name__)

_LONGEST_REQUEST = timedelta(seconds=30)
# How far the system clock may be from Discord's.
_SEARCH_MARGIN = timedelta(minutes=30)

# By Discord's JSON error code.
_FAILURES = {
    0: Failure.UNEXPLAINED,
    10003: Failure.CHANNEL_GONE,
    discord_errors.UNKNOWN_GUILD: Failure.NO_ACCESS,
    # For a send, this means that an earlier attempt arrived and was then deleted.
    discord_errors.UNKNOWN_MESSAGE: Failure.MESSAGE_GONE,
    # Too many edits to old messages.
    30046: Failure.TEMPORARY,
    discord_errors.MISSING_ACCESS: Failure.NO_ACCESS,
    discord_errors.MISSING_PERMISSIONS: Failure.NO_PERMISSION,
    **dict.fromkeys(discord_errors.THREAD_CLOSED, Failure.THREAD_CLOSED),
    discord_errors.AUTOMOD: Failure.AUTOMOD,
}
_DELIVERY_ERRORS = (discord.HTTPException, aiohttp.ClientError, OSError)


@dataclass(frozen=True)
class RenderedPost:
    card: Card
    final: bool = False
    """Whether the message will never change again."""
    gap: timedelta = timedelta(0)
    """The least time until the next edit."""
    mentions: discord.AllowedMentions = field(default_factory=discord.AllowedMentions.none)
    then: Callable[[], Awaitable[None]] | None = None
    """Runs once the channel shows this card, unless the process dies first."""


@dataclass(frozen=True)
class Poster:
    """How one feature's posts are drawn."""

    feature: str
    draw: Callable[[Bot, Post], Awaitable[RenderedPost | None]]
    """Renders a post in its server's language. It returns None to drop a stale post."""
    key: Callable[[Post], str] | None = None
    """Returns a button id that identifies this subject's messages. Sending requires it."""
    on_gone: Callable[[Context, Post, Failure], Awaitable[None]] | None = None
    """Called at least once if the message or its channel was deleted."""
    lease: timedelta = outbox.LEASE
    """How long a message waits if the process dies while sending or editing it."""
    can_wait: bool = False
    """Whether its posts are low priority, so that other features' go first in a backlog."""
    is_optional: Callable[[Post], bool] | None = None
    """Whether to drop a post whose content Discord refuses, and so not pause its channel."""


async def _draw_closed(_client: Bot, post: Post) -> RenderedPost:
    set_locale(post.subject.part)
    return RenderedPost(
        Card("-# " + _("This has closed, as the server's data was erased.")), final=True
    )


CLOSED_POSTER = Poster(outbox.CLOSED, _draw_closed)


async def deliver(client: Bot, posters: Mapping[str, Poster], post_id: int) -> bool:
    """Bring one post up to date, and record how that went. True if the channel changed."""
    changed, leases = False, {name: poster.lease for name, poster in posters.items()}
    async with client.posting_limit.take() as release_slot:
        while post := await outbox.claim(client.ctx, post_id, leases):
            poster = posters[post.subject.feature]
            try:
                changed |= await _deliver(client, poster, post, release_slot)
            except _DELIVERY_ERRORS as error:
                await _record_failure(client.ctx, poster, post, error)
    return changed


async def _deliver(
    client: Bot, poster: Poster, post: Post, release_slot: Callable[[], None]
) -> bool:
    ctx = client.ctx
    # A partial channel also works in a process that does not hold the server's shard.
    channel = client.get_partial_messageable(post.channel_id)
    if post.message_id is None and post.tried_at and poster.key:
        found = await _search(client, channel, post, poster.key(post), post.tried_at)
        if found:
            await outbox.delivered(ctx, post, found, outdated=True)
            return False

    try:
        drawn = await poster.draw(client, post) if post.unsent or post.message_id else None
    except UnavailableError:
        raise
    except Exception:
        await _record_undrawable(ctx, post)
        return False
    if drawn is None:
        await outbox.drop(ctx, post)
        return False
    # This time is used to search the channel, so it must come from the real clock.
    begun = await outbox.begin(ctx, post, discord.utils.utcnow())
    if begun is None:
        return False
    # Free the slot now, so that a slow request does not delay other channels.
    release_slot()
    try:
        # Time out before the lease ends, so that no other sender takes the post meanwhile.
        async with asyncio.timeout(min(_LONGEST_REQUEST, post.lease * 2 / 3).total_seconds()):
            message_id, pictures = await _show(channel, begun, drawn)
    except _DELIVERY_ERRORS as error:
        await _record_failure(ctx, poster, begun, error)
        return False
    except Exception:
        await _record_undrawable(ctx, begun)
        return False
    if post.unsent and post.tried_at:
        # Discord may have answered with an earlier send, which can have other pictures.
        pictures = {}
    await outbox.delivered(
        ctx, begun, message_id, gap=drawn.gap, final=drawn.final, pictures=pictures
    )
    if drawn.then:
        await drawn.then()
    return True


async def _show(
    channel: discord.PartialMessageable, post: Post, drawn: RenderedPost
) -> tuple[int, dict[str, int]]:
    """Send or edit the message. Return its id, and the attachment ids of its pictures."""

    async def request(card: Card, uploaded: Mapping[str, int]) -> tuple[int, dict[str, int]]:
        view, files = card.render()
        keyed = {uploads.fingerprint(file): file for file in files}
        if post.message_id:
            message = await channel.get_partial_message(post.message_id).edit(
                view=view,
                attachments=uploads.reusing(keyed, uploaded),
                allowed_mentions=drawn.mentions,
            )
        else:
            # For a few minutes Discord drops a repeated nonce, which covers discord.py's retries.
            message = await channel.send(
                view=view, files=files, allowed_mentions=drawn.mentions, nonce=str(post.id)
            )
        return message.id, uploads.picture_ids(message, keyed)

    try:
        return await request(drawn.card, post.pictures)
    except discord.HTTPException as error:
        if post.pictures and error.code == discord_errors.INVALID_BODY:
            # The message may have lost a picture, for instance to a moderator.
            return await _show(channel, replace(post, pictures={}), drawn)
        # A send that lacks a permission fails, so that an admin hears of it.
        may_be_the_files = post.message_id and error.code == discord_errors.MISSING_PERMISSIONS
        uploads_limited = error.code == discord_errors.UPLOADS_LIMITED
        if not (drawn.card.has_uploads and (may_be_the_files or uploads_limited)):
            raise
        return await request(drawn.card.without_uploads(), {})


async def _search(
    client: Bot, channel: discord.PartialMessageable, post: Post, key: str, tried_at: datetime
) -> int | None:
    """The message that an earlier send made, if any. Raises `Forbidden` if it cannot tell."""
    others = await outbox.known_messages(client.ctx, post.subject)
    around = channel.history(
        limit=None, after=tried_at - _SEARCH_MARGIN, before=tried_at + _SEARCH_MARGIN
    )
    async for message in around:
        if message.author == client.user and message.id not in others:
            parts = ui.LayoutView.from_message(message).walk_children()
            if any(isinstance(part, ui.Button) and part.custom_id == key for part in parts):
                return message.id
    # Without Read Message History the search finds nothing, but this fetch raises `Forbidden`.
    if last_id := getattr(await client.fetch_channel(channel.id), "last_message_id", None):
        with suppress(discord.NotFound):
            await channel.fetch_message(last_id)
    return None


async def _record_failure(ctx: Context, poster: Poster, post: Post, error: Exception) -> None:
    failure = Failure.TEMPORARY
    # A 401 (bad token) or a 429 (rate limit) is not this channel's fault, so it is retried.
    if (
        isinstance(error, discord.HTTPException)
        and error.status in (400, 403, 404)
        and not discord_errors.is_temporary(error)
    ):
        failure = _FAILURES.get(error.code, Failure.REFUSED)
    _log.warning("A post failed in channel %d (%s): %r", post.channel_id, failure, error)
    refused = post.unsent and failure in (Failure.AUTOMOD, Failure.REFUSED)
    if refused and poster.is_optional and poster.is_optional(post):
        await outbox.drop(ctx, post)
        return
    if poster.on_gone and failure in (Failure.MESSAGE_GONE, Failure.CHANNEL_GONE):
        await poster.on_gone(ctx, post, failure)
    await outbox.failed(ctx, post, failure)


async def _record_undrawable(ctx: Context, post: Post) -> None:
    _log.exception("Could not draw a %s post in channel %d", post.subject.feature, post.channel_id)
    await outbox.undrawable(ctx, post)
