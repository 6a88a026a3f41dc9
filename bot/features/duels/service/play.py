"""Accepting, declining and picking, and ending a duel after a click or a deadline."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import datetime, timedelta

from sqlalchemy import ColumnElement, delete, select, update

from bot.core.engine import CHANCE
from bot.core.errors import N_, NotYourGameError, UserError
from bot.core.rounds import SALT_BYTES
from bot.core.rps import ROUNDS
from bot.db.database import Queries
from bot.features.duels.rules import (
    SIDES,
    TIME_TO_PICK,
    UNDER_WAY,
    UNTAKEN,
    UNTAKEN_KEPT_FOR,
    Status,
)
from bot.features.duels.service import ratings
from bot.features.duels.tables import Duel, duels, involving
from bot.services import outbox
from bot.services.context import Context
from bot.services.due import soonest
from bot.services.players import ensure_player

FEATURE = "duel"
"""The name of duels' posts in the outbox."""

# The click that ends a duel draws its last card. If that takes longer than this, a timer does.
_TIME_TO_DRAW = timedelta(seconds=15)
_MOST_UPCOMING = 100
_LOOK_AHEAD = timedelta(minutes=1)
# Of the duels that have a `due_at`, these wait only to be deleted.
_ONLY_KEPT = duels.c.status.in_(UNTAKEN) & duels.c.channel_id.is_(None)
_NOT_YOURS = N_("That duel is between two other people. `/duel` starts one of your own.")


class GoneError(UserError):
    """The duel has been deleted."""


async def current(ctx: Context, duel_id: int) -> Duel:
    async with ctx.db.read() as connection:
        return await _read(connection, duel_id)


async def accept(ctx: Context, duel_id: int, player_id: int, name: str) -> Duel:
    async with _locked_for_click(ctx, duel_id, player_id) as (connection, duel):
        if duel.status == Status.PLAYING and duel.side_of(player_id) is None:
            raise NotYourGameError(_NOT_YOURS)
        if duel.status != Status.OFFERED:
            return duel
        if player_id == duel.challenger_id:
            raise UserError(N_("This is your own challenge: it is waiting for someone else."))
        if duel.rival_id not in (None, player_id):
            raise NotYourGameError(_NOT_YOURS)
        await _refuse_second_duel(ctx, connection, duel, player_id)
        await ensure_player(connection, player_id)
        # The two are willing to play, so their earlier challenges stop counting towards the limits.
        earlier = (involving(player_id), involving(duel.challenger_id), _ONLY_KEPT)
        await connection.execute(delete(duels).where(*earlier))
        begun: dict[str, object] = {"status": Status.PLAYING, "due_at": ctx.now() + TIME_TO_PICK}
        if duel.turns:
            begun["rolls"] = ctx.random.randbytes(SALT_BYTES * ROUNDS)
        duel = await _change(connection, duel, rival_id=player_id, rival_name=name, **begun)
        # Chance can end every hand of a tree before anyone has a turn.
        return await _end_if_played_out(ctx, connection, duel)


async def decline(ctx: Context, duel_id: int, player_id: int) -> Duel:
    """From the challenger, this withdraws the challenge."""
    async with _locked_for_click(ctx, duel_id, player_id) as (connection, duel):
        if duel.status != Status.OFFERED:
            return duel
        if player_id not in (duel.challenger_id, duel.rival_id):
            anyones = N_("This challenge is open to anyone, so there is no need to decline it.")
            raise NotYourGameError(_NOT_YOURS if duel.rival_id else anyones)
        status = Status.DECLINED if player_id == duel.rival_id else Status.WITHDRAWN
        return await end(ctx, connection, duel, status)


