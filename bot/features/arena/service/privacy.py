"""Exports and erases the arena's data about a person or a server."""

from sqlalchemy import Select, delete, select, union

from bot.db.database import Queries
from bot.db.tables.outbox import failures, posts
from bot.features.arena.service.dares import ledger_name
from bot.features.arena.service.dares import subject as dare_subject
from bot.features.arena.service.drafts import FEATURE
from bot.features.arena.service.leagues import subject as league_subject
from bot.features.arena.tables import dares, drafts, entries, leagues, tries
from bot.i18n import N_
from bot.services import ledgers, outbox
from bot.services.context import Context
from bot.services.stores import Store, in_short_writes


async def _export(connection: Queries, player_id: int) -> dict[str, object]:
    """Only the person's own designs are exported, and never that of a dare which they tried."""
    league = (leagues.c[name] for name in ("guild_id", "channel_id", "played_at"))
    queries = {
        "arena_drafts": select(drafts),
        "arena_entries": select(entries, *league).join_from(entries, leagues),
        "arena_dares": select(dares),
        "arena_tries": select(tries),
    }
    found: dict[str, object] = {}
    for name, query in queries.items():
        own = query.where(query.selected_columns.player_id == player_id)
        rows = await connection.execute(own.order_by(*list(query.selected_columns)[:2]))
        # Ids are text, since many JSON readers round numbers this long.
        found[name] = [
            {key: str(value) if key.endswith("id") else value for key, value in row.items()}
            for row in rows.mappings()
        ]
    return found


async def _redraw(ctx: Context, connection: Queries, player_id: int) -> None:
    """Redraw every post that may name the person."""

    async def own(ids: Select[int]) -> list[int]:
        return sorted(await connection.scalars(ids.filter_by(player_id=player_id)))

    for league_id in await own(select(entries.c.league_id)):
        await outbox.edit(ctx, connection, league_subject(league_id))
    for dare_id in sorted(await own(select(dares.c.id)) + await own(select(tries.c.dare_id))):
        await outbox.edit(ctx, connection, dare_subject(dare_id))


async def _erase(ctx: Context, connection: Queries, player_id: int) -> None:
    """Their tries stay used for as long as those dares last. Their own dares go with them."""
    tried = select(dares).join(tries).where(tries.c.player_id == player_id).order_by(dares.c.id)
    for dare in (await connection.execute(tried.where(dares.c.player_id != player_id))).all():
        ledger = ledgers.Ledger(ledger_name(dare.id), dare.guild_id, None)
        await ledgers.add(ctx, connection, ledger, player_id)
    for dare_id in await connection.scalars(select(dares.c.id).filter_by(player_id=player_id)):
        await ledgers.expire(connection, ledger_name(dare_id), ctx.now())
    await _redraw(ctx, connection, player_id)


async def _erase_server(ctx: Context, guild_id: int) -> None:
    def ours(column: str) -> Select[int]:
        both = (select(table.c[column]).filter_by(guild_id=guild_id) for table in (leagues, dares))
        return select(union(*both).subquery())

    async with ctx.db.write(guild_id) as connection:
        troubles = delete(failures).filter_by(feature=FEATURE)
        await connection.execute(troubles.where(failures.c.channel_id.in_(ours("channel_id"))))
        await outbox.close(ctx, connection, guild_id, FEATURE, posts.c.subject_id.in_(ours("id")))
    for table in (leagues, dares):
        await in_short_writes(ctx, delete(table).filter_by(guild_id=guild_id))


STORE = Store(
    (drafts, leagues, entries, dares, tries),
    _export,
    _erase,
    person_loses=N_("Your bots, with their league entries and dares"),
    server_loses=N_("The arena's leagues and dares"),
    on_hide=_redraw,
    erase_server=_erase_server,
)
