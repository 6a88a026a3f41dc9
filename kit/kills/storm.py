"""Starts the bot, lets people play, and kills it, over and over. Then everyone finishes."""

import asyncio
import multiprocessing
import time
from collections import defaultdict
from contextlib import asynccontextmanager, suppress
from datetime import UTC, datetime
from random import Random

from sqlalchemy import func, select

from bot.db.migrate import open_database
from bot.db.tables.outbox import posts
from bot.features.duels.tables import duels
from kit import standin_payloads as payloads
from kit.kills import child
from kit.kills.evidence import MIDNIGHT, Evidence, Posted
from kit.kills.hosts import EffortRoom, Organiser, Room
from kit.kills.people import Duellists, Entrant, Player, Puzzler
from kit.kills.servers import Course, DailyAdmins, League
from kit.kills.solo import Soloist
from kit.standin import StandIn, until

TABLES = ("stag-hunt", "penalty-kick")

_GUILDS = range(13)
_GAMES, _WEEKLY, _ONE_OFF, _CLASS, _KNOCKOUT, _GROUPS, _COURSE, _LEAGUE, *_DAILY_ONLY = _GUILDS
_MARKS = {
    "tournament-post": "tournament",
    "live-join": "live",
    "homework-start": "homework",
    "daily-post": "daily",
    "arena-csv": "arena",
}
# These post so seldom that a kill at any post would hardly ever meet one.
_RARE_POSTERS = ("homework", "daily", "arena")
_PLAYERS_AT_ONCE, _MEAN_ANSWERS = 7, 22
# The clock skips, so that rounds, leases and tournaments run out in a life of under a second.
_SKIP, _ANSWERS_A_SKIP = 5, 10
# A long outage outlasts Discord's memory of a nonce, so only a search can find a lost post.
_SHORT_OUTAGE, _LONG_OUTAGE = 5, 130
_SECONDS_FOR_A_POST, _SECONDS_TO_FINISH = 8, 300


class Scene:
    """What the people share: Discord, its clock, and the evidence."""

    def __init__(self, discord, random, start):
        self.discord, self.random, self.seen = discord, random, Evidence()
        self.answers, self.ending = 0, False
        self.duel_cards = defaultdict(set)
        self.skipped = multiprocessing.get_context("forkserver").RawValue("d")
        self.skip(start - time.time())
        self.at_next_post = None
        self._posts = defaultdict(list)
        discord.api.on_post = self._note_post
        # A busy machine is not what this measures.
        discord.api.deadline_seconds = 60

    def skip(self, seconds):
        self.discord.api.skipped = self.skipped.value = self.skipped.value + seconds

    @property
    def now(self):
        return datetime.fromtimestamp(time.time() + self.skipped.value, UTC)

    def age(self, message):
        return self.discord.api.age(message)

    def posts(self, guild, part=None):
        channel_id = payloads.channel(self.discord.guild_ids[guild])["id"]
        return [message for message, it in self._posts[channel_id] if part in (None, it.key[2])]

    def latest(self, guild, part=None):
        return next(reversed(self.posts(guild, part)), None)

    async def answer(self, exchange):
        card = await exchange.answer(60)
        self._count()
        return card

    async def acknowledgement(self, exchange):
        await exchange.acknowledgement(60)
        self._count()

    def close(self):
        for message, posted in (each for channel in self._posts.values() for each in channel):
            posted.text = message.text
            self.seen.posts.append(posted)
        self.seen.duel_cards = {
            key: [it.text for it in own] for key, own in self.duel_cards.items()
        }

    def _count(self):
        self.answers += 1
        if self.answers % _ANSWERS_A_SKIP == 0:
            self.skip(_SKIP)

    def _note_post(self, message):
        ids = (custom_id.split(":") for custom_id in message.buttons.values())
        action, *names = next(each for each in ids if each[0] in _MARKS)
        feature, channel_id = _MARKS[action], message.payload["channel_id"]
        subject, part = (channel_id, *names) if feature == "daily" else (*names, "")[:2]
        self._posts[channel_id].append((message, Posted((feature, int(subject), part))))
        if self.at_next_post:
            self.at_next_post(feature)


def _cast(scene):
    """Those who come and go, and the hosts, who are always there."""
    weekly, one_off = ([Entrant(scene, guild) for _ in range(2)] for guild in (_WEEKLY, _ONE_OFF))
    players = [
        *(Player(scene, _GAMES, table) for table in (None, None, *TABLES)),
        *(Soloist(scene, _GAMES, key) for key in ("kuhn-poker", "minimum-effort")),
        Puzzler(scene, _GAMES),
        Course(scene, _COURSE),
        League(scene, _LEAGUE),
        *(Duellists(scene, _GAMES, table) for table in (None, TABLES[0])),
        *weekly,
        *one_off,
    ]
    return players, [
        DailyAdmins(scene, [_GAMES, *_DAILY_ONLY]),
        Room(scene, _CLASS, 3, "live class", rounds=3, seconds=10),
        Room(scene, _KNOCKOUT, 3, "live knockout", wins=1, seconds=10),
        EffortRoom(scene, _GROUPS, 3, "live class", game="minimum-effort", rounds=3, seconds=10),
        Organiser(scene, _WEEKLY, weekly, weekly=True),
        Organiser(scene, _ONE_OFF, one_off, weekly=False),
    ]


