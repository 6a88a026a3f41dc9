"""Times every page of /stats for a player with 100,000 rounds, in a database of 5 million.

Pages are asked for through the real client in a simulated Discord, pictures included. Meanwhile
someone else throws every 20 ms, and the wait for their card is set against the same wait when
nothing else is going on.

    python -m benchmarks.stats
"""

import asyncio
import tempfile
import time
from collections.abc import Awaitable, Callable
from pathlib import Path
from random import Random
from statistics import median, quantiles

import psutil
from sqlalchemy import insert

from bot.core.opponents.catalog import OPPONENTS
from bot.core.rules import ROUNDS
from bot.db.tables.play import matches, players
from bot.features.play import notes, service
from bot.features.play.cards.game import game_card
from bot.services.worker import Worker
from kit.past_games import random_game
from kit.world import World

GAMES_EACH, PLAYERS = 100_000 // ROUNDS, 50
REPEATS = 10
PAUSE_SECONDS = 0.02


async def fill(world: World) -> None:
    """Players take turns, so that one player's rows lie all over the file, as they would."""
    random, ids = Random(0), [world.ann.id, *range(1, PLAYERS)]
    async with world.ctx.db.write() as connection:
        await connection.execute(insert(players), [{"id": each} for each in ids])
        for seq in range(1, GAMES_EACH + 1):
            opponent, looked = random.choice(list(OPPONENTS)), random.random() < 0.05
            shared = random_game(random, opponent=opponent, looked=looked, seq=seq)
            shared |= {"guild_id": world.guild.id, "started_at": world.now}
            rows = [{**shared, "id": world.ctx.new_id(), "player_id": each} for each in ids]
            await connection.execute(insert(matches), rows)


async def keep_throwing(world: World, waits: list[float], stop: asyncio.Event) -> None:
    ctx, player_id, match = world.ctx, world.bob.id, None
    while not stop.is_set():
        if match is None or not match.is_open:
            request = service.Request("mwu")
            match = await service.start(ctx, player_id, request, guild_id=None, may_be_public=True)
        due = time.perf_counter() + PAUSE_SECONDS
        await asyncio.sleep(PAUSE_SECONDS)
        match = await service.throw(ctx, player_id, match.id, match.next_round, len(waits) % 3)
        game_card(match, "ann", await notes.read(ctx, match)).render()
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

    once = {"/privacy export": export, "/privacy delete": delete}
    print(f"{'':22}{'answer, ms':>16}{'other clicks, ms':>24}")
    print(f"{'':22}{'median':>8}{'worst':>8}{'median':>8}{'99%':>8}{'ratio':>8}")
    quiet = None
    for name, ask in {"(nothing)": lambda: asyncio.sleep(0.2), **pages, **once}.items():
        answers, waits = await measure(world, ask, 1 if name in once else REPEATS)
        quiet = quiet or median(waits)
        slow = quantiles(waits, n=100, method="inclusive")[-1] if len(waits) > 1 else waits[0]
        figures = (median(answers), max(answers), median(waits), slow)
        cells = "".join(f"{1000 * figure:8.0f}" for figure in figures)
        print(f"{name:22}{cells}{median(waits) / quiet:8.2f}", flush=True)
    for name, content in files.items():
        print(f"{name}: {len(content) / 2**20:.1f} MiB, where Discord allows 10")


async def main() -> None:
    worker = Worker()
    try:
        with tempfile.TemporaryDirectory() as folder:
            async with World(f"sqlite:///{Path(folder, 'rpsbot.db')}", worker).running() as world:
                await fill(world)
                await report(world)
    finally:
        worker.close()


if __name__ == "__main__":
    asyncio.run(main())
