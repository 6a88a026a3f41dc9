"""Each person's best score and unfinished game on each rung."""

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from bot.db.schema import Id, Key, Record
from bot.db.tables.play import matches, players


class RungRow(Record):
    __tablename__ = "ladder_rungs"

    player_id: Mapped[Key] = mapped_column(ForeignKey(players.c.id, ondelete="CASCADE"))
    rung: Mapped[str] = mapped_column(primary_key=True)
    # The best net score of a finished game. Stars are worked out from it.
    best: Mapped[int | None]
    open_match_id: Mapped[Id | None] = mapped_column(
        ForeignKey(matches.c.id, ondelete="SET NULL"), index=True
    )


rungs = RungRow.__table__
