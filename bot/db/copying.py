"""Copies every table from one database to another, SQLite or PostgreSQL, and checks the result."""

import hashlib
from collections.abc import AsyncIterator, Callable, Sequence
from typing import Any

from sqlalchemy import (
    JSON,
    URL,
    Connection,
    Insert,
    RowMapping,
    Table,
    Text,
    bindparam,
    cast,
    func,
    inspect,
    select,
)
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.core.errors import SetupError
from bot.db.address import describe, is_sqlite, sqlite_file
from bot.db.database import Database
from bot.db.failures import explained
from bot.db.files import make_private
from bot.db.migrate import exclusively, upgrade

_BATCH = 500
Progress = Callable[[int], object]


async def count_rows(db: Database, tables: Sequence[Table]) -> int:
    async with db.read() as connection:
        counts = (select(func.count()).select_from(table) for table in tables)
        return sum([await connection.scalar(count) or 0 for count in counts])


async def copy_database(
    source: Database, target: URL, tables: Sequence[Table], progress: Progress
) -> None:
    """Copy everything or nothing. `progress` counts each row twice: copied, then checked."""
    with explained(target, "copy into"):
        async with exclusively(target) as writer:
            await writer.run_sync(_refuse_unless_empty, tables)
            if is_sqlite(target):
                make_private(sqlite_file(target))
            await writer.run_sync(upgrade)
            async with source.read() as reader:
                for table in tables:
                    await _copy_table(table, reader, writer, progress)
            # Read afresh, so that a game played during the copy is noticed rather than lost.
            async with source.read() as reader:
                for table in tables:
                    if await _digest(table, reader) != await _digest(table, writer, progress):
                        raise SetupError(
                            f"The copy of {table.name} differs from the original, so nothing "
                            "was kept: stop the bot, and run this again."
                        )


def _refuse_unless_empty(connection: Connection, tables: Sequence[Table]) -> None:
    for table in tables:
        any_row = select(1).select_from(table).limit(1)
        if inspect(connection).has_table(table.name) and connection.scalar(any_row):
            raise SetupError(
                f"The database at {describe(connection.engine.url)} already has rows in "
                f"{table.name}, so nothing was copied: name an empty database."
            )


async def _copy_table(
    table: Table, reader: AsyncConnection, writer: AsyncConnection, progress: Progress
) -> None:
    sqlite = is_sqlite(writer.engine.url)
    insert = _insert(table, sqlite)
    async for rows in _batches(table, reader):
        await writer.execute(insert, [dict(row) for row in rows])
        progress(len(rows))
    if not sqlite and (counter := table.autoincrement_column) is not None:
        # Or the next new row would be given an id that a copied one has.
        sequence = func.pg_get_serial_sequence(table.name, counter.name)
        await writer.execute(select(func.setval(sequence, func.max(counter))))


def _insert(table: Table, sqlite: bool) -> Insert:
    documents: dict[str, Any] = {}
    for column in table.columns:
        if isinstance(column.type, JSON):
            raw = bindparam(column.name, type_=Text)
            documents[column.name] = raw if sqlite else cast(raw, column.type)
    return table.insert().values(documents)


async def _batches(
    table: Table, connection: AsyncConnection
) -> AsyncIterator[Sequence[RowMapping]]:
    # JSON travels as text, since Python would read both SQL's NULL and JSON's null as None.
    columns = (
        cast(column, Text).label(column.name) if isinstance(column.type, JSON) else column
        for column in table.columns
    )
    async with connection.stream(select(*columns).order_by(*table.primary_key)) as result:
        async for rows in result.mappings().partitions(_BATCH):
            yield rows


async def _digest(
    table: Table, connection: AsyncConnection, progress: Progress = lambda _rows: None
) -> int:
    """A sum of the rows' hashes, since the two databases sort text differently."""
    total = 0
    async for rows in _batches(table, connection):
        for row in rows:
            total += int.from_bytes(hashlib.sha256(repr([*row.values()]).encode()).digest())
        progress(len(rows))
    return total
