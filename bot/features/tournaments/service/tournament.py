"""A tournament as it is stored, and the ways to find one."""

from dataclasses import dataclass
from datetime import date, datetime

from sqlalchemy import bindparam, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.core.errors import UserError
from bot.features.tournaments.tables import tournaments
from bot.services.players import AnyRow

IS_OPEN = tournaments.c.due_at.is_not(None)

_BY_ID = select(tournaments).where(tournaments.c.id == bindparam("id"))
_OPEN_IN = select(tournaments).where(tournaments.c.channel_id == bindparam("channel"), IS_OPEN)


@dataclass(frozen=True)
class Tournament:
    id: int
    guild_id: int
    channel_id: int
    week: int | None
    """The channel's count of weeks; None for a one-off."""
    season_day: date | None
    stages: list[str]
    opens_at: datetime
    closes_at: datetime
    due_at: datetime | None
    entrants: int | None
    finishers: int | None
    """Both are None until the close."""

    @property
    def is_open(self) -> bool:
        return self.due_at is not None

    @property
    def reminded(self) -> bool:
        return self.due_at == self.closes_at

    @property
    def title(self) -> str:
        return f"Week {self.week}" if self.week else "One-off"


def to_tournament(row: AnyRow) -> Tournament:
    return Tournament(*(getattr(row, name) for name in Tournament.__match_args__))


async def find(connection: AsyncConnection, guild_id: int, tournament_id: int) -> Tournament:
    """One of this server's tournaments. To any other server it does not exist."""
    row = (await connection.execute(_BY_ID, {"id": tournament_id})).first()
    if row is None or row.guild_id != guild_id:
        raise UserError("This server has no such tournament.")
    return to_tournament(row)


async def find_open(connection: AsyncConnection, channel_id: int) -> Tournament | None:
    row = (await connection.execute(_OPEN_IN, {"channel": channel_id})).first()
    return to_tournament(row) if row else None
