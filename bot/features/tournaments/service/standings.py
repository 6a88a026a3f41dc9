"""Queries for a tournament's standings and results, and for a server's past champions."""

from dataclasses import dataclass
from itertools import groupby
from operator import attrgetter
from typing import Any

from sqlalchemy import ColumnElement, bindparam, case, func, select

from bot.core.gauntlet import ALL_ROUNDS, STAGES
from bot.core.rps import ROUNDS
from bot.db.database import Queries
from bot.db.tables.play import players
from bot.features.tournaments.service.channels import find
from bot.features.tournaments.tables import (
    FINISHED,
    IS_OPEN,
    Tournament,
    entries,
    tournaments,
)
from bot.services.context import Context
from bot.services.players import avatar_url
from bot.services.rankings import Board, Line, Ranked, Ranking, read_board, to_line

RESULT_COLUMNS = (
    *("place", "name", "mention", "score", "rounds", "finished"),
    *(f"stage_{number}" for number in range(1, STAGES + 1)),
)
PODIUM_PLACES = 3

_HISTORY_LINES = 8
_MOST_NAMED = 5
_LEADERS = 3

# Entries rank by score, finished ones first: their bonus exceeds the widest gap in scores, 200.
_MERIT = entries.c.score + case((FINISHED, 3 * ALL_ROUNDS), else_=0)
_LINE = (entries.c.player_id, entries.c.name, entries.c.score, entries.c.rounds.label("played"))

_NTH = func.row_number().over(
    partition_by=entries.c.place, order_by=(entries.c.entered_at, entries.c.player_id)
)
_TOP = (
    select(*_LINE, entries.c.place, players.c.hidden, players.c.avatar, _NTH.label("nth"))
    .add_columns(func.count().over(partition_by=entries.c.place).label("tied"))
    .join(players)
    .where(entries.c.tournament_id == bindparam("id"), FINISHED)
    .where(entries.c.place <= bindparam("down_to"))
    .subquery()
)
_TOP_FINISHERS = select(_TOP).where(_TOP.c.nth <= _MOST_NAMED).order_by(_TOP.c.place, _TOP.c.nth)


@dataclass(frozen=True)
class Placing:
    """The finishers who share a place. `players` counts them, and `named` lists the first few."""

    place: int
    score: int
    players: int
    named: tuple[Line, ...]
    avatar_url: str | None
    """None if the place is shared."""


@dataclass(frozen=True)
class History:
    champions: tuple[tuple[Tournament, Placing | None], ...]
    page: int
    has_older: bool

    @property
    def tournaments(self) -> list[Tournament]:
        return [tournament for tournament, _first in self.champions]


def _live(tournament_id: int) -> Ranking:
    return select(*_LINE, _MERIT.label("merit")).where(
        entries.c.tournament_id == tournament_id, ~entries.c.removed
    )


def live_places(tournament_id: int) -> Ranking:
    return _live(tournament_id).add_columns(func.rank().over(order_by=_MERIT.desc()).label("place"))


def _final(tournament_id: int) -> Ranking:
    # With a condition on `place` itself, SQLite scans that whole index even to find one player.
    merit = -entries.c.place
    return select(*_LINE, merit.label("merit"), entries.c.place).where(
        entries.c.tournament_id == tournament_id, merit.is_not(None)
    )


async def standings(
    ctx: Context, guild_id: int, tournament_id: int, viewer_id: int, page: int = 0
) -> tuple[Tournament, Board]:
    async with ctx.db.read() as connection:
        tournament = await find(connection, guild_id, tournament_id)
    ranking = (_live if tournament.is_open else _final)(tournament.id)
    return tournament, await read_board(ctx, ranking, page, viewer_id)


async def leaders(ctx: Context, tournament: Tournament) -> tuple[int, list[Line]]:
    """The number of entrants, and the leaders among those who have finished a stage.

    Hidden players have no name, because the result is posted publicly.
    """
    ranking = _live(tournament.id)
    first = ranking.add_columns(players.c.hidden).join(players).where(entries.c.rounds >= ROUNDS)
    first = first.order_by(_MERIT.desc(), entries.c.player_id).limit(_LEADERS)
    async with ctx.db.read() as connection:
        entrants = await connection.scalar(ranking.with_only_columns(func.count()))
        rows = (await connection.execute(first)).all() if entrants else []
    merits = [row.merit for row in rows]
    return entrants or 0, [to_line(row, 1 + merits.index(row.merit), None) for row in rows]


