"""Weekly tournaments that all close at one moment, beside people who play and a live event."""

import asyncio
import time
from collections import Counter, deque
from contextlib import ExitStack
from datetime import UTC, datetime, timedelta
from random import Random

import aiohttp
from aiohttp import web
from sqlalchemy import insert, update

from benchmarks import command, postgres, rig
from bot.core.gauntlet import ALL_ROUNDS, draw_stages
from bot.core.rps import ROUNDS
from bot.db.migrate import open_database
from bot.db.tables.outbox import posts
from bot.db.tables.play import players
from bot.features.tournaments.tables import entries, tournament_channels, tournaments
from kit import crowd
from kit.standin import TOKEN, StandIn, until
from kit.standin_payloads import COMPONENTS_V2

LIMIT = 50
_PERIOD = 2
_FIRST_CHANNEL, _FIRST_ENTRANT = 10**15, 10**6
# The bot looks for work that another program has stored every five seconds.
_NOTICE = 7
_RESULTS, _OPENING = "Week 1: results", "Week 2 is open"


class _Limiter:
    """Gives the stand-in's channel routes Discord's limit for all requests, and its delay."""

    def __init__(self, api, delay):
        self.most = self.refused = self.requests = 0
        self.on = False
        self._recent, self._delay, self._handler = deque(), delay, api._handler
        api._handler = self._limited

    def _limited(self, name, act):
        handle = self._handler(name, act)

        async def limited(request):
            if self.on and "channel" in request.match_info:
                self._recent.append(now := time.perf_counter())
                while self._recent[0] <= now - 1:
                    self._recent.popleft()
                self.requests, self.most = self.requests + 1, max(self.most, len(self._recent))
                if len(self._recent) > LIMIT:
                    self.refused += 1
                    body = {"retry_after": 1, "global": True}
                    refusal = web.json_response(body, status=429, headers={"Via": "1.1 google"})
                    refusal.charset = None
                    return refusal
                await asyncio.sleep(self._delay)
            return await handle(request)

        return limited


async def _measure(folder, channels, entrants, players, delay_ms, database):
    with ExitStack() as stack:
        address = f"sqlite:///{folder / 'rpsbot.db'}"
        if database != "sqlite":
            address = stack.enter_context(postgres.running(folder))
        discord = StandIn()
        limiter = _Limiter(discord.api, delay_ms / 1000)
        async with discord.running():
            db = await open_database(address)
            await _fill(db, discord, channels, entrants)
            async with discord.bot(folder, DATABASE_URL=address) as bot:
                await until(lambda: "Connected as" in bot.log)
                rows = await _close_all(db, discord, rig.Rig(discord, bot), limiter, players)
            await db.close()
    if "Traceback" in bot.log:
        raise RuntimeError(f"The bot was not healthy:\n{bot.log[-5000:]}")
    command.print_table((f"{channels:,} channels", database), *rows)


