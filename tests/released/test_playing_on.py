"""After an upgrade, whatever a release left open can be played to its end."""

import pytest

from bot.features.lessons.course.catalog import LESSONS
from tests.features.daily import playing as daily
from tests.features.duels.playing import pick_both, throw_both
from tests.features.lessons import reading as lessons
from tests.features.live.helpers import GAP
from tests.features.play.tables import DILEMMA
from tests.features.tournaments.helpers import board, run_out
from tests.released import modes
from tests.released.posted import OUT_OF_DATE, follow
from tests.released.records import FOLDER, every_record, every_record_with_cards, notes_of


@every_record
async def test_records_and_limits_carry_over(record, stage):
    world = stage.world
    statistics = (await world.ann.run("stats")).text
    assert "**5 games:**" in statistics
    assert "**Duels:** won 1, lost 0" in statistics
    assert "ann" in board(await world.bob.run("leaderboard"))[0]
    assert "before you deleted" in (await world.admin.run("tournament play")).text
    await world.tick()
    assert len(world.posts()) == 1


@every_record
async def test_running_the_command_again_resumes_the_game(record, stage):
    ann, bob, cat = stage.world.ann, stage.world.bob, stage.cat
    game = await ann.play(await ann.run("rps play"), "P")
    assert "Round 5 of 20" in game.text
    assert "Remembers 20 rounds" in (await ann.click(game, "Details")).text
    assert "Round 5 of 20" in (await bob.play(await bob.run("tournament play"), "P")).text
    # Ann's throw was in before the upgrade.
    assert "Round 2" in (await bob.play(await bob.run("duel", user=ann.actor), "P")).text

    left_open = notes_of(record).get("open", {})
    if "challenge" in left_open:
        challenge = await cat.run("duel", user=stage.dan.actor)
        assert challenge.buttons == stage.restore(left_open["challenge"]).buttons
        assert f"<@{stage.dan.id}>" in challenge.text
    if "table" in left_open:
        assert "Round 2 of 20" in (await cat.run("play")).text
        assert "Round 4 of 20" in (await cat.run("rps daily")).text
        assert (
            "Round 4 of 20" in (await follow(cat, await cat.run("rps ladder"), "rung-resume")).text
        )
        duel = await stage.dan.run("play", table=DILEMMA, rival=cat.actor)
        assert "Last: Grab (+5)" in (await stage.dan.click(duel, "Share")).text


@every_record_with_cards
async def test_what_it_left_open_is_played_to_the_end(record, stage):
    cards = {name: stage.restore(card) for name, card in notes_of(record)["open"].items()}
    for name, play_out in _ENDINGS.items():
        if name in cards:
            await play_out(stage, cards.pop(name))
    assert not cards, "Each kind of open card needs an ending"


@pytest.mark.parametrize("record", [FOLDER / "1.0.0-cards.sqlite", FOLDER / "1.1.0.sqlite"])
async def test_later_modes_are_played_on_an_earlier_database(record, stage):
    cards = await modes.leave_open(stage)
    await stage.world.restart()
    for name, play_out in (modes.WITH_A_CLOCK | modes.UNTIMED | modes.NEXT_DAY).items():
        await play_out(stage, cards.pop(name))
    assert not cards


async def _is_out_of_date(stage, person, card, label):
    """Whether a button is no longer understood. If so, pressing it must say what to do."""
    if stage.understands(card.buttons[label]):
        return False
    assert OUT_OF_DATE in (await person.click(card, label)).text
    return True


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
    # The clock has ticked since the upgrade, which replaced the old buttons.
    assert "Paper" not in card.buttons
    await stage.dan.click(await follow(stage.dan, card, "live-join"), "Paper")
    await stage.world.tick(GAP)
    assert "Rock 50%, Paper 50%" in stage.world.posts(stage.hall)[-1].alt_texts[0]


async def _knockout(stage, card):
    await stage.dan.click(await follow(stage.dan, card, "live-join"), "Paper")
    await stage.world.tick(GAP)
    assert "dan is the champion" in stage.world.posts(stage.arena)[-1].text


async def _table(stage, card):
    if await _is_out_of_date(stage, stage.cat, card, "Grab"):
        card = await stage.cat.run("play", table=DILEMMA)
    assert "Round 2 of 20" in card.text
    for _ in range(19):
        await stage.cat.click(card, "Grab")
    assert "Grab" not in card.buttons


async def _table_duel(stage, card):
    await stage.dan.click(card, "Share")
    assert "Last: Grab (+5)" in card.text
    await pick_both(card, stage.cat, "Share", stage.dan, "Share", 19)
    assert "Together: 119" in card.text


async def _daily(stage, card):
    await daily.guess(stage.world, stage.cat, await stage.cat.play(card, "P" * 17))
    assert "Share" in card.buttons


async def _rung(stage, card):
    assert "You scored" in (await stage.cat.play(card, "P" * 17)).text


async def _quiz(stage, card):
    ann = stage.world.ann
    if await _is_out_of_date(stage, ann, card, next(iter(card.buttons))):
        card = await ann.click(await lessons.read(ann, "pattern"), "Quiz")
    assert "Right!" in (await lessons.answer_three(ann, card, "pattern")).text
    assert f"2 of {len(LESSONS)} ticked" in (await ann.run("explain")).text


# Those with a clock come first, and those that move it come last.
_ENDINGS = {
    "knockout": _knockout,
    "class": _class,
    **modes.WITH_A_CLOCK,
    "duel": _duel,
    "challenge": _challenge,
    "table duel": _table_duel,
    "game": _game,
    "table": _table,
    "daily": _daily,
    "rung": _rung,
    "quiz": _quiz,
    "stage": _stage,
    **modes.UNTIMED,
    "opening": _opening,
    **modes.NEXT_DAY,
}
