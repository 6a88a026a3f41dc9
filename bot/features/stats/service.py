"""Reads the games that a viewer may see statistics of.

Only ended casual games count. Tournament stages, puzzles and ladder rungs are built to be
exploited, so their scores and moves would distort the tests for luck and habits. Games on other
tables appear only in the history.
"""

from dataclasses import dataclass

from sqlalchemy import ColumnElement, func, select

from bot.core.errors import N_, UserError
from bot.core.record import EndedGame
from bot.db.database import Queries
from bot.db.tables.play import CASUAL, TABLE, matches, players
from bot.features.daily import service as daily
from bot.features.duels.service import ratings
from bot.features.ladder import service as ladder
from bot.services.context import Context
from bot.services.matches import Match, Status, to_match

PAGE_SIZE = 5
_ROWS_PER_FETCH = 250


@dataclass(frozen=True)
class Scope:
    """Who asks, where, about whom, and against which opponent ("" for all)."""

    viewer_id: int
    guild_id: int | None
    player_id: int
    opponent: str

    @property
    def is_own(self) -> bool:
        return self.viewer_id == self.player_id


@dataclass(frozen=True)
class HistoryPage:
    matches: tuple[Match, ...]
    number: int
    """Page 0 has the newest games."""
    last_number: int
    games: int


@dataclass(frozen=True)
class OtherModes:
    table_games: int
    duels: ratings.DuelRecord | None = None
    puzzles: daily.Streaks | None = None
    progress: ladder.Progress | None = None


async def ended_games(ctx: Context, scope: Scope) -> list[EndedGame]:
    """The ended casual games, oldest first. Raises `UserError` if the viewer may not see them."""
    column = matches.c
    given_up = column.status == Status.GIVEN_UP
    query = select(column.opponent, column.moves, column.throws, column.looked, given_up)
    games: list[EndedGame] = []
    async with ctx.db.read() as connection:
        query = query.where(*await _visible(connection, scope, CASUAL)).order_by(column.seq)
        async with connection.stream(query) as result:
            async for rows in result.partitions(_ROWS_PER_FETCH):
                games += map(EndedGame._make, rows)
    return games


async def history(ctx: Context, scope: Scope, number: int) -> HistoryPage:
    """Page `number`, or the nearest that exists. Raises `UserError` as `ended_games` does."""
    async with ctx.db.read() as connection:
        visible = await _visible(connection, scope, CASUAL, TABLE)
        games = await _count(connection, visible)
        last_number = max(games - 1, 0) // PAGE_SIZE
        number = min(max(number, 0), last_number)
        newest_first = select(matches).where(*visible).order_by(matches.c.seq.desc())
        rows = await connection.execute(newest_first.limit(PAGE_SIZE).offset(number * PAGE_SIZE))
        return HistoryPage(tuple(map(to_match, rows)), number, last_number, games)


async def other_modes(ctx: Context, scope: Scope) -> OtherModes:
    """The player's results in the other modes. Raises `UserError` as `ended_games` does."""
    async with ctx.db.read() as connection:
        table_games = await _count(connection, await _visible(connection, scope, TABLE))
    if scope.opponent:
        return OtherModes(table_games)
    duels = await ratings.record(ctx, scope.player_id, scope.guild_id, here_only=not scope.is_own)
    if not scope.is_own:
        # Puzzles and rungs are private games.
        return OtherModes(table_games, duels)
    puzzles = await daily.streaks(ctx, scope.player_id)
    return OtherModes(table_games, duels, puzzles, await ladder.progress(ctx, scope.player_id))


async def _count(connection: Queries, conditions: list[ColumnElement[bool]]) -> int:
    return await connection.scalar(select(func.count(matches.c.id)).where(*conditions)) or 0


async def _visible(connection: Queries, scope: Scope, *kinds: str) -> list[ColumnElement[bool]]:
    conditions = [
        matches.c.player_id == scope.player_id,
        matches.c.kind.in_(kinds),
        matches.c.status != Status.OPEN,
    ]
    if scope.opponent:
        conditions.append(matches.c.opponent == scope.opponent)
    if scope.is_own:
        return conditions
    if scope.guild_id is None:
        raise UserError(
            N_("Someone else's statistics cover their games in a server, so ask there.")
        )
    if await connection.scalar(select(players.c.hidden).filter_by(id=scope.player_id)):
        raise UserError(N_("{who} keeps their statistics private."), who=f"<@{scope.player_id}>")
    return [*conditions, matches.c.guild_id == scope.guild_id, ~matches.c.private]
