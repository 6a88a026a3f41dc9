"""Poker and other trees against the bot."""

import csv
import io
import json
import re
from hashlib import sha256

from sqlalchemy import select, update

from bot.core.rounds import Sealed
from bot.db.tables.play import matches
from bot.services import stored_rounds
from bot.services.matches import to_match
from tests.features.play.tables import give_up

TYPED = "Ann: Out (0, 2), In; In > Bob: Fight (-1, -1), Share (1, 1)"
# The second player's plan, for each card from the jack: after a check, then facing a bet.
ALWAYS_BET = (1,) * 6
DEALS = {"JQ": 0, "JK": 3, "QJ": 1, "QK": 4, "KJ": 2, "KQ": 5}


def moves(card):
    return [label for label, each in card.buttons.items() if each.startswith("throw:")]


def everything(card):
    return card.text, card.alt_texts, card.buttons, list(card.files.values())


async def latest(world):
    return (await world.rows(select(matches).order_by(matches.c.seq)))[-1]


async def stack(world, deal, plan):
    """Replace the sealed hand of Kuhn poker."""
    row = await latest(world)
    sealed = Sealed(plan, stored_rounds.sealed(row).mix, DEALS[deal].to_bytes(16))
    packed = stored_rounds.pack_sealed(to_match(row).game, sealed)
    await world.execute(update(matches).filter_by(id=row.id).values(sealed=packed))


async def play_out(person, card, *liked):
    while options := moves(card):
        await person.click(card, next((each for each in liked if each in options), options[0]))
    return card


async def exported(person):
    return (await person.run("privacy export")).files


async def test_a_hand_of_two_steps_ends_in_a_showdown_on_the_card_that_deals_the_next(world):
    ann = world.ann
    card = await ann.run("play", game="kuhn-poker")
    await stack(world, "QJ", ALWAYS_BET)
    check = card.buttons["Check"]
    await ann.click(card, "Check")
    assert moves(card) == ["Fold", "Call"]
    assert "**Queen** · Pot 3" in card.text
    assert "Learner: ?, Bet" in card.alt_texts[0]

    before, row = everything(card), await latest(world)
    await ann.press(card, check)
    assert (everything(card), await latest(world)) == (before, row)

    await world.restart()
    call = card.buttons["Call"]
    await world.at_once((ann, card, call), (ann, card, call))
    assert "Round 2 of 20" in card.text
    assert "showdown, +2" in card.text
    assert "Last: Q / J" in card.alt_texts[0]
    assert to_match(await latest(world)).moves_so_far == ()


async def test_the_opponents_card_and_plan_change_nothing_that_can_be_seen(world):
    ann, seen = world.ann, []
    card = await ann.run("play", game="kuhn-poker")
    await stack(world, "QJ", ALWAYS_BET)
    await ann.click(card, "Check")
    for deal, plan in (("QJ", ALWAYS_BET), ("QK", (0, 0, 0, 0, 1, 0)), ("KJ", ALWAYS_BET)):
        await stack(world, deal, plan)
        await ann.press(card, card.buttons["Call"].replace(":2:", ":1:"))
        seen.append((everything(card), await exported(ann)))
    assert seen[0] == seen[1]
    assert seen[0][0] != seen[2][0]
    assert json.loads(seen[0][1]["rpsbot.json"])["games"][0]["moves_so_far"] == [0]
    refusal = await ann.press(card, f"mind:{(await latest(world)).id}:1")
    assert "does not work for this kind of game" in refusal.text


async def test_a_hidden_type_does_not_show_on_a_plain_board(world):
    card, seen = await world.ann.run("play", game="beer-quiche", side="column"), []
    row = await latest(world)
    for ticket in (0, 9):
        sealed = Sealed((0, 0), stored_rounds.sealed(row).mix, ticket.to_bytes(16))
        packed = stored_rounds.pack_sealed(to_match(row).game, sealed)
        await world.execute(update(matches).values(sealed=packed))
        await world.ann.press(card, f"throw:{row.id}:0:0")
        seen.append(everything(card))
    assert seen[0] == seen[1]
    assert "Duel: 0…1 / 0…1" in card.alt_texts[0]


async def test_a_seal_shown_before_a_hand_is_of_its_plan_and_deal(world):
    ann = world.ann
    card = await ann.run("play", game="kuhn-poker", opponent="nash")
    [seal] = re.findall(r"[0-9a-f]{64}", (await ann.click(card, "Verify")).text)
    await ann.click(card, "Bet")
    proof = await ann.click(card, "Verify")
    [text] = re.findall(r"'(rpsbot:.*)'", proof.text)
    assert sha256(text.encode()).hexdigest() == seal
    match = to_match(await latest(world))
    first, second, *_bets = match.game.tree.history(match.game.node(match.hands[0]))
    assert f":{first}:{second}:".lower() in text
    assert "King, facing a bet: Call" in proof.text


