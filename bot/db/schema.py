"""What all tables share: their metadata and column types."""

from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Annotated, Any, ClassVar, Self

from sqlalchemy import (
    JSON,
    BigInteger,
    DateTime,
    Dialect,
    Double,
    MetaData,
    Row,
    String,
    Table,
    TypeDecorator,
)
from sqlalchemy.orm import DeclarativeBase, mapped_column

from bot.core.rps import MOVE_LETTERS

# SQLite migrations rebuild tables, and would drop any constraint that has no name.
metadata = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_N_name)s",
        "uq": "uq_%(table_name)s_%(column_0_N_name)s",
        "ix": "ix_%(table_name)s_%(column_0_N_name)s",
        "ck": "ck_%(table_name)s_%(constraint_name)s",
    }
)

# A table's fourth and fifth options take the letters of lizard and Spock.
_LETTERS = f"{MOVE_LETTERS}LK".encode()
_TO_LETTERS = bytes.maketrans(bytes(range(len(_LETTERS))), _LETTERS)
_FROM_LETTERS = bytes.maketrans(_LETTERS, bytes(range(len(_LETTERS))))


class UtcTime(TypeDecorator[datetime]):
    """An aware time. Stored as naive UTC, because SQLite drops offsets."""

    impl = DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return None if value is None else value.astimezone(UTC).replace(tzinfo=None)

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return None if value is None else value.replace(tzinfo=UTC)


class Moves(TypeDecorator[Sequence[int]]):
    """A sequence of moves, stored as letters ("RPSS") and read back as bytes of 0 to 4."""

    impl = String
    cache_ok = True

    def process_bind_param(self, value: Sequence[int] | None, dialect: Dialect) -> str | None:
        return None if value is None else bytes(value).translate(_TO_LETTERS).decode()

    def process_result_value(self, value: str | None, dialect: Dialect) -> bytes | None:
        return None if value is None else value.encode().translate(_FROM_LETTERS)


Id = Annotated[int, mapped_column(BigInteger)]
"""A Discord id, or one from `Context.new_id`."""
Key = Annotated[int, mapped_column(BigInteger, primary_key=True, autoincrement=False)]


class Record(DeclarativeBase):
    """Declares a table, and is the type of its rows. Queries are plain Core, with no session."""

    metadata = metadata
    type_annotation_map: ClassVar = {float: Double, datetime: UtcTime, dict[str, Any]: JSON}
    __table__: ClassVar[Table]

    @classmethod
    def of(cls, row: Row[*tuple[Any, ...]]) -> Self:
        # The constructor would track each column's change for a session, which is slow.
        record = cls()
        vars(record).update(row._asdict())
        return record
