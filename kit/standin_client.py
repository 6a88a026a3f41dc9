"""The real client in the test's own process, talking HTTP to the stand-in."""

import asyncio
from contextlib import asynccontextmanager

import pytest

from bot.app import FEATURES
from bot.chat.client import Client
from bot.services.context import Context
from kit.databases import open_migrated
from kit.standin import TOKEN, StandIn, until
from kit.standin_launch import addresses


@asynccontextmanager
async def connected(address, worker, **context):
    """A running `StandIn`, and the client that is connected to it."""
    db = await open_migrated(address)
    ctx = Context(db, worker, **context)
    with pytest.MonkeyPatch.context() as patch:
        async with StandIn().running() as discord, Client(ctx, FEATURES) as client:
            for setting in addresses(discord.port):
                patch.setattr(*setting)
            running = asyncio.create_task(client.start(TOKEN))
            try:
                await until(lambda: discord.gateway.sessions and client.shards)
                yield discord, client
            finally:
                running.cancel()
                await db.close()
