"""Opening and migrating, on SQLite and, where a server is named, on PostgreSQL."""

import asyncio
import shutil
import sqlite3
import sys
import threading
from contextlib import closing
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import inspect

from bot.app import SCHEMA
from bot.core.errors import OutageError, SetupError
from bot.db import migrate
from bot.db.address import parse_address, sqlite_file
from bot.db.migrate import alembic_config, exclusively, open_database
from kit.databases import contents, execute, fill
from kit.standin import until

ROOT = Path(__file__).parents[2]
LATEST = ScriptDirectory.from_config(alembic_config()).get_current_head()
# Imports first, so that every process reaches the database at the same moment.
RACER = """
import asyncio, logging, sys
from bot.db.migrate import open_database
logging.basicConfig(level="INFO", stream=sys.stdout)
async def main(): await (await open_database(input())).close()
print("ready", flush=True)
asyncio.run(main())
"""


@pytest.fixture
def next_release(tmp_path, monkeypatch):
    """Adds a migration with the given line as its body."""

    def release(body):
        config = alembic_config()
        folder = shutil.copytree(config.get_main_option("script_location"), tmp_path / "next")
        (folder / "versions" / "9000_next.py").write_text(
            f"from alembic import op\nrevision = '9000'\ndown_revision = '{LATEST}'\n"
            f"def upgrade():\n    {body}\n",
            encoding="utf-8",
        )
        config.set_main_option("script_location", str(folder))
        monkeypatch.setattr(migrate, "alembic_config", lambda: config)

    return release


def schema(connection):
    """What Alembic does not compare as well: keys, checks and partial indexes' conditions."""
    found = inspect(connection)
    parts = (found.get_indexes, found.get_foreign_keys, found.get_check_constraints)
    return {
        name: (
            found.get_pk_constraint(name),
            sorted(repr(plain(item)) for part in parts for item in part(name)),
        )
        for name in SCHEMA.tables
    }


def plain(item):
    return item | {"dialect_options": [*map(str, item.get("dialect_options", {}).values())]}


async def test_the_migrations_and_the_tables_agree(address, databases):
    def differences(connection):
        options = {"compare_type": True, "compare_server_default": True}
        return compare_metadata(MigrationContext.configure(connection, opts=options), SCHEMA)

    async with exclusively(parse_address(await databases.blank())) as connection:
        await connection.run_sync(SCHEMA.create_all)
        declared = await connection.run_sync(schema)
    async with exclusively(parse_address(address)) as connection:
        assert await connection.run_sync(differences) == []
        assert await connection.run_sync(schema) == declared


@pytest.mark.processes
async def test_racing_processes_migrate_once(databases):
    address, pipe = await databases.blank(), asyncio.subprocess.PIPE
    racers = [
        await asyncio.create_subprocess_exec(
            sys.executable, "-c", RACER, cwd=ROOT, stdin=pipe, stdout=pipe
        )
        for _ in range(3)
    ]
    for racer in racers:
        await racer.stdout.readline()
    logs = await asyncio.gather(*(racer.communicate(f"{address}\n".encode()) for racer in racers))
    assert [racer.returncode for racer in racers] == [0, 0, 0]
    assert sum(b"Migrating the database" in log for log, _ in logs) == 1
    assert await execute(address, "SELECT * FROM alembic_version") == [(LATEST,)]


async def test_a_newer_database_is_refused(address):
    await execute(address, "UPDATE alembic_version SET version_num = '9000'")
    with pytest.raises(SetupError, match="newer release") as caught:
        await open_database(address)
    assert not isinstance(caught.value, OutageError)
    assert await execute(address, "SELECT * FROM alembic_version") == [("9000",)]


@pytest.mark.parametrize("journal", ["DELETE", "WAL"])
async def test_a_newer_file_is_untouched_even_after_a_crash(sqlite_address, tmp_path, journal):
    file, crashed = sqlite_file(parse_address(sqlite_address)), tmp_path / "crashed"
    crashed.mkdir()
    with closing(sqlite3.connect(file, isolation_level=None)) as connection:
        connection.execute(f"PRAGMA journal_mode={journal}")
        connection.execute("UPDATE alembic_version SET version_num = '9000'")
        copies = [
            shutil.copy(part, crashed) for part in (file, Path(f"{file}-wal")) if part.exists()
        ]

    def stored():
        return [Path(copy).read_bytes() for copy in copies]

    before = stored()
    with pytest.raises(SetupError, match="newer release"):
        await open_database(f"sqlite:///{copies[0]}")
    assert stored() == before


async def test_a_file_is_backed_up_and_keeps_its_rows_when_a_table_is_rebuilt(
    sqlite_address, next_release, tmp_path
):
    before = await fill(sqlite_address)
    await (await open_database(sqlite_address)).close()
    assert not list(tmp_path.glob("*-before-*"))

    next_release("with op.batch_alter_table('players', recreate='always'): pass")
    await (await open_database(sqlite_address)).close()
    backup = f"sqlite:///{tmp_path / 'rpsbot-before-9000.db'}"
    assert await execute(sqlite_address, "SELECT * FROM alembic_version") == [("9000",)]
    assert await execute(backup, "SELECT * FROM alembic_version") == [(LATEST,)]
    assert await contents(sqlite_address) == await contents(backup) == before


async def test_a_migration_that_orphans_rows_is_undone(sqlite_address, next_release):
    before = await fill(sqlite_address)
    next_release("op.execute('DELETE FROM players')")
    with pytest.raises(SetupError, match="without their players"):
        await open_database(sqlite_address)
    assert await contents(sqlite_address) == before
    assert await execute(sqlite_address, "SELECT * FROM alembic_version") == [(LATEST,)]


@pytest.mark.parametrize(
    ("path", "words"),
    [("notes.txt", "restore a backup"), ("notes.txt/a.db", "writable"), (".", "writable")],
)
async def test_a_file_that_cannot_be_opened_says_what_to_do(tmp_path, path, words):
    (tmp_path / "notes.txt").write_bytes(b"not a database" * 100)
    threads = set(threading.enumerate())
    with pytest.raises(SetupError, match=words) as caught:
        await open_database(f"sqlite:///{tmp_path / path}")
    # After a failed connection aiosqlite does not wait for its thread, which still needs the loop.
    await until(lambda: set(threading.enumerate()) <= threads)
    assert not isinstance(caught.value, OutageError)
    assert (tmp_path / "notes.txt").read_bytes() == b"not a database" * 100
