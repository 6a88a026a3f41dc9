"""Counts that outlast the deletion of a person's data, and name no one."""

from datetime import datetime

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from bot.db.schema import Id, Record


class LedgerRow(Record):
    __tablename__ = "ledgers"

    name: Mapped[str] = mapped_column(primary_key=True)
    # So that it goes with its server's data.
    guild_id: Mapped[Id | None]
    # Random, so that no one's hashes in two ledgers are alike.
    secret: Mapped[bytes]
    # Null while the end of what it limits is not yet known.
    expires_at: Mapped[datetime | None] = mapped_column(index=True)


class CountRow(Record):
    __tablename__ = "ledger_counts"

    ledger: Mapped[str] = mapped_column(
        ForeignKey(LedgerRow.name, ondelete="CASCADE"), primary_key=True
    )
    digest: Mapped[bytes] = mapped_column(primary_key=True)
    times: Mapped[int]


ledgers, ledger_counts = LedgerRow.__table__, CountRow.__table__