async def survive(folder, address, kills, seed=1):
    """Returns the `Evidence`. The seed fixes people's choices, but not the bot's or the timing."""
    random = Random(seed)
    async with StandIn(guilds=len(_GUILDS)).running() as discord:
        # So that midnight comes about half way.
        scene = Scene(discord, random, MIDNIGHT.timestamp() - 300 - 20 * kills)
        players, hosts = _cast(scene)
        daily, *_, one_off = hosts
        for _ in range(kills):
            # Were every try at these posts cut short, they would rightly be dropped as stale.
            spared = [each for each in (daily, one_off) if each.kept_waiting]
            scene.skip(_LONG_OUTAGE if spared or random.random() < 0.1 else _SHORT_OUTAGE)
            present = [*random.sample(players, _PLAYERS_AT_ONCE), *hosts]
            async with _bot(scene, folder, address) as process, _playing(scene, present):
                with suppress(TimeoutError):
                    await until(lambda spared=spared: not any(it.kept_waiting for it in spared))
                await _wait_to_kill(scene, process)
            scene.seen.exits.append(process.exitcode)
            for each in present:
                each.after_outage()
        scene.ending = True
        scene.skip(max(_LONG_OUTAGE, (MIDNIGHT - scene.now).total_seconds()))
        async with _bot(scene, folder, address):
            await _finish(scene, [*players, *hosts], address)
    scene.close()
    scene.seen.log = (folder / "bot.log").read_text(encoding="utf-8")
    return scene.seen


@asynccontextmanager
async def _bot(scene, folder, address):
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(["kit.kills.preload"])
    gateway, arguments = scene.discord.gateway, (folder, address, scene.discord.port, scene.skipped)
    before, process = set(gateway.sessions), context.Process(target=child.run, args=arguments)
    await asyncio.to_thread(process.start)
    try:
        await until(lambda: set(gateway.sessions) - before or not process.is_alive())
        assert process.is_alive(), (folder / "bot.log").read_text(encoding="utf-8")[-5000:]
        yield process
    finally:
        process.kill()
        await until(lambda: not process.is_alive())


@asynccontextmanager
async def _playing(scene, people):
    async def keep_playing(one):
        while not (scene.ending and one.done):
            await one.step()
            await asyncio.sleep(0 if scene.ending else scene.random.uniform(0, 0.15))

    async with asyncio.TaskGroup() as group:
        tasks = [group.create_task(keep_playing(each)) for each in people]
        yield tasks
        for task in tasks:
            task.cancel()


async def _wait_to_kill(scene, process):
    """Kill at a random moment or, about one time in three, as soon as Discord has taken a post."""
    random, killed = scene.random, False
    at_any_post = random.random() < 1 / 3

    def kill_before_it_hears(feature):
        nonlocal killed
        if not killed and (at_any_post or (feature in _RARE_POSTERS and random.random() < 0.5)):
            process.kill()
            scene.seen.sends_cut[feature] += 1
            killed = True

    enough = scene.answers + random.randint(1, 2 * _MEAN_ANSWERS)
    scene.at_next_post = kill_before_it_hears
    if at_any_post:
        # On a busy machine, a life that is counted in answers ends before any timed work.
        with suppress(TimeoutError):
            await until(lambda: killed or not process.is_alive(), _SECONDS_FOR_A_POST)
    await until(lambda: killed or scene.answers >= enough or not process.is_alive())
    await asyncio.sleep(random.uniform(0, 0.02))
    scene.at_next_post = None
    process.kill()
    # Answers that were already on their way still reach people.
    await until(lambda: not process.is_alive())


async def _finish(scene, people, address):
    """Let everyone finish, and every post go out. The audit reports whatever does not."""
    db = await open_database(address)
    due = select(func.count()).where(posts.c.due_at.is_not(None))
    undrawn = select(func.count()).where(duels.c.channel_id.is_not(None))

    async def is_quiet():
        async with db.read() as connection:
            return not (await connection.scalar(due) or await connection.scalar(undrawn))

    with suppress(TimeoutError):
        async with asyncio.timeout(_SECONDS_TO_FINISH), _playing(scene, people) as tasks:
            while not (all(task.done() for task in tasks) and await is_quiet()):
                answers = scene.answers
                await asyncio.sleep(0.2)
                if scene.answers == answers:
                    scene.skip(_SKIP)
    scene.seen.unfinished = [type(each).__name__ for each in people if not each.done]
    await db.close()
