"""After an upgrade, whatever a release left open plays on from the cards that it posted."""

import json
from datetime import datetime

import pytest

from kit.world import Shown
from tests.features.daily import playing as daily
from tests.features.duels.playing import pick_both, throw_both
from tests.features.lessons import reading as lessons
from tests.features.live.helpers import GAP
from tests.features.tournaments.helpers import board, run_out
from tests.released.posted import Stage, follow
from tests.released.test_databases import RECORDS, every_release, world_from


def notes_of(record):
    return json.loads(record.with_suffix(".json").read_text(encoding="utf-8"))


with_cards = pytest.mark.parametrize(
    "record", [each for each in RECORDS if "cards" in notes_of(each)], ids=lambda each: each.stem
)


@pytest.fixture
async def stage(record, tmp_path, worker):
    world = world_from(record, tmp_path, worker)
    world.now = datetime.fromisoformat(notes_of(record)["now"])
    async with world.running():
        stage = Stage(world)
        # Or a new message could take the id of a recorded one.
        await world.env.advance_time(60)
        yield stage


@every_release
async def test_play_goes_on_from_the_buttons_that_it_posted(record, stage):
    buttons, world = notes_of(record)["buttons"], stage.world
    ann, bob = world.ann, world.bob
    game = await ann.press(await ann.run("help"), buttons["game"])
    assert "Round 5 of 20" in game.text
    assert "Remembers 20 rounds" in (await ann.click(game, "Details")).text
    assert "Round 5 of 20" in (await bob.press(await bob.run("help"), buttons["stage"])).text
    assert "Round 2" in (await bob.press(await bob.run("help"), buttons["duel"])).text

    statistics = (await ann.run("stats")).text
    assert "**5 games:**" in statistics
    assert "**Duels:** won 1, lost 0" in statistics
    assert "ann" in board(await bob.run("leaderboard"))[0]
    assert "before you deleted" in (await world.admin.run("tournament play")).text
    await world.tick()
    assert len(world.posts()) == 1


@with_cards
async def test_what_it_left_open_is_played_to_the_end(record, stage):
    saved = notes_of(record)["open"]
    cards = {name: stage.restore(card, Shown) for name, card in saved.items()}
    for name, play_out in _ENDINGS.items():
        if name in cards:
            await play_out(stage, cards.pop(name))
    assert not cards, "Each kind of open card needs an ending"


@with_cards
async def test_no_kind_of_button_is_refused_that_the_release_itself_accepted(record, stage):
    notes = notes_of(record)
    refused = await stage.press_each_kind(notes["cards"], Shown, stage.world.client.buttons)
    # Picks have moved from the shared card of a live event to each person's own.
    # Resume now names its game, and Switch says whether its settings are saved.
    # The first release's lessons had other ids.
    old_lessons = "explain", "explain-ask", "explain-guess", "explain-formula"
    assert set(refused) <= {
        *notes["refused"],
        *old_lessons,
        "live-pick",
        "resume",
        "switch",
        "switch-loss",
    }


async def _game(stage, card):
    await stage.world.ann.play(card, "P" * 17)
    assert "Rock" not in card.buttons
    assert "**6 games:**" in (await stage.world.ann.run("stats")).text


async def _duel(stage, card):
    ann, bob = stage.world.ann, stage.world.bob
    # Ann's rock was in before the upgrade.
    await bob.play(card, "P")
    await throw_both(card, ann, "RR", bob, "PP")
    assert "3–0" in card.text
    assert "**Duels:** won 1, lost 1" in (await ann.run("stats")).text


async def _challenge(stage, card):
    await stage.dan.click(card, "Accept")
    assert "3–0" in (await throw_both(card, stage.cat, "PPP", stage.dan, "RRR")).text


async def _stage(stage, card):
    bob = stage.world.bob
    await bob.play(card, "P" * 17)
    for _ in range(4):
        card = await bob.play(await bob.click(card, "Next stage"), "P" * 20)
    assert "Next stage" not in card.buttons


async def _opening(stage, card):
    world = stage.world
    assert "Stage 1 of 5" in (await stage.dan.click(card, "Play")).text
    await run_out(world)
    results = world.posts()[-2]
    assert "Week 2: results" in results.text
    assert "2 players, 1 finished" in results.text
    season = board(await stage.dan.run("leaderboard"))
    assert sorted(line.split()[2] for line in season) == ["ann", "bob"]


async def _class(stage, card):
    await stage.dan.click(await follow(stage.dan, card, "live-join"), "Paper")
    await stage.world.tick(GAP)
    assert "Rock 50%, Paper 50%" in stage.world.posts(stage.hall)[-1].alt_texts[0]


async def _knockout(stage, card):
    await stage.dan.click(await follow(stage.dan, card, "live-join"), "Paper")
    await stage.world.tick(GAP)
    assert "dan is the champion" in stage.world.posts(stage.arena)[-1].text


async def _table(stage, card):
    for _ in range(19):
        await stage.cat.click(card, "Grab")
    assert "Grab" not in card.buttons


async def _table_duel(stage, card):
    await stage.dan.click(card, "Share")
    assert "Last: +5 / 0" in card.text
    await pick_both(card, stage.cat, "Share", stage.dan, "Share", 19)
    assert "Together: 119" in card.text


async def _daily(stage, card):
    await daily.guess(stage.world, stage.cat, await stage.cat.play(card, "P" * 17))
    assert "Share" in card.buttons


async def _rung(stage, card):
    assert "You scored" in (await stage.cat.play(card, "P" * 17)).text


async def _quiz(stage, card):
    ann = stage.world.ann
    assert "Right!" in (await lessons.answer(ann, card, "pattern")).text
    assert "2 of 25 ticked" in (await ann.run("explain")).text


# Those with a clock come first, and the week's close comes last.
_ENDINGS = {
    "knockout": _knockout,
    "class": _class,
    "duel": _duel,
    "challenge": _challenge,
    "table duel": _table_duel,
    "game": _game,
    "table": _table,
    "daily": _daily,
    "rung": _rung,
    "quiz": _quiz,
    "stage": _stage,
    "opening": _opening,
}
