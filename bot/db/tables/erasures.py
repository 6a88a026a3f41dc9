"""The people and servers whose data is being erased."""

from datetime import datetime

from sqlalchemy.orm import Mapped, mapped_column

from bot.db.schema import Key, Record


class ErasureRow(Record):
    __tablename__ = "erasures"

    kind: Mapped[str] = mapped_column(primary_key=True)
    subject_id: Mapped[Key]
    # When a timer takes it over. Whoever is at work on it keeps putting this off.
    due_at: Mapped[datetime]


erasures = ErasureRow.__table__
