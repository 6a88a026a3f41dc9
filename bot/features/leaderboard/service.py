"""The daily and ladder boards. They name only those who have agreed to it in that server."""

from datetime import date, timedelta

from sqlalchemy import case, func, literal, select

from bot.features.daily.rules.calendar import day_of
from bot.features.daily.tables import FINISHED, attempts, board_names
from bot.features.ladder.rules import RUNGS
from bot.features.ladder.tables import rungs
from bot.services.context import Context
from bot.services.rankings import Board, read_board


def monday(ctx: Context, last_week: bool) -> date:
    today = day_of(ctx.now())
    return today - timedelta(days=today.weekday(), weeks=last_week)


async def daily_board(ctx: Context, guild_id: int, first: date, viewer_id: int, page: int) -> Board:
    """Players by the sum of their points in the seven days from `first`."""
    name = select(board_names.c.name).filter_by(guild_id=guild_id, player_id=attempts.c.player_id)
    points = func.sum(attempts.c.points)
    ranking = select(
        attempts.c.player_id,
        name.scalar_subquery().label("name"),
        points.label("merit"),
        points.label("score"),
        func.count().label("played"),
    ).where(
        attempts.c.guild_id == guild_id,
        attempts.c.day.between(first, first + timedelta(days=6)),
        FINISHED,
    )
    return await read_board(ctx, ranking.group_by(attempts.c.player_id), page, viewer_id)


async def ladder_board(ctx: Context, guild_id: int, viewer_id: int, page: int) -> Board:
    """Stars belong to no server, so only agreeing to be named puts someone on this board."""
    earned = (
        ((rungs.c.rung == name) & (rungs.c.best >= score), stars)
        for name, rung in RUNGS.items()
        for stars, score in reversed(list(enumerate(rung.thresholds, 1)))
    )
    stars = func.sum(case(*earned, else_=0))
    who = board_names.c["player_id", "name"]
    ranking = select(*who, stars.label("merit"), stars.label("score"), literal(0).label("played"))
    ranking = ranking.join_from(board_names, rungs, rungs.c.player_id == board_names.c.player_id)
    ranking = ranking.where(board_names.c.guild_id == guild_id).group_by(*who).having(stars > 0)
    return await read_board(ctx, ranking, page, viewer_id)
