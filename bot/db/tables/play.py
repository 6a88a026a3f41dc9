"""Players, their games against opponents, and where cards may be public."""

from datetime import datetime
from typing import Any

from sqlalchemy import ForeignKey, Index, UniqueConstraint, text
from sqlalchemy.orm import Mapped, mapped_column

from bot.db.schema import Id, Key, Moves, Record

CASUAL_KINDS = CASUAL, TABLE = "casual", "table"
"""The kinds of match that `/rps play` and `/play` start. A player can have one of each open."""
# Written out, because SQLite uses a partial index only for a query with the same literals.
OPEN_AND_CASUAL = text("status = 'open' AND kind = 'casual'")
OPEN_ON_A_TABLE = text("status = 'open' AND kind = 'table'")


class PlayerRow(Record):
    __tablename__ = "players"

    id: Mapped[Key]
    hidden: Mapped[bool] = mapped_column(default=False)
    preferences: Mapped[dict[str, Any]] = mapped_column(default=dict)
    # Discord's hash of their account's avatar, when they last entered a contest.
    avatar: Mapped[str | None]


class MatchRow(Record):
    __tablename__ = "matches"
    __table_args__ = (
        UniqueConstraint("player_id", "seq"),
        Index(None, "player_id", "opponent", "remembered", "seq"),
        Index(
            "uq_matches_open_casual",
            "player_id",
            unique=True,
            sqlite_where=OPEN_AND_CASUAL,
            postgresql_where=OPEN_AND_CASUAL,
        ),
        Index(
            "uq_matches_open_table",
            "player_id",
            unique=True,
            sqlite_where=OPEN_ON_A_TABLE,
            postgresql_where=OPEN_ON_A_TABLE,
        ),
    )

    # Random, so that an old button can never reach a later game.
    id: Mapped[Key]
    player_id: Mapped[Id] = mapped_column(ForeignKey(PlayerRow.id, ondelete="CASCADE"))
    # The order of a player's games, which clocks cannot be trusted with.
    seq: Mapped[int]
    kind: Mapped[str]
    status: Mapped[str]
    guild_id: Mapped[Id | None]
    opponent: Mapped[str]
    settings: Mapped[dict[str, Any]]
    fresh: Mapped[bool]
    # Part of the opponent's memory: not fresh, and not forgotten since.
    remembered: Mapped[bool]
    # Once forgotten: the `seq` of the last casual game to end while it was still remembered.
    remembered_until: Mapped[int | None]
    rounds_before: Mapped[int]
    private: Mapped[bool]
    charts: Mapped[bool]
    looked: Mapped[bool]
    started_at: Mapped[datetime]
    ended_at: Mapped[datetime | None]
    moves: Mapped[bytes] = mapped_column(Moves)
    throws: Mapped[bytes] = mapped_column(Moves)
    # In place of those two, for a game that is not a table. See `services.stored_rounds`.
    steps: Mapped[str | None]
    # A little-endian double for each option, a round.
    mixes: Mapped[bytes]
    salts: Mapped[bytes]
    # A `Verdict` as JSON.
    verdict: Mapped[str | None]
    # How many throws the Mind reader called, from when the result was first shown.
    called: Mapped[int | None]
    # Secret: the next throw or plan, with its mix and salt.
    sealed: Mapped[bytes | None]
    # A cache of the opponent after this game's rounds, kept only while a later round can need it.
    memory: Mapped[bytes | None]
    # The game's `dumps` and `key`. Both are null for rock-paper-scissors.
    game: Mapped[str | None]
    game_key: Mapped[str | None]


class PublicChannelRow(Record):
    """A server with no rows here allows public cards everywhere."""

    __tablename__ = "public_channels"

    guild_id: Mapped[Key]
    channel_id: Mapped[Key]


players = PlayerRow.__table__
matches = MatchRow.__table__
public_channels = PublicChannelRow.__table__
