"""A server's daily post: where it goes, when it is queued, and what it reports."""

from dataclasses import dataclass
from datetime import date, datetime, timedelta

from sqlalchemy import delete, exists, func, insert, select, update

from bot.db.database import Queries
from bot.db.tables import outbox as outbox_tables
from bot.db.tables.play import players
from bot.features.daily.rules import results
from bot.features.daily.rules.calendar import day_of, end_of
from bot.features.daily.tables import FINISHED, attempts, board_names, daily_channels
from bot.services import outbox
from bot.services.context import Context
from bot.services.due import soonest
from bot.services.rankings import Line

FEATURE = "daily"
QUIET_AFTER = timedelta(days=3)
_DAY = timedelta(days=1)
_SCORES_SHOWN = 3
_MOST_UPCOMING = 20


@dataclass(frozen=True)
class Status:
    channel_id: int
    quiet: bool
    """Whether the posts have stopped until someone plays."""
    trouble: outbox.Trouble | None


@dataclass(frozen=True)
class Yesterday:
    best: tuple[Line, ...]
    """Everyone with one of the top scores. Equal scores share a place, and no place is skipped."""
    players: int
    streak: int
    """The days in a row, up to yesterday, on which someone in the server finished the puzzle."""


async def status(ctx: Context, guild_id: int) -> Status | None:
    """None if the post is off."""
    async with ctx.db.read() as connection:
        found = await connection.execute(select(daily_channels).filter_by(guild_id=guild_id))
        if not (row := found.first()):
            return None
        trouble = await outbox.trouble(connection, row.channel_id, FEATURE)
    return Status(row.channel_id, row.due_at is None, trouble)


async def turn_on(ctx: Context, guild_id: int, channel_id: int) -> None:
    """Post in this channel from today. Repeating it retries a refused post, and doubles none."""
    today = day_of(ctx.now())
    new = {"channel_id": channel_id, "since": today, "due_at": end_of(today)}
    async with ctx.db.write(guild_id) as connection:
        await _forget_channel(connection, guild_id)
        await connection.execute(insert(daily_channels).values(guild_id=guild_id, **new))
        await _send(ctx, connection, guild_id, channel_id, today)


async def turn_off(ctx: Context, guild_id: int) -> None:
    async with ctx.db.write(guild_id) as connection:
        await _forget_channel(connection, guild_id)


async def upcoming(ctx: Context) -> list[tuple[int, datetime]]:
    due_at = daily_channels.c.due_at
    query = select(daily_channels.c.guild_id, due_at).where(due_at.is_not(None))
    return await soonest(ctx, query, _MOST_UPCOMING)


async def post_if_due(ctx: Context, guild_id: int) -> None:
    """Queue today's post, or go quiet if no one has played lately. Missed days are not made up."""
    async with ctx.db.write(guild_id) as connection:
        now = ctx.now()
        due = select(daily_channels).filter_by(guild_id=guild_id)
        row = (await connection.execute(due.where(daily_channels.c.due_at <= now))).first()
        if row is None:
            return
        today = day_of(now)
        lately = attempts.c.guild_id == guild_id, attempts.c.day >= today - QUIET_AFTER, FINISHED
        is_new = today - row.since < QUIET_AFTER
        active = is_new or await connection.scalar(select(exists().where(*lately)))
        own = update(daily_channels).filter_by(guild_id=guild_id)
        await connection.execute(own.values(due_at=end_of(today) if active else None))
        if active:
            await _send(ctx, connection, guild_id, row.channel_id, today)


async def note_finish(ctx: Context, connection: Queries, guild_id: int, day: date) -> None:
    """Wake a quiet server. If the day is over, the next day's post gains this result."""
    await ctx.db.lock(connection, guild_id)
    quiet = update(daily_channels).filter_by(guild_id=guild_id, due_at=None)
    if (await connection.execute(quiet.values(due_at=ctx.now()))).rowcount:
        ctx.wake_timers()
    if day < day_of(ctx.now()):
        await redraw(ctx, connection, guild_id, day + _DAY)


async def redraw(ctx: Context, connection: Queries, guild_id: int, day: date) -> None:
    await outbox.edit(ctx, connection, _subject(guild_id, day))


async def redraw_naming(
    ctx: Context, connection: Queries, player_id: int, guild_id: int | None = None
) -> None:
    """Redraw the posts that may name a player, in one server or in all."""
    other = attempts.alias()
    higher = select(func.count(other.c.points.distinct())).where(
        other.c.guild_id == attempts.c.guild_id,
        other.c.day == attempts.c.day,
        other.c.points > attempts.c.points,
    )
    named_in = select(board_names.c.guild_id).filter_by(player_id=player_id)
    query = select(attempts.c.guild_id, attempts.c.day).filter_by(player_id=player_id)
    query = query.where(
        attempts.c.guild_id.in_([guild_id] if guild_id else named_in),
        FINISHED,
        higher.scalar_subquery() < _SCORES_SHOWN,
    )
    for row in (await connection.execute(query.order_by(attempts.c.day))).all():
        await redraw(ctx, connection, row.guild_id, row.day + _DAY)


async def yesterday(ctx: Context, guild_id: int, today: date) -> Yesterday:
    day, here = today - _DAY, (attempts.c.guild_id == guild_id, FINISHED)
    shown = (board_names.c.player_id == players.c.id) & (board_names.c.guild_id == guild_id)
    query = select(attempts.c.points, board_names.c.name).join_from(attempts, players)
    query = query.outerjoin(board_names, shown & ~players.c.hidden)
    query = query.where(*here, attempts.c.day == day)
    async with ctx.db.read() as connection:
        rows = (await connection.execute(query.order_by(attempts.c.player_id))).all()
        days = set(await connection.scalars(select(attempts.c.day).where(*here).distinct()))
    top = sorted({row.points for row in rows}, reverse=True)[:_SCORES_SHOWN]
    best = tuple(
        Line(place, row.name, points, played=1, is_viewer=False)
        for place, points in enumerate(top, 1)
        for row in rows
        if row.points == points
    )
    return Yesterday(best, len(rows), results.unbroken_days(days, day))


async def _forget_channel(connection: Queries, guild_id: int) -> None:
    own = delete(daily_channels).filter_by(guild_id=guild_id)
    channel_id = await connection.scalar(own.returning(daily_channels.c.channel_id))
    failure = delete(outbox_tables.failures).filter_by(channel_id=channel_id, feature=FEATURE)
    await connection.execute(failure)


async def _send(
    ctx: Context, connection: Queries, guild_id: int, channel_id: int, day: date
) -> None:
    subject = _subject(guild_id, day)
    queued = select(outbox_tables.posts.c.id).filter_by(
        feature=FEATURE, subject_id=guild_id, part=subject.part, channel_id=channel_id
    )
    if not await connection.scalar(queued):
        await outbox.send(ctx, connection, subject, channel_id)
    # A refused post holds up those behind it. By now an admin may have fixed the cause.
    await outbox.resume(ctx, connection, channel_id, FEATURE)


def _subject(guild_id: int, day: date) -> outbox.Subject:
    return outbox.Subject(FEATURE, guild_id, day.isoformat())
