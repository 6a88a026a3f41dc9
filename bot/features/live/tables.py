"""Live events, their seats, and the rounds that a class played."""

from datetime import datetime
from enum import StrEnum
from typing import Any

from sqlalchemy import JSON, ForeignKey, Index, UniqueConstraint, false, text
from sqlalchemy.orm import Mapped, mapped_column

from bot.db.schema import Id, Key, Record
from bot.db.tables.play import players

_STILL_OPEN = text("due_at IS NOT NULL")


class EventStatus(StrEnum):
    LOBBY = "lobby"
    PLAYING = "playing"
    PAUSED = "paused"
    FINISHED = "finished"
    STOPPED = "stopped"
    ABANDONED = "abandoned"


class FormatKey(StrEnum):
    TABLE = "table"
    GROUPS = "groups"
    KNOCKOUT = "knockout"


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
    format: Mapped[str] = mapped_column(server_default=FormatKey.TABLE)
    # A table's stored `Experiment`, or a group game's `Plan`. It is null in a knockout.
    experiment: Mapped[str | None]
    # The number of rounds in a class's treatment, or of wins needed for a knockout's match.
    length: Mapped[int]
    seconds: Mapped[int]
    fixed_partners: Mapped[bool]
    # The homework that a class takes attendance for. It is fixed before anyone joins.
    assignment_id: Mapped[Id | None]

    status: Mapped[str]
    # The open round, or the last one. A knockout's every throw counts, and so do a game's replies.
    round: Mapped[int] = mapped_column(default=0)
    # The last seat number that was given out.
    dealt: Mapped[int] = mapped_column(default=0)
    # A class's counts for each round, or a knockout's bracket. It holds no user ids.
    record: Mapped[list[Any]] = mapped_column(JSON, default=list)
    # When the clock of the round, lobby or pause last started, and when it runs out.
    timed_from: Mapped[datetime]
    closes_at: Mapped[datetime]
    # When the timer next checks the event. It is null once the event has ended.
    due_at: Mapped[datetime | None] = mapped_column(index=True)
    # How often the shared card has been posted again, and whether it shows the open round.
    card: Mapped[int] = mapped_column(default=0)
    shown: Mapped[bool] = mapped_column(default=False)
    # When a host's button was last pressed, so that a double tap can be recognised.
    controlled_at: Mapped[datetime | None]

    @property
    def is_open(self) -> bool:
        return self.due_at is not None


class LiveSeat(Record):
    __tablename__ = "live_seats"
    __table_args__ = (
        UniqueConstraint("event_id", "player_id"),
        UniqueConstraint("event_id", "number"),
    )

    id: Mapped[Key]
    event_id: Mapped[Id] = mapped_column(ForeignKey(Event.id, ondelete="CASCADE"))
    # It is null for the demo's scripted classmates.
    player_id: Mapped[Id | None] = mapped_column(
        ForeignKey(players.c.id, ondelete="CASCADE"), index=True
    )
    name: Mapped[str]
    joined_at: Mapped[datetime]
    # Their pseudonym, or their position in the draw. It is dealt at random for their first round.
    number: Mapped[int | None]
    # Their side of a table, or their seat in their group.
    side: Mapped[int] = mapped_column(default=0)
    partner: Mapped[int | None]
    # In a group game, the place of their group in the open round's `hands`.
    group_index: Mapped[int | None]
    # Their pick in the open round, which is secret.
    pick: Mapped[int | None]
    # The last round in which they picked.
    picked_in: Mapped[int | None]
    # Whether the open round waits for their pick.
    awaited: Mapped[bool] = mapped_column(default=False)
    # Whether the open round was extended because their private card did not show it.
    unreached: Mapped[bool] = mapped_column(default=False, server_default=false())
    # How many rounds in a row they have missed.
    missed: Mapped[int] = mapped_column(default=0)


class Play(Record):
    """One person's round in a class. The primary key stops a round from being scored twice."""

    __tablename__ = "live_plays"

    seat_id: Mapped[Key] = mapped_column(ForeignKey(LiveSeat.id, ondelete="CASCADE"))
    round: Mapped[int] = mapped_column(primary_key=True, autoincrement=False)
    # In a round that they missed, these are all null.
    pick: Mapped[int | None]
    against: Mapped[int | None]
    # A seat's number, or null for the equilibrium bot.
    partner: Mapped[int | None]
    # A group game has these in place of `against` and `partner`.
    group_index: Mapped[int | None]
    position: Mapped[int | None]
    points: Mapped[float | None]


class GroupRound(Record):
    """A group game's round, from when it opens. It says nothing of who sat where."""

    __tablename__ = "live_group_rounds"

    event_id: Mapped[Key] = mapped_column(ForeignKey(Event.id, ondelete="CASCADE"))
    round: Mapped[int] = mapped_column(primary_key=True, autoincrement=False)
    # A stored `Group` for each group.
    hands: Mapped[list[Any]] = mapped_column(JSON)


events, seats, plays = Event.__table__, LiveSeat.__table__, Play.__table__
group_rounds = GroupRound.__table__

IS_OPEN = events.c.due_at.is_not(None)
