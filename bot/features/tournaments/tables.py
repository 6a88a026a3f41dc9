"""Tournaments, their channels and their entries."""

from datetime import date, datetime, time

from sqlalchemy import JSON, ForeignKey, Index, text
from sqlalchemy.orm import Mapped, mapped_column

from bot.core.gauntlet import ALL_ROUNDS
from bot.db.schema import Id, Key, Record
from bot.db.tables.play import matches, players

_STILL_OPEN = text("due_at IS NOT NULL")


class ChannelRow(Record):
    __tablename__ = "tournament_channels"

    channel_id: Mapped[Key]
    guild_id: Mapped[Id] = mapped_column(index=True)
    # The time of the weekly close, or null with no schedule. Monday is 0. `stop` keeps the zone.
    weekday: Mapped[int | None]
    local_time: Mapped[time | None]
    zone: Mapped[str | None]
    role_id: Mapped[Id | None]
    empty_weeks: Mapped[int] = mapped_column(default=0)
    # When a new leader was last announced here.
    leader_posted_at: Mapped[datetime | None]


class Tournament(Record):
    __tablename__ = "tournaments"
    __table_args__ = (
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

    id: Mapped[Key]
    channel_id: Mapped[Id] = mapped_column(ForeignKey(ChannelRow.channel_id))
    guild_id: Mapped[Id] = mapped_column()
    # The week's number in its channel, and the local date of its planned close. Null in a one-off.
    week: Mapped[int | None]
    season_day: Mapped[date | None]
    # A one-off may have a name, and a role of its own to ping.
    name: Mapped[str | None]
    role_id: Mapped[Id | None]
    stages: Mapped[list[str]] = mapped_column(JSON)
    opens_at: Mapped[datetime]
    closes_at: Mapped[datetime]
    # The time zone of its date in menus and file names.
    zone: Mapped[str] = mapped_column(server_default="UTC")
    # The value that `closes_at` had when the latest reminder was posted.
    reminded_for: Mapped[datetime | None]
    # When the timer must next act: at the reminder, then at the close. Null once it has closed.
    due_at: Mapped[datetime | None] = mapped_column(index=True)
    # When to announce a change of leader, or null if none is waiting.
    leader_due_at: Mapped[datetime | None] = mapped_column(index=True)
    # These are counted at the close, so that deleting an entry later does not change them.
    entrants: Mapped[int | None]
    finishers: Mapped[int | None]

    @property
    def is_open(self) -> bool:
        return self.due_at is not None

    @property
    def reminded(self) -> bool:
        return self.due_at == self.closes_at


class EntryRow(Record):
    __tablename__ = "tournament_entries"
    __table_args__ = (
        Index(None, "player_id", "guild_id"),
        Index(None, "guild_id", "season_day"),
        Index(None, "tournament_id", "place"),
    )

    tournament_id: Mapped[Key] = mapped_column(ForeignKey(Tournament.id))
    player_id: Mapped[Key] = mapped_column(ForeignKey(players.c.id, ondelete="CASCADE"))
    guild_id: Mapped[Id] = mapped_column()
    name: Mapped[str]
    entered_at: Mapped[datetime]
    # The date under which this entry counts for the season, or null if it does not count.
    season_day: Mapped[date | None]
    # The match of the latest stage that the player started.
    match_id: Mapped[Id | None] = mapped_column(
        ForeignKey(matches.c.id, ondelete="SET NULL"), index=True
    )
    rounds: Mapped[int] = mapped_column(default=0)
    score: Mapped[int] = mapped_column(default=0)
    stage_scores: Mapped[list[int]] = mapped_column(JSON, default=list)
    removed: Mapped[bool] = mapped_column(default=False)
    # The final place. It is set at the close and never changes.
    place: Mapped[int | None]


class SeasonTotalRow(Record):
    """A player's total for a season. It is a cache, computed from their entries in closed weeks."""

    __tablename__ = "season_totals"
    __table_args__ = (Index("ix_season_totals_board", "guild_id", "season", "score", "player_id"),)

    player_id: Mapped[Key] = mapped_column(ForeignKey(players.c.id, ondelete="CASCADE"))
    guild_id: Mapped[Key]
    season: Mapped[int] = mapped_column(primary_key=True, autoincrement=False)
    name: Mapped[str]
    # The sum of the best weeks, and how many of those there are.
    score: Mapped[int]
    weeks: Mapped[int]
    # The best weeks' scores, highest first. A negative or unplayed week is stored as 0.
    best_1: Mapped[int]
    best_2: Mapped[int]
    best_3: Mapped[int]
    best_4: Mapped[int]
    best_5: Mapped[int]


tournament_channels = ChannelRow.__table__
tournaments = Tournament.__table__
entries = EntryRow.__table__
season_totals = SeasonTotalRow.__table__

IS_SCHEDULED = tournament_channels.c.weekday.is_not(None)
IS_OPEN = tournaments.c.due_at.is_not(None)
FINISHED = entries.c.rounds == ALL_ROUNDS
