"""Attempts at the daily puzzle, where each server posts it, and who may be named there."""

from datetime import date, datetime

from sqlalchemy import ForeignKey, Index
from sqlalchemy.orm import Mapped, mapped_column

from bot.db.schema import Id, Key, Moves, Record
from bot.db.tables.play import matches, players


class AttemptRow(Record):
    __tablename__ = "daily_attempts"
    __table_args__ = (Index(None, "guild_id", "day"),)

    player_id: Mapped[Key] = mapped_column(ForeignKey(players.c.id, ondelete="CASCADE"))
    day: Mapped[date] = mapped_column(primary_key=True)
    # The match holds the puzzle's key and the rule, and stays open until the guess.
    match_id: Mapped[Id] = mapped_column(ForeignKey(matches.c.id, ondelete="CASCADE"), unique=True)
    # The first server in which the attempt was opened. It counts in that server's figures.
    guild_id: Mapped[Id | None]
    # The deadline. It is null once the attempt is finished or has lapsed.
    lapses_at: Mapped[datetime | None] = mapped_column(index=True)
    # These are null until the attempt is finished.
    guess: Mapped[bytes | None] = mapped_column(Moves)
    points: Mapped[int | None]


class DailyChannelRow(Record):
    """A server with no row here has no daily post."""

    __tablename__ = "daily_channels"

    guild_id: Mapped[Key]
    channel_id: Mapped[Id]
    # The day when it was turned on. The first posts go out even if no one plays.
    since: Mapped[date]
    # When to queue the next post. It is null while the server is quiet.
    due_at: Mapped[datetime | None] = mapped_column(index=True)


class BoardNameRow(Record):
    """A person's agreement to be named on a server's daily post, and daily and ladder boards."""

    __tablename__ = "board_names"

    player_id: Mapped[Key] = mapped_column(ForeignKey(players.c.id, ondelete="CASCADE"))
    guild_id: Mapped[Key] = mapped_column(index=True)
    name: Mapped[str]


attempts = AttemptRow.__table__
daily_channels, board_names = DailyChannelRow.__table__, BoardNameRow.__table__
FINISHED = attempts.c.points.is_not(None)
