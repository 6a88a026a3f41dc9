"""Each server's seasons. Totals are updated at each close, since summing a large season is slow."""

from itertools import pairwise

from sqlalchemy import ColumnElement, Integer, bindparam, case, func, literal, select
from sqlalchemy.dialects import postgresql, sqlite

from bot.core.seasons import Season
from bot.db.address import is_sqlite
from bot.db.database import Queries
from bot.features.tournaments.tables import FINISHED, Tournament, entries, season_totals
from bot.services.context import Context
from bot.services.rankings import Board, read_board

_BEST = [column for column in season_totals.c if column.name.startswith("best_")]
BEST_WEEKS = len(_BEST)


def _upsert(insert: sqlite.Insert | postgresql.Insert) -> sqlite.Insert | postgresql.Insert:
    """The statement that adds a closed week's finished entries to their players' totals."""
    score = case((entries.c.score > 0, entries.c.score), else_=0)
    first_week = (
        select(*entries.c["player_id", "guild_id"], bindparam("season", type_=Integer))
        .add_columns(entries.c.name, score, literal(1), score, *(literal(0) for _ in _BEST[1:]))
        .where(entries.c.tournament_id == bindparam("week"), FINISHED)
        .where(entries.c.place.is_not(None), entries.c.season_day.is_not(None))
        # A fixed order keeps two channels of a server from deadlocking when they close together.
        .order_by(entries.c.player_id)
    )
    new, old = insert.excluded.score, season_totals.c

    def nth_best(above: ColumnElement[int], own: ColumnElement[int]) -> ColumnElement[int]:
        return case((new > above, above), (new > own, new), else_=own)

    later_week = {
        "score": old.score + case((new > _BEST[-1], new - _BEST[-1]), else_=0),
        "weeks": case((old.weeks < BEST_WEEKS, old.weeks + 1), else_=BEST_WEEKS),
        **{own.name: nth_best(above, own) for above, own in pairwise([new, *_BEST])},
    }
    return insert.from_select([*old], first_week).on_conflict_do_update(
        index_elements=[*season_totals.primary_key], set_=later_week
    )


_ON_SQLITE, _ON_POSTGRES = (_upsert(each.insert(season_totals)) for each in (sqlite, postgresql))


async def add_week(ctx: Context, connection: Queries, closed: Tournament) -> None:
    """Add a closed week to the season totals. Call it once, in the write that stores the places.

    After that, only the deletion of data changes the places.
    """
    if closed.season_day and closed.finishers:
        week = {"week": closed.id, "season": Season.of(closed.season_day).number}
        await connection.execute(_ON_SQLITE if is_sqlite(ctx.db.url) else _ON_POSTGRES, week)


async def with_players(ctx: Context, guild_id: int) -> list[Season]:
    """The seasons with players, oldest first. An early close can put the last in the future."""
    # A recursive query jumps from each season to the next. DISTINCT would read every total.
    season = season_totals.c.season
    first = select(func.min(season).label("number")).filter_by(guild_id=guild_id)
    found = first.cte(recursive=True)
    following = first.where(season > found.c.number).scalar_subquery()
    found = found.union_all(select(following).where(found.c.number.is_not(None)))
    async with ctx.db.read() as connection:
        numbers = await connection.scalars(select(found))
    return sorted(Season(number) for number in numbers if number)


async def to_show(ctx: Context, guild_id: int) -> Season:
    """This season, or the latest with players if this one has none."""
    current, seasons = Season.of(ctx.now()), await with_players(ctx, guild_id)
    return seasons[-1] if seasons and current not in seasons else current


async def board(
    ctx: Context, guild_id: int, season: Season, viewer_id: int, page: int = 0
) -> Board:
    """Players by the sum of their best finished weeks, none counting below zero."""
    totals = season_totals.c
    ranking = select(
        *totals["player_id", "name", "score"],
        totals.weeks.label("played"),
        totals.score.label("merit"),
    ).filter_by(guild_id=guild_id, season=season.number)
    return await read_board(ctx, ranking, page, viewer_id)
