"""Times every page of /stats for a player with 100,000 rounds, in a database of 5 million.

Pages are asked for through the real client in a simulated Discord, pictures included. Meanwhile
someone else throws every 20 ms, and the wait for their card is set against the same wait when
nothing else is going on. Last come the long writes: forgetting, deleting, and erasing a server
that has half of the games and 12 weeks of 30,000 entrants. A second such server is erased from
another process, as `rpsbot erase-servers` does it.

    python -m benchmarks.stats [--players 50] [--entrants 30000]
"""

import argparse
import asyncio
import multiprocessing
import tempfile
import time
from collections.abc import Awaitable, Callable
from concurrent.futures import ProcessPoolExecutor
from datetime import timedelta
from itertools import cycle
from pathlib import Path
from random import Random
from statistics import median, quantiles

import psutil
from sqlalchemy import insert

from bot.app import STORES
from bot.core.opponents.catalog import OPPONENTS
from bot.core.rps import ROUNDS
from bot.db.migrate import open_database
from bot.db.tables.play import matches, players
from bot.features.admin import service as admin
from bot.features.play import notes, service
from bot.features.play.cards.round import match_card
from bot.features.tournaments.tables import entries, season_totals, tournament_channels, tournaments
from bot.services.context import Context
from bot.services.worker import Worker
from kit.past_games import random_game
from kit.world import World

GAMES_EACH = 100_000 // ROUNDS
WEEKS = 12
LEFT_SERVER = 1
REPEATS = 10
PAUSE_SECONDS = 0.02


async def fill(world: World, people: int) -> None:
    """Players take turns, so that one player's rows lie all over the file, as they would."""
    random, ids = Random(0), [world.ann.id, *range(1, people)]
    async with world.ctx.db.write() as connection:
        await connection.execute(insert(players), [{"id": each} for each in ids])
        for seq in range(1, GAMES_EACH + 1):
            opponent, looked = random.choice(list(OPPONENTS)), random.random() < 0.05
            shared = random_game(random, opponent=opponent, looked=looked, seq=seq)
            shared |= {"started_at": world.now, "fresh": False, "remembered": True}
            rows = [
                {**shared, "id": world.ctx.new_id(), "player_id": each, "guild_id": guild_id}
                for each, guild_id in zip(ids, cycle((world.guild.id, LEFT_SERVER)))
            ]
            await connection.execute(insert(matches), rows)


async def fill_tournaments(world: World, entrants: int) -> None:
    ids = range(10**6, 10**6 + entrants)
    async with world.ctx.db.write() as connection:
        await connection.execute(insert(players), [{"id": each} for each in ids])
        for guild_id in (world.guild.id, LEFT_SERVER):
            place = {"guild_id": guild_id, "channel_id": guild_id}
            await connection.execute(insert(tournament_channels), place)
            for week in range(1, WEEKS + 1):
                at, week_id = world.now - timedelta(weeks=week), world.ctx.new_id()
                times = {"opens_at": at, "closes_at": at, "season_day": at.date()}
                await connection.execute(
                    insert(tournaments), {"id": week_id, "stages": [], **place, **times}
                )
                entry = {"tournament_id": week_id, "guild_id": guild_id, "name": "someone"}
                entry |= {"entered_at": at, "season_day": at.date()}
                rows = [{**entry, "player_id": each, "place": each} for each in ids]
                await connection.execute(insert(entries), rows)
            total = {"guild_id": guild_id, "season": 0, "name": "someone", "score": 0, "weeks": 0}
            total |= {f"best_{number}": 0 for number in range(1, 6)}
            rows = [{**total, "player_id": each} for each in ids]
            await connection.execute(insert(season_totals), rows)


def erase_as_the_host(address: str) -> None:
    async def erase() -> None:
        ctx = Context(await open_database(address), Worker())
        await admin.erase(ctx, STORES, LEFT_SERVER)
        await ctx.db.close()

    asyncio.run(erase())