async def test_a_whole_game_is_judged_listed_exported_and_remembered(world, caplog):
    ann = world.ann
    card = await play_out(ann, await ann.run("play", game="stripped-down-poker"), "Bet")
    files = await exported(ann)
    [game] = json.loads(files["rpsbot.json"])["games"]
    queens = sum(hand[0] == "Queen" for hand in game["hands"])
    assert f"Bluffed {queens} of {queens}" in card.text
    # A caller who always calls then breaks even, where the equilibrium wins a third.
    assert "gives away 0.33 a hand" in card.text
    rows = list(csv.DictReader(io.StringIO(files["rpsbot-tree-rounds.csv"].decode("utf-8-sig"))))
    assert [row["path"] for row in rows] == [" > ".join(hand) for hand in game["hands"]]
    assert "Stripped\\-down poker" in (await ann.click(await ann.run("stats"), "History")).text

    again = await ann.click(card, "Rematch")
    assert "It recalls 20 rounds" in again.text
    await ann.click(again, "Bet")
    row = await latest(world)
    assert to_match(row).rounds[0].mix[0] > 0.9
    await ann.click(again, "Bet")
    learnt = (await latest(world)).memory
    columns = ("steps", "salts", "mixes", "sealed")
    undone = {name: getattr(row, name) for name in columns}
    await world.execute(update(matches).filter_by(id=row.id).values(memory=None, **undone))
    await ann.press(again, f"throw:{row.id}:2:0")
    assert "rebuilding" in caplog.text
    assert (await latest(world)).memory == learnt


async def test_a_hand_that_ends_before_your_turn_takes_one_tap(world):
    card = await world.ann.run("play", game="centipede", side="column", opponent="nash")
    assert moves(card) == ["Next hand"]
    assert "👇 It ended the hand" in card.text
    await world.ann.click(card, "Next hand")
    await give_up(world.ann, card)
    assert "**1 a hand.** If both play the equilibrium, this side gets 1." in card.text
    assert moves(await world.ann.click(card, "Swap sides")) == ["Take", "Wait"]


async def test_a_typed_tree_is_played_from_solve_and_survives_a_switch(world):
    ann = world.ann
    await ann.run("play", game="Kuhn")
    clash = await ann.click(await ann.run("solve", tree=TYPED), "Play")
    card = await ann.click(clash, "Switch")
    assert moves(card) == ["Out", "In"]
    assert "Bob: Fight" in (await ann.click(card, "Tree")).text
    for option in ("tree", "table"):
        assert (await ann.run("play", **{option: TYPED})).buttons == card.buttons


async def test_what_cannot_be_played_is_refused_with_the_cause(world):
    wide = "A: " + ", ".join(f"m{n} ({n}, 0)" for n in range(5)) + ", x; x > B: y (0,0), z (1,1)"
    for options, cause in (
        ({"tree": wide}, "a turn with 6 moves"),
        ({"tree": "A: x (1, 0), y (0, 1)"}, "each of its two players needs a turn"),
        ({"game": "entry", "opponent": "pattern"}, "Only `mwu` and `nash`"),
        ({"game": "entry", "tree": TYPED}, "just one of"),
        ({"game": "poker"}, "can't tell which game"),
    ):
        refusal = await world.ann.run("play", **options)
        assert refusal.private
        assert cause in refusal.text
    assert await world.rows(select(matches)) == []


async def test_the_opponent_cannot_be_changed_half_way_through_the_first_hand(world):
    card = await world.ann.run("play", game="kuhn-poker")
    menu = card.menus[0]["custom_id"]
    await stack(world, "QJ", ALWAYS_BET)
    await world.ann.click(card, "Check")
    assert not card.menus
    await world.at_once((world.ann, card, menu, "nash"))
    assert ((await latest(world)).opponent, moves(card)) == ("mwu", ["Fold", "Call"])
    assert "Play the round" in (await world.ann.click(card, "Verify")).text
    assert "called off in round 1" in (await world.ann.click(card, "Give up")).text


async def test_one_hand_is_too_few_to_say_what_a_player_gives_away(world):
    card = await world.ann.run("play", game="kuhn-poker")
    await stack(world, "JQ", ALWAYS_BET)
    await world.ann.click(card, "Bet")
    await give_up(world.ann, card)
    assert "It takes 10 hands to judge a player.\n**Bluffed 1 of 1**" in card.text
    assert "gives" not in card.text
