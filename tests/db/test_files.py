"""Who can read a SQLite database's files, who can write at once, and how long backups last."""

import os
import sqlite3
import sys
import time
from contextlib import closing

import pytest
from filelock import Timeout
from sqlalchemy import insert

from bot.cli import running, upkeep
from bot.core.errors import OutageError
from bot.db import migrate, upgrade_backups
from bot.db.address import parse_address
from bot.db.database import UnavailableError
from bot.db.files import write_lock
from bot.db.migrate import check_database, open_database
from bot.db.tables.play import players
from kit.databases import execute, open_migrated
from kit.standin import until
from tests.cli.test_upkeep import using

needs_modes = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no file modes")
DAY = 24 * 3600


@pytest.fixture(autouse=True)
def _usual_umask():
    before = os.umask(0o022)
    yield
    os.umask(before)


def modes(folder, pattern):
    return {file.name: file.stat().st_mode & 0o777 for file in folder.glob(pattern)}


async def add_player(db, player_id=1):
    async with db.write() as connection:
        await connection.execute(insert(players).values(id=player_id))


def is_locked(file):
    try:
        with write_lock(file).acquire(blocking=False):
            return False
    except Timeout:
        return True


@needs_modes
async def test_a_new_database_is_private(tmp_path):
    db = await open_database(f"sqlite:///{tmp_path / 'new.db'}")
    await add_player(db)
    names = ("new.db", "new.db-wal", "new.db-shm", "new.db-lock")
    assert modes(tmp_path, "new*") == dict.fromkeys(names, 0o600)
    await db.close()


@needs_modes
async def test_an_existing_database_becomes_private_with_its_log(sqlite_address, tmp_path):
    (tmp_path / "rpsbot.db").chmod(0o664)
    with closing(sqlite3.connect(tmp_path / "rpsbot.db")) as other:
        other.execute("SELECT * FROM players")
        assert list(modes(tmp_path, "rpsbot.db*").values()) == [0o664] * 3
        await (await open_database(sqlite_address)).close()
        assert list(modes(tmp_path, "rpsbot.db*").values()) == [0o600] * 4


@needs_modes
async def test_copies_and_backups_are_private(sqlite_address, tmp_path):
    for name in ("copy-into-empty.db", "copy-backup.db.partial"):
        (tmp_path / name).touch(0o644)
    for name in ("copy-new.db", "copy-into-empty.db"):
        await upkeep.copy_db(using(sqlite_address), f"sqlite:///{tmp_path / name}")
    upkeep.backup(using(sqlite_address), str(tmp_path / "copy-backup.db"))
    assert list(modes(tmp_path, "copy-*.db").values()) == [0o600] * 3


@pytest.mark.skipif(sys.platform == "win32" or os.geteuid() != 0, reason="It needs root")
async def test_a_command_run_as_root_leaves_the_lock_to_the_bots_user(sqlite_address, tmp_path):
    os.chown(tmp_path / "rpsbot.db", 1234, 1234)
    await check_database(parse_address(sqlite_address))
    assert (tmp_path / "rpsbot.db-lock").stat().st_uid == 1234


async def test_the_lock_is_held_until_the_commit_and_its_checkpoint_end(
    sqlite_address, tmp_path, monkeypatch
):
    file, seen, connect = tmp_path / "rpsbot.db", [], sqlite3.dbapi2.connect

    class Watched(sqlite3.Connection):
        def __exit__(self, *error):
            super().__exit__(*error)
            seen.append((self.in_transaction, is_locked(file)))

    monkeypatch.setattr("sqlite3.dbapi2.connect", lambda *a, **k: connect(*a, factory=Watched, **k))
    db = await open_migrated(sqlite_address)
    await add_player(db)
    assert seen == [(False, True)]
    assert not is_locked(file)
    await db.close()


async def test_nothing_writes_while_another_process_has_the_lock(
    sqlite_address, tmp_path, monkeypatch, logged_errors
):
    monkeypatch.setattr(migrate, "_LOCK_WAIT_SECONDS", 0.01)
    db = await open_migrated(sqlite_address, wait_seconds=0.05)
    with write_lock(tmp_path / "rpsbot.db"):
        with pytest.raises(UnavailableError):
            await add_player(db)
        with pytest.raises(OutageError, match="close the program that has it locked"):
            await check_database(parse_address(sqlite_address))
    assert "rpsbot.db-lock" in logged_errors.pop()
    await add_player(db, 2)
    assert await execute(sqlite_address, "SELECT id FROM players") == [(2,)]
    await db.close()


async def test_a_write_that_sqlite_refuses_gives_the_lock_back(
    sqlite_address, tmp_path, logged_errors
):
    db = await open_migrated(sqlite_address, wait_seconds=0.02)
    with closing(sqlite3.connect(tmp_path / "rpsbot.db", isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        with pytest.raises(UnavailableError):
            await add_player(db)
    assert "locked" in logged_errors.pop()
    assert not is_locked(tmp_path / "rpsbot.db")
    await db.close()


async def test_a_running_bot_removes_an_upgrades_backup_after_14_days(
    sqlite_address, tmp_path, monkeypatch
):
    def aged(name, days):
        (tmp_path / name).touch()
        os.utime(tmp_path / name, (time.time() - days * DAY,) * 2)
        return tmp_path / name

    monkeypatch.setattr(upgrade_backups, "_CHECK_SECONDS", 0.01)
    own = ("rpsbot-2026-01-01-120000.db", "rpsbot-before-2026.db", "other-before-0002.db")
    kept = [aged(name, 400) for name in own]
    recent = aged("rpsbot-before-0014.db", 13.9)
    old = [aged("rpsbot-before-0002.db", 15), aged("rpsbot-before-0003.db.partial", 15)]
    async with running.context(using(sqlite_address)):
        await until(lambda: not any(file.exists() for file in old))
        assert recent.exists()
        aged(recent.name, 14.1)
        await until(lambda: not recent.exists())
    assert all(file.exists() for file in kept)
