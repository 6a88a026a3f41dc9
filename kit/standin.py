"""A stand-in for Discord on loopback, for what SimCord cannot show: load, retries and signals.

async with StandIn().running() as discord, discord.bot(tmp_path) as bot:
    ann = discord.person()
    card = await ann.run("rps play", opponent="nash")
    discord.inject(Fault("callback", status=503))
    await ann.click(card, "Rock")
"""

import asyncio
import itertools
import os
import sys
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from aiohttp import web

from kit import standin_payloads as payloads
from kit.standin_api import TOKEN, Api, Fault
from kit.standin_channels import THREAD, VOICE, Channel
from kit.standin_gateway import Gateway

__all__ = ["LATENCY", "TOKEN", "Fault", "StandIn", "until"]

LATENCY = (0.15, 0.4)
"""The least and the most seconds that a request to the real Discord usually takes."""

_ROOT = Path(__file__).parents[1]
_MANAGE_SERVER = 1 << 5
_FIRST_GUILD = 720_720 * 400_000  # A multiple of every shard count up to 16.


async def until(condition, seconds=60):
    """Wait for `condition()` to hold. Raises `TimeoutError` if it never does."""
    async with asyncio.timeout(seconds):
        while not condition():  # noqa: ASYNC110 (other processes set no events)
            await asyncio.sleep(0.01)


class StandIn:
    """`shards` is the count that it recommends. Server number n is on shard n modulo the count.

    `latency` is the range of seconds that a request takes. An interaction takes half as long to
    reach the bot.
    """

    def __init__(self, shards=1, guilds=1, latency=None):
        self.guild_ids = [(_FIRST_GUILD + number) << 22 for number in range(guilds)]
        self.api = Api(shards, latency)
        self.gateway = Gateway(self.guild_ids)
        self._user_ids = itertools.count(1_100_000_000_000_000_000)

    @asynccontextmanager
    async def running(self):
        app = web.Application(client_max_size=25 * 2**20)
        app.add_routes([web.get("/", self.gateway.serve), *self.api.routes()])
        runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await runner.setup()
        try:
            await web.TCPSite(runner, "127.0.0.1", 0, backlog=1024).start()
            self.port = runner.addresses[0][1]
            self.api.address = f"http://127.0.0.1:{self.port}"
            yield self
        finally:
            await runner.cleanup()

    def inject(self, *faults):
        """Each fault befalls the next request on its route."""
        self.api.faults += faults

    def person(self, guild=0, user_id=None):
        """A member of the server with that number. Pass a `user_id` to be in a second server."""
        return Person(self, user_id or next(self._user_ids), self.guild_ids[guild])

    def person_in(self, place):
        """Someone in a `Channel`, or in one of the places that `standin_payloads` names."""
        if isinstance(place, Channel):
            return Person(self, next(self._user_ids), place.guild_id, place)
        return Person(self, next(self._user_ids), place)

    async def channel(self, kind=THREAD, **state):
        """A new thread or voice chat in the first server. `state` is as for `Channel`."""
        guild_id = self.guild_ids[0]
        made = Channel(guild_id + 1000 + len(self.api.channels), guild_id, kind)
        self.api.channels[str(made.id)] = made
        await self.change(made, **state)
        return made

    async def change(self, channel, **state):
        """Lock a thread, say. As on Discord, the bot hears only of those that it can see."""
        vars(channel).update(state)
        if channel.admits_bot and channel.type != VOICE:
            await self.gateway.announce("THREAD_UPDATE", channel.payload)

    def person_elsewhere(self, *, group_dm=False):
        """Someone in a server that has not added the bot, or a group DM: its token gets 403."""
        return self.person_in(payloads.GROUP_DM if group_dm else payloads.OTHER_SERVER)

    @asynccontextmanager
    async def bot(self, folder, *arguments, sessions=1, module="bot.cli", **settings):
        """`rpsbot ARGUMENTS` in a child process, once it has opened that many gateway sessions.

        It runs in `folder`, by default with an accepted token and `rpsbot.db` there. Pass
        `sessions=0` for a run that never connects. If it still runs at the end, it is killed.
        """
        defaults = {"DISCORD_TOKEN": TOKEN, "DATABASE_URL": f"sqlite:///{folder / 'rpsbot.db'}"}
        path = os.pathsep.join(filter(None, (str(_ROOT), os.environ.get("PYTHONPATH"))))
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", "kit.standin_launch"),
            *(str(self.port), module, *arguments),
            cwd=folder,
            env={**os.environ, "PYTHONPATH": path, "PYTHONUTF8": "1", **defaults, **settings},
            stdin=asyncio.subprocess.DEVNULL,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.STDOUT,
        )
        bot, before = Bot(process), set(self.gateway.sessions)

        def connected():
            return len(set(self.gateway.sessions) - before) >= sessions

        try:
            await until(lambda: connected() or process.returncode is not None)
            assert connected(), f"The bot ended with {await bot.ended()}:\n{bot.log}"
            yield bot
        finally:
            await bot.kill()


class Bot:
    """A child process. `log` is all that it has printed so far."""

    def __init__(self, process):
        self.process = process
        self.log = ""
        self._reading = asyncio.create_task(self._read())

    async def ended(self, seconds=60):
        """Wait for it to end, and return its exit status."""
        await until(lambda: self.process.returncode is not None, seconds)
        # The worker holds the pipe open until it ends too, which is slow on a busy machine.
        await asyncio.wait([self._reading], timeout=10)
        return self.process.returncode

    async def kill(self):
        with suppress(ProcessLookupError):
            self.process.kill()
        await self.ended()

    async def _read(self):
        async for line in self.process.stdout:
            self.log += line.decode(errors="replace")


class Person:
    """`run` and `click` wait for the answering card; the `start_` forms return an `Exchange`."""

    def __init__(self, standin, user_id, guild_id, channel=None):
        self._standin = standin
        self.id = user_id
        self.guild_id = guild_id
        self.channel = channel
        self.locale = "en-GB"
        self.manages_server = False

    @property
    def as_option(self):
        return payloads.Resolved(6, "users", payloads.user(self.id))

    async def run(self, command, /, **options):
        return await (await self.start_run(command, **options)).answer()

    async def click(self, card, label):
        return await (await self.start_click(card, label)).answer()

    async def start_run(self, command, /, **options):
        return await self._start(payloads.COMMAND, payloads.command(command, options))

    async def start_typing(self, command, option, typed):
        data = payloads.command(command, {option: typed}, focused=option)
        return await self._start(payloads.AUTOCOMPLETE, data)

    async def start_click(self, card, label):
        data = {"custom_id": card.buttons[label], "component_type": 2, "id": 1}
        return await self._start(payloads.CLICK, data, card)

    async def start_choose(self, card, value):
        data = {"custom_id": card.menu["custom_id"], "component_type": 3, "values": [value]}
        return await self._start(payloads.CLICK, data, card)

    async def start_submit(self, opened, **typed):
        """`opened` is the `Exchange` that was answered with the form."""
        data = payloads.submission(opened.form, typed)
        return await self._start(payloads.SUBMIT, data, opened.clicked)

    async def _start(self, kind, data, clicked=None):
        api = self._standin.api
        exchange = api.begin(kind, self.id, self.guild_id, data, clicked, self.channel)
        exchange.payload["locale"] = self.locale
        if self.manages_server:
            member = exchange.payload["member"]
            member["permissions"] = str(int(member["permissions"]) | _MANAGE_SERVER)
        await api.travel()
        await self._standin.gateway.deliver(exchange.payload)
        return exchange
