"""Renders a tournament's posts for the outbox, from the tournament's current state."""

from datetime import datetime, timedelta

import discord

from bot.chat.interaction import Bot
from bot.chat.posting import Poster, RenderedPost
from bot.features.tournaments.cards import parts, posts
from bot.features.tournaments.service import admin, news, standings
from bot.features.tournaments.service.channels import FEATURE, PostKind, is_superseded, post_details
from bot.features.tournaments.tables import Tournament
from bot.i18n import set_locale
from bot.services.context import Context
from bot.services.outbox import Failure, Post

_BETWEEN_REFRESHES = timedelta(minutes=1)


async def _draw(client: Bot, post: Post) -> RenderedPost | None:
    tournament, role_id, scheduled, language = await post_details(client.ctx, post)
    set_locale(language)
    kind = post.subject.part
    if kind == PostKind.RESULTS:
        places = await standings.podium(client.ctx, tournament)
        toughest = await news.toughest(client.ctx, tournament)
        # The results ping no one, because the next opening follows at once with its own ping.
        # The post is not final, because the players it names may hide or delete their data.
        return RenderedPost(posts.results_card(tournament, places, toughest))
    if kind.startswith(news.ENTRY_POSTS):
        return _entry_post(post, tournament, await news.finish_in(client.ctx, post))
    if post.unsent and _is_outdated(kind, tournament, client.ctx.now()):
        return None
    if not tournament.is_open:
        return RenderedPost(posts.closed_card(tournament, kind, scheduled), final=True)
    mentions = discord.AllowedMentions.none()
    if role_id and post.unsent:
        mentions.everyone = role_id == tournament.guild_id
        mentions.roles = [discord.Object(role_id)]
    if kind == PostKind.REMINDER:
        last_call = tournament.reminded and not await is_superseded(client.ctx, post)
        return RenderedPost(posts.reminder_card(tournament, role_id, last_call), mentions=mentions)
    leaders = posts.leaders_text(*await standings.leaders(client.ctx, tournament))
    card = posts.opening_card(tournament, role_id, leaders)
    # Shorten the gap before the next edit, so that it cannot delay the edit at the close.
    gap = min(_BETWEEN_REFRESHES, tournament.closes_at - client.ctx.now())
    return RenderedPost(card, gap=gap, mentions=mentions)


def _entry_post(
    post: Post, tournament: Tournament, finish: news.Finish | None
) -> RenderedPost | None:
    part = post.subject.part
    leads = part.startswith(PostKind.LEADER)
    if post.unsent and (finish is None or (leads and not tournament.is_open)):
        return None
    if finish is None:
        return RenderedPost(posts.withdrawn_card())
    return RenderedPost(
        (posts.leader_card if leads else posts.shared_card)(tournament, part, finish)
    )


async def _on_gone(ctx: Context, post: Post, failure: Failure) -> None:
    if failure is Failure.CHANNEL_GONE:
        await admin.channel_deleted(ctx, post.channel_id)


POSTER = Poster(
    FEATURE,
    _draw,
    lambda post: parts.POST(post.subject.id, post.subject.part),
    _on_gone,
    can_wait=True,
    is_optional=lambda post: post.subject.part.startswith(news.ENTRY_POSTS),
)


def _is_outdated(kind: str, tournament: Tournament, now: datetime) -> bool:
    if not tournament.is_open or now >= tournament.closes_at:
        return True
    # If the close has moved, a new reminder will be queued when it is due.
    return kind == PostKind.REMINDER and not tournament.reminded
