"""Draws the posts of leagues and dares. They stay editable, since those named may hide."""

from datetime import timedelta

from discord import Thread
from discord.abc import GuildChannel

from bot.chat.cards import Card
from bot.chat.interaction import Bot
from bot.chat.posting import Poster, RenderedPost
from bot.features.arena.cards import dares as dare_cards
from bot.features.arena.cards import leagues as league_cards
from bot.features.arena.service import dares, leagues
from bot.features.arena.service.drafts import FEATURE
from bot.i18n import _
from bot.services import languages
from bot.services.outbox import Post

_BETWEEN_EDITS = timedelta(seconds=5)


async def _draw(bot: Bot, post: Post) -> RenderedPost | None:
    ctx, subject = bot.ctx, post.subject
    guild_id = await (dares if _is_dare(post) else leagues).server_of(ctx, subject.id)
    # A deleted dare no longer names its server, but its channel does.
    if not guild_id and isinstance(
        channel := bot.get_channel(post.channel_id), GuildChannel | Thread
    ):
        guild_id = channel.guild.id
    await languages.set_server_locale(ctx, guild_id)
    if not _is_dare(post):
        played = await leagues.played(ctx, guild_id, subject.id)
        return RenderedPost(league_cards.post_card(played)) if played else None
    if standing := await dares.standing(ctx, subject.id):
        return RenderedPost(dare_cards.post_card(*standing), gap=_BETWEEN_EDITS)
    gone = Card("-# " + _("This dare has been deleted."))
    return None if post.unsent else RenderedPost(gone, final=True)


def _is_dare(post: Post) -> bool:
    return post.subject.part == dares.DARE


def _key(post: Post) -> str:
    return (dare_cards.ACCEPT if _is_dare(post) else league_cards.CSV)(post.subject.id)


# Many leagues end in the same minute, and must not delay live events.
# A dare whose name AutoMod refuses must not hold up the channel's league.
POSTER = Poster(FEATURE, _draw, _key, can_wait=True, is_optional=_is_dare)
