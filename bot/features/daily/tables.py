"""Each person's attempts at the daily puzzle."""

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


attempts = AttemptRow.__table__
