"""One client on the stand-in for a whole module, whose tests each bring new people."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest_asyncio

from kit.databases import Files
from kit.standin import until
from kit.standin_client import connected
from kit.world import PATIENT


class Wire:
    def __init__(self, discord, client):
        self.discord, self.api, self.client = discord, discord.api, client
        client.ctx.now = lambda: datetime.now(UTC) + timedelta(seconds=self.api.skipped)

    def defer_everything(self):
        """Any handler that waits for something is then too slow."""
        self.client.ctx.deadlines = replace(PATIENT, defer=0)

    async def done(self, starting):
        """The `Exchange`, once the bot has done all that it means to."""
        exchange = await starting
        await exchange.acknowledgement()
        await until(lambda: not self.client._held_tasks)
        return exchange

    async def shown(self, starting):
        """The new messages that are left standing."""
        standing = [each for each in (await self.done(starting)).posted if not each.deleted]
        assert not any(each.loading for each in standing)
        return standing

    async def tick(self, seconds=0):
        self.api.skipped += seconds
        await self.client.tick()

    def posts(self, channel):
        return [each for each in self.api.posts if each.payload["channel_id"] == str(channel.id)]

    def take_refusals(self):
        taken = set(self.api.refusals)
        self.api.refusals.clear()
        return taken


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def shared_wire(tmp_path_factory, worker):
    files = Files(tmp_path_factory.mktemp("wire"), tmp_path_factory.getbasetemp())
    async with connected(await files.migrated(), worker) as (discord, client):
        discord.api.deadline_seconds = 60
        yield Wire(discord, client)


@pytest_asyncio.fixture(loop_scope="module")
async def wire(shared_wire):
    """The test fails if the bot breaks a rule of Discord's, unless it takes those refusals."""
    shared_wire.client.ctx.deadlines = PATIENT
    yield shared_wire
    assert not shared_wire.take_refusals()
