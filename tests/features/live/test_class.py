"""`/live class`, from its lobby to its data."""

import re

import pytest

from bot.features.live.service import classmates
from tests.features.live.helpers import (
    SECOND,
    lobby,
    play_round,
    private_cards,
    shared,
    started,
    table_in,
)

ROUND = 33 * SECOND


@pytest.mark.parametrize(
    ("options", "rows", "columns"),
    [
        ({"game": "stag-hunt"}, ["**Stag** 4 / 0", "**Hare** 3 / 3"], None),
        (
            {"game": "matching-pennies"},
            ["**Heads** 1 / −1", "**Tails** −1 / 1"],
            ["**Heads** −1 / 1", "**Tails** 1 / −1"],
        ),
        (
            {"table": "L | R / U | (1,2) | (3,4) / D | (5,6) | (7,9)"},
            ["**U** 1 / 3", "**D** 5 / 7", "**L** 2 / 6", "**R** 4 / 9"],
            ["**L** 2 / 6", "**R** 4 / 9", "**U** 1 / 3", "**D** 5 / 7"],
        ),
    ],
)
async def test_own_cards_have_the_points_and_the_shared_one_keeps_its_height(
    world, options, rows, columns
):
    card, own = await started(world, [world.ann, world.bob], rounds=2, **options)
    own.sort(key=lambda each: "Your side: **🟠" in each.text)
    listed = [re.findall(r"^-# (\*\*.+)", each.text, re.MULTILINE) for each in own]
    assert listed == [rows, columns or rows]
    first = card.text.splitlines()
    await world.admin.click(card, "End round")
    last = (await shared(world)).text.splitlines()
    assert last[0] == "## Round 2 of 2"
    assert len(last) == len(first)
    assert rows[0] not in card.text


async def test_the_debriefs_picture_is_of_the_whole_class(world):
    card, own = await started(world, [world.ann, world.bob], game="penalty-kick", rounds=2)
    kicker, keeper = (world.ann, world.bob)[:: 1 if "🟢" in own[0].text else -1]
    await play_round(world, {kicker: "Shoot left", keeper: "Dive left"})
    card = await play_round(world, {kicker: "Shoot right", keeper: "Dive left"})
    assert "Kicker · Played: Shoot left 50%, Shoot right 50%." in card.alt_texts[0]
    assert card.buttons["Read the lesson"] == "lesson:penalty-kicks"


async def test_a_class_from_the_lobby_to_the_data(world):
    ann, bob = world.ann, world.bob
    card = await lobby(world, rounds=2)
    assert "2 rounds of 30 seconds. Pairs change each round." in card.text
    assert "host can download names" in card.text
    assert "Rock 0 / −1 / 1" in card.alt_texts[0]
    anns, bobs = await ann.click(card, "Join"), await bob.click(card, "Join")
    assert anns.private
    assert "**2** have joined." in (await shared(world)).text
    assert "ann" in card.text
    await world.admin.click(card, "Start")
    await shared(world)

    await ann.click(anns, "Rock")
    assert "Round 1: **Rock**" in anns.text
    assert "**1 of 2** have picked" in (await shared(world)).text
    assert "Picks in round" not in card.alt_texts[0]
    await play_round(world, {bob: "Paper"})
    assert "Round 2 of 2" in card.text
    assert "Rock 50%, Paper 50%. Nash play: Rock 33%" in card.alt_texts[0]
    assert "Your total: −1\nRock vs Paper: **−1**\n-# Round 1, with a classmate" in anns.text

    last = await play_round(world, {ann: "Rock", bob: "Paper"})
    assert "further down" in card.text
    assert "**33% of picks** would have to change" in last.text
    assert "**always Paper** would have earned 0.5 more" in last.text
    assert "Nash bot" not in last.text
    assert last.files
    assert "Your total: 2" in bobs.text
    assert len(private_cards(world, ann)) == 1
    assert last.buttons["Read the lesson"] == "lesson:mixed-strategy"
    assert (await ann.click(last, "Read the lesson")).private

    assert "Only the host" in (await ann.click(last, "Data")).text
    data = await world.admin.click(last, "Data")
    assert not any("ann" in row.values() for row in table_in(data))
    rows = table_in(await world.admin.click(data, "With names"))
    assert len(rows) == 4
    own, other = (next(r for r in rows[2:] if r["name"] == name) for name in ("ann", "bob"))
    assert own == {
        "round": "2",
        "player": other["partner"],
        "name": "ann",
        "side": "",
        "pick": "Rock",
        "partner": other["player"],
        "partner_pick": "Paper",
        "payoff": "-1",
        "total": "-2",
    }


