"""SQLite's one writing connection, with group commit.

Most of a write's cost is waiting for the disk and switching threads. So each write is a savepoint,
and the writes that queue up during one commit share the next. Each returns only once committed.
"""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, asynccontextmanager
from typing import Any, Self, TypeVar

from filelock import Timeout
from sqlalchemy import URL, Connection, Executable, Result, create_engine
from sqlalchemy.pool import NullPool

from bot.db.address import sqlite_file
from bot.db.files import write_lock

_Result = TypeVar("_Result")

PRAGMAS = ("journal_mode=WAL", "synchronous=FULL")
_POLL_SECONDS = 0.005


class SqliteWriter:
    """Runs each statement in a thread, unless it has the execution option `by_key`.

    A `by_key` statement finds one row by its key, which takes less time than switching threads.
    """

    def __init__(self, url: URL, wait_seconds: float) -> None:
        self.sync_engine = create_engine(
            url.set(drivername="sqlite"),
            hide_parameters=True,
            poolclass=NullPool,
            connect_args={"isolation_level": None, "check_same_thread": False, "timeout": 0},
        )
        self._wait_seconds = wait_seconds
        self._connection: Connection | None = None
        self._thread = ThreadPoolExecutor(1)
        self._queue_lock = asyncio.Lock()
        self._file_lock = write_lock(sqlite_file(url))
        self._commit: asyncio.Task[None] | None = None

    @asynccontextmanager
    async def begin(self) -> AsyncIterator[Self]:
        deadline = asyncio.get_running_loop().time() + self._wait_seconds
        async with self._queue_lock:
            commit = self._commit or await self._begin_group(deadline)
            self._require_group()
            self._driver.execute("SAVEPOINT write")
            try:
                yield self
            except BaseException:
                await self._in_thread(self._undo_write)
                raise
            self._driver.execute("RELEASE write")
        await asyncio.shield(commit)

    async def execute(self, statement: Executable, parameters: Any = None) -> Any:
        if statement.get_execution_options().get("by_key"):
            return self._connected().execute(statement, parameters)

        def fetched() -> Result[Any]:
            result = self._connected().execute(statement, parameters)
            return result.freeze()() if result.returns_rows else result

        return await self._in_thread(fetched)

    async def scalar(self, statement: Executable, parameters: Any = None) -> Any:
        return (await self.execute(statement, parameters)).scalar()

    async def scalars(self, statement: Executable, parameters: Any = None) -> Any:
        return (await self.execute(statement, parameters)).scalars()

    async def dispose(self) -> None:
        async with self._queue_lock:
            if connection := self._connection:
                self._connection = None
                await self._in_thread(connection.close)
            self._file_lock.release()

    async def _begin_group(self, deadline: float) -> asyncio.Task[None]:
        # SQLite's own wait for another program's lock would stop the event loop.
        now = asyncio.get_running_loop().time
        while not self._try_to_begin(last_try=now() > deadline):  # noqa: ASYNC110
            await asyncio.sleep(_POLL_SECONDS)
        self._commit = asyncio.create_task(self._commit_group())
        # Retrieve any error here, because all of the group's writes may have failed already.
        self._commit.add_done_callback(lambda task: task.cancelled() or task.exception())
        return self._commit

    def _try_to_begin(self, last_try: bool) -> bool:
        try:
            with ExitStack() as unless_begun:
                unless_begun.enter_context(self._file_lock.acquire(blocking=False))
                self._driver.execute("BEGIN IMMEDIATE")
                unless_begun.pop_all()
        except Timeout:
            if last_try:
                raise
            return False
        except sqlite3.OperationalError as error:
            if last_try or error.sqlite_errorcode & 0xFF != sqlite3.SQLITE_BUSY:
                raise
            return False
        return True

    async def _commit_group(self) -> None:
        # The lock is first come, first served, so every write that is waiting joins this commit.
        async with self._queue_lock:
            self._commit = None
            await self._in_thread(self._commit_and_unlock)

    def _commit_and_unlock(self) -> None:
        try:
            # This commits, or rolls back if the commit fails.
            with self._driver:
                self._require_group()
        finally:
            self._file_lock.release()

    def _require_group(self) -> None:
        # A full or failing disk makes SQLite drop the whole transaction, not just one statement.
        if not self._driver.in_transaction:
            raise OSError("the disk refused another write in the same commit")

    def _undo_write(self) -> None:
        if self._driver.in_transaction:
            self._driver.execute("ROLLBACK TO write")
            self._driver.execute("RELEASE write")

    def _connected(self) -> Connection:
        if self._connection is None:
            connection = self.sync_engine.connect()
            for pragma in (*PRAGMAS, "foreign_keys=ON", "secure_delete=ON"):
                connection.connection.execute(f"PRAGMA {pragma}")
            self._connection = connection
        return self._connection

    @property
    def _driver(self) -> sqlite3.Connection:
        driver = self._connected().connection.driver_connection
        assert isinstance(driver, sqlite3.Connection)
        return driver

    async def _in_thread(self, work: Callable[[], _Result]) -> _Result:
        return await asyncio.get_running_loop().run_in_executor(self._thread, work)