async def nearest(ctx: Context, guild_id: int, channel_id: int) -> int | None:
    """The tournament to show by default. It prefers this channel's, and then an open one."""
    worth_showing = IS_OPEN | (tournaments.c.entrants > 0)
    return await _latest(ctx, guild_id, channel_id, worth_showing, IS_OPEN.desc())


async def latest_entered(ctx: Context, guild_id: int, channel_id: int) -> int | None:
    """The latest tournament with entries. It prefers this channel's, and then a closed one."""
    entered = select(entries).filter_by(tournament_id=tournaments.c.id, removed=False).exists()
    return await _latest(ctx, guild_id, channel_id, entered, IS_OPEN)


async def podium(ctx: Context, tournament: Tournament) -> list[Placing]:
    """The finishers in first to third place. Hidden players have no name."""
    async with ctx.db.read() as connection:
        return await _places(connection, tournament, PODIUM_PLACES, None)


async def history(ctx: Context, guild_id: int, viewer_id: int, page: int = 0) -> History:
    """The server's closed tournaments that anyone entered, newest first."""
    page = min(max(page, 0), 10**6)
    query = (
        select(tournaments)
        .where(tournaments.c.guild_id == guild_id, tournaments.c.entrants > 0)
        .order_by(tournaments.c.closes_at.desc(), tournaments.c.opens_at.desc(), tournaments.c.id)
        .offset(page * _HISTORY_LINES)
        .limit(_HISTORY_LINES + 1)
    )
    async with ctx.db.read() as connection:
        past = [Tournament.of(row) for row in await connection.execute(query)]
        champions = [
            (tournament, next(iter(await _places(connection, tournament, 1, viewer_id)), None))
            for tournament in past[:_HISTORY_LINES]
        ]
    return History(tuple(champions), page, has_older=len(past) > _HISTORY_LINES)


async def open_in(ctx: Context, guild_id: int) -> list[Tournament]:
    """The server's open tournaments, the soonest to close first."""
    query = (
        select(tournaments)
        .where(tournaments.c.guild_id == guild_id, IS_OPEN, tournaments.c.closes_at > ctx.now())
        .order_by(tournaments.c.closes_at)
    )
    async with ctx.db.read() as connection:
        return [Tournament.of(row) for row in await connection.execute(query)]


async def result_rows(
    ctx: Context, guild_id: int, tournament_id: int
) -> tuple[Tournament, list[tuple[object, ...]]]:
    """A row for every entry, best first, with the columns of `RESULT_COLUMNS`."""
    rows: list[tuple[object, ...]] = []
    async with ctx.db.read() as connection:
        tournament = await find(connection, guild_id, tournament_id)
        places = (live_places if tournament.is_open else _final)(tournament.id)
        query = places.add_columns(entries.c.stage_scores, players.c.hidden)
        result = await connection.stream(query.join(players).order_by("place", "player_id"))
        # Read in batches, so that thousands of entries do not block the event loop.
        async for part in result.partitions(200):
            rows += map(_result_row, part)
    return tournament, rows


def _result_row(row: Ranked) -> tuple[object, ...]:
    # The id is written as a mention, because spreadsheets round a long number.
    who = ("Anonymous", "") if row.hidden else (row.name, f"<@{row.player_id}>")
    finished = "yes" if row.played == ALL_ROUNDS else "no"
    stages = (*row.stage_scores, *[""] * (STAGES - len(row.stage_scores)))
    return (row.place, *who, row.score, row.played, finished, *stages)


async def _places(
    connection: Queries, tournament: Tournament, down_to: int, viewer_id: int | None
) -> list[Placing]:
    found = await connection.execute(_TOP_FINISHERS, {"id": tournament.id, "down_to": down_to})
    places = []
    for place, group in groupby(found, attrgetter("place")):
        rows = list(group)
        named = tuple(to_line(row, place, viewer_id) for row in rows)
        avatar = avatar_url(rows[0]) if len(rows) == 1 else None
        places.append(Placing(place, rows[0].score, rows[0].tied, named, avatar))
    return places


async def _latest(
    ctx: Context, guild_id: int, channel_id: int, among: ColumnElement[bool], by: ColumnElement[Any]
) -> int | None:
    query = (
        select(tournaments.c.id)
        .where(tournaments.c.guild_id == guild_id, among)
        .order_by(
            (tournaments.c.channel_id == channel_id).desc(), by, tournaments.c.closes_at.desc()
        )
    )
    async with ctx.db.read() as connection:
        found: int | None = await connection.scalar(query.limit(1))
    return found
