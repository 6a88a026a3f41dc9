"""What is stored about a server, and erasing it.

Games and duels belong to the people who played them. They stay, without the server's id, so that
no admin can wipe out a loss or take away a win. Each step can safely be run again.
"""

from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import delete, func, select, union, update

from bot.db.schema import metadata
from bot.db.tables.ledgers import ledgers
from bot.db.tables.outbox import failures, posts
from bot.db.tables.play import matches, public_channels
from bot.features.duels.tables import duels, ratings
from bot.features.tournaments.tables import entries, tournament_channels, tournaments
from bot.services.context import Context
from bot.services.matches import Status
from bot.services.stores import ids_in_server


@dataclass(frozen=True)
class Server:
    id: int
    had_bot: bool
    """An admin set it up. Otherwise people may only ever have brought the bot along."""
    last_played: datetime | None


async def stored(ctx: Context) -> list[Server]:
    """Every server that any table names. It reads whole tables, so it is not for clicks."""
    named = (select(t.c.guild_id) for t in metadata.sorted_tables if "guild_id" in t.c)
    set_up = union(select(public_channels.c.guild_id), select(tournament_channels.c.guild_id))
    async with ctx.db.read() as connection:
        ids = sorted(filter(None, await connection.scalars(union(*named))))
        had_bot = set(await connection.scalars(set_up))
        played: dict[int, datetime] = {}
        for start in (matches.c.started_at, duels.c.created_at):
            server = start.table.c.guild_id
            for each, at in await connection.execute(
                select(server, func.max(start)).group_by(server)
            ):
                played[each] = max(at, played.get(each, at))
    return [Server(each, each in had_bot, played.get(each)) for each in ids]


async def erase(ctx: Context, guild_id: int) -> None:
    # Ledgers go after the boards that they guard, and games after the tournaments that start them.
    for step in (_erase_tournaments, _erase_duels, _erase_games, _erase_ledgers, _erase_channels):
        await step(ctx, guild_id)


async def _erase_tournaments(ctx: Context, guild_id: int) -> None:
    own_channels = select(tournament_channels.c.channel_id).filter_by(guild_id=guild_id)
    async with ctx.db.read() as connection:
        channel_ids = (await connection.scalars(own_channels)).all()
    async with ctx.db.write(*channel_ids) as connection:
        latest = select(entries.c.match_id).filter_by(guild_id=guild_id)
        still_open = (matches.c.id.in_(latest), matches.c.status == Status.OPEN)
        # As at a close, a stage with no rounds is dropped and any other is given up.
        await connection.execute(delete(matches).where(*still_open, matches.c.moves == b""))
        ended = {"status": Status.GIVEN_UP, "ended_at": ctx.now(), "sealed": None, "memory": None}
        await connection.execute(update(matches).where(*still_open).values(ended))
        for table in (posts, failures):
            await connection.execute(delete(table).where(table.c.channel_id.in_(own_channels)))
        for table in (entries, tournaments, tournament_channels):
            await connection.execute(delete(table).filter_by(guild_id=guild_id))


async def _erase_duels(ctx: Context, guild_id: int) -> None:
    """A duel that is under way plays on, unrated."""
    nowhere = dict.fromkeys(("guild_id", "channel_id", "message_id"))
    async for ids in ids_in_server(ctx, duels, guild_id):
        async with ctx.db.write(*ids) as connection:
            await connection.execute(update(duels).where(duels.c.id.in_(ids)).values(nowhere))
            redraws = delete(posts).filter_by(feature="duel").where(posts.c.subject_id.in_(ids))
            await connection.execute(redraws)
    async with ctx.db.write() as connection:
        await connection.execute(delete(ratings).filter_by(guild_id=guild_id))


async def _erase_games(ctx: Context, guild_id: int) -> None:
    async for ids in ids_in_server(ctx, matches, guild_id):
        own = update(matches).where(matches.c.id.in_(ids)).filter_by(guild_id=guild_id)
        async with ctx.db.write() as connection:
            await connection.execute(own.values(guild_id=None))


async def _erase_ledgers(ctx: Context, guild_id: int) -> None:
    async with ctx.db.write() as connection:
        await connection.execute(delete(ledgers).filter_by(guild_id=guild_id))


async def _erase_channels(ctx: Context, guild_id: int) -> None:
    async with ctx.db.write(guild_id) as connection:
        await connection.execute(delete(public_channels).filter_by(guild_id=guild_id))
