"""Tracks used attempts. A ledger for each tournament remembers who deleted an entry in it."""

from datetime import UTC, date, datetime, time, timedelta

from sqlalchemy import func, select

from bot.db.database import Queries
from bot.features.tournaments.tables import Tournament, entries, tournaments
from bot.services import ledgers
from bot.services.context import Context


async def record_deleted(
    ctx: Context, connection: Queries, tournament: Tournament, player_id: int
) -> None:
    """Record an entry that is being deleted, for as long as it could rule out another attempt."""
    until = None if tournament.is_open else _ledger_expiry(tournament)
    if until is None or until > ctx.now():
        ledger = ledgers.Ledger(_ledger_name(tournament.id), tournament.guild_id, until)
        await ledgers.add(ctx, connection, ledger, player_id)


async def set_ledger_expiry(connection: Queries, closed: Tournament) -> None:
    """Set the ledger's expiry. That is not known until the close, because a close can be moved."""
    await ledgers.expire(connection, _ledger_name(closed.id), _ledger_expiry(closed))


async def spent_in(connection: Queries, tournament: Tournament, player_id: int) -> bool:
    return await ledgers.count(connection, _ledger_name(tournament.id), player_id) > 0


async def spent_in_week(connection: Queries, guild_id: int, day: date, player_id: int) -> bool:
    """Whether the player has deleted an entry in this server for the calendar week of `day`."""
    that_week = tournaments.c.season_day.between(*calendar_week(day))
    ids = await connection.scalars(
        select(tournaments.c.id).filter_by(guild_id=guild_id).where(that_week)
    )
    return bool(await ledgers.counts(connection, [*map(_ledger_name, ids)], player_id))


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


def _ledger_expiry(closed: Tournament) -> datetime:
    if closed.season_day is None:
        return closed.closes_at
    # By Tuesday in UTC, Sunday is over in every zone.
    sunday = calendar_week(closed.season_day)[1]
    return datetime.combine(sunday + timedelta(days=2), time(), UTC)


def _ledger_name(tournament_id: int) -> str:
    return f"tournament:{tournament_id}"
