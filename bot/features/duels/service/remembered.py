"""What duels put in ledgers when someone deletes their data, and how the limits read it back."""

from collections import Counter
from collections.abc import Sequence
from datetime import datetime

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.core.seasons import Season
from bot.features.duels.service.state import UNTAKEN, UNTAKEN_KEPT_FOR, involving
from bot.features.duels.tables import duels
from bot.services import ledgers
from bot.services.context import Context
from bot.services.players import AnyRow


async def keep(ctx: Context, connection: AsyncConnection, player_id: int) -> None:
    """Call before the player's id leaves their duels."""
    now = ctx.now()
    rated: Counter[tuple[int, int]] = Counter()
    own = select(duels).where(involving(player_id), duels.c.rated | duels.c.status.in_(UNTAKEN))
    for row in (await connection.execute(own.order_by(duels.c.id))).all():
        other_id = row.rival_id if row.challenger_id == player_id else row.challenger_id
        if row.rated and row.guild_id and other_id:
            rated[row.guild_id, other_id] += Season.of(row.ended_at) == Season.of(now)
        elif not row.rated and row.challenger_id == player_id:
            until = row.created_at + UNTAKEN_KEPT_FOR
            sent = ledgers.Ledger(_challenge(row), row.guild_id, until)
            await ledgers.add(ctx, connection, sent, player_id)
    # Sorted, or two people who delete at once can deadlock.
    for (guild_id, other_id), times in sorted(rated.items()):
        await ledgers.add(ctx, connection, _met(guild_id, now), other_id, player_id)
        if times:
            pair = sorted((player_id, other_id))
            await ledgers.add(ctx, connection, _rated(guild_id, now), *pair, times=times)


async def rated_duels(connection: AsyncConnection, row: AnyRow, now: datetime) -> int:
    """This quarter's rated duels between the row's two players that no longer name them both."""
    pair = sorted((row.challenger_id, row.rival_id))
    return await ledgers.count(connection, _rated(row.guild_id, now).name, *pair)


async def has_met(
    connection: AsyncConnection, guild_id: int, player_id: int, other_id: int, now: datetime
) -> bool:
    """Whether the player counted the other as a rival before the other deleted their data."""
    return await ledgers.count(connection, _met(guild_id, now).name, player_id, other_id) > 0


async def sent_by(
    connection: AsyncConnection, player_id: int, challenges: Sequence[AnyRow]
) -> list[AnyRow]:
    """Those of the challenges that the player sent, whether or not they still say so."""
    blanked = [_challenge(row) for row in challenges if row.challenger_id is None]
    held = await ledgers.counts(connection, blanked, player_id)
    return [row for row in challenges if row.challenger_id == player_id or held[_challenge(row)]]


def _challenge(row: AnyRow) -> str:
    return f"challenge:{row.id}"


def _rated(guild_id: int, now: datetime) -> ledgers.Ledger:
    return ledgers.for_quarter("rated-duels", guild_id, now)


def _met(guild_id: int, now: datetime) -> ledgers.Ledger:
    return ledgers.for_quarter("rivals-met", guild_id, now)
