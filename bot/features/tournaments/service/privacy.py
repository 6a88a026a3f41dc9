"""Exports and erases the tournament data of a person or a server."""

from datetime import timedelta

from sqlalchemy import delete, exists, select, update

from bot.core.seasons import Season
from bot.db.database import Queries
from bot.db.tables.outbox import failures, posts
from bot.db.tables.play import matches
from bot.features.tournaments.service import attempts, channels, news, weeks
from bot.features.tournaments.service.channels import PostKind
from bot.features.tournaments.service.standings import PODIUM_PLACES
from bot.features.tournaments.tables import (
    FINISHED,
    IS_OPEN,
    Tournament,
    entries,
    season_totals,
    tournament_channels,
    tournaments,
)
from bot.i18n import N_
from bot.services import outbox
from bot.services.context import Context
from bot.services.matches import Status
from bot.services.stores import Store, in_batches, in_short_writes

_TABLES = (tournament_channels, tournaments, entries, season_totals)
_POSTPONEMENT = timedelta(days=365)


async def erase(ctx: Context, connection: Queries, player_id: int) -> None:
    """Delete a player's entries, without giving the attempts back.

    Call it in a write that has locked the player, before their row is deleted. It locks channels,
    which must be locked last, so lock any other players first.
    """
    entered = select(tournaments).join(entries).where(entries.c.player_id == player_id)
    still_open = await connection.execute(entered.where(IS_OPEN))
    await ctx.db.lock(connection, *(row.channel_id for row in still_open))
    # Read again, since one may have closed during the wait for its lock.
    for row in (await connection.execute(entered.order_by(tournaments.c.id))).all():
        await attempts.record_deleted(ctx, connection, Tournament.of(row), player_id)
    await redraw_posts(ctx, connection, player_id)
    for table in (entries, season_totals):
        await connection.execute(delete(table).filter_by(player_id=player_id))


async def redraw_posts(ctx: Context, connection: Queries, player_id: int) -> None:
    """Redraw the posts that may name a player: openings, podiums, and posts about their entries."""
    await news.redraw_posts(ctx, connection, player_id)
    entered = select(tournaments.c.id, IS_OPEN).join(entries).filter_by(player_id=player_id)
    shown = entered.where(IS_OPEN | (FINISHED & (entries.c.place <= PODIUM_PLACES)))
    for tournament_id, is_open in (await connection.execute(shown.order_by("id"))).all():
        kind = PostKind.OPENING if is_open else PostKind.RESULTS
        await outbox.edit(ctx, connection, outbox.Subject(channels.FEATURE, tournament_id, kind))


async def export(connection: Queries, player_id: int) -> dict[str, object]:
    """A player's entries and season totals, as JSON. Stages are exported with other games."""
    query = (
        select(entries, tournaments.c.channel_id, tournaments.c.week, tournaments.c.closes_at)
        .add_columns(tournaments.c.name.label("tournament_name"))
        .join(tournaments)
        .where(entries.c.player_id == player_id)
        .order_by(entries.c.entered_at)
    )
    totals = select(season_totals).filter_by(player_id=player_id).order_by("season", "guild_id")
    return {
        "tournament_entries": [
            {
                "server_id": str(row.guild_id),
                "channel_id": str(row.channel_id),
                "week": row.week,
                "tournament_name": row.tournament_name,
                "name": row.name,
                "entered_at": row.entered_at.isoformat(),
                "closes_at": row.closes_at.isoformat(),
                "rounds": row.rounds,
                "score": row.score,
                "stage_scores": row.stage_scores,
                "place": row.place,
                "counts_for_season": row.season_day is not None,
                "season_day": row.season_day and row.season_day.isoformat(),
                "removed": row.removed,
            }
            for row in await connection.execute(query)
        ],
        "season_totals": [
            {
                "server_id": str(row.guild_id),
                "season_starts": Season(row.season).first_day.isoformat(),
                "name": row.name,
                "score": row.score,
                "weeks": row.weeks,
                "best_weeks": [row.best_1, row.best_2, row.best_3, row.best_4, row.best_5],
            }
            for row in await connection.execute(totals)
        ],
    }


async def erase_server(ctx: Context, guild_id: int) -> None:
    own_channels = select(tournament_channels.c.channel_id).filter_by(guild_id=guild_id)
    async with ctx.db.read() as reading:
        channel_ids = (await reading.scalars(own_channels)).all()

    async def close_posts(connection: Queries) -> None:
        here = posts.c.channel_id.in_(own_channels)
        # Results that have been posted stay as they are.
        results = delete(posts).filter_by(feature=channels.FEATURE, part=PostKind.RESULTS)
        await connection.execute(results.where(here, posts.c.message_id.is_not(None)))
        await outbox.close(ctx, connection, guild_id, channels.FEATURE, here)
        await connection.execute(delete(failures).where(failures.c.channel_id.in_(own_channels)))

    # Postpone the closes, so that no week closes or posts results with half its entries erased.
    running = update(tournaments).filter_by(guild_id=guild_id).where(IS_OPEN)
    async with ctx.db.write(*channel_ids) as connection:
        await connection.execute(running.values(due_at=ctx.now() + _POSTPONEMENT))
        await close_posts(connection)

    at_play = exists().where(matches.c.id == entries.c.match_id, matches.c.status == Status.OPEN)
    stages = select(matches.c.id).join(entries).where(entries.c.guild_id == guild_id)
    async for ids in in_batches(ctx, stages.where(matches.c.status == Status.OPEN)):
        async with ctx.db.write(*channel_ids) as connection:
            await weeks.end_stages(connection, entries.c.match_id.in_(ids), ctx.now())
    idle = delete(entries).filter_by(guild_id=guild_id).where(~at_play)
    for many in (idle, delete(season_totals).filter_by(guild_id=guild_id)):
        await in_short_writes(ctx, many, *channel_ids)

    # Delete the rest, including anything that was started during the batches above.
    async with ctx.db.write(*channel_ids) as connection:
        await weeks.end_stages(connection, entries.c.guild_id == guild_id, ctx.now())
        await close_posts(connection)
        for table in reversed(_TABLES):
            await connection.execute(delete(table).filter_by(guild_id=guild_id))


STORE = Store(
    _TABLES,
    export,
    erase,
    person_loses=N_("Your tournament entries and season totals"),
    server_loses=N_(
        "Tournaments, schedules and season boards. An open tournament ends with no results."
    ),
    on_hide=redraw_posts,
    erase_server=erase_server,
    set_up_in=tournament_channels,
)
