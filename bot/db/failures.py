"""Says in one sentence why a database cannot be used, and what to do about it."""

import sqlite3
import ssl
from collections.abc import Iterator
from contextlib import contextmanager

from filelock import Timeout
from sqlalchemy import URL
from sqlalchemy.exc import DBAPIError

from bot.core.errors import OutageError, SetupError
from bot.db.address import describe, is_sqlite

_Advice = tuple[type[SetupError], str]

_DAMAGED = (SetupError, "restore a backup, or point DATABASE_URL at another file")
_FULL = (OutageError, "free some disk space")
_UNWRITABLE = (SetupError, "make the file and its folder writable, or point DATABASE_URL elsewhere")
_SQLITE: dict[int, _Advice] = {
    sqlite3.SQLITE_BUSY: (OutageError, "close the program that has it locked"),
    sqlite3.SQLITE_FULL: _FULL,
    sqlite3.SQLITE_IOERR: (OutageError, "check the disk and its free space"),
    sqlite3.SQLITE_CORRUPT: _DAMAGED,
    sqlite3.SQLITE_NOTADB: _DAMAGED,
    sqlite3.SQLITE_ERROR: _DAMAGED,
    sqlite3.SQLITE_CONSTRAINT: _DAMAGED,
}

_DOWN = (OutageError, "check that the server is running, and the host and port in its address")
_MISTAKEN = (SetupError, "check its address and options, and that its user may create tables")
_REFUSED = (SetupError, "check the user, password and sslmode in its address")
# By the first two characters of the SQLSTATE, from appendix A of PostgreSQL's manual.
_POSTGRES: dict[str, _Advice] = {
    "08": _DOWN,
    "22": (SetupError, "correct that value"),
    "23": (SetupError, "correct that row"),
    "28": _REFUSED,
    "3D": (SetupError, "create that database, or correct the name in its address"),
    "53": (OutageError, "give the server more space or connections"),
    "57": _DOWN,
}


@contextmanager
def explained(url: URL, doing: str = "open") -> Iterator[None]:
    """Turn the driver's and the system's errors into a `SetupError`."""
    try:
        yield
    except Exception as error:
        cause = (error.orig if isinstance(error, DBAPIError) else None) or error
        advice = _sqlite_advice(cause) if is_sqlite(url) else _postgres_advice(cause)
        if advice is None:
            raise
        kind, remedy = advice
        if advice is _REFUSED:
            remedy += _password_hint(url)
        words = getattr(cause, "strerror", None) or str(cause).partition("\n")[0] or "no answer"
        raise kind(f"Cannot {doing} the database at {describe(url)} ({words}): {remedy}.") from None


def _password_hint(url: URL) -> str:
    # The address is already decoded, so there is no telling whether its password had a %.
    if "${" in (url.password or ""):
        return ". ${NAME} is filled in only in .env"
    return ". If the password has a % sign, write that as %25" if url.password else ""


def _sqlite_advice(cause: BaseException) -> _Advice | None:
    if isinstance(cause, sqlite3.Error):
        return _SQLITE.get(getattr(cause, "sqlite_errorcode", 0) & 0xFF, _UNWRITABLE)
    if isinstance(cause, Timeout):
        return _SQLITE[sqlite3.SQLITE_BUSY]
    return _UNWRITABLE if isinstance(cause, OSError) else None


def _postgres_advice(cause: BaseException) -> _Advice | None:
    if state := getattr(cause, "sqlstate", None):
        return _POSTGRES.get(state[:2], _MISTAKEN)
    if isinstance(cause, ssl.SSLCertVerificationError | FileNotFoundError):
        return SetupError, "set sslrootcert in its address to your provider's certificate file"
    if isinstance(cause, ConnectionError) and "SSL" in str(cause):
        return SetupError, "turn on TLS at the server, or take sslmode out of its address"
    if isinstance(cause, OSError):
        return _DOWN
    from_driver = "asyncpg" in type(cause).__module__
    return _MISTAKEN if from_driver or isinstance(cause, ValueError | OverflowError) else None
