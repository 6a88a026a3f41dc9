"""The hashed counts that outlast a delete, so that deleting data does not reset any limit."""

from collections import Counter
from collections.abc import Sequence
from datetime import datetime

from sqlalchemy import ColumnElement, select

from bot.core.seasons import Season
from bot.db.database import Queries
from bot.features.duels.rules import UNTAKEN, UNTAKEN_KEPT_FOR
from bot.features.duels.tables import Duel, duels
from bot.services import ledgers
from bot.services.context import Context


async def keep(
    ctx: Context, connection: Queries, player_id: int, theirs: ColumnElement[bool]
) -> None:
    """Add these duels to the ledgers. Call it before the player's id is removed from them."""
    now = ctx.now()
    rated: Counter[tuple[int, int]] = Counter()
    own = select(duels).where(theirs, duels.c.rated | duels.c.status.in_(UNTAKEN))
    for duel in map(Duel.of, await connection.execute(own.order_by(duels.c.id))):
        other_id = duel.rival_id if duel.challenger_id == player_id else duel.challenger_id
        if duel.rated and duel.guild_id and duel.ended_at and other_id:
            rated[duel.guild_id, other_id] += Season.of(duel.ended_at) == Season.of(now)
        elif not duel.rated and duel.challenger_id == player_id:
            until = duel.created_at + UNTAKEN_KEPT_FOR
            sent = ledgers.Ledger(_challenge(duel), duel.guild_id, until)
            await ledgers.add(ctx, connection, sent, player_id)
    # They are sorted, so that two people who delete at once cannot deadlock.
    for (guild_id, other_id), times in sorted(rated.items()):
        await ledgers.add(ctx, connection, _met(guild_id, now), other_id, player_id)
        if times:
            pair = sorted((player_id, other_id))
            await ledgers.add(ctx, connection, _rated(guild_id, now), *pair, times=times)


async def rated_duels(connection: Queries, guild_id: int, pair: list[int], now: datetime) -> int:
    """Count the pair's rated duels this quarter from which one of their ids was deleted."""
    return await ledgers.count(connection, _rated(guild_id, now).name, *sorted(pair))


async def has_met(
    connection: Queries, guild_id: int, player_id: int, other_id: int, now: datetime
) -> bool:
    """Whether the player counted the other as a rival before the other deleted their data."""
    return await ledgers.count(connection, _met(guild_id, now).name, player_id, other_id) > 0


async def sent_by(connection: Queries, player_id: int, challenges: Sequence[Duel]) -> list[Duel]:
    """The challenges that the player sent, including those from which their id was deleted."""
    blanked = [_challenge(duel) for duel in challenges if duel.challenger_id is None]
    held = await ledgers.counts(connection, blanked, player_id)
    return [
        duel for duel in challenges if duel.challenger_id == player_id or held[_challenge(duel)]
    ]


def _challenge(duel: Duel) -> str:
    return f"challenge:{duel.id}"


def _rated(guild_id: int, now: datetime) -> ledgers.Ledger:
    return ledgers.for_quarter("rated-duels", guild_id, now)


def _met(guild_id: int, now: datetime) -> ledgers.Ledger:
    return ledgers.for_quarter("rivals-met", guild_id, now)
