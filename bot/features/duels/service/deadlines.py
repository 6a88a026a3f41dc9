"""What falls due: duels that ran out of time, last cards still to draw, and old challenges."""

from datetime import datetime

from sqlalchemy import delete, select, update

from bot.features.duels.service.play import end, end_if_overdue, locked
from bot.features.duels.service.state import (
    TIME_TO_THROW,
    UNTAKEN,
    Duel,
    Status,
    deleted_at,
    existing_row,
    to_duel,
)
from bot.features.duels.tables import duels
from bot.services import outbox
from bot.services.context import Context
from bot.services.outbox import Subject

_MOST_UPCOMING = 100


async def upcoming(ctx: Context) -> list[tuple[int, datetime]]:
    """Duels and when each needs attention, soonest first."""
    query = select(duels.c.id, duels.c.due_at).where(duels.c.due_at.is_not(None))
    if ctx.now() < ctx.in_service_since + TIME_TO_THROW:
        query = query.where(duels.c.status != Status.PLAYING)
    async with ctx.db.read() as connection:
        soonest = await connection.execute(query.order_by(duels.c.due_at).limit(_MOST_UPCOMING))
        return [(row.id, row.due_at) for row in soonest]


async def settle(ctx: Context, seen: Duel, *, card_deleted: bool) -> Duel:
    """End a duel whose time is up. No one forfeits on a card that they could not have seen."""
    async with locked(ctx, seen.id) as (connection, row):
        if card_deleted and to_duel(row) == seen:
            return to_duel(await end(ctx, connection, row, Status.VOID))
        return to_duel(await end_if_overdue(ctx, connection, row))


async def forget_card(ctx: Context, duel_id: int) -> None:
    """The duel has ended, and its card needs no more drawing."""
    async with ctx.db.write(duel_id) as connection:
        row = await existing_row(connection, duel_id)
        forgotten = {"channel_id": None, "message_id": None, "due_at": deleted_at(row, row.status)}
        await connection.execute(update(duels).filter_by(id=duel_id).values(forgotten))


async def delete_if_old(ctx: Context, duel_id: int) -> None:
    old = (duels.c.id == duel_id, duels.c.due_at <= ctx.now(), duels.c.status.in_(UNTAKEN))
    async with ctx.db.write(duel_id) as connection:
        await connection.execute(delete(duels).where(*old))


async def queue_edit(ctx: Context, subject: Subject, channel_id: int, message_id: int) -> None:
    async with ctx.db.write() as connection:
        await outbox.edit_message(ctx, connection, subject, channel_id, message_id)
