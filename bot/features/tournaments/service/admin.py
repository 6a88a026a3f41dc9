"""The admin operations on a channel's tournaments."""

from dataclasses import asdict, dataclass
from datetime import datetime, time, timedelta

from sqlalchemy import func, insert, select, update

from bot.core.errors import UserError
from bot.db.database import Queries
from bot.features.tournaments.rules.schedule import Schedule
from bot.features.tournaments.service import attempts, channels, news, weeks
from bot.features.tournaments.service.channels import change_channel, find_channel, find_open
from bot.features.tournaments.tables import (
    IS_OPEN,
    IS_SCHEDULED,
    ChannelRow,
    Tournament,
    entries,
    tournament_channels,
    tournaments,
)
from bot.i18n import N_, _
from bot.services import outbox
from bot.services.context import Context
from bot.services.outbox import Failure, Trouble

_MOST_CHANNELS = 6
_DELETION_SHOWN_FOR = timedelta(days=7)
_NONE_OPEN = N_(
    "No tournament is open in this channel. `/tournament-admin status` shows where any is."
)


@dataclass(frozen=True)
class ChannelStatus:
    guild_id: int
    channel_id: int
    schedule: Schedule | None
    role_id: int | None
    open: Tournament | None
    entrants: int
    uncounted: int
    """For how many people the open week cannot count towards the season."""
    quiet: bool
    results_waiting: int
    trouble: Trouble | None

    @property
    def paused(self) -> bool:
        return self.trouble is not None and self.trouble.paused


async def schedule(
    ctx: Context,
    guild_id: int,
    channel_id: int,
    *,
    weekday: int | None = None,
    local_time: time | None = None,
    zone: str | None = None,
    role_id: int | None = None,
) -> ChannelStatus:
    """Start weekly tournaments and open the first now, or change the schedule. This ends any pause.

    An option that is left out keeps its value, so a call with no options is safe to repeat.
    """
    async with ctx.db.write(channel_id) as connection:
        channel = await _ensure_channel(connection, guild_id, channel_id)
        running = await weeks.current(ctx, connection, channel_id)
        if running and running.week is None:
            raise UserError(
                _(
                    "A one-off tournament is open here. Wait for it to end, or end it with "
                    "`/tournament-admin close`."
                )
            )
        old = weeks.schedule_of(channel) or Schedule(zone=channel.zone or "UTC")
        new = Schedule(
            old.weekday if weekday is None else weekday,
            local_time or old.local_time,
            zone or old.zone,
        )
        role_id = role_id or channel.role_id
        await change_channel(connection, channel_id, **asdict(new), role_id=role_id)
        if running:
            await weeks.end_quiet(ctx, connection, running)
            await weeks.reschedule(ctx, connection, running, new)
        else:
            await change_channel(connection, channel_id, empty_weeks=0)
            await weeks.open_week(ctx, connection, channel_id)
        await weeks.resume(ctx, connection, channel_id)
        return await _status(connection, channel_id)


async def once(
    ctx: Context,
    guild_id: int,
    channel_id: int,
    length: timedelta,
    name: str | None = None,
    role_id: int | None = None,
) -> Tournament:
    async with ctx.db.write(channel_id) as connection:
        channel = await _ensure_channel(connection, guild_id, channel_id)
        if await weeks.current(ctx, connection, channel_id) or weeks.schedule_of(channel):
            raise UserError(
                _(
                    "This channel has a tournament already. Use another channel or a thread, "
                    "or end this one with `/tournament-admin stop`."
                )
            )
        await change_channel(connection, channel_id, empty_weeks=0)
        await weeks.resume(ctx, connection, channel_id)
        return await weeks.open_tournament(
            ctx, connection, channel, ctx.now() + length, name=name, role_id=role_id
        )


async def close(ctx: Context, channel_id: int) -> tuple[Tournament, Tournament | None]:
    """Close the open tournament now. Return it, and the next week if one opens."""
    async with ctx.db.write(channel_id) as connection:
        # `current` would close an overdue week and return the next, which the admin does not mean.
        running = await find_open(connection, channel_id)
        if running is None:
            raise UserError(_NONE_OPEN)
        closed = await weeks.close(ctx, connection, running)
        return closed, await weeks.open_week(ctx, connection, channel_id)


async def uncounted(ctx: Context, week: Tournament) -> int:
    """For how many people a week cannot count towards the season."""
    async with ctx.db.read() as connection:
        return await attempts.uncounted(connection, week)


