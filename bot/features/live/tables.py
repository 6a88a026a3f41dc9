"""Live events, who sits in them, and what a class played."""

from datetime import datetime
from enum import StrEnum
from typing import Any

from sqlalchemy import JSON, ForeignKey, Index, UniqueConstraint, text
from sqlalchemy.orm import Mapped, mapped_column

from bot.db.schema import Id, Key, Record
from bot.db.tables.play import players

_STILL_OPEN = text("due_at IS NOT NULL")


class Status(StrEnum):
    LOBBY = "lobby"
    PLAYING = "playing"
    PAUSED = "paused"
    FINISHED = "finished"
    STOPPED = "stopped"
    ABANDONED = "abandoned"


class Event(Record):
    __tablename__ = "live_events"
    __table_args__ = (
        Index(
            "uq_live_events_open",
            "channel_id",
            unique=True,
            sqlite_where=_STILL_OPEN,
            postgresql_where=_STILL_OPEN,
        ),
    )

    id: Mapped[Key]
    guild_id: Mapped[Id] = mapped_column(index=True)
    channel_id: Mapped[Id]
    host_id: Mapped[Id | None] = mapped_column(
        ForeignKey(players.c.id, ondelete="SET NULL"), index=True
    )
    opened_at: Mapped[datetime]
    # A class's `Experiment`. A knockout has none.
    experiment: Mapped[str | None]
    # A class's rounds, or the wins that take a knockout's match.
    length: Mapped[int]
    seconds: Mapped[int]
    fixed_partners: Mapped[bool]

    status: Mapped[str]
    # The open round, or the last. In a knockout, throws are counted through all its stages.
    round: Mapped[int] = mapped_column(default=0)
    # The last seat number that was given out.
    dealt: Mapped[int] = mapped_column(default=0)
    # A class's tallies, or a knockout's bracket. It holds seat numbers, and no user ids.
    record: Mapped[list[Any]] = mapped_column(JSON, default=list)
    # When the clock last started, and when it runs out: for a round, a lobby or a pause.
    timed_from: Mapped[datetime]
    closes_at: Mapped[datetime]
    # The next look at it, until it has ended.
    due_at: Mapped[datetime | None] = mapped_column(index=True)
    # How often the shared card has been posted again, and whether it shows the open round.
    card: Mapped[int] = mapped_column(default=0)
    shown: Mapped[bool] = mapped_column(default=False)

    @property
    def is_open(self) -> bool:
        return self.due_at is not None


class Seat(Record):
    __tablename__ = "live_seats"
    __table_args__ = (
        UniqueConstraint("event_id", "player_id"),
        UniqueConstraint("event_id", "number"),
    )

    id: Mapped[Key]
    event_id: Mapped[Id] = mapped_column(ForeignKey(Event.id, ondelete="CASCADE"))
    # The demo's scripted classmates are no one.
    player_id: Mapped[Id | None] = mapped_column(
        ForeignKey(players.c.id, ondelete="CASCADE"), index=True
    )
    name: Mapped[str]
    joined_at: Mapped[datetime]
    # Dealt at random when their first round opens: their pseudonym, or their place in the draw.
    number: Mapped[int | None]
    side: Mapped[int] = mapped_column(default=0)
    partner: Mapped[int | None]
    # Secret: their pick in the open round.
    pick: Mapped[int | None]
    awaited: Mapped[bool] = mapped_column(default=False)
    missed: Mapped[int] = mapped_column(default=0)
    total: Mapped[float] = mapped_column(default=0)


class Play(Record):
    """One person's round in a class. Its key is why a round cannot be scored twice."""

    __tablename__ = "live_plays"

    seat_id: Mapped[Key] = mapped_column(ForeignKey(Seat.id, ondelete="CASCADE"))
    round: Mapped[int] = mapped_column(primary_key=True, autoincrement=False)
    # In a round that they missed, these are all null.
    pick: Mapped[int | None]
    against: Mapped[int | None]
    # A seat's number, or null for the equilibrium bot.
    partner: Mapped[int | None]


events, seats, plays = Event.__table__, Seat.__table__, Play.__table__

IS_OPEN = events.c.due_at.is_not(None)
