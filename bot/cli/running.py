"""Starts the bot, or the demo."""

import asyncio
import logging
import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import replace
from importlib.util import find_spec

from bot.app import FEATURES
from bot.chat.serve import serve
from bot.core.errors import SetupError
from bot.db.address import describe, is_sqlite, sqlite_file
from bot.db.migrate import known_revisions, open_database
from bot.db.upgrade_backups import keep_removing_old
from bot.services.context import Context
from bot.services.worker import Worker
from bot.settings import Settings, sqlite_url

_log = logging.getLogger(__name__)


async def run(config: Settings, worker: Worker | None = None) -> None:
    async with context(config, worker) as ctx:
        await serve(ctx, FEATURES, config)


async def demo(config: Settings, port: int | None, worker: Worker | None = None) -> None:
    if not find_spec("simcord"):
        raise SetupError(
            'The demo needs its extra: run `pip install "rpsbot[demo]"` in this environment.'
        )
    try:
        socket.create_server(("127.0.0.1", port or 0)).close()
    except OSError:
        raise SetupError(f"Port {port} is not free: name another, or leave out --port.") from None
    # Importing SimCord builds a client of its own, which discord.py warns about.
    logging.getLogger("discord.state").setLevel(logging.ERROR)
    from bot.demo import run_demo

    async with context(replace(config, database_url=sqlite_url("demo.db")), worker) as ctx:
        await run_demo(ctx, port)


@asynccontextmanager
async def context(config: Settings, worker: Worker | None = None) -> AsyncIterator[Context]:
    db = await open_database(config.database_url)
    _log.info("Database: %s", describe(db.url))
    worker, removing = worker or Worker(), None
    if is_sqlite(db.url):
        removing = asyncio.create_task(keep_removing_old(sqlite_file(db.url), known_revisions()))
    try:
        yield Context(
            db, worker, privacy_policy_url=config.privacy_policy_url, report_url=config.report_url
        )
    finally:
        if removing:
            removing.cancel()
        worker.close()
        await db.close()
