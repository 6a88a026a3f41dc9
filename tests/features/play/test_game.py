"""Whole games through the real client."""

import io
import re

import pytest
from PIL import Image
from sqlalchemy import select

from bot.core.opponents.catalog import OPPONENTS
from bot.db.tables.play import matches
from tests.features.play.playing import details, give_up, look

TWENTY = "RRPSRRPRSRRPRRPSRRPR"


async def stored(world):
    return await world.rows(select(matches).order_by(matches.c.player_id, matches.c.seq))


@pytest.mark.parametrize("opponent", OPPONENTS)
async def test_a_whole_game_with_a_restart_a_double_click_and_a_bystander(world, opponent):
    card = await world.ann.run("rps play", opponent=opponent)
    assert not card.private
    assert "Round 1 of 20" in card.text
    await world.ann.play(card, TWENTY[:7])

    await world.restart()
    await world.at_once(*[(world.ann, card, card.buttons["Rock"])] * 2)
    note = await world.bob.click(card, "Paper")
    assert note.private
    assert "someone else's game" in note.text
    assert "Round 9 of 20" in card.text

    last = await world.ann.play(card, TWENTY[8:])
    [row] = await stored(world)
    results = [(move - throw) % 3 for move, throw in zip(row.moves, row.throws, strict=True)]
    assert "".join("RPS"[move] for move in row.moves) == TWENTY
    assert [post.id for post in world.posts()] == [card.id] == [last.id]
    assert re.search(rf"You (won|lost|drew) {results.count(1)}–{results.count(2)}\n", last.text)
    assert "egret" in last.text
    assert "Nash play" in last.text
    assert re.search(r"guessed \*\*\d+ of your 20\*\* throws. Luck would get about 7", last.text)
    assert {option["value"] for option in last.menus[0]["options"]} == set(OPPONENTS) - {opponent}


async def test_every_card_has_one_new_chart_and_the_same_height(world):
    card = await world.ann.run("rps play")
    charts, heights = set(), set()
    for letter in TWENTY[:6]:
        [png] = card.files.values()
        charts.add(png)
        heights.add((card.text.count("\n"), Image.open(io.BytesIO(png)).size))
        await world.ann.play(card, letter)
    assert len(charts) == 6
    assert len(heights) == 1


async def test_a_card_without_charts_keeps_its_height_too(world):
    card = await world.ann.run("rps play", charts=False)
    before = card.text.splitlines()
    after = (await world.ann.play(card, "R")).text.splitlines()
    assert len(before) == len(after)
    assert before[8:10] == ["Its odds of each throw:", "-# shown here once a round is played"]
    assert after[8:10] == ["Its odds in round 1:", "-# rock 33%, paper 33%, scissors 33%"]


async def test_the_card_shows_the_last_round_score_percentages_and_history(world):
    card = await world.ann.run("rps play", opponent="frequency")
    await world.ann.play(card, "RRSP")
    [row] = await stored(world)
    assert row.throws == bytes([2, 1, 1, 1])
    assert "📄 vs 📄: **a tie**" in card.text
    assert card.alt_texts == [
        "Score: You 2, Counter 1, tied 1. Its odds in round 4: rock 0%, paper 100%, scissors 0%. "
        "You, in order: rock, rock, scissors, paper. "
        "Counter, in order: scissors, paper, paper, paper."
    ]
    assert "Won 50% · lost 25% · tied 25%" in (await details(world.ann, card)).text

    words = (await world.ann.run("rps play", charts=False)).text
    dots = "·" * 16
    assert f"2–1**\n-# You\n`RRSP{dots}`\n`+-+={dots}`\n`SPPP{dots}`\n-# Counter" in words


async def test_the_chart_never_shows_the_unplayed_rounds_odds(world):
    card = await world.ann.play(await world.ann.run("rps play", opponent="frequency"), "R")
    assert "Its odds in round 1: rock 33%, paper 33%, scissors 33%." in card.alt_texts[0]


async def test_an_old_card_changes_nothing_and_catches_up(world):
    old = await world.ann.run("rps play")
    new = await world.ann.run("rps play")
    await world.ann.play(new, "RP")
    await world.ann.click(old, "Scissors")
    assert "Round 3 of 20" in old.text
    assert (await stored(world))[0].moves == bytes([0, 1])


async def test_two_devices_at_once_count_one_throw(world):
    phone, desk = await world.ann.run("rps play"), await world.ann.run("rps play")
    await world.at_once(
        (world.ann, phone, phone.buttons["Rock"]), (world.ann, desk, desk.buttons["Paper"])
    )
    assert len((await stored(world))[0].moves) == 1
    assert phone.text == desk.text


@pytest.mark.parametrize("label", ["Rock", "Its mind", "Details", "Give up"])
async def test_a_bystander_is_offered_a_game_of_their_own(world, label):
    card = await world.ann.play(await world.ann.run("rps play"), "R")
    before = await stored(world)
    note = await world.bob.click(card, label)
    assert note.private
    assert await stored(world) == before
    own = await world.bob.click(note, "Play a game of your own")
    assert "**bob** vs" in own.text


async def test_works_in_a_direct_message(world):
    card = await world.ann.play(await world.ann.run_in_dm("rps play"), "RP")
    assert "Round 3 of 20" in card.text
    assert (await stored(world))[0].guild_id is None


async def test_giving_up_is_a_loss_even_when_ahead_and_keeps_the_rounds(world):
    card = await world.ann.play(await world.ann.run("rps play", opponent="frequency"), "RS")
    await give_up(world.ann, card)
    assert "You gave up at 2–0: a loss" in card.text
    [row] = await stored(world)
    assert (row.status, row.moves, row.sealed) == ("given_up", bytes([0, 2]), None)


