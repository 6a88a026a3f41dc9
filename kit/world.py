"""The real client and a real database, in a simulated Discord. Only this file knows SimCord."""

import asyncio
import pickle
from contextlib import asynccontextmanager
from datetime import UTC, datetime
from functools import partial
from random import Random
from types import SimpleNamespace

import simcord
from discord import Permissions
from simcord import _dpy_internals, _runtime
from simcord.backend import serializers
from simcord.components import walk_components
from simcord.interactions import base_payload
from simcord.results import InteractionResult, ResponseMessage

from bot.app import FEATURES
from bot.chat.client import Client
from bot.db.migrate import open_database
from bot.services.context import Context, Deadlines

_TEXT, _THUMBNAIL, _GALLERY, _FILE, _BUTTON, _MENU = 10, 11, 12, 13, 2, 3
_GROUP_DM, _PRIVATE_CHANNEL = 3, 2
# So that a busy machine changes no test's course. Deferring has tests of its own.
PATIENT = Deadlines(late=50, defer=50, last_chance=55, retry_pauses=(0, 0))


async def _sleep_unless_busy(seconds):
    await asyncio.sleep(0 if asyncio.get_running_loop()._ready else seconds)


# After each click SimCord sleeps, to wait for callbacks that need only a turn of the loop.
simcord.env.asyncio = SimpleNamespace(**vars(asyncio) | {"sleep": _sleep_unless_busy})


def _monotonic():
    env = _runtime._selected_env(driver=False)
    return env._virtual_time if env else _dpy_internals._REAL_MONOTONIC()


# SimCord's own version runs an import statement whenever anything reads the clock.
_dpy_internals._clock_monotonic = _monotonic


def _copy(payload):
    return pickle.loads(pickle.dumps(payload))


# SimCord copies each card several times, and `deepcopy` is much slower than pickling.
simcord.components.deepcopy = _copy
simcord.gateway.copy = simcord.http.router.copy = SimpleNamespace(deepcopy=_copy)


async def _sync_in_english(tree):
    translator = tree.translator
    await tree.set_translator(None)
    synced = await type(tree).sync(tree)
    await tree.set_translator(translator)
    return synced


class Shown:
    """A message as it is now: it follows later edits."""

    def __init__(self, env, message):
        self._env = env
        self.message = message

    @property
    def id(self):
        return self.message.id

    @property
    def private(self):
        return self.message.ephemeral

    @property
    def components(self):
        return list(walk_components(self.message._message.components))

    @property
    def text(self):
        return "\n".join(part["content"] for part in self.components if part["type"] == _TEXT)

    @property
    def buttons(self):
        """Each button's id, by its label."""
        found = (part for part in self.components if part["type"] == _BUTTON)
        return {part["label"]: part["custom_id"] for part in found if "url" not in part}

    @property
    def links(self):
        """Each link button's address, by its label."""
        found = (part for part in self.components if part["type"] == _BUTTON)
        return {part["label"]: part["url"] for part in found if "url" in part}

    @property
    def menus(self):
        return [part for part in self.components if part["type"] in (3, 8)]

    @property
    def alt_texts(self):
        galleries = (part for part in self.components if part["type"] == _GALLERY)
        return [item["description"] for gallery in galleries for item in gallery["items"]]

    @property
    def avatars(self):
        """Each thumbnail, as "user id/hash"."""
        urls = (part["media"]["url"] for part in self.components if part["type"] == _THUMBNAIL)
        return [url.partition("/avatars/")[2].partition(".")[0] for url in urls]

    @property
    def files(self):
        """Each upload's bytes, by its name."""
        uploads = self.message._message.attachments
        return {file["filename"]: self._env.backend.cdn.get(file["url"]) for file in uploads}


