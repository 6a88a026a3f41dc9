"""The real bot with the plainest safe writer: one aiosqlite connection, and a commit a write."""

import asyncio
from contextlib import asynccontextmanager

from bot import cli
from bot.db import database


class PlainWriter:
    def __init__(self, url, wait_seconds):
        self._engine = database.sqlite_engine(
            url, "BEGIN IMMEDIATE", connections=1, wait_seconds=wait_seconds
        )
        self._turn = asyncio.Lock()

    @asynccontextmanager
    async def begin(self):
        async with self._turn, self._engine.begin() as connection:
            yield connection

    async def dispose(self):
        await self._engine.dispose()


def main():
    database.SqliteWriter = PlainWriter
    cli.main()
