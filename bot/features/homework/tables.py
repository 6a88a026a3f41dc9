"""A server's course: its assignments, its students and their work."""

from datetime import datetime

from sqlalchemy import JSON, ForeignKey, Index
from sqlalchemy.orm import Mapped, mapped_column

from bot.db.schema import Id, Key, Record
from bot.db.tables.play import PlayerRow


class Assignment(Record):
    __tablename__ = "homework_assignments"
    __table_args__ = (Index(None, "guild_id", "due_at"),)

    id: Mapped[Key]
    guild_id: Mapped[Id]
    created_at: Mapped[datetime] = mapped_column(index=True)
    # Each is a task's name; see `rules/tasks.py`.
    tasks: Mapped[list[str]] = mapped_column(JSON)
    # Secret: each student's questions are generated from it and their id.
    salt: Mapped[str]
    title: Mapped[str] = mapped_column(default="")
    # It is null in a draft.
    due_at: Mapped[datetime | None]
    zone: Mapped[str] = mapped_column(default="")
    # The fields of a form that was refused, to fill it in again.
    typed: Mapped[dict[str, str]] = mapped_column(JSON, default=dict)
    # How often its card has been posted, so that a double tap can be recognised.
    postings: Mapped[int] = mapped_column(default=0)


class Student(Record):
    __tablename__ = "homework_students"

    guild_id: Mapped[Key]
    player_id: Mapped[Key] = mapped_column(ForeignKey(PlayerRow.id, ondelete="CASCADE"), index=True)
    name: Mapped[str]
    number: Mapped[str] = mapped_column(default="")
    # Whether they went on after reading what teachers see. Attending a class does not set it.
    agreed: Mapped[bool] = mapped_column(default=False)


class Work(Record):
    """An answer, an attendance, or a press of Play. The primary key allows only one attempt."""

    __tablename__ = "homework_work"

    assignment_id: Mapped[Key] = mapped_column(ForeignKey(Assignment.id, ondelete="CASCADE"))
    player_id: Mapped[Key] = mapped_column(ForeignKey(PlayerRow.id, ondelete="CASCADE"), index=True)
    task: Mapped[str] = mapped_column(primary_key=True)
    # A lesson's question, from 0.
    number: Mapped[int] = mapped_column(primary_key=True, autoincrement=False, default=0)
    at: Mapped[datetime]
    choice: Mapped[int | None]
    points: Mapped[int] = mapped_column(default=1)
    # For a game, the `game_key` of the matches that finish it.
    game_key: Mapped[str | None]


assignments, students, work = Assignment.__table__, Student.__table__, Work.__table__