async def test_sides_are_even_and_kept_and_each_has_its_own_buttons(world):
    people = [world.person(f"p{n}") for n in range(4)]
    card, own = await started(world, people, game="penalty-kick", pairing="fixed")
    kickers = [person for person, its in zip(people, own, strict=True) if "Kicker" in its.text]
    assert len(kickers) == 2
    for person, its in zip(people, own, strict=True):
        assert ("Shoot left" in its.buttons) == (person in kickers) != ("Dive left" in its.buttons)
    assert "Shoot left" not in card.buttons
    for _ in range(2):
        await play_round(world, {p: "Shoot left" if p in kickers else "Dive right" for p in people})
    for person, its in zip(people, own, strict=True):
        assert ("total: 1.9\n" if person in kickers else "total: 0.1\n") in its.text


async def test_a_leftover_meets_the_bot_and_an_absentee_stops_being_waited_for(world):
    ann, bob = world.ann, world.bob
    card, (anns, bobs) = await started(world, [ann, bob], pairing="fixed")
    for number in (1, 2):
        await play_round(world, {ann: "Rock"})
        assert f"Round {number} of 10" in card.text
        await shared(world, ROUND)
        assert f"Round {number}, with the Nash bot" in anns.text
        assert f"You missed round {number}" in bobs.text
    await play_round(world, {ann: "Rock"})
    assert "Round 4 of 10" in card.text
    # He goes first, since her pick alone would end the round.
    await play_round(world, {bob: "Rock"})
    await play_round(world, {ann: "Rock"})
    await play_round(world, {ann: "Rock"})
    assert "Round 5 of 10" in card.text
    assert "**1 of 2** have picked" in card.text


async def test_a_latecomer_plays_from_the_next_round(world):
    card, _ = await started(world, [world.ann, world.bob])
    cat = world.person("cat")
    assert "from the next round" in (cats := await cat.click(card, "Play")).text
    await play_round(world, {world.ann: "Rock", world.bob: "Rock"})
    assert "**0 of 3** have picked" in card.text
    assert "No result yet" in cats.text
    assert "Pick for round 2" in cats.text


async def test_a_typed_table_and_its_names_stay_text(world):
    table = "A \\ B | @everyone | **y** / =up | (3,3) | (0,5) / down | (5,0) | (1,1)"
    card, own = await started(world, [world.ann, world.bob], table=table, rounds=1)
    assert "@everyone" not in card.text
    first, second = (world.ann, world.bob)[:: 1 if "🟢" in own[0].text else -1]
    last = await play_round(world, {first: "=up", second: "@everyone"})
    assert last.buttons["Read the lesson"] == "lesson:prisoners-dilemma"
    picks = {row["pick"] for row in table_in(await world.admin.click(last, "Data"))}
    assert picks == {"'=up", "'@everyone"}


async def test_a_table_that_is_refused_can_be_edited_and_keeps_the_options(world):
    refusal = await world.admin.run("live class", table="1 2 3 4 5 6 / 6 5 4 3 2 1", rounds=3)
    assert "2 to 5 options" in refusal.text
    form = await world.admin.click(refusal, "Edit")
    field = form.modal["components"][0]["component"]["custom_id"]
    await world.admin.submit(form, **{field: "(1,2) (2,1)\n(2,0) (1,1)"})
    assert "3 rounds" in (await shared(world)).text


async def test_scripted_classmates_are_labelled_and_let_one_person_play(world):
    card = await lobby(world, game="prisoners-dilemma", rounds=3)
    await classmates.attend(world.ctx, world.channel.id)
    await world.admin.click(card, "Join")
    assert "🤖 Bot" in (await shared(world)).text
    await world.admin.click(card, "Start")
    await shared(world)
    for _ in range(3):
        await classmates.attend(world.ctx, world.channel.id)
        last = await play_round(world, {world.admin: "Confess"})
    assert "Cooperation" in last.text
    assert last.text.endswith("12 players · 3 rounds")
