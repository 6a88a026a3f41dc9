"""Records what a release stores: `python -m tests.released.record`. Never replace an old record."""

import asyncio
import tempfile
import tomllib
from datetime import timedelta
from pathlib import Path

from sqlalchemy import insert

from bot.core.opponents.catalog import OPPONENTS
from bot.db.files import back_up
from bot.db.tables.erasures import erasures
from bot.i18n import ENGLISH
from bot.services.worker import Worker
from kit.world import World
from tests.features.arena import helpers as arena
from tests.features.daily import playing as daily
from tests.features.duels.playing import accepted, beat, on_table
from tests.features.homework import helpers as homework
from tests.features.lessons import reading as lessons
from tests.features.live import helpers as live
from tests.features.play import tables as games
from tests.features.play.playing import give_up
from tests.features.tournaments.helpers import delete_data, run_out, schedule
from tests.released import modes
from tests.released.posted import Stage, follow

GAME = "RRPSRRPRSRRPRRPSRRPR"
_PROJECT = Path(__file__).parents[2] / "pyproject.toml"
# Not the installed package's, which lags until it is installed again.
VERSION = tomllib.loads(_PROJECT.read_text(encoding="utf-8"))["project"]["version"]


async def use_every_table(stage):
    """Returns, by name, a card for each kind of thing that it leaves open."""
    world, cat, dan = stage.world, stage.cat, stage.dan
    ann, bob = world.ann, world.bob
    places = world.channel, stage.hall, stage.arena
    await world.admin.choose(await world.admin.run("rps-admin channels"), *places)
    await world.admin.choose(await world.admin.run("rps-admin language"), ENGLISH)
    for opponent in OPPONENTS:
        await ann.play(await ann.run("rps play", opponent=opponent), GAME)
    await give_up(bob, await bob.play(await bob.run("rps play", private=True), "RP"))
    await beat(ann, bob)
    for feature in (arena, daily, games, lessons, live, homework):
        await feature.use_its_tables(world)

    await schedule(world, timezone="Europe/London")
    for _ in range(5):
        await ann.play(await ann.run("tournament play"), GAME)
    world.env.inject_error("POST", "/channels/*/messages", status=503, times=1)
    await run_out(world)
    await world.tick(timedelta(seconds=20))
    await world.admin.run("tournament play")
    await delete_data(world.admin)

    world.now += timedelta(days=6, seconds=-30) - 2 * live.GAP
    newer = await modes.leave_open(stage)
    cards = {
        "class": await _live(stage, "class", stage.hall, rounds=1),
        "knockout": await _live(stage, "knockout", stage.arena, wins=1),
    }
    # The reminder falls due with no tick to send it.
    world.now += timedelta(seconds=10)
    for card in cards.values():
        await cat.click(await cat.click(card, "Play"), "Rock")
    cards |= {
        "opening": stage.keep_posts()["tournament-post"],
        "stage": await bob.play(await bob.run("tournament play"), "RPS"),
        "game": await ann.play(await ann.run("rps play", opponent="mindreader"), "RPS"),
        "duel": await ann.play(await accepted(ann, bob), "R"),
        "table duel": await cat.click(await on_table(cat, dan, table=games.DILEMMA), "Grab"),
        "table": await cat.click(await cat.run("play", table=games.DILEMMA), "Share"),
        "rung": await cat.play(await cat.click(await cat.run("rps ladder"), "Play"), "RPS"),
        "daily": await cat.play(await cat.run("rps daily"), "RPS"),
        "quiz": await ann.click(await lessons.read(ann, "pattern"), "Quiz"),
    }
    # As a crash leaves it.
    await world.execute(insert(erasures).values(kind="server", subject_id=1, due_at=world.now))
    return cards | newer


async def _live(stage, kind, channel, **options):
    """An event's shared card in its first round."""
    world = stage.world
    await world.admin.run(f"live {kind}", channel, **options)
    await world.tick()
    card = world.posts(channel)[-1]
    for person in (stage.cat, stage.dan):
        await person.click(card, "Join")
    await world.admin.click(card, "Start")
    await world.tick(live.GAP)
    return card


async def _show_other_cards(stage, cards):
    """Those that leave nothing open, for the sake of their buttons."""
    world, dan = stage.world, stage.dan
    ann, admin = world.ann, world.admin
    await daily.solve(world, dan)
    await dan.play(await dan.click(await dan.run("rps ladder"), "Play"), GAME)
    await games.choose(dan, await dan.run("play", game="prisoners-dilemma"), *["Confess"] * 20)
    for command in ("explain", "leaderboard", "rps forget", "privacy delete", "stats", "play"):
        await ann.run(command)
    await ann.click(await ann.run("stats"), "History")
    await ann.run("rps play", opponent="nash")
    await follow(ann, await follow(ann, cards["game"], "details"), "verify")
    await ann.run("help")
    await ann.run("explain", topic="regret")
    await ann.run("solve", table="3,3 0,5 / 5,0 1,1")
    await ann.run("rps autoplay", player="cycler", opponent="pattern")
    for command in ("tournament standings", "tournament history"):
        await ann.run(command)
    for command in ("tournament-admin status", "tournament-admin export", "rps-admin erase"):
        await admin.run(command)


async def record(target):
    worker = Worker()
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "rpsbot.db"
        async with World(f"sqlite:///{file}", worker).running() as world:
            stage = Stage(world)
            stage.watch()
            cards = await use_every_table(stage)
            await _show_other_cards(stage, cards)
            back_up(file, target.with_suffix(".sqlite"))
            notes = stage.notes(cards)
    worker.close()
    target.write_text(notes, encoding="utf-8")


if __name__ == "__main__":
    target = Path(__file__).with_name(f"{VERSION}.json")
    if target.exists():
        raise SystemExit(f"{target.name} exists. Raise the version first.")
    asyncio.run(record(target))
