import random

import pytest

from bot.core.games import parse_tree
from bot.core.games.trees import efg
from bot.core.games.trees.presets import TREE_PRESETS
from kit.trees import random_efg
from tests.features.solve.test_solve import fields

ENTRY = "Ann: Out (0, 2), In\nIn > Bob: Fight (-1, -1), Share (1, 1)"


def words(card):
    return (
        card.text.replace("\\", "")
        .replace("**", "")
        .replace("\N{SINGLE RIGHT-POINTING ANGLE QUOTATION MARK}", ">")
    )


def topics(card):
    return [option["value"] for option in card.menus[0]["options"]]


async def test_entry_from_the_answer_to_its_table(world):
    card = await world.ann.run("solve", preset="entry")
    assert card.private
    assert "Incumbent · payoff 1\n• After Move in: Make room" in words(card)
    assert "There is no other." in card.text
    assert "After Move in: Make room" in card.alt_texts[0]
    card = await world.ann.click(card, "See an empty threat")
    assert "threatens Fight. But that would earn −1, and Make room would earn 1." in card.text
    card = await world.ann.choose(card, "steps")
    assert "Incumbent does best with Make room." in card.text
    card = await world.ann.click(card, "Next")
    assert "Entrant does best with Move in.\n• Stay out: (0, 2)\n• Move in: (1, 1)" in words(card)
    assert "Next" not in card.buttons
    table = await world.ann.click(await world.ann.choose(card, "table"), "Solve the table")
    assert "Infinitely many equilibria" in table.text


async def test_beliefs_other_equilibria_and_the_gambit_file(world):
    card = await world.ann.run("solve", preset="beer-quiche")
    assert "infinitely many" in card.text
    card = await world.ann.choose(card, "beliefs")
    assert "• Strong > Beer: 9/10 ÷ 1 = 9/10" in words(card)
    card = await world.ann.choose(card, "others")
    assert "Page 1 of 4" in card.text
    card = await world.ann.choose(card, "downloads")
    assert card.files["game.efg"].decode() == efg.write(TREE_PRESETS["beer-quiche"])


async def test_a_large_tree_comes_whole_as_a_file(world):
    card = await world.ann.run("solve", preset="kuhn-poker")
    assert card.files["tree.pdf"].startswith(b"%PDF")
    assert "payoff −1/18" in card.text
    assert "too large to search for others" in card.text


@pytest.mark.parametrize("option", ["tree", "table"])
async def test_a_typed_tree_is_edited_in_place_and_shared(world, option):
    card = await world.ann.run("solve", **{option: ENTRY.replace("\n", "; ")})
    form = await world.ann.click(card, "Edit")
    assert fields(form) == {"table": ENTRY}
    edited = await world.ann.submit(form, table=ENTRY.replace("(-1, -1)", "(-1, 3)"))
    assert edited.id == card.id
    assert "• After In (not reached): Fight" in words(edited)
    shared = await world.ann.click(edited, "Share")
    assert not shared.private
    assert "(-1, 3)" in fields(await world.bob.click(shared, "Edit a copy"))["table"]


async def test_a_refusal_names_the_line_and_keeps_the_text(world):
    text = ENTRY.replace("\n", "; ").replace("Share (1, 1)", "Share; Share > Cy: Go (0, 0)")
    card = await world.ann.run("solve", tree=text)
    assert "Line 3 has a third player, “Cy”" in card.text
    form = await world.ann.click(card, "Edit")
    assert fields(form) == {"table": text}
    assert "payoff 1" in (await world.ann.submit(form, table=ENTRY)).text


async def test_a_gambit_file_is_solved_or_kept(world):
    text = efg.write(parse_tree(random_efg(random.Random(1), 120, spread=999)))
    card = await world.ann.run("solve", file=("game.efg", text.encode()))
    assert "solution.txt" in card.files
    typed = "\n".join(fields(await world.ann.click(card, "Edit")).values())
    assert parse_tree(typed) == parse_tree(text)
    broken = text.replace('"B"', '"B" "C"')
    card = await world.ann.run("solve", file=("game.efg", broken.encode()))
    assert "Line 1 has a third player" in card.text
    assert card.files["tree.txt"].decode("utf-8-sig") == broken


async def test_any_names_stay_text_and_fit_on_every_card(world):
    first, second, move = "@everyone " + "*" * 90, "😀" * 100, "$x^$_" * 19
    turns = [f"{first}: " + ", ".join(f"{move}{at}" for at in range(2))]
    for at in range(2):
        replies = ", ".join(f"日本{'*' * 90}{n} ({n * 10**20}/7, {at - n})" for n in range(4))
        turns.append(f"{move}{at} > {second} (`{'_' * 90}): {replies}")
    form = await world.ann.run("solve", preset="own-tree")
    card = await world.ann.submit(form, table="\n".join(turns))
    assert "In pictures" in card.text
    for topic in topics(card):
        card = await world.ann.choose(card, topic)
        assert "@everyone" not in card.text


async def test_a_tree_with_no_moves_has_an_answer(world):
    card = await world.ann.run(
        "solve", file=("game.efg", b'EFG 2 R "" { "" "" } t "" 1 "" { 4 5 }')
    )
    assert "Player 2 · payoff 5" in card.text
    assert "Downloads" in (await world.ann.choose(card, "downloads")).text


async def test_presets_are_suggested_and_found_by_name_in_the_readers_language(world):
    world.ann.speaks("de")
    found = await world.ann.actor.autocomplete(world.channel, "solve", "preset", "POKER")
    assert [each["name"] for each in found] == ["Kuhn-Poker", "Mini-Poker"]
    card = await world.ann.run("solve", preset="mini poker")
    assert "Dame: Setzen (1/3) oder Aussteigen (2/3)" in words(card)
    assert "König > Bieter" in fields(await world.ann.click(card, "Ändern"))["table"]
    assert "which game “poker” is" in (await world.bob.run("solve", preset="poker")).text
