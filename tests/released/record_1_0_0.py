"""How `1.0.0-cards` was recorded. It runs only in a checkout of 1.0.0, commit bf6e7d5.

Copy it there with `posted.py`, and run `python -m tests.released.record_1_0_0`.
"""

import asyncio
import tempfile
from pathlib import Path

from bot.chat import actions
from bot.db.files import back_up
from bot.services.worker import Worker
from tests.released.posted import Stage, follow
from tests.released.record import use_every_table
from tests.support.world import Shown, World


async def play(stage):
    world = stage.world
    ann, admin = world.ann, world.admin
    cards = await use_every_table(world)
    cards["challenge"] = await stage.cat.run("duel", user=stage.dan.actor)
    cards["opening"] = stage.keep_posts()["tournament-post"]
    for command in ("explain", "leaderboard", "rps forget", "privacy delete", "stats"):
        await ann.run(command)
    await ann.click(await ann.run("stats"), "History")
    await ann.run("rps play", opponent="nash")
    await follow(ann, cards["game"], "verify")
    await follow(ann, await ann.run("help"), "help-about")
    await follow(ann, await ann.run("explain", topic="regret"), "explain-ask")
    await ann.run("solve", table="3,3 0,5 / 5,0 1,1")
    await ann.run("rps autoplay", player="cycler", opponent="pattern")
    for command in ("tournament standings", "tournament history"):
        await ann.run(command)
    for command in ("tournament-admin status", "tournament-admin export", "rps-admin channels"):
        await admin.run(command)
    return cards


async def record(target):
    worker = Worker()
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "rpsbot.db"
        async with World(f"sqlite:///{file}", worker).running() as world:
            stage = Stage(world)
            stage.watch()
            cards = await play(stage)
            back_up(file, target.with_suffix(".sqlite"))
            notes = await stage.notes(cards, Shown, actions)
    worker.close()
    target.write_text(notes, encoding="utf-8")


if __name__ == "__main__":
    asyncio.run(record(Path(__file__).with_name("1.0.0-cards.json")))