async def _close_all(db, discord, bot, limiter, people):
    old = list(discord.api.posts)
    playing = [bot.player(1 + number) for number in range(people)]
    await crowd.spread_out(playing)
    await discord.person().run("live class")
    await until(lambda: len(discord.api.posts) > len(old))
    live = discord.api.posts[-1]

    closes_at = datetime.now(UTC) + timedelta(seconds=_NOTICE)
    start = time.perf_counter() + _NOTICE
    async with db.write() as connection:
        await connection.execute(update(tournaments).values(closes_at=closes_at, due_at=closes_at))
    before, during, joins = crowd.Waits(), crowd.Waits(), []
    await crowd.play(playing, _NOTICE // _PERIOD, _PERIOD, before)
    await asyncio.sleep(start - time.perf_counter())
    limiter.on, cpu = True, bot.cpu_seconds()

    def new():
        return discord.api.posts[len(old) + 1 :]

    async def join():
        # Longer than the least time between two edits of its card.
        await asyncio.sleep(3)
        edits, at = len(live.written_at), time.perf_counter()
        await discord.person().click(live, "Join")
        await until(lambda: len(live.written_at) > edits, 600)
        joins.append(live.written_at[-1] - at)

    async def repeat(action):
        # Whatever is still missing after ten times the least time needed is counted as missing.
        while time.perf_counter() < start + 30 + 10 * 2 * len(old) / LIMIT:
            if len(new()) >= len(old) and all(post.written_at[1:] for post in old):
                return
            await action()

    await asyncio.gather(repeat(join), repeat(lambda: crowd.play(playing, 2, _PERIOD, during)))
    cpu = bot.cpu_seconds() - cpu

    def last(messages):
        return f"{max(each.written_at[-1] for each in messages) - start:.1f} s"

    results = [post for post in new() if _RESULTS in post.text]
    openings = [post for post in new() if _OPENING in post.text]
    counts = Counter((post.payload["channel_id"], _RESULTS in post.text) for post in new())
    told_at = {post.payload["channel_id"]: post.written_at[0] for post in results}
    early = [it for it in openings if it.written_at[0] < told_at.get(it.payload["channel_id"], 0)]
    return (
        ("The last results", last(results)),
        ("The last opening", last(openings)),
        ("The last edit of an old post", last(old)),
        ("Requests", f"{limiter.requests:,}"),
        ("Most in one second", limiter.most),
        ("Refused with 429", limiter.refused),
        ("Doubled", counts.total() - len(counts)),
        ("Missing", len(old) - len(counts) + sum("closed" not in post.text for post in old)),
        ("Out of order", len(early)),
        ("Results with no podium", sum(not post.files for post in results)),
        ("99% of clicks before", _waited(before)),
        ("99% of clicks meanwhile", _waited(during)),
        ("Clicks missed or refused", during.missed + len(during.refused)),
        ("A live card's slowest edit", command.milliseconds(max(joins))),
        ("CPU a channel, with the clicks", command.milliseconds(cpu / (len(old) / 2))),
    )


def _waited(waits):
    return command.milliseconds(crowd.percentile(waits.served, 0.99))


async def _fill(db, discord, channels, entrants):
    """A server for each channel, whose week has had its opening and its reminder."""
    random, now = Random(1), datetime.now(UTC)
    rows = {table: [] for table in (players, tournament_channels, tournaments, entries, posts)}
    async with aiohttp.ClientSession(headers={"Authorization": f"Bot {TOKEN}"}) as session:
        for key in range(_FIRST_CHANNEL, _FIRST_CHANNEL + channels):
            place = {"channel_id": key, "guild_id": key + channels}
            schedule = {"weekday": now.weekday(), "local_time": now.time(), "zone": "UTC"}
            rows[tournament_channels].append(place | schedule)
            week = {"id": key, "week": 1, "season_day": now.date()}
            times = dict.fromkeys(("closes_at", "due_at"), now + timedelta(days=1))
            times["opens_at"] = now - timedelta(days=7)
            rows[tournaments].append(place | week | times | {"stages": draw_stages(random, ())})
            # The first always finishes, so every channel has a podium.
            for number in range(random.randint(1, 2 * entrants - 1)):
                player_id = _FIRST_ENTRANT + len(rows[players])
                finished = not number or random.random() < 0.7
                rows[players].append({"id": player_id})
                rows[entries].append(
                    {
                        "tournament_id": key,
                        "player_id": player_id,
                        "guild_id": place["guild_id"],
                        "name": f"player {number}",
                        "entered_at": now,
                        "season_day": now.date(),
                        "rounds": ALL_ROUNDS if finished else ROUNDS * random.randint(1, 4),
                        "score": round(random.gauss(15, 15)),
                    }
                )
            for part in ("opening", "reminder"):
                url = f"http://127.0.0.1:{discord.port}/api/v10/channels/{key}/messages"
                card = {"flags": COMPONENTS_V2, "components": [{"type": 10, "content": part}]}
                async with session.post(url, json=card) as response:
                    message_id = int((await response.json())["id"])
                subject = {"feature": "tournament", "subject_id": key, "part": part}
                sent = {"message_id": message_id, "tried_at": now, "editable_at": now}
                rows[posts].append({"id": message_id, "channel_id": key, **subject, **sent})
    async with db.write() as connection:
        for table, values in rows.items():
            await connection.execute(insert(table), values)


if __name__ == "__main__":
    command.run(
        _measure,
        __doc__,
        channels=(2000, "channels that close"),
        entrants=(20, "entrants in the mean channel"),
        players=(50, "people who click every two seconds meanwhile"),
        delay_ms=(100, "how long Discord takes over a post or an edit"),
        database=("sqlite", "sqlite or postgresql"),
    )
