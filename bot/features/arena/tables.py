"""People's bots, the leagues that they enter, and their dares. A `design` is the text form."""

from datetime import datetime
from typing import Any

from sqlalchemy import JSON, ForeignKey, Index, UniqueConstraint, text
from sqlalchemy.orm import Mapped, mapped_column

from bot.db.schema import Id, Key, Record
from bot.db.tables.play import matches, players

_OPEN = text("closed_at IS NULL")


class DraftRow(Record):
    """The bot that someone is working on. An entry or a dare is a copy of it."""

    __tablename__ = "arena_drafts"

    player_id: Mapped[Key] = mapped_column(ForeignKey(players.c.id, ondelete="CASCADE"))
    game: Mapped[str] = mapped_column(primary_key=True)
    design: Mapped[str]


class LeagueRow(Record):
    __tablename__ = "arena_leagues"
    __table_args__ = (
        Index(None, "channel_id", "game", "played_at"),
        Index(
            "uq_arena_leagues_open",
            "channel_id",
            "game",
            unique=True,
            sqlite_where=_OPEN,
            postgresql_where=_OPEN,
        ),
    )

    id: Mapped[Key]
    guild_id: Mapped[Id] = mapped_column(index=True)
    channel_id: Mapped[Id]
    game: Mapped[str]
    seed: Mapped[int]
    opened_at: Mapped[datetime]
    # When it is played if the channel has no weekly tournament.
    due_at: Mapped[datetime]
    # From the close, new entries go to the next league.
    closed_at: Mapped[datetime | None]
    played_at: Mapped[datetime | None] = mapped_column(index=True)
    results: Mapped[dict[str, Any] | None] = mapped_column(JSON(none_as_null=True))


class EntryRow(Record):
    __tablename__ = "arena_entries"
    __table_args__ = (UniqueConstraint("league_id", "player_id"),)

    id: Mapped[Key]
    league_id: Mapped[Id] = mapped_column(ForeignKey(LeagueRow.id, ondelete="CASCADE"))
    player_id: Mapped[Id] = mapped_column(ForeignKey(players.c.id, ondelete="CASCADE"), index=True)
    name: Mapped[str]
    design: Mapped[str]
    # Its index in the league's results. While this is null, the design is secret.
    seat: Mapped[int | None]


class DareRow(Record):
    __tablename__ = "arena_dares"

    id: Mapped[Key]
    player_id: Mapped[Id] = mapped_column(ForeignKey(players.c.id, ondelete="CASCADE"), index=True)
    guild_id: Mapped[Id] = mapped_column(index=True)
    channel_id: Mapped[Id]
    name: Mapped[str]
    design: Mapped[str]
    posted_at: Mapped[datetime]


class TryRow(Record):
    """Someone's one try at a dare. Its match never holds the design, which is not theirs."""

    __tablename__ = "arena_tries"

    dare_id: Mapped[Key] = mapped_column(ForeignKey(DareRow.id, ondelete="CASCADE"))
    player_id: Mapped[Key] = mapped_column(ForeignKey(players.c.id, ondelete="CASCADE"), index=True)
    match_id: Mapped[Id] = mapped_column(ForeignKey(matches.c.id, ondelete="CASCADE"), unique=True)
    name: Mapped[str]
    # Null until the last round.
    cracked: Mapped[bool | None]


drafts, leagues, entries = DraftRow.__table__, LeagueRow.__table__, EntryRow.__table__
dares, tries = DareRow.__table__, TryRow.__table__