async def keep_throwing(world: World, waits: list[float], stop: asyncio.Event) -> None:
    ctx, player_id, match = world.ctx, world.bob.id, None
    while not stop.is_set():
        if match is None or not match.is_open:
            request = service.Request(opponent="mwu")
            match = await service.start(ctx, player_id, request, guild_id=None, may_be_public=True)
        due = time.perf_counter() + PAUSE_SECONDS
        await asyncio.sleep(PAUSE_SECONDS)
        match = await service.act(ctx, player_id, match.id, match.next_round, len(waits) % 3)
        match_card(match, "ann", await notes.read(ctx, match)).render()
        waits.append(time.perf_counter() - due)


async def measure(
    world: World, ask: Callable[[], Awaitable[object]], repeats: int
) -> tuple[list[float], list[float]]:
    """How long each answer took, and how long each of the other player's clicks did."""
    answers, waits, stop = [], [], asyncio.Event()
    thrower = asyncio.create_task(keep_throwing(world, waits, stop))
    for _ in range(repeats):
        began = time.perf_counter()
        await ask()
        answers.append(time.perf_counter() - began)
    stop.set()
    await thrower
    return answers, waits


def cpu_seconds() -> float:
    """Used so far by this process and the worker. Other programs hardly move it."""
    bot = psutil.Process()
    return sum(sum(process.cpu_times()[:2]) for process in (bot, *bot.children()))


async def report(world: World) -> None:
    ann = world.ann
    began = time.perf_counter()
    card = await ann.run("stats")
    print(f"First /stats, which starts the worker: {time.perf_counter() - began:.2f} s")
    tabs, files = card.buttons, {}

    async def export() -> None:
        for message in (await ann.run("privacy export"), *world.followups):
            files.update(message.files)

    async def delete() -> None:
        await ann.click(await ann.run("privacy delete"), "Delete everything")

    async def forget() -> None:
        await ann.click(await ann.run("rps forget"), "Forget")

    async def erase_server() -> None:
        await admin.erase(world.ctx, STORES, world.guild.id)

    async def erase_from_outside() -> None:
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as host:
            await asyncio.wrap_future(host.submit(erase_as_the_host, world.address))

    last_page = f"stats-turn:{ann.id}::{GAMES_EACH}"
    pages = {
        "Overview": lambda: ann.run("stats"),
        "Overview, by another": lambda: world.admin.run("stats", user=ann.actor),
        "Habits": lambda: ann.press(card, tabs["Habits"]),
        "History": lambda: ann.press(card, tabs["History"]),
        "History, last page": lambda: ann.press(card, last_page),
    }
    for name, ask in pages.items():
        before = cpu_seconds()
        for _ in range(REPEATS):
            await ask()
        print(f"{name:22}{1000 * (cpu_seconds() - before) / REPEATS:8.0f} ms of CPU", flush=True)

    once = {
        "/privacy export": export,
        "/rps forget": forget,
        "/privacy delete": delete,
        "Erasing the server": erase_server,
        "From another process": erase_from_outside,
    }
    print(f"{'':22}{'answer, ms':>16}{'other clicks, ms':>32}")
    print(f"{'':22}{'median':>8}{'worst':>8}{'median':>8}{'99%':>8}{'worst':>8}{'ratio':>8}")
    quiet = None
    for name, ask in {"(nothing)": lambda: asyncio.sleep(0.2), **pages, **once}.items():
        answers, waits = await measure(world, ask, 1 if name in once else REPEATS)
        quiet = quiet or median(waits)
        slow = quantiles(waits, n=100, method="inclusive")[-1] if len(waits) > 1 else waits[0]
        figures = (median(answers), max(answers), median(waits), slow, max(waits))
        cells = "".join(f"{1000 * figure:8.0f}" for figure in figures)
        print(f"{name:22}{cells}{median(waits) / quiet:8.2f}", flush=True)
    for name, content in files.items():
        print(f"{name}: {len(content) / 2**20:.1f} MiB, where Discord allows 10")


async def main(people: int, entrants: int) -> None:
    worker = Worker()
    try:
        with tempfile.TemporaryDirectory() as folder:
            async with World(f"sqlite:///{Path(folder, 'rpsbot.db')}", worker).running() as world:
                await fill(world, people)
                await fill_tournaments(world, entrants)
                await report(world)
    finally:
        worker.close()


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("--players", type=int, default=50)
    parser.add_argument("--entrants", type=int, default=30_000)
    options = parser.parse_args()
    asyncio.run(main(options.players, options.entrants))
