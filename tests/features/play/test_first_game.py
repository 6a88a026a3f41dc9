"""What a newcomer meets: a Learner that visibly learns, and a choice of opponents."""

import re

from sqlalchemy import select

from bot.core.opponents.catalog import OPPONENTS
from bot.db.tables.play import matches
from tests.features.play.playing import details


async def test_four_rocks_take_the_learners_paper_past_a_half(world):
    card = await world.ann.play(await world.ann.run("rps play"), "RRRRR")
    assert "rock 25%, paper 63%, scissors 11%" in card.alt_texts[0]
    assert "learning rate 0.5" in (await details(world.ann, card)).text


async def test_a_rate_of_a_tenth_can_still_be_chosen_and_is_kept(world):
    await world.ann.click(await world.ann.run("rps play", learning_rate=0.1), "Give up")
    assert "learning rate 0.1 " in (await details(world.ann, await world.ann.run("rps play"))).text


async def test_the_throws_have_icons_and_the_seal_is_behind_details(world):
    card = await world.ann.run("rps play")
    icons = [part["emoji"]["name"] for part in card.components if part.get("emoji")]
    assert icons == [
        "🪨",
        "📄",
        "✂️",
    ]
    assert not re.search("[0-9a-f]{16}", card.text)
    assert re.search("round 1 .*\n`[0-9a-f]{64}`", (await details(world.ann, card)).text)


async def test_the_menu_swaps_the_opponent_on_the_same_card_until_the_first_throw(world):
    card = await world.ann.run("rps play", fresh=True, private=True)
    assert card.components[-1] == card.menus[0]
    assert {each["value"] for each in card.menus[0]["options"]} == set(OPPONENTS)
    assert (await world.ann.choose(card, "mindreader")).id == card.id
    assert "vs **Mind reader**" in card.text
    menu = card.menus[0]["custom_id"]
    await world.ann.play(card, "R")
    assert not card.menus

    await world.at_once((world.ann, card, menu, "nash"))
    [row] = await world.rows(select(matches))
    assert (row.opponent, row.status, row.fresh, row.private) == ("mindreader", "open", True, True)
    assert "Round 2 of 20" in card.text


async def test_a_bystander_cannot_change_the_opponent_and_two_choices_leave_one_game(world):
    card = await world.ann.run("rps play")
    assert "someone else's" in (await world.bob.choose(card, "nash")).text
    menu = card.menus[0]["custom_id"]
    await world.at_once((world.ann, card, menu, "nash"), (world.ann, card, menu, "pattern"))
    [row] = await world.rows(select(matches))
    assert f"vs **{OPPONENTS[row.opponent].title}**" in card.text


async def test_a_table_has_the_menu_too(world):
    card = await world.ann.run("play", game="prisoners-dilemma")
    await world.ann.choose(card, "mwu")
    assert "vs **Learner**" in card.text
    assert "Prisoner's dilemma" in card.text
