"""Turns `DATABASE_URL` into an address for an async driver."""

import re
import sqlite3
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

from sqlalchemy import URL, make_url
from sqlalchemy.dialects import registry
from sqlalchemy.exc import ArgumentError

from bot.core.errors import SetupError

registry.register("postgresql.hosted", "bot.db.postgres", "HostedDialect")

# Dashboards also hand the address out as a whole psql command, or with Java's prefix.
_POSTGRES = re.compile(r"(?:psql\s+['\"]?|jdbc:)?postgres(?:ql)?(?:\+\w+)?://(.*?)['\"]?", re.I)
# This is the first version that supports RETURNING.
_OLDEST_SQLITE = (3, 35)


def parse_address(text: str, name: str = "DATABASE_URL") -> URL:
    """Raises `SetupError`, which calls the address `name` and never repeats it."""
    with suppress(ArgumentError, ValueError):
        if found := _POSTGRES.fullmatch(text):
            return _postgres(found[1])
        url = make_url(text)
        if is_sqlite(url) and url.database and url.database != ":memory:":
            _require_recent_sqlite()
            file = Path(url.database).expanduser().absolute()
            return URL.create("sqlite+aiosqlite", database=str(file))
    raise SetupError(
        f"Write {name} as sqlite:///path/to/rpsbot.db or postgresql://user:password@host/name."
    )


def is_sqlite(url: URL) -> bool:
    return url.get_backend_name() == "sqlite"


def sqlite_file(url: URL) -> Path:
    return Path(str(url.database))


def describe(url: URL) -> str:
    """Where the database is, without any secret."""
    if is_sqlite(url):
        return str(url.database)
    port = f":{url.port}" if url.port else ""
    return f"PostgreSQL {url.host or 'localhost'}{port}/{url.database or ''}"


def _require_recent_sqlite() -> None:
    if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
        found, needed = (
            ".".join(map(str, version)) for version in (sqlite3.sqlite_version_info, _OLDEST_SQLITE)
        )
        raise SetupError(
            f"This Python has SQLite {found}, and the bot needs {needed} or later: upgrade the "
            "system, run the bot in Docker, or set DATABASE_URL to a PostgreSQL database."
        )


def _postgres(rest: str) -> URL:
    if not find_spec("asyncpg"):
        raise SetupError(
            'PostgreSQL needs its extra: run `pip install "rpsbot[postgres]"` in this environment.'
        )
    # Only the last @ ends the password. Otherwise part of it would be logged as the host.
    return make_url("postgresql+hosted://" + rest.replace("@", "%40", max(rest.count("@") - 1, 0)))
