"""Accepting, declining and throwing, and how a duel ends."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import timedelta

from sqlalchemy import delete, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.core.errors import NotYourGameError, UserError
from bot.core.rules import check_moves
from bot.features.duels.service import ratings
from bot.features.duels.service.state import (
    SIDES,
    TIME_TO_THROW,
    UNDER_WAY,
    UNTAKEN,
    Duel,
    Status,
    change,
    deleted_at,
    existing_row,
    involving,
    to_duel,
)
from bot.features.duels.tables import duels
from bot.services.context import Context
from bot.services.players import AnyRow, ensure_player

# The click that ends a duel draws its last card. If that has failed by then, a timer does.
_TIME_TO_DRAW = timedelta(seconds=15)
_NOT_YOURS = "That duel is between two other people. `/duel` starts one of your own."


async def current(ctx: Context, duel_id: int) -> Duel:
    async with ctx.db.read() as connection:
        return to_duel(await existing_row(connection, duel_id))


async def accept(ctx: Context, duel_id: int, player_id: int, name: str) -> Duel:
    async with _settled(ctx, duel_id, player_id) as (connection, row):
        if row.status == Status.PLAYING and to_duel(row).side_of(player_id) is None:
            raise NotYourGameError(_NOT_YOURS)
        if row.status != Status.OFFERED:
            return to_duel(row)
        if player_id == row.challenger_id:
            raise UserError("This is your own challenge: it is waiting for someone else.")
        if row.rival_id not in (None, player_id):
            raise NotYourGameError(_NOT_YOURS)
        await ensure_player(connection, player_id)
        # Whatever the two passed on before, neither was pestering the other.
        earlier = (involving(player_id), involving(row.challenger_id), duels.c.status.in_(UNTAKEN))
        await connection.execute(delete(duels).where(*earlier, duels.c.channel_id.is_(None)))
        begun = {"status": Status.PLAYING, "due_at": ctx.now() + TIME_TO_THROW}
        return to_duel(await change(connection, row, rival_id=player_id, rival_name=name, **begun))


async def decline(ctx: Context, duel_id: int, player_id: int) -> Duel:
    """From the challenger, this withdraws the challenge."""
    async with _settled(ctx, duel_id, player_id) as (connection, row):
        if row.status != Status.OFFERED:
            return to_duel(row)
        if player_id not in (row.challenger_id, row.rival_id):
            anyones = "This challenge is open to anyone, so there is no need to decline it."
            raise NotYourGameError(_NOT_YOURS if row.rival_id else anyones)
        status = Status.DECLINED if player_id == row.rival_id else Status.WITHDRAWN
        return to_duel(await end(ctx, connection, row, status))


async def throw(ctx: Context, duel_id: int, player_id: int, number: int, move: int) -> Duel:
    """Throw in round `number`. If that is not the current round, nothing changes."""
    check_moves(move)
    async with _settled(ctx, duel_id, player_id) as (connection, row):
        duel = to_duel(row)
        side = duel.side_of(player_id)
        if duel.status is Status.PLAYING and side is None:
            raise NotYourGameError(_NOT_YOURS)
        if duel.status is not Status.PLAYING or side is None or number != duel.next_round:
            return duel
        if duel.sides[side].has_thrown:
            raise UserError("You have thrown this round, and a throw is final.")
        thrown = {f"{SIDES[side]}_moves": (*duel.sides[side].moves, move)}
        row = await change(connection, row, due_at=ctx.now() + TIME_TO_THROW, **thrown)
        scores = to_duel(row).scores
        if duel.wins in scores:
            row = await end(ctx, connection, row, Status.WON, scores.index(duel.wins))
        return to_duel(row)


async def restart_clock(ctx: Context, duel_id: int, player_id: int) -> Duel:
    """A player who is waiting gives the other their time again, to find a new card."""
    async with locked(ctx, duel_id) as (connection, row):
        if _is_waiting(to_duel(row), player_id):
            row = await change(connection, row, due_at=ctx.now() + TIME_TO_THROW)
        return to_duel(row)


async def leave_all(ctx: Context, player_id: int) -> None:
    """Forfeit the player's duels and call off their challenges."""
    running = select(duels.c.id).where(involving(player_id), duels.c.status.in_(UNDER_WAY))
    async with ctx.db.read() as connection:
        ids = list(await connection.scalars(running))
    for duel_id in ids:
        async with locked(ctx, duel_id) as (connection, row):
            side = to_duel(row).side_of(player_id)
            if row.status == Status.OFFERED:
                row = await end(ctx, connection, row, Status.DECLINED if side else Status.WITHDRAWN)
            elif row.status == Status.PLAYING and side is not None:
                row = await end(ctx, connection, row, Status.FORFEITED, 1 - side)
            if row.channel_id:
                await change(connection, row, due_at=ctx.now())
                ctx.wake_timers()


async def end(
    ctx: Context,
    connection: AsyncConnection,
    row: AnyRow,
    status: Status,
    winner: int | None = None,
) -> AnyRow:
    duel = to_duel(row)
    return await change(
        connection,
        row,
        status=status,
        winner=winner,
        rated=winner is not None and await ratings.rate(connection, row, winner, ctx.now()),
        challenger_moves=duel.sides[0].moves,
        rival_moves=duel.sides[1].moves,
        ended_at=ctx.now(),
        due_at=ctx.now() + _TIME_TO_DRAW if row.channel_id else deleted_at(row, status),
    )


async def end_if_overdue(ctx: Context, connection: AsyncConnection, row: AnyRow) -> AnyRow:
    if not to_duel(row).is_overdue(ctx):
        return row
    if row.status == Status.OFFERED:
        return await end(ctx, connection, row, Status.EXPIRED)
    thrown = [side.has_thrown for side in to_duel(row).sides]
    if any(thrown):
        return await end(ctx, connection, row, Status.FORFEITED, thrown.index(True))
    return await end(ctx, connection, row, Status.VOID)


@asynccontextmanager
async def locked(
    ctx: Context, duel_id: int, clicker_id: int | None = None
) -> AsyncIterator[tuple[AsyncConnection, AnyRow]]:
    """A write that holds the duel and its players, whose ratings it may change."""
    async with ctx.db.write() as connection:
        row = await existing_row(connection, duel_id)
        ids = {duel_id, row.challenger_id, row.rival_id, clicker_id}
        await ctx.db.lock(connection, *filter(None, ids))
        yield connection, await existing_row(connection, duel_id)


@asynccontextmanager
async def _settled(
    ctx: Context, duel_id: int, clicker_id: int
) -> AsyncIterator[tuple[AsyncConnection, AnyRow]]:
    async with locked(ctx, duel_id, clicker_id) as (connection, row):
        # No one claims a forfeit with a click, which may be on a card that the other cannot see.
        if not _is_waiting(to_duel(row), clicker_id):
            row = await end_if_overdue(ctx, connection, row)
        yield connection, row


def _is_waiting(duel: Duel, player_id: int) -> bool:
    return any(side.player_id == player_id and side.has_thrown for side in duel.sides)