async def test_giving_up_before_a_throw_leaves_no_record(world):
    card = await world.ann.run("rps play")
    rock = card.buttons["Rock"]
    await world.ann.click(card, "Give up")
    assert "does not count" in card.text
    assert card.files == {}
    assert await stored(world) == []
    assert "no longer exists" in (await world.ann.press(card, rock)).text


async def test_options_carry_over_but_fresh_does_not(world):
    options = {"opponent": "pattern", "memory": 4, "private": True, "charts": False}
    card = await world.ann.play(await world.ann.run("rps play", fresh=True, **options), "R")
    await give_up(world.ann, card)
    card = await world.ann.run("rps play")
    assert card.private
    assert card.files == {}
    assert "Pattern spotter" in card.text
    assert "Remembers 0 rounds with you\n-# memory 4" in (await details(world.ann, card)).text
    await world.ann.play(card, "R")
    assert "Its odds in round 1:\n-# rock 33%" in card.text


async def test_an_option_that_does_not_fit_is_explained(world):
    note = await world.ann.run("rps play", opponent="nash", learning_rate=2.0)
    assert note.private
    assert "no `learning_rate` setting" in note.text
    assert "`opponent: mwu`" in note.text
    assert await stored(world) == []


@pytest.mark.parametrize("options", [{"opponent": "nash"}, {"exploration": 0.5}, {"fresh": True}])
async def test_a_different_game_offers_resume(world, options):
    await world.ann.play(await world.ann.run("rps play"), "R")
    offer = await world.ann.run("rps play", **options)
    assert offer.private
    assert list(offer.buttons) == ["Switch", "Resume"]
    assert "Round 2 of 20" in (await world.ann.click(offer, "Resume")).text


async def test_switching_gives_up_once_and_keeps_every_option(world):
    await world.ann.play(await world.ann.run("rps play", opponent="nash"), "R")
    settings = {"learning_rate": 0.012345678901234568, "exploration": 1.2345678901234567e-100}
    offer = await world.ann.run("rps play", opponent="mwu", fresh=True, private=True, **settings)
    await world.ann.play(await world.ann.click(offer, "Switch"), "P")
    assert "Round 2 of 20" in (await world.ann.click(offer, "Switch")).text
    old, new = await stored(world)
    assert old.status == "given_up"
    assert (new.settings, new.fresh, new.private) == (settings, True, True)


async def test_a_private_game_stays_private(world):
    await world.ann.run("rps play", private=True)
    assert (await world.ann.run("rps play", private=False)).private
    assert "began in private" in world.followups[-1].text
    assert world.posts() == []


async def test_a_game_made_private_leaves_its_public_card_alone(world):
    public = await world.ann.run("rps play")
    await world.ann.run("rps play", private=True)
    answer = await world.ann.click(public, "Rock")
    assert answer.private
    assert "Round 2" in answer.text
    assert "Round 1" in public.text


async def test_share_posts_one_card_and_is_rate_limited(world):
    card = await world.ann.play(await world.ann.run("rps play", private=True), "R")
    await give_up(world.ann, card)
    for _ in range(3):
        assert "**ann** vs" in (await world.ann.click(card, "Share")).text
    assert "Try again in 60 seconds" in (await world.ann.click(card, "Share")).text
    assert len(world.posts()) == 3
    world.now = world.now.replace(minute=1)
    assert not (await world.ann.click(card, "Share")).private


async def test_rematch_and_the_picker_start_the_next_game(world):
    card = await world.ann.play(await world.ann.run("rps play", learning_rate=2.0), "RR")
    await give_up(world.ann, card)
    assert "someone else's" in (await world.bob.click(card, "Rematch")).text
    again = await world.ann.click(card, "Rematch")
    assert "I remember 2 rounds." in again.text
    assert "learning rate 2" in (await details(world.ann, again)).text
    await world.ann.click(again, "Give up")
    assert "vs **Counter**" in (await world.ann.choose(card, "frequency")).text


async def test_reading_its_mind_beats_the_pattern_spotter_and_is_recorded(world):
    card = await world.ann.run("rps play", opponent="pattern", memory=1)
    await world.ann.play(card, "RPSR")
    mind = await look(world.ann, card)
    assert mind.private
    assert "Its odds for round 5:\n**rock 0%, paper 0%, scissors 100%" in mind.text
    assert re.search(r"\nR < +0 +1 +0\n", mind.text)
    assert "you won" in (await world.ann.play(card, "R")).text
    assert "round 6" in (await world.ann.click(mind, "Look again")).text
    assert (await stored(world))[0].looked


async def test_resume_keeps_the_choice_of_private_and_charts(world):
    await world.ann.run("rps play")
    offer = await world.ann.run("rps play", opponent="nash", private=True, charts=False)
    card = await world.ann.click(offer, "Resume")
    assert (card.private, card.files) == (True, {})


async def test_tapping_play_again_and_again_cannot_flood_a_channel(world):
    cards = [await world.ann.run("rps play", charts=False) for _ in range(8)]
    assert [card.private for card in cards] == [False] * 6 + [True] * 2
    assert not (await stored(world))[0].private


async def test_a_game_belongs_to_a_server_only_if_it_was_all_played_there(world):
    await world.ann.run_in_dm("rps play")
    await world.ann.play(await world.ann.run("rps play"), "R")
    assert (await stored(world))[0].guild_id == world.guild.id
    await world.ann.run_in_dm("rps play")
    await world.ann.run("rps play")
    assert (await stored(world))[0].guild_id is None
