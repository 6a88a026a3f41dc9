"""A SQLite database as files: their permissions, the write lock, and backups."""

import logging
import os
import sqlite3
import sys
from contextlib import closing, suppress
from pathlib import Path
from urllib.parse import quote

from filelock import AsyncFileLock, BaseAsyncFileLock, BaseFileLock, FileLock

from bot.core.errors import SetupError

_log = logging.getLogger(__name__)

# The files hold players' data and unplayed throws.
_OWNER_ONLY = 0o600
_OTHER_USERS = 0o077


def create_private(file: Path) -> None:
    """Create the file if it is missing. SQLite gives its -wal and -shm files the same mode."""
    file.parent.mkdir(parents=True, exist_ok=True)
    with suppress(FileExistsError):
        file.resolve().touch(_OWNER_ONLY, exist_ok=False)


def make_private(file: Path) -> None:
    """Take away other users' access to an existing database."""
    for suffix in ("", "-wal", "-shm"):
        part = _beside(file, suffix)
        try:
            if (mode := part.stat().st_mode) & _OTHER_USERS:
                part.chmod(mode & ~_OTHER_USERS)
        except FileNotFoundError:
            continue
        except OSError as error:
            _log.warning(
                "Other users can read %s (%s): run `chmod 600` on it", part, error.strerror
            )


def write_lock(file: Path) -> BaseFileLock:
    """The lock to hold from the start of a write until its commit has returned.

    A commit can end with a checkpoint, which SQLite runs after releasing its own write lock.
    Before SQLite 3.51.3, a write by another connection at that moment can corrupt the database:
    see "The WAL-Reset Bug" at https://sqlite.org/wal.html.
    """
    return FileLock(_beside(file, "-lock"), mode=_OWNER_ONLY, thread_local=False)


def waiting_write_lock(file: Path, seconds: float) -> BaseAsyncFileLock:
    """The same lock for `async with`, which waits that long without stopping the event loop."""
    lock_file = _beside(file, "-lock")
    return AsyncFileLock(
        lock_file, seconds, _OWNER_ONLY, run_in_executor=False, poll_interval=0.005
    )


def give_lock_to_owner(file: Path) -> None:
    """Keep the lock file usable by the bot's user after a command that was run as root."""
    if sys.platform != "win32" and os.geteuid() == 0:
        owner = file.stat()
        # Some file systems have no owners.
        with suppress(PermissionError):
            os.lchown(_beside(file, "-lock"), owner.st_uid, owner.st_gid)


def read_only(file: Path) -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(f"file:{quote(str(file))}?mode=ro", uri=True))


def check_intact(file: Path) -> None:
    with read_only(file) as connection:
        if connection.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
            raise SetupError(f"The database at {file} is damaged: restore an earlier backup.")


def back_up(file: Path, target: Path) -> None:
    """Write a consistent snapshot to `target`, which appears only once it is complete."""
    check_intact(file)
    partial = partial_file(target)
    try:
        partial.unlink(missing_ok=True)
        create_private(partial)
        try:
            with read_only(file) as connection:
                connection.execute("VACUUM INTO ?", (str(partial.absolute()),))
            partial.replace(target)
        finally:
            partial.unlink(missing_ok=True)
    except (OSError, sqlite3.OperationalError) as error:
        cause = getattr(error, "strerror", error)
        raise SetupError(
            f"Cannot write the backup {target} ({cause}): make its folder writable, with room."
        ) from None


def partial_file(backup: Path) -> Path:
    """Where a backup is until it is complete."""
    return backup.with_name(backup.name + ".partial")


def _beside(file: Path, suffix: str) -> Path:
    # Like SQLite, follow links, so that every name for the database gives the same file.
    return Path(f"{file.resolve()}{suffix}")
