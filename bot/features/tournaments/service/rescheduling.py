"""Moves an open week to a new schedule, with all that hangs on its close."""

from datetime import date, timedelta

from sqlalchemy import case, exists, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.db.tables.ledgers import ledgers
from bot.features.tournaments.rules.schedule import Schedule, reminder_time
from bot.features.tournaments.service import attempts, weeks
from bot.features.tournaments.service.channels import correct_posts
from bot.features.tournaments.service.tournament import Tournament
from bot.features.tournaments.tables import entries
from bot.services.context import Context


async def follow(
    ctx: Context, connection: AsyncConnection, week: Tournament, schedule: Schedule
) -> None:
    """Call it in a write that has locked the channel. A close that fits the schedule stays."""
    closes_at = week.closes_at
    if schedule.first_from(closes_at) != closes_at:
        now = ctx.now()
        soonest = schedule.first_from(now + timedelta(seconds=1))
        closes_at = max(soonest, schedule.next_close(week.opens_at))
        reminds_at = max(now, reminder_time(week.opens_at, closes_at))
        await weeks.change(connection, week.id, closes_at=closes_at, due_at=reminds_at)
        await correct_posts(ctx, connection, week)

    day = schedule.closing_day(closes_at)
    if day != week.season_day:
        await weeks.change(connection, week.id, season_day=day)
        await _recount(connection, week, day)


async def _recount(connection: AsyncConnection, week: Tournament, day: date) -> None:
    """Each entry counts under the new day, unless its player has had that calendar week's."""
    other = entries.alias()
    has_had_one = exists().where(
        other.c.player_id == entries.c.player_id,
        other.c.guild_id == week.guild_id,
        other.c.tournament_id != week.id,
        other.c.season_day.between(*attempts.calendar_week(day)),
    )
    own = update(entries).filter_by(tournament_id=week.id)
    await connection.execute(own.values(season_day=case((~has_had_one, day))))

    # Deleted entries can be looked up only a player at a time, and most servers have none.
    if await connection.scalar(select(ledgers.c.name).filter_by(guild_id=week.guild_id).limit(1)):
        entrants = select(entries.c.player_id).filter_by(tournament_id=week.id, season_day=day)
        for player_id in (await connection.scalars(entrants)).all():
            if await attempts.spent_in_week(connection, week.guild_id, day, player_id):
                await connection.execute(own.filter_by(player_id=player_id).values(season_day=None))
