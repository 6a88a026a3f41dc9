"""A channel's settings for tournaments, and the posts that they make in it."""

from enum import StrEnum

from sqlalchemy import select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.features.tournaments.service.tournament import Tournament, find
from bot.features.tournaments.tables import tournament_channels
from bot.services import outbox
from bot.services.context import Context
from bot.services.players import AnyRow

FEATURE = "tournament"


class PostKind(StrEnum):
    OPENING = "opening"
    REMINDER = "reminder"
    RESULTS = "results"


async def find_channel(connection: AsyncConnection, channel_id: int) -> AnyRow | None:
    query = select(tournament_channels).filter_by(channel_id=channel_id)
    return (await connection.execute(query)).first()


async def change_channel(connection: AsyncConnection, channel_id: int, /, **values: object) -> None:
    channel = update(tournament_channels).filter_by(channel_id=channel_id)
    await connection.execute(channel.values(values))


async def is_paused(connection: AsyncConnection, channel_id: int) -> bool:
    trouble = await outbox.trouble(connection, channel_id, FEATURE)
    return trouble is not None and trouble.paused


async def post(
    ctx: Context, connection: AsyncConnection, tournament: Tournament, kind: PostKind
) -> None:
    subject = outbox.Subject(FEATURE, tournament.id, kind)
    if subject not in await outbox.waiting(connection, tournament.channel_id, FEATURE):
        await outbox.send(ctx, connection, subject, tournament.channel_id)


async def correct_posts(ctx: Context, connection: AsyncConnection, tournament: Tournament) -> None:
    """Redraw the posts that say when it closes."""
    for kind in (PostKind.OPENING, PostKind.REMINDER):
        await outbox.edit(ctx, connection, outbox.Subject(FEATURE, tournament.id, kind))


async def behind_post(ctx: Context, queued: outbox.Post) -> tuple[Tournament, AnyRow]:
    """The tournament that a post is about, and its channel's settings."""
    async with ctx.db.read() as connection:
        channel = await find_channel(connection, queued.channel_id)
        assert channel is not None
        return await find(connection, channel.guild_id, queued.subject.id), channel
