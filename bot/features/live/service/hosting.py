"""What a host does: open a lobby, start, pause, close a round early, stop."""

from dataclasses import asdict, dataclass
from datetime import datetime, timedelta
from enum import Enum, StrEnum, auto
from typing import NamedTuple

from sqlalchemy import func, insert, select

from bot.core.errors import UserError
from bot.db.database import Queries
from bot.features.live.service import room, rounds
from bot.features.live.service.formats import format_of
from bot.features.live.service.groups import GroupFormat
from bot.features.live.tables import Event, EventStatus, FormatKey, events, seats
from bot.i18n import _
from bot.services import outbox
from bot.services.context import Context
from bot.services.players import ensure_player

# The shared card can be redrawn during a double tap, which puts another button under the finger.
_DOUBLE_TAP = timedelta(seconds=2)


class Control(StrEnum):
    START = "start"
    CANCEL = "cancel"
    PAUSE = "pause"
    RESUME = "resume"
    CLOSE = "close"
    STOP = "stop"


class Tap(NamedTuple):
    """A press of one of the host's buttons."""

    control: str
    round: int
    """The round that the card was showing."""
    user_id: int
    manages_server: bool
    confirmed: bool = False


class TapResult(Enum):
    DONE = auto()
    NEEDS_CONFIRMING = auto()
    OUT_OF_DATE = auto()
    ROUND_EXTENDED = auto()


@dataclass(frozen=True)
class EventSettings:
    format: FormatKey
    experiment: str | None
    length: int
    seconds: int
    fixed_partners: bool = False
    assignment_id: int | None = None


async def open_lobby(
    ctx: Context, guild_id: int, channel_id: int, host_id: int, settings: EventSettings
) -> tuple[Event, bool]:
    """Return the channel's open event, and whether this call opened it."""
    async with ctx.db.write(host_id) as connection:
        await ctx.db.lock(connection, channel_id)
        await outbox.resume(ctx, connection, channel_id, room.FEATURE)
        if running := await room.find_open(connection, channel_id):
            return running, False
        await ensure_player(connection, host_id)
        new = insert(events).values(
            id=ctx.new_id(),
            guild_id=guild_id,
            channel_id=channel_id,
            host_id=host_id,
            status=EventStatus.LOBBY,
            **dict.fromkeys(("opened_at", "timed_from", "closes_at"), ctx.now()),
            **asdict(settings),
        )
        event = Event.of((await connection.execute(new.returning(events))).one())
        await room.start_clock(ctx, connection, event)
        await outbox.send(ctx, connection, room.card_of(event), channel_id)
        return event, True


async def apply_control(
    ctx: Context, channel_id: int, event_id: int, tap: Tap, deliveries: rounds.Deliveries
) -> tuple[Event, TapResult]:
    async with ctx.db.write(channel_id) as connection:
        event, result = await room.find(connection, channel_id, event_id), TapResult.DONE
        _check_may_host(event, tap.user_id, tap.manages_server)
        if not _applies(tap, event):
            return event, TapResult.OUT_OF_DATE
        if _is_recent(ctx, event.controlled_at):
            raise UserError(_("That looked like a double tap. If you meant it, press it again."))
        await room.change(connection, event, controlled_at=ctx.now())
        match tap.control:
            case Control.START:
                await _start(ctx, connection, event)
            case Control.PAUSE:
                await room.start_clock(ctx, connection, event, status=EventStatus.PAUSED)
            case Control.RESUME:
                resumed = {"status": EventStatus.PLAYING, "shown": False}
                await room.start_clock(ctx, connection, event, **resumed)
                await rounds.close_if_all_picked(ctx, connection, event)
            case Control.CLOSE:
                result = await _end_round(ctx, connection, event, deliveries)
            case Control.CANCEL | Control.STOP if tap.confirmed:
                await room.end(ctx, connection, event, EventStatus.STOPPED)
            case _:
                result = TapResult.NEEDS_CONFIRMING
        return event, result


async def adjust(
    ctx: Context,
    channel_id: int,
    event_id: int,
    host: tuple[int, bool],
    chosen: tuple[str, str] | None,
) -> Event:
    """Change a group game's settings in its lobby. With nothing `chosen`, only check that they may.

    `host` is a user id and whether they have Manage Server. `chosen` is what `Plan.choose` takes.
    """
    async with ctx.db.write(channel_id) as connection:
        event = await room.find(connection, channel_id, event_id)
        _check_may_host(event, *host)
        if event.status != EventStatus.LOBBY or event.format != FormatKey.GROUPS:
            raise UserError(_("Settings can only be changed in the lobby."))
        if chosen:
            plan = GroupFormat(event).plan.choose(*chosen)
            changes = {"experiment": plan.dumps(), "fixed_partners": plan.first.fixed}
            await room.start_clock(ctx, connection, event, **changes)
        return event


def _check_may_host(event: Event, user_id: int, manages_server: bool) -> None:
    if user_id != event.host_id and not manages_server:
        raise UserError(_("Only the host, or someone with Manage Server, can do that."))


def _applies(tap: Tap, event: Event) -> bool:
    match tap.control:
        case Control.START | Control.CANCEL:
            return event.status == EventStatus.LOBBY
        case Control.PAUSE:
            return event.status == EventStatus.PLAYING
        case Control.CLOSE:
            return event.status == EventStatus.PLAYING and tap.round == event.round
        case Control.RESUME:
            return event.status == EventStatus.PAUSED
    return tap.control == Control.STOP and event.is_open


def _is_recent(ctx: Context, at: datetime | None) -> bool:
    return at is not None and at <= ctx.now() < at + _DOUBLE_TAP


async def _end_round(
    ctx: Context, connection: Queries, event: Event, deliveries: rounds.Deliveries
) -> TapResult:
    if _is_recent(ctx, event.timed_from):
        raise UserError(_("This round has only just opened, so I did not end it."))
    closed = await rounds.close_or_extend(ctx, connection, event, deliveries, by_host=True)
    return TapResult.DONE if closed else TapResult.ROUND_EXTENDED


async def _start(ctx: Context, connection: Queries, event: Event) -> None:
    joined = await connection.scalar(select(func.count()).where(seats.c.event_id == event.id))
    if not joined:
        raise UserError(_("No one has joined yet. To play as well as host, press **Join**."))
    if joined < format_of(event).fewest_players:
        raise UserError(_("It takes two to start. To play as well as host, press **Join**."))
    await format_of(event).deal(ctx, connection)
    await rounds.open_next(ctx, connection, event)
