"""Who stands where: in one tournament, and over a season."""

from sqlalchemy import case, func, select

from bot.core.gauntlet import ALL_ROUNDS
from bot.core.seasons import Season
from bot.features.tournaments.service.tournament import IS_OPEN, Tournament, find
from bot.features.tournaments.tables import entries, tournaments
from bot.services.boards import Board, Ranking, read_board
from bot.services.context import Context

BEST_WEEKS = 5

FINISHED = entries.c.rounds == ALL_ROUNDS
_COUNTS_FOR_SEASON = entries.c.place.is_not(None) & FINISHED
LINE_COLUMNS = (
    entries.c.player_id,
    entries.c.name,
    entries.c.score,
    entries.c.rounds.label("played"),
)


def live_places(tournament_id: int) -> Ranking:
    """Finished entries by score, then the rest by score. Equal scores share a place."""
    place = func.rank().over(order_by=(FINISHED.desc(), entries.c.score.desc()))
    return select(*LINE_COLUMNS, place.label("place")).where(
        entries.c.tournament_id == tournament_id, ~entries.c.removed
    )


def places(tournament: Tournament) -> Ranking:
    if tournament.is_open:
        return live_places(tournament.id)
    return select(*LINE_COLUMNS, entries.c.place).where(
        entries.c.tournament_id == tournament.id, entries.c.place.is_not(None)
    )


async def standings(
    ctx: Context, guild_id: int, tournament_id: int, viewer_id: int, page: int = 0
) -> tuple[Tournament, Board]:
    async with ctx.db.read() as connection:
        tournament = await find(connection, guild_id, tournament_id)
        board = await read_board(connection, places(tournament), page, viewer_id)
    return tournament, board


async def nearest(ctx: Context, guild_id: int, channel_id: int) -> int | None:
    """The tournament meant in a channel: its own before any other, and open before closed."""
    query = (
        select(tournaments.c.id)
        .where(tournaments.c.guild_id == guild_id, IS_OPEN | (tournaments.c.entrants > 0))
        .order_by(
            (tournaments.c.channel_id == channel_id).desc(),
            IS_OPEN.desc(),
            tournaments.c.closes_at.desc(),
        )
    )
    async with ctx.db.read() as connection:
        found: int | None = await connection.scalar(query.limit(1))
    return found


async def seasons_with_players(ctx: Context, guild_id: int) -> list[Season]:
    """Oldest first. The last may be still to come, if a week was closed early."""
    query = (
        select(entries.c.season_day)
        .where(entries.c.guild_id == guild_id, entries.c.season_day.is_not(None))
        .where(_COUNTS_FOR_SEASON)
        .distinct()
    )
    async with ctx.db.read() as connection:
        days = await connection.scalars(query)
    return sorted({Season.of(day) for day in days}, key=lambda season: season.number)


async def season_to_show(ctx: Context, guild_id: int) -> Season:
    """This season, or the latest with players if this one has none."""
    current, seasons = Season.of(ctx.now()), await seasons_with_players(ctx, guild_id)
    return seasons[-1] if seasons and current not in seasons else current


async def season_board(
    ctx: Context, guild_id: int, season: Season, viewer_id: int, page: int = 0
) -> Board:
    """Players by the sum of their best finished weeks, none counting below zero."""
    nth_best = func.row_number().over(
        partition_by=entries.c.player_id, order_by=entries.c.score.desc()
    )
    weeks = (
        select(entries.c.player_id, entries.c.name, entries.c.score, nth_best.label("nth_best"))
        .where(
            entries.c.guild_id == guild_id,
            entries.c.season_day.between(season.first_day, season.last_day),
            _COUNTS_FOR_SEASON,
        )
        .subquery()
    )
    total = func.sum(case((weeks.c.score > 0, weeks.c.score), else_=0))
    ranking: Ranking = (
        select(
            weeks.c.player_id,
            # A player's entries in one server all carry their latest name.
            func.max(weeks.c.name).label("name"),
            total.label("score"),
            func.count().label("played"),
            func.rank().over(order_by=total.desc()).label("place"),
        )
        .where(weeks.c.nth_best <= BEST_WEEKS)
        .group_by(weeks.c.player_id)
    )
    async with ctx.db.read() as connection:
        return await read_board(connection, ranking, page, viewer_id)
