"""The life cycle of a channel's tournaments: open, remind, close, and open the next.

Every function that takes a connection must be called in a write that has locked the channel.
"""

from datetime import date, datetime, timedelta

from sqlalchemy import ColumnElement, delete, func, insert, select, update

from bot.core.gauntlet import draw_stages
from bot.db.database import Queries
from bot.db.tables.ledgers import ledgers
from bot.db.tables.play import matches
from bot.features.tournaments.rules.schedule import (
    Schedule,
    needs_reminder,
    reminder_is_stale,
    reminder_time,
)
from bot.features.tournaments.service import attempts, channels, seasons
from bot.features.tournaments.service.channels import PostKind, find, find_channel, find_open
from bot.features.tournaments.service.standings import live_places
from bot.features.tournaments.tables import (
    FINISHED,
    IS_OPEN,
    ChannelRow,
    Tournament,
    entries,
    tournament_channels,
    tournaments,
)
from bot.services import outbox
from bot.services.context import Context
from bot.services.due import soonest
from bot.services.matches import Status

QUIET_AFTER_WEEKS = 2

_MOST_UPCOMING = 100


async def upcoming(ctx: Context) -> list[tuple[int, datetime]]:
    """Channels, each with the time of its next reminder or close."""
    due = select(tournaments.c.channel_id, tournaments.c.due_at).where(IS_OPEN)
    return await soonest(ctx, due, _MOST_UPCOMING)


async def advance(ctx: Context, channel_id: int) -> None:
    async with ctx.db.write(channel_id) as connection:
        await current(ctx, connection, channel_id)


async def current(ctx: Context, connection: Queries, channel_id: int) -> Tournament | None:
    """Run any reminder or close that is due in a channel, then return its open tournament."""
    tournament = await find_open(connection, channel_id)
    now = ctx.now()
    if tournament is None or tournament.due_at is None or now < tournament.due_at:
        return tournament
    if now >= tournament.closes_at:
        await close(ctx, connection, tournament)
        return await open_week(ctx, connection, channel_id)
    await _change(connection, tournament.id, due_at=tournament.closes_at)
    if not reminder_is_stale(tournament.due_at, tournament.closes_at, now):
        await _change(connection, tournament.id, reminded_for=tournament.closes_at)
        await _announce(ctx, connection, tournament, PostKind.REMINDER)
    return await find_open(connection, channel_id)


async def open_week(ctx: Context, connection: Queries, channel_id: int) -> Tournament | None:
    """Open a week from now, unless the channel has no schedule or is paused."""
    channel = await find_channel(connection, channel_id)
    schedule = channel and schedule_of(channel)
    if not channel or not schedule or await channels.is_paused(connection, channel_id):
        return None
    last = select(func.max(tournaments.c.week)).filter_by(channel_id=channel_id)
    week = (await connection.scalar(last) or 0) + 1
    closes_at = schedule.next_close(ctx.now())
    day = schedule.closing_day(closes_at)
    return await open_tournament(ctx, connection, channel, closes_at, week, day)


async def open_tournament(
    ctx: Context,
    connection: Queries,
    channel: ChannelRow,
    closes_at: datetime,
    week: int | None = None,
    season_day: date | None = None,
    *,
    name: str | None = None,
    role_id: int | None = None,
) -> Tournament:
    last_stages = await connection.scalar(
        select(tournaments.c.stages)
        .filter_by(channel_id=channel.channel_id)
        .order_by(tournaments.c.opens_at.desc())
        .limit(1)
    )
    now = ctx.now()
    values = {
        "id": ctx.new_id(),
        "channel_id": channel.channel_id,
        "guild_id": channel.guild_id,
        "week": week,
        "season_day": season_day,
        "name": name,
        "role_id": role_id,
        "stages": draw_stages(ctx.random, last_stages or ()),
        "opens_at": now,
        "closes_at": closes_at,
        "zone": channel.zone or await _server_zone(connection, channel.guild_id),
        "due_at": reminder_time(now, closes_at),
    }
    made = await connection.execute(insert(tournaments).returning(tournaments), values)
    tournament = Tournament.of(made.one())
    await _announce(ctx, connection, tournament, PostKind.OPENING)
    return tournament


async def close(ctx: Context, connection: Queries, tournament: Tournament) -> Tournament:
    """Store the final places, end every open stage and queue the results post.

    The number of SQL statements does not grow with the number of entrants.
    """
    ranked = live_places(tournament.id).subquery()
    await connection.execute(
        update(entries)
        .where(entries.c.tournament_id == tournament.id, entries.c.player_id == ranked.c.player_id)
        .values(place=ranked.c.place)
    )
    closed_at = min(ctx.now(), tournament.closes_at)
    await end_stages(connection, entries.c.tournament_id == tournament.id, closed_at)

    counts = select(func.count(), func.count().filter(FINISHED)).where(
        entries.c.tournament_id == tournament.id, ~entries.c.removed
    )
    entrants, finishers = (await connection.execute(counts)).one()
    counted = {"entrants": entrants, "finishers": finishers}
    await _change(connection, tournament.id, closes_at=closed_at, due_at=None, **counted)
    await channels.refresh_closing_time(ctx, connection, tournament)
    if entrants:
        await channels.post(ctx, connection, tournament, PostKind.RESULTS)
    elif closed_at == tournament.closes_at:
        one_more = tournament_channels.c.empty_weeks + 1
        await channels.change_channel(connection, tournament.channel_id, empty_weeks=one_more)
    closed = await find(connection, tournament.guild_id, tournament.id)
    await seasons.add_week(ctx, connection, closed)
    await attempts.set_ledger_expiry(connection, closed)
    return closed


