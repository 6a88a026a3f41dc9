"""Looks up a channel's settings and tournaments, and queues their posts in the outbox."""

from enum import StrEnum
from typing import NamedTuple

from sqlalchemy import bindparam, select, update

from bot.core.errors import UserError
from bot.db.database import Queries
from bot.features.tournaments.tables import (
    IS_OPEN,
    IS_SCHEDULED,
    ChannelRow,
    Tournament,
    tournament_channels,
    tournaments,
)
from bot.i18n import _
from bot.services import languages, outbox
from bot.services.context import Context

FEATURE = "tournament"

_ONE = select(tournaments).execution_options(by_key=True)
_BY_ID = _ONE.where(tournaments.c.id == bindparam("id"))
_OPEN_IN = _ONE.where(tournaments.c.channel_id == bindparam("channel"), IS_OPEN)
_CHANNEL = (
    select(tournament_channels).filter_by(channel_id=bindparam("id")).execution_options(by_key=True)
)
_POST_DETAILS = _BY_ID.join(tournament_channels).add_columns(
    tournament_channels.c.role_id.label("usual_role_id"),
    IS_SCHEDULED.label("scheduled"),
    languages.as_column(tournaments.c.guild_id).label("language"),
)


class PostKind(StrEnum):
    OPENING = "opening"
    REMINDER = "reminder"
    RESULTS = "results"
    LEADER = "leader"
    SHARED = "shared"


class PostDetails(NamedTuple):
    tournament: Tournament
    role_id: int | None
    """The role to ping."""
    scheduled: bool
    language: str


async def find(connection: Queries, guild_id: int, tournament_id: int) -> Tournament:
    """Find one of this server's tournaments. Another server's id is treated as unknown."""
    row = (await connection.execute(_BY_ID, {"id": tournament_id})).first()
    if row is None or row.guild_id != guild_id:
        raise UserError(_("This server has no such tournament."))
    return Tournament.of(row)


async def find_open(connection: Queries, channel_id: int) -> Tournament | None:
    row = (await connection.execute(_OPEN_IN, {"channel": channel_id})).first()
    return Tournament.of(row) if row else None


async def find_channel(connection: Queries, channel_id: int) -> ChannelRow | None:
    row = (await connection.execute(_CHANNEL, {"id": channel_id})).first()
    return ChannelRow.of(row) if row else None


async def change_channel(connection: Queries, channel_id: int, /, **values: object) -> None:
    channel = update(tournament_channels).filter_by(channel_id=channel_id)
    await connection.execute(channel.values(values))


async def is_paused(connection: Queries, channel_id: int) -> bool:
    trouble = await outbox.trouble(connection, channel_id, FEATURE)
    return trouble is not None and trouble.paused


async def post(ctx: Context, connection: Queries, tournament: Tournament, part: str) -> None:
    subject = outbox.Subject(FEATURE, tournament.id, part)
    if subject not in await outbox.waiting(connection, tournament.channel_id, FEATURE):
        await outbox.send(ctx, connection, subject, tournament.channel_id)


async def refresh_closing_time(ctx: Context, connection: Queries, tournament: Tournament) -> None:
    """Redraw the posts that show the tournament's closing time."""
    for kind in (PostKind.OPENING, PostKind.REMINDER):
        await outbox.edit(ctx, connection, outbox.Subject(FEATURE, tournament.id, kind))


async def refresh_opening(ctx: Context, connection: Queries, tournament_id: int) -> None:
    """Redraw the opening post, which shows the number of entrants and the leaders."""
    await outbox.edit(ctx, connection, outbox.Subject(FEATURE, tournament_id, PostKind.OPENING))


async def is_superseded(ctx: Context, queued: outbox.Post) -> bool:
    """Whether a later post of the same kind has been sent, or is waiting to be."""
    own = queued.message_id
    if own is None:
        return False
    messages = await outbox.known_messages(ctx, queued.subject)
    return any(other is None or other > own for other in messages)


async def post_details(ctx: Context, queued: outbox.Post) -> PostDetails:
    async with ctx.db.read() as connection:
        row = (await connection.execute(_POST_DETAILS, {"id": queued.subject.id})).one()
    tournament = Tournament(**{column.name: getattr(row, column.name) for column in tournaments.c})
    role_id = tournament.role_id or row.usual_role_id
    return PostDetails(tournament, role_id, row.scheduled, row.language)
