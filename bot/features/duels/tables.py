"""Duels between two people, and each server's ratings."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Double,
    ForeignKey,
    Integer,
    String,
    Table,
)

from bot.db.schema import Moves, UtcTime, metadata
from bot.db.tables.play import players

duels = Table(
    "duels",
    metadata,
    Column("id", BigInteger, primary_key=True, autoincrement=False),
    # Counts changes, so that a slow edit of the card can tell that it was overtaken.
    Column("version", Integer, nullable=False),
    Column("status", String, nullable=False),
    Column("guild_id", BigInteger),
    # Where the card is, until it shows how the duel ended. No message id is kept for a place
    # where the bot's own token has no access.
    Column("channel_id", BigInteger),
    Column("message_id", BigInteger),
    # Not foreign keys, since the person challenged may never have used the bot.
    # Null for someone who deleted their data, and for the rival of an open challenge.
    Column("challenger_id", BigInteger, index=True),
    Column("rival_id", BigInteger, index=True),
    Column("challenger_name", String),
    Column("rival_name", String),
    Column("wins", Integer, nullable=False),
    # The longer of the two ends in a throw that is still secret.
    Column("challenger_moves", Moves, nullable=False),
    Column("rival_moves", Moves, nullable=False),
    # 0 for the challenger, 1 for the rival.
    Column("winner", Integer),
    Column("rated", Boolean, nullable=False),
    Column("created_at", UtcTime, nullable=False),
    Column("ended_at", UtcTime),
    # When it lapses; then when its last card is due; then, if it came to nothing, its deletion.
    Column("due_at", UtcTime, index=True),
)

ratings = Table(
    "ratings",
    metadata,
    Column("guild_id", BigInteger, primary_key=True, autoincrement=False),
    Column(
        "player_id",
        BigInteger,
        ForeignKey(players.c.id, ondelete="CASCADE"),
        primary_key=True,
        index=True,
    ),
    Column("name", String, nullable=False),
    Column("mu", Double, nullable=False),
    Column("sigma", Double, nullable=False),
    # The cautious estimate from those two, for the database to rank by.
    Column("rating", Integer, nullable=False),
    # Stored rather than counted, so that it stands when a rival deletes their data.
    Column("rivals_met", Integer, nullable=False),
)