async def end_quiet(ctx: Context, connection: Queries, tournament: Tournament) -> None:
    """Reset the count of empty weeks, and post the opening if the channel had gone quiet."""
    channel = await find_channel(connection, tournament.channel_id)
    if channel and channel.empty_weeks:
        await channels.change_channel(connection, channel.channel_id, empty_weeks=0)
        if channel.empty_weeks >= QUIET_AFTER_WEEKS:
            await channels.post(ctx, connection, tournament, PostKind.OPENING)


async def resume(ctx: Context, connection: Queries, channel_id: int) -> None:
    """End a pause, if there is one: send the queued posts, and open a week if none is open."""
    paused = await channels.is_paused(connection, channel_id)
    await outbox.resume(ctx, connection, channel_id, channels.FEATURE)
    if paused and not await current(ctx, connection, channel_id):
        await open_week(ctx, connection, channel_id)


async def reschedule(
    ctx: Context, connection: Queries, week: Tournament, schedule: Schedule
) -> None:
    """Move an open week to a new schedule. Its close is unchanged if it already fits."""
    closes_at = week.closes_at
    if schedule.first_from(closes_at) != closes_at:
        now = ctx.now()
        soonest = schedule.first_from(now + timedelta(seconds=1))
        closes_at = max(soonest, schedule.next_close(week.opens_at))
        due_at = closes_at
        if needs_reminder(closes_at, week.reminded_for):
            due_at = max(now, reminder_time(week.opens_at, closes_at))
        await _change(connection, week.id, closes_at=closes_at, due_at=due_at)
        await channels.refresh_closing_time(ctx, connection, week)

    day = schedule.closing_day(closes_at)
    await _change(connection, week.id, season_day=day, zone=schedule.zone)
    if day != week.season_day:
        await _move_season_day(connection, week, day)


async def _change(connection: Queries, tournament_id: int, **values: object) -> None:
    await connection.execute(update(tournaments).filter_by(id=tournament_id).values(values))


def schedule_of(channel: ChannelRow) -> Schedule | None:
    if channel.weekday is None or channel.local_time is None or channel.zone is None:
        return None
    return Schedule(channel.weekday, channel.local_time, channel.zone)


async def _server_zone(connection: Queries, guild_id: int) -> str:
    """The zone of the server's oldest channel that has one."""
    zone = tournament_channels.c.zone
    known = select(zone).filter_by(guild_id=guild_id).where(zone.is_not(None))
    return (
        await connection.scalar(known.order_by(tournament_channels.c.channel_id).limit(1)) or "UTC"
    )


async def _announce(
    ctx: Context, connection: Queries, tournament: Tournament, kind: PostKind
) -> None:
    channel = await find_channel(connection, tournament.channel_id)
    if channel and channel.empty_weeks < QUIET_AFTER_WEEKS:
        await channels.post(ctx, connection, tournament, kind)


async def end_stages(connection: Queries, whose: ColumnElement[bool], at: datetime) -> None:
    latest = select(entries.c.match_id).where(whose)
    still_open = (matches.c.id.in_(latest), matches.c.status == Status.OPEN)
    # As with a casual game, a stage with no rounds is deleted and any other is given up.
    await connection.execute(delete(matches).where(*still_open, matches.c.moves == b""))
    ended = {"status": Status.GIVEN_UP, "ended_at": at, "sealed": None, "memory": None}
    await connection.execute(update(matches).where(*still_open).values(ended))


async def _move_season_day(connection: Queries, week: Tournament, day: date) -> None:
    """Move a week's entries to its new day. One that counts for the season never stops counting.

    An entry that did not count starts to, if its player has no other for the new calendar week.
    """
    other = entries.alias()
    others = select(func.count()).where(
        other.c.player_id == entries.c.player_id,
        other.c.guild_id == week.guild_id,
        other.c.tournament_id != week.id,
        other.c.season_day.between(*attempts.calendar_week(day)),
    )
    own = update(entries).filter_by(tournament_id=week.id).values(season_day=day)
    # If the player already has two entries in the new calendar week, this one keeps its old day.
    # Otherwise, moving the close again and again would give unlimited attempts.
    await connection.execute(
        own.where(entries.c.season_day.is_not(None), others.scalar_subquery() < 2)
    )

    newly_free = (entries.c.season_day.is_(None), others.scalar_subquery() == 0)
    spent = []
    # Deleted entries can be looked up only a player at a time, and most servers have none.
    if await connection.scalar(select(ledgers.c.name).filter_by(guild_id=week.guild_id).limit(1)):
        entrants = select(entries.c.player_id).filter_by(tournament_id=week.id).where(*newly_free)
        for player_id in (await connection.scalars(entrants)).all():
            if await attempts.spent_in_week(connection, week.guild_id, day, player_id):
                spent.append(player_id)
    await connection.execute(own.where(*newly_free, entries.c.player_id.not_in(spent)))
