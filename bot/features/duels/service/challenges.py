"""Issuing challenges, with rate limits so that no one can be pestered."""

from datetime import datetime, timedelta
from math import ceil
from typing import NamedTuple

from sqlalchemy import delete, insert, or_, select, update

from bot.core.errors import UserError
from bot.db.database import Queries
from bot.db.tables.play import players
from bot.features.duels.rules import TIME_TO_ACCEPT, UNDER_WAY, UNTAKEN, Status, Terms
from bot.features.duels.service import play, remembered
from bot.features.duels.tables import Duel, duels, involving
from bot.i18n import N_, _, ngettext
from bot.services.context import Context
from bot.services.players import ensure_player

_HOUR, _DAY = timedelta(hours=1), timedelta(days=1)


class Person(NamedTuple):
    id: int
    name: str | None


async def under_way(
    ctx: Context, player_id: int, rival_id: int | None, guild_id: int | None
) -> Duel | None:
    """The player's open duel in this server, or else their challenge. `rival_id` narrows it."""
    async with ctx.db.read() as connection:
        return await _under_way(ctx, connection, player_id, rival_id, guild_id)


async def challenge(
    ctx: Context, challenger: Person, rival: Person | None, terms: Terms, guild_id: int | None
) -> tuple[Duel, bool]:
    """Return a new challenge and True, or the duel that is already `under_way` and False.

    With no rival, anyone may accept. Raises `UserError` if a rate limit has been reached.
    """
    challenger_id, rival_id = challenger.id, rival.id if rival else None
    async with ctx.db.write(*filter(None, (challenger_id, rival_id))) as connection:
        if duel := await _under_way(ctx, connection, challenger_id, rival_id, guild_id):
            return duel, False
        if rival_id:
            await _check_takes_challenges(connection, rival_id)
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
            wins=terms.wins,
            game=terms.game.dumps(),
            challenger_moves=b"",
            rival_moves=b"",
            rated=False,
            created_at=ctx.now(),
            due_at=ctx.now() + TIME_TO_ACCEPT,
        )
        return Duel.of((await connection.execute(made.returning(duels))).one()), True


async def note_card(ctx: Context, duel_id: int, channel_id: int, message_id: int | None) -> None:
    """Record where the card is, so that a deadline can redraw it."""
    running = update(duels).filter_by(id=duel_id, ended_at=None)
    async with ctx.db.write(duel_id) as connection:
        await connection.execute(running.values(channel_id=channel_id, message_id=message_id))


async def retract(ctx: Context, duel_id: int) -> None:
    """Remove a challenge whose card never appeared, so that it counts towards no limit."""
    async with ctx.db.write(duel_id) as connection:
        await connection.execute(delete(duels).filter_by(id=duel_id, status=Status.OFFERED))


async def allow_challenges(ctx: Context, player_id: int, allowed: bool) -> None:
    async with ctx.db.write(player_id) as connection:
        saved = (await ensure_player(connection, player_id)).preferences | {"challenges": allowed}
        await connection.execute(update(players).filter_by(id=player_id).values(preferences=saved))


async def _under_way(
    ctx: Context,
    connection: Queries,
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
    found = map(Duel.of, await connection.execute(query))
    return next((duel for duel in found if not play.is_overdue(ctx, duel)), None)


async def _check_takes_challenges(connection: Queries, rival_id: int) -> None:
    saved = await connection.scalar(select(players.c.preferences).filter_by(id=rival_id))
    if saved and not saved.get("challenges", True):
        raise UserError(
            N_("{who} has turned challenges off. `/duel` with no user is open to anyone."),
            who=f"<@{rival_id}>",
        )


async def _check_limits(
    connection: Queries, challenger_id: int, rival_id: int | None, now: datetime
) -> None:
    recent = select(duels).where(
        or_(
            involving(challenger_id),
            involving(rival_id or challenger_id),
            duels.c.challenger_id.is_(None),
        ),
        duels.c.status.in_((Status.OFFERED, *UNTAKEN)),
    )
    found = list(map(Duel.of, await connection.execute(recent.order_by(duels.c.created_at))))
    sent = await remembered.sent_by(connection, challenger_id, found)
    received = [duel for duel in found if rival_id and duel.rival_id == rival_id]
    repeats = [duel for duel in sent if duel in received]
    # A withdrawn challenge can be sent again at once, but still counts towards the daily limit.
    not_withdrawn = [duel for duel in repeats if duel.status != Status.WITHDRAWN]
    for untaken, most, period, reason in (
        (repeats, 3, _DAY, N_("You have sent {who} several challenges that came to nothing.")),
        (sent, 5, _HOUR, N_("You have sent several challenges that no one took.")),
        (received, 5, _HOUR, N_("{who} has had a lot of challenges lately.")),
        (not_withdrawn, 1, TIME_TO_ACCEPT, N_("{who} was challenged a moment ago.")),
    ):
        if len(untaken) >= most and (free_at := untaken[-most].created_at + period) > now:
            raise UserError(_(reason, who=f"<@{rival_id}>") + " " + _try_again(free_at - now))


def _try_again(wait: timedelta) -> str:
    hours, minutes = ceil(wait / _HOUR), ceil(wait / timedelta(minutes=1))
    if hours > 1:
        return ngettext("Try again in {count} hour.", "Try again in {count} hours.", hours)
    return ngettext("Try again in {count} minute.", "Try again in {count} minutes.", minutes)
