"""A channel's run of tournaments: open, remind, close, and open the next.

Whatever takes a connection must be called in a write that has locked the channel.
"""

from datetime import date, datetime

from sqlalchemy import delete, func, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.core.gauntlet import draw_stages
from bot.db.tables.play import matches
from bot.features.tournaments.rules.schedule import Schedule, reminder_is_stale, reminder_time
from bot.features.tournaments.service import attempts
from bot.features.tournaments.service.channels import (
    FEATURE,
    PostKind,
    change_channel,
    correct_posts,
    find_channel,
    is_paused,
    post,
)
from bot.features.tournaments.service.standings import FINISHED, live_places
from bot.features.tournaments.service.tournament import (
    IS_OPEN,
    Tournament,
    find,
    find_open,
    to_tournament,
)
from bot.features.tournaments.tables import entries, tournament_channels, tournaments
from bot.services import outbox
from bot.services.context import Context
from bot.services.matches import Status
from bot.services.players import AnyRow

QUIET_AFTER_WEEKS = 2

_MOST_UPCOMING = 100


async def upcoming(ctx: Context) -> list[tuple[int, datetime]]:
    """Channels, each with the time of its next reminder or close."""
    due = select(tournaments.c.channel_id, tournaments.c.due_at).where(IS_OPEN)
    async with ctx.db.read() as connection:
        soonest = await connection.execute(due.order_by(tournaments.c.due_at).limit(_MOST_UPCOMING))
        return [(key, due_at) for key, due_at in soonest]


async def advance(ctx: Context, channel_id: int) -> None:
    async with ctx.db.write(channel_id) as connection:
        await current(ctx, connection, channel_id)


async def current(ctx: Context, connection: AsyncConnection, channel_id: int) -> Tournament | None:
    """Do whatever has fallen due in a channel, then give the tournament that is open there."""
    tournament = await find_open(connection, channel_id)
    now = ctx.now()
    if tournament is None or tournament.due_at is None or now < tournament.due_at:
        return tournament
    if now >= tournament.closes_at:
        await close(ctx, connection, tournament)
        return await open_week(ctx, connection, channel_id)
    await change(connection, tournament.id, due_at=tournament.closes_at)
    if not reminder_is_stale(tournament.due_at, tournament.closes_at, now):
        await _announce(ctx, connection, tournament, PostKind.REMINDER)
    return await find_open(connection, channel_id)


async def open_week(
    ctx: Context, connection: AsyncConnection, channel_id: int
) -> Tournament | None:
    """Open a week from now, unless the channel has no schedule or is paused."""
    channel = await find_channel(connection, channel_id)
    schedule = channel and schedule_of(channel)
    if not channel or not schedule or await is_paused(connection, channel_id):
        return None
    last = select(func.max(tournaments.c.week)).filter_by(channel_id=channel_id)
    week = (await connection.scalar(last) or 0) + 1
    closes_at = schedule.next_close(ctx.now())
    day = schedule.closing_day(closes_at)
    return await open_tournament(ctx, connection, channel, closes_at, week, day)


async def open_tournament(
    ctx: Context,
    connection: AsyncConnection,
    channel: AnyRow,
    closes_at: datetime,
    week: int | None = None,
    season_day: date | None = None,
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
        "stages": draw_stages(ctx.random, last_stages or ()),
        "opens_at": now,
        "closes_at": closes_at,
        "due_at": reminder_time(now, closes_at),
    }
    made = await connection.execute(insert(tournaments).returning(tournaments), values)
    tournament = to_tournament(made.one())
    await _announce(ctx, connection, tournament, PostKind.OPENING)
    return tournament


async def close(ctx: Context, connection: AsyncConnection, tournament: Tournament) -> Tournament:
    """Freeze the places, end every open stage and queue the results, in a fixed few statements."""
    ranked = live_places(tournament.id).subquery()
    await connection.execute(
        update(entries)
        .where(entries.c.tournament_id == tournament.id, entries.c.player_id == ranked.c.player_id)
        .values(place=ranked.c.place)
    )
    closed_at = min(ctx.now(), tournament.closes_at)
    await _end_stages(connection, tournament, closed_at)

    counts = select(func.count(), func.count().filter(FINISHED)).where(
        entries.c.tournament_id == tournament.id, ~entries.c.removed
    )
    entrants, finishers = (await connection.execute(counts)).one()
    await change(
        connection,
        tournament.id,
        closes_at=closed_at,
        due_at=None,
        entrants=entrants,
        finishers=finishers,
    )
    await correct_posts(ctx, connection, tournament)
    if entrants:
        await post(ctx, connection, tournament, PostKind.RESULTS)
    elif closed_at == tournament.closes_at:
        one_more = tournament_channels.c.empty_weeks + 1
        await change_channel(connection, tournament.channel_id, empty_weeks=one_more)
    closed = await find(connection, tournament.guild_id, tournament.id)
    await attempts.note_close(connection, closed)
    return closed


async def wake(ctx: Context, connection: AsyncConnection, tournament: Tournament) -> None:
    """Note that someone cares about this week, and announce it if it opened in silence."""
    channel = await find_channel(connection, tournament.channel_id)
    if channel and channel.empty_weeks:
        await change_channel(connection, channel.channel_id, empty_weeks=0)
        if channel.empty_weeks >= QUIET_AFTER_WEEKS:
            await post(ctx, connection, tournament, PostKind.OPENING)


async def resume(ctx: Context, connection: AsyncConnection, channel_id: int) -> None:
    """End a pause, if there is one: send the posts that wait, and open a week if none is open."""
    paused = await is_paused(connection, channel_id)
    await outbox.resume(ctx, connection, channel_id, FEATURE)
    if paused and not await current(ctx, connection, channel_id):
        await open_week(ctx, connection, channel_id)


async def change(connection: AsyncConnection, tournament_id: int, **values: object) -> None:
    await connection.execute(update(tournaments).filter_by(id=tournament_id).values(values))


def schedule_of(channel: AnyRow) -> Schedule | None:
    return Schedule(channel.weekday, channel.local_time, channel.zone) if channel.zone else None


async def _announce(
    ctx: Context, connection: AsyncConnection, tournament: Tournament, kind: PostKind
) -> None:
    channel = await find_channel(connection, tournament.channel_id)
    if channel and channel.empty_weeks < QUIET_AFTER_WEEKS:
        await post(ctx, connection, tournament, kind)


async def _end_stages(connection: AsyncConnection, tournament: Tournament, at: datetime) -> None:
    latest = select(entries.c.match_id).filter_by(tournament_id=tournament.id)
    still_open = (matches.c.id.in_(latest), matches.c.status == Status.OPEN)
    # As with a casual game, one with no rounds is dropped and any other is given up.
    await connection.execute(delete(matches).where(*still_open, matches.c.moves == b""))
    ended = {"status": Status.GIVEN_UP, "ended_at": at, "sealed": None, "memory": None}
    await connection.execute(update(matches).where(*still_open).values(ended))
