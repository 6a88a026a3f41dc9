"""What is stored about a server, and erasing it.

Games and duels belong to the people who played them. They stay, without the server's id, so that
no admin can wipe out a loss or take away a win. Each step can safely be run again.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import CompoundSelect, Table, delete, func, select, union, update

from bot.db.tables import SHARED
from bot.db.tables.ledgers import ledgers
from bot.db.tables.play import matches, public_channels
from bot.i18n import _
from bot.services import channels, erasures, languages
from bot.services.context import Context
from bot.services.stores import Store, in_batches


@dataclass(frozen=True)
class Server:
    id: int
    had_bot: bool
    """Whether an admin set the bot up there. If not, it may only have been used as a user app."""
    last_played: datetime | None


async def stored(ctx: Context, stores: Sequence[Store]) -> list[Server]:
    """Every server that has stored data. This scans whole tables, so never call it on a click."""
    named = _servers_in(*SHARED, *(table for store in stores for table in store.tables))
    set_up = _servers_in(public_channels, *(store.set_up_in for store in stores))
    starts = (store.played_at for store in stores if store.played_at is not None)
    async with ctx.db.read() as connection:
        ids = sorted(filter(None, await connection.scalars(named)))
        had_bot = set(await connection.scalars(set_up))
        played: dict[int, datetime] = {}
        for start in (matches.c.started_at, *starts):
            server = start.table.c.guild_id
            latest = select(server, func.max(start)).group_by(server)
            for each, at in await connection.execute(latest):
                played[each] = max(at, played.get(each, at))
    return [Server(each, each in had_bot, played.get(each)) for each in ids]


def losses(stores: Sequence[Store]) -> list[str]:
    """What `erase` deletes, one line for each kind of data, in the reader's language."""
    return [
        *(_(store.server_loses) for store in stores if store.server_loses),
        _("The statistics that people can see of each other here"),
        _("The chosen language and channels"),
    ]


async def erase(ctx: Context, stores: Sequence[Store], guild_id: int) -> None:
    async with erasures.under_way(ctx, "server", guild_id):
        await _erase(ctx, stores, guild_id)


async def _erase(ctx: Context, stores: Sequence[Store], guild_id: int) -> None:
    # Features go first, because they can start new games, and their boards rely on the ledgers.
    for store in stores:
        if store.erase_server:
            await store.erase_server(ctx, guild_id)
    async for ids in in_batches(ctx, select(matches.c.id).filter_by(guild_id=guild_id)):
        own = update(matches).where(matches.c.id.in_(ids)).filter_by(guild_id=guild_id)
        async with ctx.db.write() as connection:
            await connection.execute(own.values(guild_id=None))
    async with ctx.db.write() as connection:
        await connection.execute(delete(ledgers).filter_by(guild_id=guild_id))
    await channels.set_allowed_channels(ctx, guild_id, [])
    await languages.change(ctx, guild_id, languages.Setting())


def _servers_in(*tables: Table | None) -> CompoundSelect[int]:
    return union(*(select(t.c.guild_id) for t in tables if t is not None and "guild_id" in t.c))