class Person:
    def __init__(self, world, actor, channel=None):
        self._world = world
        self._channel = channel
        self.actor = actor
        self.id = actor.id

    def set_avatar(self, key):
        self._world.env.backend.get_user(self.id).avatar = key

    def speaks(self, locale):
        self._world.locales[self.id] = locale

    async def run(self, command, channel=None, /, **options):
        """Run a slash command, and return the card that answers it."""
        channel = channel or self._channel or self._world.channel
        return self._world.answer(await self.actor.slash(channel, command, **options))

    async def run_in_dm(self, command, /, **options):
        return self._world.answer(await self.actor.user.slash(command, **options))

    async def click(self, card, label):
        """Returns the card that answers: a new one, the clicked one, or a form to `submit`."""
        return self._world.answer(await self._at(card).click(card.message, label=label), card)

    async def choose(self, card, *values, menu=0):
        custom_id = card.menus[menu]["custom_id"]
        result = await self._at(card).select(card.message, values, custom_id=custom_id)
        return self._world.answer(result, card)

    async def submit(self, form, **values):
        return self._world.answer(await self.actor.submit_modal(form, values))

    async def press(self, card, custom_id):
        """Click a button that the card may no longer have, as a slow phone does."""
        [answer] = await self._world.at_once((self, card, custom_id))
        return answer

    async def play(self, card, moves):
        """Throw `moves`, such as "RRPS", on a card."""
        for letter in moves:
            card = await self.click(card, {"R": "Rock", "P": "Paper", "S": "Scissors"}[letter])
        return card

    def _at(self, card):
        in_server = self._world.env.backend.get_channel(card.message.channel_id).guild_id
        return self.actor if in_server else self.actor.user


class Elsewhere:
    """A place that has not added the bot. `ann` and `bob` are the world's, and run commands here.

    Whoever runs a command is the installer for its card, and for all that follows from that.
    """

    def __init__(self, world, guild):
        self.guild = guild
        self.channel = guild.create_text_channel("elsewhere")
        self.ann, self.bob = (
            Person(world, guild.add_member(person.actor.user), self.channel)
            for person in (world.ann, world.bob)
        )


