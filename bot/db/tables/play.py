"""Players, their games against opponents, and where cards may be public."""

from typing import Any

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    String,
    Table,
    UniqueConstraint,
    text,
)
from sqlalchemy.orm import Mapped, mapped_column

from bot.db.schema import Key, Moves, Record, UtcTime, metadata


class PlayerRow(Record):
    __tablename__ = "players"

    id: Mapped[Key]
    hidden: Mapped[bool] = mapped_column(default=False)
    preferences: Mapped[dict[str, Any]] = mapped_column(default=dict)


players = PlayerRow.__table__

# Written out, because SQLite uses a partial index only for a query with the same literals.
OPEN_AND_CASUAL = text("status = 'open' AND kind = 'casual'")

matches = Table(
    "matches",
    metadata,
    # Random, so that an old button can never reach a later game.
    Column("id", BigInteger, primary_key=True, autoincrement=False),
    Column("player_id", BigInteger, ForeignKey(players.c.id, ondelete="CASCADE"), nullable=False),
    # The order of a player's games, which clocks cannot be trusted with.
    Column("seq", Integer, nullable=False),
    Column("kind", String, nullable=False),
    Column("status", String, nullable=False),
    Column("guild_id", BigInteger),
    Column("opponent", String, nullable=False),
    Column("settings", JSON, nullable=False),
    Column("fresh", Boolean, nullable=False),
    # Part of the opponent's memory: not fresh, and not forgotten since.
    Column("remembered", Boolean, nullable=False),
    Column("rounds_before", Integer, nullable=False),
    Column("private", Boolean, nullable=False),
    Column("charts", Boolean, nullable=False),
    Column("looked", Boolean, nullable=False),
    Column("started_at", UtcTime, nullable=False),
    Column("ended_at", UtcTime),
    Column("moves", Moves, nullable=False),
    Column("throws", Moves, nullable=False),
    # Three little-endian doubles a round. `tail` holds the previous game's last few.
    Column("mixes", LargeBinary, nullable=False),
    Column("tail", LargeBinary, nullable=False),
    Column("salts", LargeBinary, nullable=False),
    Column("verdict", String),
    # Secret: the next throw, with its mix and salt.
    Column("sealed", LargeBinary),
    # A cache of the opponent after this game's rounds, kept only while a later round can need it.
    Column("memory", LargeBinary),
    UniqueConstraint("player_id", "seq"),
    Index(None, "player_id", "opponent", "remembered", "seq"),
    Index(
        "uq_matches_open_casual",
        "player_id",
        unique=True,
        sqlite_where=OPEN_AND_CASUAL,
        postgresql_where=OPEN_AND_CASUAL,
    ),
)

# A server with no rows here allows public cards everywhere.
public_channels = Table(
    "public_channels",
    metadata,
    Column("guild_id", BigInteger, primary_key=True, autoincrement=False),
    Column("channel_id", BigInteger, primary_key=True, autoincrement=False),
)
