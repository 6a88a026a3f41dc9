"""Keeps a limit in force after someone deletes their data, with only a keyed hash and a count.

A feature's `erase` counts the deleted rows that its limit covers, and adds that to a ledger. The
limit is then checked against the remaining rows plus the ledger. Nothing is stored here about
anyone who was not involved in a deletion.
"""

import hmac
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, datetime, time

from sqlalchemy import delete, select, update
from sqlalchemy.dialects import postgresql, sqlite

from bot.core.seasons import Season
from bot.db.address import is_sqlite
from bot.db.database import Queries
from bot.db.tables.ledgers import ledger_counts, ledgers
from bot.services.context import Context
from bot.services.due import earliest

_SECRET_BYTES = 16


@dataclass(frozen=True)
class Ledger:
    name: str
    """Says what is counted, where and in which period. Never put a person's id in it."""
    guild_id: int | None
    expires_at: datetime | None
    """If None, the feature must call `expire` once it knows the time."""


def for_quarter(subject: str, guild_id: int | None, now: datetime) -> Ledger:
    """A ledger that is erased when the present calendar quarter ends."""
    quarter = Season.of(now).number
    end = datetime.combine(Season(quarter + 1).first_day, time(), UTC)
    return Ledger(f"{subject}:{guild_id}:{quarter}", guild_id, end)


async def add(
    ctx: Context, connection: Queries, ledger: Ledger, *people: int, times: int = 1
) -> None:
    """Add to the count of one person, or of an ordered group of people."""
    dialect = sqlite if is_sqlite(ctx.db.url) else postgresql
    opened = dialect.insert(ledgers).values(
        name=ledger.name,
        guild_id=ledger.guild_id,
        secret=ctx.random.randbytes(_SECRET_BYTES),
        expires_at=ledger.expires_at,
    )
    await connection.execute(opened.on_conflict_do_nothing())
    secret = await connection.execute(select(ledgers.c.secret).filter_by(name=ledger.name))
    key = {"ledger": ledger.name, "digest": _digest(secret.scalar_one(), people)}
    first = dialect.insert(ledger_counts).values(times=times, **key)
    more = {"times": ledger_counts.c.times + times}
    await connection.execute(first.on_conflict_do_update(index_elements=[*key], set_=more))


async def counts(connection: Queries, names: Iterable[str], *people: int) -> Counter[str]:
    """The count for these people in each of the named ledgers."""
    found = await connection.execute(select(ledgers).where(ledgers.c.name.in_(names)))
    digests = {row.name: _digest(row.secret, people) for row in found}
    if not digests:
        return Counter()
    held = select(ledger_counts).where(
        ledger_counts.c.ledger.in_(digests), ledger_counts.c.digest.in_(digests.values())
    )
    return Counter({row.ledger: row.times for row in await connection.execute(held)})


async def count(connection: Queries, name: str, *people: int) -> int:
    return (await counts(connection, [name], *people))[name]


async def expire(connection: Queries, name: str, at: datetime) -> None:
    await connection.execute(update(ledgers).filter_by(name=name).values(expires_at=at))


async def next_expiry(ctx: Context) -> list[tuple[int, datetime]]:
    return await earliest(ctx, ledgers.c.expires_at)


async def erase_expired(ctx: Context) -> None:
    async with ctx.db.write() as connection:
        await connection.execute(delete(ledgers).where(ledgers.c.expires_at <= ctx.now()))


def _digest(secret: bytes, people: Iterable[int]) -> bytes:
    return hmac.digest(secret, b"".join(each.to_bytes(8) for each in people), "sha256")