class World:
    """A server with one channel, two members (`ann`, `bob`) and its owner (`admin`)."""

    def __init__(self, address, worker, open_database=open_database, *, translate_commands=True):
        """Translating the commands' descriptions is most of the time that starting takes."""
        self._translate_commands = translate_commands
        self.address = address
        self.now = datetime(2026, 1, 5, 12, tzinfo=UTC)
        self._worker = worker
        self._open_database = open_database
        self._random = Random(1)
        self._group_dms = set()
        self._installers = {}
        self.locales = {}
        """Discord's locale for a person or a server, by id, where it is not English."""

    @asynccontextmanager
    async def running(self):
        # Not `simcord.run`, which must end in the task that began it; a fixture does not.
        self.env = simcord.Env(await self._new_client(), settle_timeout=60)
        # How often it looks whether the bot has come to rest, if no task ends meanwhile.
        self.env._settle_internal = partial(self.env._settle_internal, idle=0.01)
        self.env.backend.bot_user.name = "rpsbot"
        self.env.backend.emit = partial(self._emit, self.env.backend.emit)
        await self.env.start()
        try:
            # A new second restarts SimCord's ids, so that they do not depend on the commands.
            await self.env.advance_time(1)
            owner = self.env.create_user("admin")
            self.guild = self.env.create_guild(owner=owner)
            self.channel = self.guild.create_text_channel("games")
            self.admin = Person(self, self.guild.add_member(owner))
            self.ann, self.bob = self.person("ann"), self.person("bob")
            await self.env.settle()
            yield self
        finally:
            await self.env.shutdown()
            await self.ctx.db.close()

    def person(self, name, guild=None):
        return Person(self, (guild or self.guild).add_member(self.env.create_user(name)))

    async def elsewhere(self, *, group_dm=False):
        """A server that has not added the bot, or a group DM. The bot's token gets 403 there."""
        # SimCord has no group DMs, so `_emit` dresses a server's channel as one.
        place = Elsewhere(self, self.env.create_guild("Elsewhere"))
        backend = self.env.backend
        stored = backend.get_guild(place.guild.id)
        del stored.members[backend.bot_user.id]
        stored.roles[stored.id].permissions |= Permissions.use_external_apps.flag
        backend.emit("GUILD_DELETE", {"id": str(place.guild.id)})
        if group_dm:
            self._group_dms.add(place.guild.id)
        await self.env.settle()
        return place

    async def restart(self):
        await self.ctx.db.close()
        await self.env.restart_bot(await self._new_client())

    async def tick(self, later=None):
        """Move the bot's clock on by a `timedelta`, and let it do what has fallen due."""
        if later:
            self.now += later
        with self.env.time_context():
            await self.client.tick()
        await self.env.settle()

    async def at_once(self, *clicks):
        """Deliver clicks, each a person, a card, an id and any values, before any is handled."""
        backend, results = self.env.backend, []
        for person, card, custom_id, *values in clicks:
            stored = card.message._message
            record, payload = base_payload(
                backend,
                type=3,
                channel_id=stored.channel_id,
                guild_id=backend.get_channel(stored.channel_id).guild_id,
                user_id=person.id,
                data={
                    "custom_id": custom_id,
                    "component_type": _MENU if values else _BUTTON,
                    "values": values,
                },
            )
            record.source_message_id = stored.id
            message = dict(serializers.message_payload(backend, stored))
            backend.emit("INTERACTION_CREATE", {**payload, "message": message})
            results.append((InteractionResult(self.env, record), card))
        await self.env.settle()
        return [self.answer(result, card) for result, card in results]

    def posts(self, channel=None):
        """Everything that the whole channel can see, oldest first."""
        channel_id = (channel or self.channel).id
        stored = self.env.backend.messages.get(channel_id, {}).values()
        shown = (Shown(self.env, ResponseMessage(self.env, message)) for message in stored)
        return [card for card in shown if not card.private]

    async def rows(self, query):
        async with self.ctx.db.read() as connection:
            return (await connection.execute(query)).all()

    async def execute(self, statement):
        async with self.ctx.db.write() as connection:
            await connection.execute(statement)

    def answer(self, result, clicked=None):
        assert result.acknowledged, "The bot never answered"
        if result.modal:
            return result
        self.followups = [Shown(self.env, message) for message in result.followups]
        if result.followups and (result.deferred or not result.response):
            return self.followups[0]
        return Shown(self.env, result.response) if result.response else clicked

    def _emit(self, emit, event, payload):
        if event == "INTERACTION_CREATE":
            payload = self._with_install(self._with_locales(dict(payload)))
        emit(event, payload)

    def _with_locales(self, payload):
        user = payload.get("member", payload)["user"]
        for key, owner in (("locale", user["id"]), ("guild_locale", payload.get("guild_id", 0))):
            if int(owner) in self.locales:
                payload[key] = self.locales[int(owner)]
        return payload

    def _with_install(self, payload):
        """Say whose install the interaction came through, which SimCord leaves out."""
        backend, guild_id = self.env.backend, int(payload.get("guild_id", 0))
        if not guild_id or backend.bot_user.id in backend.get_guild(guild_id).members:
            return payload | {"authorizing_integration_owners": {"0": str(guild_id)}}
        user = payload["member"]["user"]
        cause = payload.get("message", {}).get("interaction_metadata") or {}
        installer = self._installers[payload["id"]] = self._installers.get(
            cause.get("id"), user["id"]
        )
        payload["authorizing_integration_owners"] = {"1": installer}
        payload["app_permissions"] = str(Permissions.attach_files.flag)
        if guild_id in self._group_dms:
            for key in ("guild_id", "guild_locale", "member"):
                del payload[key]
            channel = {"id": payload["channel_id"], "type": _GROUP_DM, "owner_id": installer}
            payload |= {"user": user, "channel": channel, "context": _PRIVATE_CHANNEL}
        return payload

    async def _new_client(self):
        db = await self._open_database(self.address)
        self.ctx = Context(db, self._worker, lambda: self.now, self._random, deadlines=PATIENT)
        self.client = Client(self.ctx, FEATURES)
        if not self._translate_commands:
            self.client.tree.sync = partial(_sync_in_english, self.client.tree)
        return self.client