async def pick(
    ctx: Context, duel_id: int, player_id: int, number: int, move: int, seat: int | None = None
) -> Duel:
    """Pick a move as step `number`. If that is not the player's next step, nothing changes.

    If the players have different options, `seat` says whose row of buttons was pressed.
    """
    async with _locked_for_click(ctx, duel_id, player_id) as (connection, duel):
        side, game = duel.side_of(player_id), duel.terms.game
        if duel.status == Status.PLAYING and side is None:
            raise NotYourGameError(_NOT_YOURS)
        if duel.status != Status.PLAYING or side is None or number != duel.next_step(side):
            return duel
        if seat not in (None, side):
            raise UserError(N_("Those are the other player's options. Yours are under your name."))
        turns = duel.turns
        if turns and duel.sides[side].has_picked:
            return duel
        if move not in game.options((turns and turns.under_way) or (), side):
            raise UserError(N_("That is not one of your options."))
        if duel.sides[side].has_picked:
            raise UserError(N_("You have picked, and a pick is final."))
        moves = [duel.challenger_moves, duel.rival_moves]
        moves[side] += bytes([move])
        picked: dict[str, object] = {f"{SIDES[side]}_moves": moves[side]}
        hand = tuple(each[number - 1] for each in moves if len(each) == number)
        if not turns and CHANCE in game.to_act(hand):
            roll = ctx.random.randrange(len(game.options(hand, CHANCE)))
            picked["rolls"] = (duel.rolls or b"") + bytes([roll])
        duel = await _change(connection, duel, due_at=ctx.now() + TIME_TO_PICK, **picked)
        return await _end_if_played_out(ctx, connection, duel)


async def restart_clock(ctx: Context, duel_id: int, player_id: int) -> Duel:
    """If this player is waiting, restart the other's time, so that they can find the new card."""
    async with _locked(ctx, duel_id) as (connection, duel):
        if _is_waiting(duel, player_id):
            duel = await _change(connection, duel, due_at=ctx.now() + TIME_TO_PICK)
        return duel


async def leave_all(ctx: Context, player_id: int) -> None:
    """Forfeit the player's duels and call off their challenges."""
    running = select(duels.c.id).where(involving(player_id), duels.c.status.in_(UNDER_WAY))
    async with ctx.db.read() as connection:
        ids = list(await connection.scalars(running))
    for duel_id in ids:
        async with _locked(ctx, duel_id) as (connection, duel):
            side = duel.side_of(player_id)
            if duel.status == Status.OFFERED:
                status = Status.DECLINED if side else Status.WITHDRAWN
                duel = await end(ctx, connection, duel, status)
            elif duel.status == Status.PLAYING and side is not None:
                duel = await end(ctx, connection, duel, Status.FORFEITED, 1 - side)
            if duel.channel_id:
                await _change(connection, duel, due_at=ctx.now())


async def end(
    ctx: Context, connection: Queries, duel: Duel, status: Status, winner: int | None = None
) -> Duel:
    if status == Status.FORFEITED and duel.terms.game.value is None:
        status, winner = Status.STOPPED, None
    return await _change(
        connection,
        duel,
        status=status,
        winner=winner,
        rated=winner is not None and await ratings.rate(connection, duel, winner, ctx.now()),
        challenger_moves=duel.sides[0].moves,
        rival_moves=duel.sides[1].moves,
        ended_at=ctx.now(),
        due_at=ctx.now() + _TIME_TO_DRAW if duel.channel_id else _deleted_at(duel, status),
    )


def is_overdue(ctx: Context, duel: Duel) -> bool:
    if duel.status not in UNDER_WAY or duel.due_at is None or ctx.now() < duel.due_at:
        return False
    # No one could pick while the bot was down, so the time starts again after an outage.
    return duel.status == Status.OFFERED or ctx.now() >= ctx.in_service_since + TIME_TO_PICK


async def deadlines(ctx: Context) -> list[tuple[int, datetime]]:
    """The duels whose time runs out next, or whose last card is due, soonest first."""
    which = ~_ONLY_KEPT
    if ctx.now() < ctx.in_service_since + TIME_TO_PICK:
        which &= duels.c.status != Status.PLAYING
    return await _due_soon(ctx, which)


async def old_challenges(ctx: Context) -> list[tuple[int, datetime]]:
    """The challenges that were never accepted and are next to be deleted, soonest first."""
    return await _due_soon(ctx, _ONLY_KEPT)


async def time_out(ctx: Context, seen: Duel, *, card_deleted: bool) -> Duel:
    """End a duel whose time is up. If its card was deleted, no one forfeits."""
    was = (seen.version, seen.channel_id, seen.message_id)
    async with _locked(ctx, seen.id) as (connection, duel):
        unchanged = (duel.version, duel.channel_id, duel.message_id) == was
        if card_deleted and unchanged:
            return await end(ctx, connection, duel, Status.VOID)
        return await _end_if_overdue(ctx, connection, duel)


