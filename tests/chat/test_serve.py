"""Connecting to the stand-in for Discord, and each way in which that can end."""

import asyncio
import socket

import pytest

from bot.app import FEATURES
from bot.chat import client, serve, sign_in
from bot.chat.feature import Feature
from bot.chat.timers import Timer
from bot.core.errors import OutageError, SetupError
from bot.db.migrate import open_database
from bot.services.context import Context, Deadlines
from bot.settings import Settings
from kit import standin_payloads as payloads
from kit.standin import TOKEN, Fault, StandIn, until
from kit.standin_launch import addresses


@pytest.fixture
async def discord(monkeypatch):
    async def at_once(*_, **__):
        """discord.py would wait five seconds between shards."""

    monkeypatch.setattr(client.Client, "before_identify_hook", at_once)
    async with StandIn(shards=2, guilds=2).running() as standin:
        for address in addresses(standin.port):
            monkeypatch.setattr(*address)
        yield standin


@pytest.fixture
async def start(discord, sqlite_address, worker):
    ctx = Context(await open_database(sqlite_address), worker)

    def start(*features, **deadlines):
        ctx.deadlines = Deadlines(**deadlines)
        settings = Settings(TOKEN, "", "INFO", None, None)
        return asyncio.create_task(serve.serve(ctx, features or FEATURES, settings))

    yield start
    await ctx.db.close()


@pytest.mark.parametrize(
    ("code", "kind", "words"),
    [
        (4004, SetupError, "reset the token"),
        (4011, SetupError, "raise SHARD_COUNT"),
        (4012, OutageError, "code 4012"),
    ],
)
async def test_it_takes_the_advised_shards_until_discord_hangs_up(
    discord, start, code, kind, words
):
    serving = start()
    await until(lambda: len(discord.gateway.sessions) == 2)
    assert discord.gateway.identified == [(0, 2), (1, 2)]
    await discord.gateway.hang_up(code)
    with pytest.raises(SetupError, match=words) as caught:
        await serving
    assert caught.type is kind


async def test_discord_out_of_reach_is_an_outage(start, monkeypatch):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        for address in addresses(closed.getsockname()[1]):
            monkeypatch.setattr(*address)
        with pytest.raises(OutageError, match="Cannot reach Discord"):
            await start()


async def test_an_endpoint_that_would_take_every_command_is_pointed_out(discord, monkeypatch):
    monkeypatch.setitem(payloads.APPLICATION, "interactions_endpoint_url", "https://a.invalid")
    with pytest.raises(SetupError, match="clear Interactions Endpoint URL"):
        await sign_in.check_token(TOKEN)


async def test_a_stop_waits_for_timed_work_but_not_for_ever(start, caplog):
    steps, stuck = [], asyncio.Event()

    async def upcoming(ctx):
        return [(1, ctx.now())]

    async def run(_ctx, _id):
        steps.append("began")
        await asyncio.sleep(0.1)
        steps.append("posted")
        return await stuck.wait()

    serving = start(Feature(timers=(lambda _: Timer(upcoming, run),)), finish=0.5)
    await until(lambda: steps)
    serving.cancel()
    await asyncio.wait([serving])
    stuck.set()
    assert serving.cancelled()
    assert steps == ["began", "posted"]
    assert "still unfinished" in caplog.text


async def test_a_post_that_hangs_delays_no_other_servers(discord, start):
    serving = start(finish=0.1)
    await until(lambda: len(discord.gateway.sessions) == 2)
    discord.inject(Fault("post", delay=60))
    await discord.person(0).run("tournament-admin schedule")
    await until(lambda: not discord.api.faults, 20)
    await discord.person(1).run("tournament-admin schedule")
    await until(lambda: discord.api.posts, 20)
    serving.cancel()
    await asyncio.wait([serving])
