"""Transactions that cannot lose a concurrent update, on SQLite or PostgreSQL."""

import logging
import sqlite3
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager
from contextvars import ContextVar
from typing import Any, Protocol, overload

from sqlalchemy import (
    URL,
    BigInteger,
    Connection,
    CursorResult,
    Executable,
    Result,
    ScalarResult,
    UpdateBase,
    bindparam,
    event,
    exc,
    func,
    select,
)
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from bot.core.errors import UserError
from bot.db.sqlite_writer import PRAGMAS, SqliteWriter
from bot.i18n import _

_log = logging.getLogger(__name__)
_on_commit: ContextVar[set[Callable[[], None]]] = ContextVar("on_commit")

_LOCK = select(func.pg_advisory_xact_lock(bindparam("key", type_=BigInteger)))
_WAIT_SECONDS = 10
# There are enough connections that many slow reads still leave one free for starting a game.
_SQLITE_READERS = 16
# Routers and hosting services silently drop a connection after about five idle minutes.
_RECYCLE_SECONDS = 240

_SQLITE_OUTAGES = (
    sqlite3.SQLITE_BUSY,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_READONLY,
)
# SQLSTATE prefixes: connection lost, read-only, no resources, lock timeout, shutting down, disk.
_POSTGRES_OUTAGES = ("08", "25006", "53", "55P03", "57", "58")


class UnavailableError(UserError):
    """The database is locked, full or out of reach. The log says which."""

    def __init__(self) -> None:
        super().__init__(
            _("I can't get at my records just now. Nothing was lost, so try again in a moment.")
        )


class Queries(Protocol):
    """What every transaction offers. Only a read has the rest of an `AsyncConnection`."""

    @overload
    async def execute(self, statement: UpdateBase, parameters: Any = None) -> CursorResult[Any]: ...
    @overload
    async def execute(
        self, statement: Executable, parameters: Any = None
    ) -> "Result[*tuple[Any, ...]]": ...
    async def scalar(self, statement: Executable, parameters: Any = None) -> Any: ...
    async def scalars(self, statement: Executable, parameters: Any = None) -> ScalarResult[Any]: ...


class Database:
    def __init__(self, url: URL, wait_seconds: float = _WAIT_SECONDS) -> None:
        """Waiting longer than `wait_seconds` for the database is an outage."""
        self.url = url
        self._sqlite = url.get_backend_name() == "sqlite"
        self._writer: SqliteWriter | AsyncEngine
        if self._sqlite:
            self._writer = SqliteWriter(url, wait_seconds)
            self._reader = sqlite_engine(url, "BEGIN", _SQLITE_READERS, wait_seconds)
        else:
            self._writer = self._reader = _postgres_engine(url, wait_seconds)

    @asynccontextmanager
    async def read(self) -> AsyncIterator[AsyncConnection]:
        """A read-only connection. Like `write`, it raises `UnavailableError` during an outage."""
        with _reporting_outages():
            async with self._reader.connect() as connection:
                yield connection

    @asynccontextmanager
    async def write(self, *locks: int) -> AsyncIterator[Queries]:
        """A transaction that takes a lock on each id in `locks`.

        Pass the id of each player, channel or other row that is read and then changed.
        Never draw or call Discord inside it.
        """
        callbacks: set[Callable[[], None]] = set()
        token = _on_commit.set(callbacks)
        try:
            with _reporting_outages():
                async with self._writer.begin() as connection:
                    await self.lock(connection, *locks)
                    yield connection
        finally:
            _on_commit.reset(token)
        for callback in callbacks:
            callback()

    async def lock(self, connection: Queries, *locks: int) -> None:
        """Take more locks inside a write. Keep one order everywhere, or writes can deadlock."""
        if not self._sqlite:
            for key in sorted(locks):
                await connection.execute(_LOCK, {"key": key})

    async def close(self) -> None:
        await self._writer.dispose()
        await self._reader.dispose()


def after_commit(callback: Callable[[], None]) -> None:
    """Run `callback` after this task's write commits, or at once if it is not in a write."""
    if (callbacks := _on_commit.get(None)) is None:
        callback()
    else:
        callbacks.add(callback)


def sqlite_engine(
    url: URL,
    begin: str,
    connections: int,
    wait_seconds: float = _WAIT_SECONDS,
    foreign_keys: bool = True,
) -> AsyncEngine:
    engine = create_async_engine(
        url,
        # Errors would otherwise print their values, unplayed throws and salts among them.
        hide_parameters=True,
        pool_size=connections,
        max_overflow=0,
        pool_timeout=wait_seconds,
    )

    @event.listens_for(engine.sync_engine, "connect")
    def configure(connection: Any, _record: object) -> None:
        # The driver's own BEGIN comes only at the first change, too late to protect a read.
        connection.isolation_level = None
        cursor = connection.cursor()
        # Every commit empties the other connections' caches, so a large one would be wasted.
        for pragma in (*PRAGMAS, "cache_size=-256", f"foreign_keys={foreign_keys:d}"):
            cursor.execute(f"PRAGMA {pragma}")
        cursor.close()

    @event.listens_for(engine.sync_engine, "begin")
    def start(connection: Connection) -> None:
        connection.exec_driver_sql(begin)

    return engine


def _postgres_engine(url: URL, wait_seconds: float) -> AsyncEngine:
    return create_async_engine(
        url,
        hide_parameters=True,
        pool_size=10,
        max_overflow=2,
        pool_timeout=wait_seconds,
        pool_pre_ping=True,
        pool_recycle=_RECYCLE_SECONDS,
        connect_args={"command_timeout": wait_seconds},
    )


@contextmanager
def _reporting_outages() -> Iterator[None]:
    try:
        yield
    except Exception as error:
        cause = error.orig if isinstance(error, exc.DBAPIError) else error
        if not (getattr(error, "connection_invalidated", False) or _is_outage(cause)):
            raise
        # Only the first line, since PostgreSQL's details can quote a row.
        words = str(cause).partition("\n")[0] or "no answer in time"
        _log.error("The database is unavailable: %s", words)
        raise UnavailableError from error


def _is_outage(cause: object) -> bool:
    return (
        isinstance(cause, OSError | exc.TimeoutError)
        or getattr(cause, "sqlite_errorcode", 0) & 0xFF in _SQLITE_OUTAGES
        or str(getattr(cause, "sqlstate", "")).startswith(_POSTGRES_OUTAGES)
    )
