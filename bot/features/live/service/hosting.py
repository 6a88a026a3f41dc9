"""What a host does: open a lobby, start, pause, close a round early, stop."""

from dataclasses import asdict, dataclass
from datetime import timedelta
from enum import StrEnum

from sqlalchemy import func, insert, select

from bot.core.errors import UserError
from bot.db.database import Queries
from bot.features.live.service import classes, knockouts, room, rounds
from bot.features.live.tables import Event, Status, events, seats
from bot.i18n import _
from bot.services import outbox
from bot.services.context import Context
from bot.services.players import ensure_player

# The second half of a double tap on End round can reach the next round's button.
_SHORTEST_ROUND = timedelta(seconds=2)


class Order(StrEnum):
    START = "start"
    CANCEL = "cancel"
    PAUSE = "pause"
    RESUME = "resume"
    CLOSE = "close"
    STOP = "stop"


@dataclass(frozen=True)
class Plan:
    experiment: str | None
    length: int
    seconds: int
    fixed_partners: bool = False


async def open_lobby(
    ctx: Context, guild_id: int, channel_id: int, host_id: int, plan: Plan
) -> tuple[Event, bool]:
    """The channel's event, and whether it is this new one."""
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
            status=Status.LOBBY,
            **dict.fromkeys(("opened_at", "timed_from", "closes_at"), ctx.now()),
            **asdict(plan),
        )
        event = Event.of((await connection.execute(new.returning(events))).one())
        await room.start_clock(ctx, connection, event)
        await outbox.send(ctx, connection, room.card_of(event), channel_id)
        return event, True


async def give_order(
    ctx: Context,
    channel_id: int,
    event_id: int,
    number: int,
    order: str,
    user_id: int,
    manages_server: bool,
) -> bool:
    """`number` is the round that was on show. False if the order no longer applies."""
    async with ctx.db.write(channel_id) as connection:
        event = await room.find(connection, channel_id, event_id)
        if user_id != event.host_id and not manages_server:
            raise UserError(_("Only the host, or someone with Manage Server, can do that."))
        match order, event.status:
            case Order.START, Status.LOBBY:
                await _start(ctx, connection, event)
            case Order.CANCEL, Status.LOBBY:
                await room.end(ctx, connection, event, Status.STOPPED)
            case Order.PAUSE, Status.PLAYING:
                await room.start_clock(ctx, connection, event, status=Status.PAUSED)
            case Order.RESUME, Status.PAUSED:
                await room.start_clock(ctx, connection, event, status=Status.PLAYING, shown=False)
                await rounds.close_if_all_picked(ctx, connection, event)
            case Order.CLOSE, Status.PLAYING if number == event.round:
                if timedelta(0) <= ctx.now() - event.timed_from < _SHORTEST_ROUND:
                    raise UserError(_("This round has only just opened, so I did not end it."))
                await rounds.close(ctx, connection, event)
            case Order.STOP, _ if event.is_open:
                await room.end(ctx, connection, event, Status.STOPPED)
            case _:
                return False
        return True


async def _start(ctx: Context, connection: Queries, event: Event) -> None:
    joined = await connection.scalar(select(func.count()).where(seats.c.event_id == event.id))
    if joined < 2:
        raise UserError(_("It takes two to start. To play as well as host, press **Join**."))
    await (classes if event.experiment else knockouts).deal(ctx, connection, event)
    await rounds.open_next(ctx, connection, event)