async def forget_card(ctx: Context, duel_id: int) -> None:
    """Forget where an ended duel's card is, once its last edit has been made or queued."""
    async with ctx.db.write(duel_id) as connection:
        duel = await _read(connection, duel_id)
        due_at = _deleted_at(duel, duel.status)
        forgotten = {"channel_id": None, "message_id": None, "due_at": due_at}
        await connection.execute(update(duels).filter_by(id=duel_id).values(forgotten))


async def delete_old_challenge(ctx: Context, duel_id: int) -> None:
    old = (duels.c.id == duel_id, duels.c.due_at <= ctx.now(), _ONLY_KEPT)
    async with ctx.db.write(duel_id) as connection:
        await connection.execute(delete(duels).where(*old))


async def queue_edit(
    ctx: Context, subject: outbox.Subject, channel_id: int, message_id: int
) -> None:
    async with ctx.db.write() as connection:
        await outbox.edit_message(ctx, connection, subject, channel_id, message_id)


async def _due_soon(ctx: Context, which: ColumnElement[bool]) -> list[tuple[int, datetime]]:
    soon = select(duels.c.id, duels.c.due_at).where(duels.c.due_at <= ctx.now() + _LOOK_AHEAD)
    return await soonest(ctx, soon.where(which), _MOST_UPCOMING)


async def _refuse_second_duel(
    ctx: Context, connection: Queries, challenge: Duel, player_id: int
) -> None:
    """An open challenge names no rival, so the pair is known only when someone accepts it."""
    playing = select(duels).filter_by(guild_id=challenge.guild_id, status=Status.PLAYING)
    theirs = playing.where(involving(player_id), involving(challenge.challenger_id))
    if any(not is_overdue(ctx, Duel.of(row)) for row in await connection.execute(theirs)):
        raise UserError(
            N_("You two are already playing a duel. Finish it first: `/duel` brings its card back.")
        )


async def _end_if_played_out(ctx: Context, connection: Queries, duel: Duel) -> Duel:
    ending = duel.terms.ending(duel.hands)
    return await end(ctx, connection, duel, *ending) if ending else duel


async def _end_if_overdue(ctx: Context, connection: Queries, duel: Duel) -> Duel:
    if not is_overdue(ctx, duel):
        return duel
    if duel.status == Status.OFFERED:
        return await end(ctx, connection, duel, Status.EXPIRED)
    picked = [side.has_picked for side in duel.sides]
    if any(picked):
        return await end(ctx, connection, duel, Status.FORFEITED, picked.index(True))
    return await end(ctx, connection, duel, Status.VOID)


@asynccontextmanager
async def _locked(
    ctx: Context, duel_id: int, clicker_id: int | None = None
) -> AsyncIterator[tuple[Queries, Duel]]:
    """Open a write that locks the duel and its players, whose ratings it may change."""
    async with ctx.db.write() as connection:
        duel = await _read(connection, duel_id)
        ids = {duel_id, duel.challenger_id, duel.rival_id, clicker_id}
        await ctx.db.lock(connection, *filter(None, ids))
        yield connection, await _read(connection, duel_id)


@asynccontextmanager
async def _locked_for_click(
    ctx: Context, duel_id: int, clicker_id: int
) -> AsyncIterator[tuple[Queries, Duel]]:
    """As `_locked`, but first end the duel if its time is up."""
    async with _locked(ctx, duel_id, clicker_id) as (connection, duel):
        # A waiting player cannot win by clicking. The timer checks first that the card exists.
        if not _is_waiting(duel, clicker_id):
            duel = await _end_if_overdue(ctx, connection, duel)
        yield connection, duel


async def _read(connection: Queries, duel_id: int) -> Duel:
    if stored := (await connection.execute(select(duels).filter_by(id=duel_id))).first():
        return Duel.of(stored)
    raise GoneError(N_("That challenge is long gone. Use `/duel` for a new one."))


async def _change(connection: Queries, duel: Duel, **values: object) -> Duel:
    changed = update(duels).filter_by(id=duel.id).values(version=duel.version + 1, **values)
    return Duel.of((await connection.execute(changed.returning(duels))).one())


def _deleted_at(duel: Duel, status: str) -> datetime | None:
    return duel.created_at + UNTAKEN_KEPT_FOR if status in UNTAKEN else None


def _is_waiting(duel: Duel, player_id: int) -> bool:
    return any(side.player_id == player_id and side.has_picked for side in duel.sides)
