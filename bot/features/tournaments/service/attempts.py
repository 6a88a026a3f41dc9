"""Attempts that have been used up. Those of deleted entries are in a ledger for each tournament."""

from datetime import UTC, date, datetime, time, timedelta

from sqlalchemy import func, select

from bot.db.database import Queries
from bot.features.tournaments.tables import Tournament, entries, tournaments
from bot.services import ledgers
from bot.services.context import Context


async def keep(ctx: Context, connection: Queries, tournament: Tournament, player_id: int) -> None:
    """Remember an entry that is being deleted, if it could still stand in another's way."""
    until = None if tournament.is_open else _matters_until(tournament)
    if until is None or until > ctx.now():
        ledger = ledgers.Ledger(_name(tournament.id), tournament.guild_id, until)
        await ledgers.add(ctx, connection, ledger, player_id)


async def note_close(connection: Queries, closed: Tournament) -> None:
    """Only at the close is it known how long to keep them, since a close can be moved."""
    await ledgers.expire(connection, _name(closed.id), _matters_until(closed))


async def spent_in(connection: Queries, tournament: Tournament, player_id: int) -> bool:
    return await ledgers.count(connection, _name(tournament.id), player_id) > 0


async def spent_in_week(connection: Queries, guild_id: int, day: date, player_id: int) -> bool:
    """Whether they entered any of the server's tournaments that count for this calendar week."""
    that_week = tournaments.c.season_day.between(*calendar_week(day))
    ids = await connection.scalars(
        select(tournaments.c.id).filter_by(guild_id=guild_id).where(that_week)
    )
    return bool(await ledgers.counts(connection, [*map(_name, ids)], player_id))


async def uncounted(connection: Queries, week: Tournament) -> int:
    """How many people have an entry for this calendar week, and none that counts in `week`."""
    if week.season_day is None:
        return 0
    counting = select(entries.c.player_id).where(
        entries.c.tournament_id == week.id, entries.c.season_day.is_not(None)
    )
    played = select(entries.c.player_id).where(
        entries.c.guild_id == week.guild_id,
        entries.c.season_day.between(*calendar_week(week.season_day)),
    )
    people = played.except_(counting).subquery()
    return await connection.scalar(select(func.count()).select_from(people)) or 0


def calendar_week(day: date) -> tuple[date, date]:
    monday = day - timedelta(days=day.weekday())
    return monday, monday + timedelta(days=6)


def _matters_until(closed: Tournament) -> datetime:
    if closed.season_day is None:
        return closed.closes_at
    # By Tuesday in UTC, Sunday is over in every zone.
    sunday = calendar_week(closed.season_day)[1]
    return datetime.combine(sunday + timedelta(days=2), time(), UTC)


def _name(tournament_id: int) -> str:
    return f"tournament:{tournament_id}"
