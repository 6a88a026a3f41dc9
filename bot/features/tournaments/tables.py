"""Tournaments: their channels and their entries."""

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    Date,
    ForeignKey,
    Index,
    Integer,
    String,
    Table,
    Time,
    text,
)

from bot.db.schema import UtcTime, metadata
from bot.db.tables.play import matches, players

_STILL_OPEN = text("due_at IS NOT NULL")

tournament_channels = Table(
    "tournament_channels",
    metadata,
    Column("channel_id", BigInteger, primary_key=True, autoincrement=False),
    Column("guild_id", BigInteger, nullable=False, index=True),
    # The weekly close, if there is a schedule. Monday is 0.
    Column("weekday", Integer),
    Column("local_time", Time),
    Column("zone", String),
    Column("role_id", BigInteger),
    Column("empty_weeks", Integer, nullable=False, default=0),
)

tournaments = Table(
    "tournaments",
    metadata,
    Column("id", BigInteger, primary_key=True, autoincrement=False),
    Column("channel_id", BigInteger, ForeignKey(tournament_channels.c.channel_id), nullable=False),
    Column("guild_id", BigInteger, nullable=False),
    # The channel's count of weeks, and the local date of the planned close. A one-off has neither.
    Column("week", Integer),
    Column("season_day", Date),
    Column("stages", JSON, nullable=False),
    Column("opens_at", UtcTime, nullable=False),
    Column("closes_at", UtcTime, nullable=False),
    # The reminder, then the close, then nothing.
    Column("due_at", UtcTime, index=True),
    # Counted at the close, so that they outlast deleted entries.
    Column("entrants", Integer),
    Column("finishers", Integer),
    Index(None, "channel_id", "opens_at"),
    Index(None, "guild_id", "closes_at"),
    Index(
        "uq_tournaments_open",
        "channel_id",
        unique=True,
        sqlite_where=_STILL_OPEN,
        postgresql_where=_STILL_OPEN,
    ),
)

entries = Table(
    "tournament_entries",
    metadata,
    Column("tournament_id", BigInteger, ForeignKey(tournaments.c.id), primary_key=True),
    Column("player_id", BigInteger, ForeignKey(players.c.id, ondelete="CASCADE"), primary_key=True),
    Column("guild_id", BigInteger, nullable=False),
    Column("name", String, nullable=False),
    Column("entered_at", UtcTime, nullable=False),
    # The day under which the season counts this entry, if it does.
    Column("season_day", Date),
    # The latest stage.
    Column("match_id", BigInteger, ForeignKey(matches.c.id, ondelete="SET NULL"), index=True),
    Column("rounds", Integer, nullable=False, default=0),
    Column("score", Integer, nullable=False, default=0),
    Column("stage_scores", JSON, nullable=False, default=list),
    Column("removed", Boolean, nullable=False, default=False),
    # Frozen at the close.
    Column("place", Integer),
    Index(None, "player_id", "guild_id"),
    Index(None, "guild_id", "season_day"),
    Index(None, "tournament_id", "place"),
)