async def stop(ctx: Context, channel_id: int) -> Tournament | None:
    """End the schedule. If a tournament is open, close it and return it."""
    async with ctx.db.write(channel_id) as connection:
        channel = await find_channel(connection, channel_id)
        running = await find_open(connection, channel_id)
        if not running and not (channel and weeks.schedule_of(channel)):
            raise UserError(_NONE_OPEN)
        return await _end_all(ctx, connection, channel_id)


async def channel_deleted(ctx: Context, channel_id: int) -> None:
    """End the tournament and the schedule of a channel that has been deleted."""
    async with ctx.db.write(channel_id) as connection:
        await _end_all(ctx, connection, channel_id)


async def set_removed(
    ctx: Context, channel_id: int, player_id: int, removed: bool, only: int | None = None
) -> Tournament:
    """Remove an entry from the open tournament, or restore it. Neither gives a second attempt."""
    async with ctx.db.write(player_id) as connection:
        await ctx.db.lock(connection, channel_id)
        running = await weeks.current(ctx, connection, channel_id)
        if only is not None and (running is None or running.id != only):
            raise UserError(_("That tournament has closed, and its places are final."))
        if running is None:
            raise UserError(_NONE_OPEN)
        entry = update(entries).filter_by(tournament_id=running.id, player_id=player_id)
        if not (await connection.execute(entry.values(removed=removed))).rowcount:
            raise UserError(
                N_("{who} has no entry in the tournament that is open here."), who=f"<@{player_id}>"
            )
        await channels.refresh_opening(ctx, connection, running.id)
        await news.redraw_posts(ctx, connection, player_id)
        return running


async def resume(ctx: Context, channel_id: int) -> None:
    async with ctx.db.write(channel_id) as connection:
        await weeks.resume(ctx, connection, channel_id)


async def stop_pinging(ctx: Context, channel_id: int) -> None:
    async with ctx.db.write(channel_id) as connection:
        await change_channel(connection, channel_id, role_id=None)


async def statuses(ctx: Context, guild_id: int, channel_id: int) -> list[ChannelStatus]:
    """The server's channels with something to report: this one first, then any that are paused."""
    ids = tournament_channels.c.channel_id
    busy = ids.in_(select(tournaments.c.channel_id).filter_by(guild_id=guild_id).where(IS_OPEN))
    troubled = ids.in_(outbox.troubled_channels(channels.FEATURE))
    query = select(ids).filter_by(guild_id=guild_id).where(IS_SCHEDULED | busy | troubled)
    async with ctx.db.read() as connection:
        found = [
            await _status(connection, each) for each in (await connection.scalars(query)).all()
        ]
    reported = [status for status in found if _worth_reporting(status, ctx.now())]
    reported.sort(key=lambda status: (status.channel_id != channel_id, not status.paused))
    return reported[:_MOST_CHANNELS]


def _worth_reporting(status: ChannelStatus, now: datetime) -> bool:
    if status.trouble and status.trouble.failure is Failure.CHANNEL_GONE:
        return now < status.trouble.failed_at + _DELETION_SHOWN_FOR
    return bool(status.schedule or status.open or (status.trouble and status.trouble.ongoing))


async def _end_all(ctx: Context, connection: Queries, channel_id: int) -> Tournament | None:
    cleared = dict.fromkeys(("weekday", "local_time", "role_id"))
    await change_channel(connection, channel_id, **cleared)
    running = await find_open(connection, channel_id)
    return await weeks.close(ctx, connection, running) if running else None


async def _status(connection: Queries, channel_id: int) -> ChannelStatus:
    channel = await find_channel(connection, channel_id)
    assert channel is not None
    running = await find_open(connection, channel_id)
    entrants = select(func.count()).where(
        entries.c.tournament_id == (running and running.id), ~entries.c.removed
    )
    waiting = await outbox.waiting(connection, channel_id, channels.FEATURE)
    return ChannelStatus(
        guild_id=channel.guild_id,
        channel_id=channel_id,
        schedule=weeks.schedule_of(channel),
        role_id=channel.role_id,
        open=running,
        entrants=await connection.scalar(entrants) or 0,
        uncounted=await attempts.uncounted(connection, running) if running else 0,
        quiet=channel.empty_weeks >= weeks.QUIET_AFTER_WEEKS,
        results_waiting=sum(subject.part == channels.PostKind.RESULTS for subject in waiting),
        trouble=await outbox.trouble(connection, channel_id, channels.FEATURE),
    )


async def _ensure_channel(connection: Queries, guild_id: int, channel_id: int) -> ChannelRow:
    if channel := await find_channel(connection, channel_id):
        return channel
    new = insert(tournament_channels).values(channel_id=channel_id, guild_id=guild_id)
    return ChannelRow.of((await connection.execute(new.returning(tournament_channels))).one())
