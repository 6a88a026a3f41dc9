"""Opens a database, bringing it up to this release's schema first, or checks that it could."""

import asyncio
import logging
import sqlite3
import tempfile
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import URL, Connection, text
from sqlalchemy.ext.asyncio import AsyncConnection, create_async_engine

from bot.core.errors import OutageError, SetupError
from bot.db.address import describe, is_sqlite, parse_address, sqlite_file
from bot.db.database import Database, sqlite_engine
from bot.db.failures import explained
from bot.db.files import (
    back_up,
    check_intact,
    create_private,
    give_lock_to_owner,
    make_private,
    read_only,
    waiting_write_lock,
)
from bot.db.upgrade_backups import KEPT_FOR, backup_before

_log = logging.getLogger(__name__)

_PACKAGE = Path(__file__).parents[1]
# A lock with two keys can never be one of `Database.write`'s, which have one.
_LOCK = text("SELECT pg_advisory_xact_lock(7499891, 1)")
_SQLITE_RETRIES = 3
_LOCK_WAIT_SECONDS = 5


async def open_database(address: str) -> Database:
    """Raises `SetupError` if the database cannot be opened or migrated."""
    url = parse_address(address)
    # SQLite does not queue: a process that meets another's migration is told "locked".
    for _ in range(_SQLITE_RETRIES if is_sqlite(url) else 0):
        with suppress(OutageError):
            return await _open(url)
        await asyncio.sleep(0.2)
    return await _open(url)


async def check_database(url: URL) -> str:
    """Describe the database's state without changing it. Raises `SetupError` if it is unusable."""
    with explained(url):
        if is_sqlite(url):
            file = sqlite_file(url)
            if not file.exists():
                nearest = next(folder for folder in file.parents if folder.exists())
                tempfile.TemporaryFile(dir=nearest).close()
                return f"{file} will be created at the first start."
            check_intact(file)
        async with exclusively(url) as connection:
            current, latest = await connection.run_sync(_revisions)
            # The surest test of the right to write is to write.
            await connection.exec_driver_sql("CREATE TABLE rpsbot_doctor (id INTEGER)")
            await connection.rollback()
    state = "is up to date" if current == latest else "will be migrated at the next start"
    return f"{describe(url)} {state}."


@asynccontextmanager
async def exclusively(url: URL) -> AsyncIterator[AsyncConnection]:
    """A transaction that may change the schema. Only one process at a time can hold it."""
    async with AsyncExitStack() as stack:
        if is_sqlite(url):
            _prepare_file(url)
            lock = waiting_write_lock(sqlite_file(url), _LOCK_WAIT_SECONDS)
            await stack.enter_async_context(lock)
            give_lock_to_owner(sqlite_file(url))
            # With foreign keys on, rebuilding a table would empty the tables that point at it.
            engine = sqlite_engine(url, begin="BEGIN IMMEDIATE", connections=1, foreign_keys=False)
        else:
            engine = create_async_engine(url, hide_parameters=True)
        stack.push_async_callback(engine.dispose)
        async with engine.begin() as connection:
            if not is_sqlite(url):
                await connection.execute(_LOCK)
            yield connection


def _revisions(connection: Connection) -> tuple[str | None, str]:
    """The database's revision, if any, and this release's. Refuses one from a newer release."""
    current = MigrationContext.configure(connection).get_current_revision()
    return current, _latest_unless_newer(connection.engine.url, current)


def upgrade(connection: Connection) -> None:
    """Apply any migrations that are due, in a transaction from `exclusively`."""
    url = connection.engine.url
    current, latest = _revisions(connection)
    if current == latest:
        return
    if current and is_sqlite(url):
        backup = backup_before(sqlite_file(url), latest)
        back_up(sqlite_file(url), backup)
        _log.info("Backed up the database to %s, for %d days", backup, KEPT_FOR.days)
    _log.info("Migrating the database from %s to %s", current or "empty", latest)
    config = alembic_config()
    config.attributes["connection"] = connection
    command.upgrade(config, latest)
    if is_sqlite(url) and (row := connection.exec_driver_sql("PRAGMA foreign_key_check").first()):
        raise SetupError(
            f"Migrating {describe(url)} would leave rows of {row.table} without their "
            f"{row.parent}, so it is unchanged: go back to the previous release, and report this."
        )


def alembic_config() -> Config:
    # A wheel carries the migrations inside the package; a checkout keeps them beside it.
    folder = _PACKAGE / "migrations"
    if not folder.is_dir():
        folder = _PACKAGE.parent / "migrations"
    config = Config()
    config.set_main_option("script_location", str(folder).replace("%", "%%"))
    return config


def known_revisions() -> list[str]:
    """Every migration's number, the latest first."""
    scripts = ScriptDirectory.from_config(alembic_config())
    return [script.revision for script in scripts.walk_revisions()]


async def _open(url: URL) -> Database:
    with explained(url):
        async with exclusively(url) as connection:
            if is_sqlite(url):
                make_private(sqlite_file(url))
            await connection.run_sync(upgrade)
    return Database(url)


def _prepare_file(url: URL) -> None:
    create_private(sqlite_file(url))
    # An ordinary connection changes a file just by opening it, so a newer one is refused first.
    # A file that cannot be read this way is new, or fails again with a better message.
    with suppress(sqlite3.Error), read_only(sqlite_file(url)) as connection:
        for (current,) in connection.execute("SELECT version_num FROM alembic_version"):
            _latest_unless_newer(url, current)


def _latest_unless_newer(url: URL, current: str | None) -> str:
    known = known_revisions()
    if current and current not in known:
        raise SetupError(
            f"The database at {describe(url)} comes from a newer release or another program, "
            "so it was left untouched: upgrade rpsbot, or restore a backup made by this release."
        )
    return known[0]
