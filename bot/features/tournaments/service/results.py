"""Looking back: podiums, past champions, and results for a spreadsheet."""

from dataclasses import dataclass

from sqlalchemy import func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.core.gauntlet import ALL_ROUNDS, STAGES
from bot.db.tables.play import players
from bot.features.tournaments.service.standings import FINISHED, LINE_COLUMNS, places
from bot.features.tournaments.service.tournament import IS_OPEN, Tournament, find, to_tournament
from bot.features.tournaments.tables import entries, tournament_channels, tournaments
from bot.services.boards import Line, to_line
from bot.services.context import Context
from bot.services.players import AnyRow

RESULT_COLUMNS = (
    *("place", "name", "mention", "score", "rounds", "finished"),
    *(f"stage_{number}" for number in range(1, STAGES + 1)),
)

_HISTORY_LINES = 8
_MOST_NAMED = 5


@dataclass(frozen=True)
class Place:
    """The finishers who share a place: how many, and the first few."""

    place: int
    score: int
    players: int
    named: tuple[Line, ...]


@dataclass(frozen=True)
class History:
    champions: tuple[tuple[Tournament, Place | None], ...]
    page: int
    has_older: bool


async def podium(ctx: Context, tournament: Tournament) -> list[Place]:
    """The places from first to third that a finisher holds, as the public may see them."""
    async with ctx.db.read() as connection:
        found = [await _place(connection, tournament, place, None) for place in (1, 2, 3)]
    return [place for place in found if place]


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
        past = [to_tournament(row) for row in await connection.execute(query)]
        champions = [
            (tournament, await _place(connection, tournament, 1, viewer_id))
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
        return [to_tournament(row) for row in await connection.execute(query)]


async def scheduled_zones(ctx: Context, guild_id: int) -> dict[int, str]:
    """The zone of each of the server's channels that has a schedule, the oldest channel first."""
    channels = tournament_channels.c
    query = (
        select(channels.channel_id, channels.zone)
        .where(channels.guild_id == guild_id, channels.zone.is_not(None))
        .order_by(channels.channel_id)
    )
    async with ctx.db.read() as connection:
        return {row.channel_id: row.zone for row in await connection.execute(query)}


async def latest_entered(ctx: Context, guild_id: int, channel_id: int) -> int | None:
    """The latest tournament with entries: this channel's before any other, closed before open."""
    entered = select(entries).filter_by(tournament_id=tournaments.c.id, removed=False).exists()
    query = (
        select(tournaments.c.id)
        .where(tournaments.c.guild_id == guild_id, entered)
        .order_by(
            (tournaments.c.channel_id == channel_id).desc(),
            IS_OPEN,
            tournaments.c.closes_at.desc(),
        )
    )
    async with ctx.db.read() as connection:
        found: int | None = await connection.scalar(query.limit(1))
    return found


async def result_rows(
    ctx: Context, guild_id: int, tournament_id: int
) -> tuple[Tournament, list[tuple[object, ...]]]:
    """Every entry under `RESULT_COLUMNS`, best first."""
    rows: list[tuple[object, ...]] = []
    async with ctx.db.read() as connection:
        tournament = await find(connection, guild_id, tournament_id)
        query = places(tournament).add_columns(entries.c.stage_scores, players.c.hidden)
        result = await connection.stream(query.join(players).order_by("place", "player_id"))
        # In parts, so that thousands of entries do not hold up the event loop.
        async for part in result.partitions(200):
            rows += map(_result_row, part)
    return tournament, rows


def _result_row(row: AnyRow) -> tuple[object, ...]:
    # A mention, because spreadsheets round a bare id.
    who = ("Anonymous", "") if row.hidden else (row.name, f"<@{row.player_id}>")
    finished = "yes" if row.played == ALL_ROUNDS else "no"
    stages = (*row.stage_scores, *[""] * (STAGES - len(row.stage_scores)))
    return (row.place, *who, row.score, row.played, finished, *stages)


async def _place(
    connection: AsyncConnection, tournament: Tournament, place: int, viewer_id: int | None
) -> Place | None:
    query = (
        select(*LINE_COLUMNS, entries.c.place, players.c.hidden, func.count().over().label("tied"))
        .join(players)
        .where(entries.c.tournament_id == tournament.id, entries.c.place == place, FINISHED)
        .order_by(entries.c.entered_at, entries.c.player_id)
    )
    rows = (await connection.execute(query.limit(_MOST_NAMED))).all()
    named = tuple(to_line(row, viewer_id) for row in rows)
    return Place(place, rows[0].score, rows[0].tied, named) if rows else None
