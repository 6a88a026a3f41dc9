"""Counts that outlast the deletion of a person's data, and name no one."""

from sqlalchemy import BigInteger, Column, ForeignKey, Integer, LargeBinary, String, Table

from bot.db.schema import UtcTime, metadata

ledgers = Table(
    "ledgers",
    metadata,
    Column("name", String, primary_key=True),
    # So that it goes with its server's data.
    Column("guild_id", BigInteger),
    # Random, so that no one's hashes in two ledgers are alike.
    Column("secret", LargeBinary, nullable=False),
    # Null while the end of what it limits is not yet known.
    Column("expires_at", UtcTime, index=True),
)

ledger_counts = Table(
    "ledger_counts",
    metadata,
    Column("ledger", String, ForeignKey(ledgers.c.name, ondelete="CASCADE"), primary_key=True),
    Column("digest", LargeBinary, primary_key=True),
    Column("times", Integer, nullable=False),
)
