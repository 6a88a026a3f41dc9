"""Which lessons' quizzes a person has got right."""

from datetime import datetime

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from bot.db.schema import Id, Record
from bot.db.tables.play import PlayerRow


class TickRow(Record):
    __tablename__ = "lesson_ticks"

    player_id: Mapped[Id] = mapped_column(
        ForeignKey(PlayerRow.id, ondelete="CASCADE"), primary_key=True
    )
    topic: Mapped[str] = mapped_column(primary_key=True)
    ticked_at: Mapped[datetime]


lesson_ticks = TickRow.__table__
