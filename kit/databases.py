"""Throwaway databases: SQLite files, or on the PostgreSQL server that TEST_POSTGRES_URL names."""

import asyncio
import os
import shutil
from datetime import UTC, date, datetime
from uuid import uuid4

import pytest
from sqlalchemy import (
    JSON,
    Boolean,
    Date,
    Float,
    Integer,
    LargeBinary,
    String,
    event,
    make_url,
    select,
)
from sqlalchemy.ext.asyncio import create_async_engine

from bot.app import SCHEMA
from bot.db.address import parse_address
from bot.db.database import Database
from bot.db.migrate import open_database
from bot.db.schema import Moves, UtcTime

SERVER = os.environ.get("TEST_POSTGRES_URL")
needs_postgres = pytest.mark.skipif(not SERVER, reason="TEST_POSTGRES_URL is not set")

# The nth row's value, by the type of its column.
_SAMPLES = {
    Moves: lambda n: bytes([n % 3, 1, 2]),
    UtcTime: lambda n: datetime(2026, 1, 5, 12, microsecond=n, tzinfo=UTC),
    Date: lambda n: date.fromordinal(739_000 + n),
    JSON: lambda n: {"rate": n / 7, "name": "Zoë"},
    Boolean: lambda n: n % 2 == 0,
    Float: lambda n: n / 7,
    Integer: lambda n: n,
    LargeBinary: lambda n: bytes([0, n % 256, 255]),
    String: lambda n: f"Zoë’s '{n}'",
}


class Files:
    def __init__(self, folder, shared_folder):
        self._folder = folder
        self._template = shared_folder / "template.db"

    async def blank(self):
        """The address of a database with no tables."""
        return f"sqlite:///{self._folder / uuid4().hex}.db"

    async def migrated(self):
        if not self._template.exists():
            await (await open_database(f"sqlite:///{self._template}")).close()
        file = self._folder / "rpsbot.db"
        if file.exists():
            file = file.with_stem(uuid4().hex)
        return f"sqlite:///{shutil.copy(self._template, file)}"


class Server:
    def __init__(self):
        self._names = []

    async def blank(self):
        self._names.append(name := f"rpsbot_test_{uuid4().hex}")
        await execute(SERVER, f"CREATE DATABASE {name}")
        return make_url(SERVER).set(database=name).render_as_string(hide_password=False)

    async def migrated(self):
        address = await self.blank()
        await (await open_database(address)).close()
        return address

    async def drop_all(self):
        for name in self._names:
            await execute(SERVER, f"DROP DATABASE {name} WITH (FORCE)")


class _SharedStatements(dict):
    """A cache of compiled SQL for all SQLite engines, so that no test compiles it all again.

    SQLAlchemy starts each key with the engine's own dialect object. This uses the object's class.
    """

    def get(self, key):
        return super().get((type(key[0]), *key[1:]))

    def __setitem__(self, key, compiled):
        super().__setitem__((type(key[0]), *key[1:]), compiled)


_STATEMENTS = _SharedStatements()


async def open_migrated(address, **options):
    """Quicker than `open_database`, which loads every migration to see that none is due."""
    db = Database(parse_address(address), **options)
    if db.url.get_backend_name() == "sqlite":
        for engine in (db._reader, db._writer):
            engine.sync_engine.update_execution_options(compiled_cache=_STATEMENTS)
    return db


async def open_quick(address):
    """As `open_migrated`, but SQLite reads without threads, and does not wait for the disk.

    A test of locks, crashes or slow queries should use `open_migrated`.
    """
    db = await open_migrated(address)
    if db.url.get_backend_name() == "sqlite":
        db._writer._driver.execute("PRAGMA synchronous=OFF")
        event.listen(db._reader.sync_engine, "connect", _read_without_thread, insert=True)
    return db


def _read_without_thread(connection, _record):
    async def call(function, *args, **options):
        result = function(*args, **options)
        # Other tasks still get a turn at each call, so that they can race with this one.
        await asyncio.sleep(0)
        return result

    connection.driver_connection._execute = call


async def execute(address, sql):
    """Run one statement behind the bot's back, and return any rows."""
    engine = create_async_engine(parse_address(address), isolation_level="AUTOCOMMIT")
    try:
        async with engine.connect() as connection:
            result = await connection.exec_driver_sql(sql)
            return result.all() if result.returns_rows else None
    finally:
        await engine.dispose()


async def fill(address, rows=3):
    """Put rows in every table, whatever tables there are, and return `contents`."""
    db = await open_database(address)
    async with db.write() as connection:
        for table in SCHEMA.sorted_tables:
            # The first row leaves out all that it may.
            needed = [column for column in table.columns if not column.nullable]
            await connection.execute(table.insert(), _row(needed, 1))
            rest = [_row(table.columns, number) for number in range(2, rows + 1)]
            await connection.execute(table.insert(), rest)
    await db.close()
    return await contents(address)


async def contents(address):
    """Every table's rows, by its name."""
    engine = create_async_engine(parse_address(address))
    async with engine.connect() as connection:
        found = {
            name: sorted((await connection.execute(select(table))).all(), key=repr)
            for name, table in SCHEMA.tables.items()
        }
    await engine.dispose()
    return found


def _row(columns, number):
    return {
        column.name: sample(number)
        for column in columns
        for kind, sample in _SAMPLES.items()
        if isinstance(column.type, kind)
    }
