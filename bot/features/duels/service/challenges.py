"""Issuing a challenge, within limits that keep it from being a way to pester."""

from datetime import datetime, timedelta
from typing import NamedTuple

from sqlalchemy import delete, insert, or_, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.core.errors import UserError
from bot.core.wording import counted
from bot.db.tables.play import players
from bot.features.duels.service import remembered
from bot.features.duels.service.state import (
    TIME_TO_ACCEPT,
    UNDER_WAY,
    UNTAKEN,
    Duel,
    Status,
    involving,
    to_duel,
)
from bot.features.duels.tables import duels
from bot.services.context import Context
from bot.services.players import AnyRow, ensure_player

_HOUR, _DAY = timedelta(hours=1), timedelta(days=1)


class Person(NamedTuple):
    id: int
    name: str | None


class _Limit(NamedTuple):
    """At most `most` challenges that were not accepted, among `rows`, in any `period`."""

    rows: list[AnyRow]
    most: int
    period: timedelta
    reason: str


async def under_way(
    ctx: Context, player_id: int, rival_id: int | None, guild_id: int | None
) -> Duel | None:
    """The player's duel in this server, or failing that a challenge; with this rival, if given."""
    async with ctx.db.read() as connection:
        return await _under_way(ctx, connection, player_id, rival_id, guild_id)


async def challenge(
    ctx: Context, challenger: Person, rival: Person | None, wins: int, guild_id: int | None
) -> tuple[Duel, bool]:
    """A new challenge and True, or what was `under_way` already and False.

    With no rival, anyone may accept. Raises `UserError` past a limit.
    """
    challenger_id, rival_id = challenger.id, rival.id if rival else None
    async with ctx.db.write(*filter(None, (challenger_id, rival_id))) as connection:
        if duel := await _under_way(ctx, connection, challenger_id, rival_id, guild_id):
            return duel, False
        if rival_id:
            await _check_welcome(connection, rival_id)
        await _check_limits(connection, challenger_id, rival_id, ctx.now())
        await ensure_player(connection, challenger_id)
        made = insert(duels).values(
            id=ctx.new_id(),
            version=0,
            status=Status.OFFERED,
            guild_id=guild_id,
            challenger_id=challenger_id,
            challenger_name=challenger.name,
            rival_id=rival_id,
            rival_name=rival and rival.name,
            wins=wins,
            challenger_moves=b"",
            rival_moves=b"",
            rated=False,
            created_at=ctx.now(),
            due_at=ctx.now() + TIME_TO_ACCEPT,
        )
        return to_duel((await connection.execute(made.returning(duels))).one()), True


async def note_card(ctx: Context, duel_id: int, channel_id: int, message_id: int | None) -> None:
    """Record where the card is, so that a deadline can redraw it."""
    running = update(duels).filter_by(id=duel_id, ended_at=None)
    async with ctx.db.write(duel_id) as connection:
        await connection.execute(running.values(channel_id=channel_id, message_id=message_id))


async def retract(ctx: Context, duel_id: int) -> None:
    """Remove a challenge whose card never appeared, so that it uses up no limit."""
    async with ctx.db.write(duel_id) as connection:
        await connection.execute(delete(duels).filter_by(id=duel_id, status=Status.OFFERED))


async def allow_challenges(ctx: Context, player_id: int, allowed: bool) -> None:
    async with ctx.db.write(player_id) as connection:
        saved = (await ensure_player(connection, player_id)).preferences | {"challenges": allowed}
        await connection.execute(update(players).filter_by(id=player_id).values(preferences=saved))


async def _under_way(
    ctx: Context,
    connection: AsyncConnection,
    player_id: int,
    rival_id: int | None,
    guild_id: int | None,
) -> Duel | None:
    query = (
        select(duels)
        .filter_by(guild_id=guild_id)
        .where(involving(player_id), involving(rival_id or player_id))
        .where(duels.c.status.in_(UNDER_WAY))
        .order_by(duels.c.status != Status.PLAYING, duels.c.due_at)
    )
    found = [to_duel(row) for row in await connection.execute(query)]
    return next((duel for duel in found if not duel.is_overdue(ctx)), None)


async def _check_welcome(connection: AsyncConnection, rival_id: int) -> None:
    saved = await connection.scalar(select(players.c.preferences).filter_by(id=rival_id))
    if saved and not saved.get("challenges", True):
        raise UserError(
            f"<@{rival_id}> has turned challenges off. `/duel` with no user is open to anyone."
        )


async def _check_limits(
    connection: AsyncConnection, challenger_id: int, rival_id: int | None, now: datetime
) -> None:
    recent = select(duels).where(
        or_(
            involving(challenger_id),
            involving(rival_id or challenger_id),
            duels.c.challenger_id.is_(None),
        ),
        duels.c.status.in_((Status.OFFERED, *UNTAKEN)),
    )
    rows = (await connection.execute(recent.order_by(duels.c.created_at))).all()
    sent = await remembered.sent_by(connection, challenger_id, rows)
    limits = [_Limit(sent, 5, _HOUR, "You have sent several challenges that no one took.")]
    if rival_id:
        who = f"<@{rival_id}>"
        received = [row for row in rows if row.rival_id == rival_id]
        repeats = [row for row in sent if row.rival_id == rival_id]
        # Withdrawing makes room for a corrected challenge, but only within the day's limit.
        standing = [row for row in repeats if row.status != Status.WITHDRAWN]
        limits = [
            _Limit(
                repeats, 3, _DAY, f"You have sent {who} several challenges that came to nothing."
            ),
            *limits,
            _Limit(received, 5, _HOUR, f"{who} has had a lot of challenges lately."),
            _Limit(standing, 1, TIME_TO_ACCEPT, f"{who} was challenged a moment ago."),
        ]
    for limit in limits:
        if len(limit.rows) >= limit.most:
            wait = limit.rows[-limit.most].created_at + limit.period - now
            if wait > timedelta(0):
                raise UserError(f"{limit.reason} Try again in {_in_words(wait)}.")


def _in_words(wait: timedelta) -> str:
    if wait > _HOUR:
        return counted(-(-wait // _HOUR), "hour")
    return counted(-(-wait // timedelta(minutes=1)), "minute")
