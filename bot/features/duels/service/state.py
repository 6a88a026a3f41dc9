"""A duel as it is stored, and as its public card may show it."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum

from sqlalchemy import ColumnElement, and_, or_, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.core.engine import Tally
from bot.core.errors import UserError
from bot.features.duels.rules import results
from bot.features.duels.tables import duels
from bot.services.context import Context
from bot.services.players import AnyRow

TIME_TO_ACCEPT = timedelta(minutes=10)
TIME_TO_THROW = timedelta(minutes=5)
UNTAKEN_KEPT_FOR = timedelta(days=1)
"""A challenge that came to nothing is kept only to limit repeats."""

SIDES = ("challenger", "rival")


class Status(StrEnum):
    OFFERED = "offered"
    PLAYING = "playing"
    WON = "won"
    FORFEITED = "forfeited"
    VOID = "void"
    DECLINED = "declined"
    WITHDRAWN = "withdrawn"
    EXPIRED = "expired"


UNDER_WAY = (Status.OFFERED, Status.PLAYING)
UNTAKEN = (Status.DECLINED, Status.WITHDRAWN, Status.EXPIRED)


class GoneError(UserError):
    def __init__(self) -> None:
        super().__init__("That challenge is long gone. Use `/duel` for a new one.")


@dataclass(frozen=True)
class Side:
    player_id: int | None
    name: str | None
    moves: Sequence[int]
    """Only those of finished rounds."""
    has_thrown: bool


@dataclass(frozen=True)
class Duel:
    id: int
    version: int
    status: Status
    wins: int
    sides: tuple[Side, Side]
    """The challenger, then the rival."""
    winner: int | None
    rated: bool
    due_at: datetime | None
    guild_id: int | None
    channel_id: int | None
    message_id: int | None

    @property
    def results(self) -> list[int]:
        return results(self.sides[0].moves, self.sides[1].moves)

    @property
    def scores(self) -> tuple[int, int]:
        tally = Tally.of(self.results)
        return tally.wins, tally.losses

    @property
    def next_round(self) -> int:
        return len(self.sides[0].moves) + 1

    def side_of(self, player_id: int) -> int | None:
        ids = [side.player_id for side in self.sides]
        return ids.index(player_id) if player_id in ids else None

    def is_overdue(self, ctx: Context) -> bool:
        if self.status not in UNDER_WAY or self.due_at is None or ctx.now() < self.due_at:
            return False
        # No one could throw while the bot was down, so they get their time again.
        return self.status is Status.OFFERED or ctx.now() >= ctx.in_service_since + TIME_TO_THROW


def to_duel(row: AnyRow) -> Duel:
    played = min(len(row.challenger_moves), len(row.rival_moves))

    def side(player_id: int | None, name: str | None, moves: bytes) -> Side:
        return Side(player_id, name, moves[:played], len(moves) > played)

    return Duel(
        id=row.id,
        version=row.version,
        status=Status(row.status),
        wins=row.wins,
        sides=(
            side(row.challenger_id, row.challenger_name, row.challenger_moves),
            side(row.rival_id, row.rival_name, row.rival_moves),
        ),
        winner=row.winner,
        rated=row.rated,
        due_at=row.due_at,
        guild_id=row.guild_id,
        channel_id=row.channel_id,
        message_id=row.message_id,
    )


def deleted_at(row: AnyRow, status: Status) -> datetime | None:
    return row.created_at + UNTAKEN_KEPT_FOR if status in UNTAKEN else None


async def existing_row(connection: AsyncConnection, duel_id: int) -> AnyRow:
    row = (await connection.execute(select(duels).filter_by(id=duel_id))).first()
    if row is None:
        raise GoneError
    return row


async def change(connection: AsyncConnection, row: AnyRow, **values: object) -> AnyRow:
    changed = update(duels).filter_by(id=row.id).values(version=row.version + 1, **values)
    return (await connection.execute(changed.returning(duels))).one()


def involving(player_id: int) -> ColumnElement[bool]:
    return or_(duels.c.challenger_id == player_id, duels.c.rival_id == player_id)


def won_by(player_id: int) -> ColumnElement[bool]:
    return or_(
        and_(duels.c.challenger_id == player_id, duels.c.winner == 0),
        and_(duels.c.rival_id == player_id, duels.c.winner == 1),
    )
