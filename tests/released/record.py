"""Records what a release stores: `python -m tests.released.record`. Never replace an old record."""

import asyncio
import json
import tempfile
from datetime import timedelta
from importlib.metadata import version
from pathlib import Path

from sqlalchemy import insert

from bot.core.opponents.catalog import OPPONENTS
from bot.db.address import parse_address, sqlite_file
from bot.db.files import back_up
from bot.db.tables.erasures import erasures
from bot.i18n import ENGLISH
from bot.services.worker import Worker
from kit.world import World
from tests.features.daily import playing as daily
from tests.features.duels.playing import accepted, beat
from tests.features.games import playing as games
from tests.features.lessons import reading as lessons
from tests.features.live import helpers as live
from tests.features.play.playing import give_up
from tests.features.tournaments.helpers import delete_data, run_out, schedule

GAME = "RRPSRRPRSRRPRRPSRRPR"


async def use_every_table(world):
    """Returns some buttons that are still live."""
    ann, bob = world.ann, world.bob
    await world.admin.choose(await world.admin.run("rps-admin channels"), world.channel)
    await world.admin.choose(await world.admin.run("rps-admin language"), ENGLISH)
    for opponent in OPPONENTS:
        await ann.play(await ann.run("rps play", opponent=opponent), GAME)
    await give_up(bob, await bob.play(await bob.run("rps play", private=True), "RP"))
    await beat(ann, bob)
    for feature in (daily, games, lessons, live):
        await feature.use_its_tables(world)

    await schedule(world, timezone="Europe/London")
    for _ in range(5):
        await ann.play(await ann.run("tournament play"), GAME)
    world.env.inject_error("POST", "/channels/*/messages", status=503, times=1)
    await run_out(world)
    await world.tick(timedelta(seconds=20))
    await world.admin.run("tournament play")
    await delete_data(world.admin)
    # The reminder falls due with no tick to send it, so it stays queued.
    world.now += timedelta(days=6, minutes=1)

    stage = await bob.play(await bob.run("tournament play"), "RPS")
    game = await ann.play(await ann.run("rps play", opponent="mindreader"), "RPS")
    duel = await ann.play(await accepted(ann, bob), "R")
    # As a crash leaves it.
    await world.execute(insert(erasures).values(kind="server", subject_id=1, due_at=world.now))
    return {"game": game, "stage": stage, "duel": duel}


async def record(target):
    worker = Worker()
    with tempfile.TemporaryDirectory() as folder:
        address = f"sqlite:///{Path(folder) / 'rpsbot.db'}"
        async with World(address, worker).running() as world:
            cards = await use_every_table(world)
            back_up(sqlite_file(parse_address(address)), target.with_suffix(".sqlite"))
    worker.close()
    buttons = {name: card.buttons["Paper"] for name, card in cards.items()}
    notes = json.dumps({"now": world.now.isoformat(), "buttons": buttons}, indent=1)
    target.write_text(notes + "\n", encoding="utf-8")


if __name__ == "__main__":
    target = Path(__file__).with_name(f"{version('rpsbot')}.json")
    if target.exists():
        raise SystemExit(f"{target.name} exists. Raise the version first.")
    asyncio.run(record(target))
