"""The group games, played alone against learners."""

import csv
import io
import json
import re
from hashlib import sha256
from random import Random
from statistics import fmean

import pytest
from sqlalchemy import select, update

from bot.core.engine import PLAYER, play_plan
from bot.core.groups.catalog import GROUP_GAMES
from bot.core.groups.seated import seated
from bot.core.opponents.groups import GroupLearner
from bot.core.rounds import Sealed
from bot.core.stored_games import load_game
from bot.db.tables.play import matches
from bot.services import stored_rounds
from bot.services.matches import to_match
from tests.features.play.tables import give_up
from tests.features.play.test_trees import everything, exported, latest, moves

SEATS = [(key, side) for key, game in GROUP_GAMES.items() for side in range(game.roles)]


async def send(person, card, number):
    return await person.submit(await person.click(card, "Choose"), number=str(number))


async def notice(person, form, number):
    [followup] = (await person.actor.submit_modal(form, {"number": str(number)})).followups
    assert followup.ephemeral
    return str(followup.components)


async def move(person, card):
    if "Choose" in card.buttons:
        return await send(person, card, 3)
    return await person.click(card, moves(card)[-1])


async def stack(world, plan, luck=0):
    row = await latest(world)
    packed = stored_rounds.pack_sealed(to_match(row).game, Sealed(plan, (), luck.to_bytes(16)))
    await world.execute(update(matches).filter_by(id=row.id).values(sealed=packed))


async def rows_of(person):
    sheet = (await exported(person))["rpsbot-group-rounds.csv"]
    return list(csv.DictReader(io.StringIO(sheet.decode("utf-8-sig"))))


def against(key, side, reply, seed, rounds=20):
    """Hands against an opponent that is saved and loaded at every round, as in a match."""
    game, random, hands = seated(GROUP_GAMES[key], side), Random(seed), []
    opponent = GroupLearner(game)
    opponent.begin_game()
    for _ in range(rounds):
        plan, luck = opponent.plan(random), random.getrandbits(128)
        hand = play_plan(game, [], plan, luck)
        if game.to_act(hand):
            own = reply(game.sees(hand, PLAYER), game.options(hand, PLAYER))
            hand = play_plan(game, [own], plan, luck)
        opponent.observe_hand(hand)
        state, opponent = opponent.save(), GroupLearner(game)
        opponent.load(state)
        assert opponent.save() == state
        hands.append(hand)
    return game, hands


@pytest.mark.parametrize(("key", "side"), SEATS)
def test_every_plan_finishes_a_hand_that_pays_the_right_seat(key, side):
    random = Random(1)
    game, hands = against(key, side, lambda _seen, options: random.choice(options), seed=0)
    for hand in hands:
        assert not game.to_act(hand)
        assert load_game(game.dumps()).payoffs(hand)[PLAYER] == game.rules.payoff(hand, side)


def test_the_learners_learn_within_a_game():
    def late(key, side, reply):
        return [hand for seed in range(8) for hand in against(key, side, reply, seed)[1][-5:]]

    assert fmean(hand[1] for hand in late("guess", 0, lambda *_: 20)) < 25
    assert fmean(hand[1] for hand in late("public-goods", 0, lambda *_: 20)) < 2
    assert {hand[1] for hand in late("ultimatum", 0, lambda *_: 5)} == {1}
    assert fmean(abs(hand[4] - hand[1]) for hand in late("second-price", 0, lambda *_: 50)) < 12
    repaid, cheated = (
        fmean(hand[0] for hand in late("trust", 1, lambda _seen, options, at=at: options[at]))
        for at in (-1, 0)
    )
    assert repaid > cheated + 20


@pytest.mark.parametrize(("key", "side"), SEATS)
async def test_every_game_can_be_played_given_up_and_exported(world, key, side):
    ann = world.ann
    card = await ann.run("play", game=key, side=("row", "column")[side])
    for _ in range(2):
        await move(ann, card)
    assert "Round 3 of 20" in card.text
    await give_up(ann, card)
    assert "Gave up after round 2" in card.text
    assert "No-regret learners" in card.text
    match = to_match(await latest(world))
    paid = [float(row["player_payoff"]) for row in await rows_of(ann)]
    assert paid == pytest.approx([float(match.game.rules.payoff(h, side)) for h in match.hands])


async def test_a_whole_game_is_set_beside_the_theory_and_listed(world):
    ann = world.ann
    card = await ann.run("play", game="Guessing")
    await stack(world, (30, 40, 50, 60))
    await send(ann, card, " $20 ")
    assert "The average was 40, so the target was 26.67. You guessed 20" in card.text
    assert "Your move: 20. Theirs: 30, 40, 50, 60." in card.alt_texts[0]
    assert "You 0, Regret matcher 25" in card.alt_texts[0]
    await world.restart()
    card = await ann.run("play")
    for _ in range(19):
        await send(ann, card, 10)
    for words in ("Average guess: **10.5**", "Theory: 0.", "Nagel"):
        assert words in card.text
    first = (await rows_of(ann))[0]
    assert (first["group_game"], first["player"], first["others"]) == ("guess", "20", "30 40 50 60")
    [game] = json.loads((await exported(ann))["rpsbot.json"])["games"]
    assert game["hands"][0] == [20, 30, 40, 50, 60]
    history = await ann.click(await ann.run("stats"), "History")
    assert "Guessing game" in history.text
    assert "Nagel" in (await ann.press(history, f"review:{game['id']}")).text
    assert "Round 1 of 20" in (await ann.click(card, "Rematch")).text


async def test_a_bad_or_late_number_plays_nothing(world):
    ann = world.ann
    card = await ann.run("play", game="public-goods")
    for typed in ("21", "five", "-1", "2.5"):
        refusal = await send(ann, card, typed)
        assert refusal.private
        assert "a whole number from 0 to 20" in refusal.text
    choose = card.buttons["Choose"]
    early, later = [await ann.click(card, "Choose") for _ in range(2)]
    await send(ann, card, 5)
    assert "was not used" in await notice(ann, early, 6)
    await ann.press(card, choose)
    assert "Round 2 of 20" in card.text
    await give_up(ann, card)
    assert "was not used" in await notice(ann, later, 7)
    assert [row["player"] for row in await rows_of(ann)] == ["5"]


async def test_the_last_round_is_told_under_the_buttons_so_that_they_stay_in_place(world):
    card = await world.ann.run("play", game="volunteer")
    first = card.text.splitlines()
    await world.ann.click(card, "Volunteer")
    *above, last = card.components
    assert "Last: **" in last["content"]
    assert "You volunteered" in last["content"]
    assert (
        "\n".join(part["content"] for part in above if "content" in part).splitlines()[1:]
        == first[1:]
    )


async def test_a_double_tap_plays_one_round(world):
    card = await world.ann.run("play", game="minimum-effort")
    assert moves(card) == list("1234567")
    await stack(world, (7, 4, 5))
    await world.at_once(*[(world.ann, card, card.buttons["7"])] * 2)
    assert "Round 2 of 20" in card.text
    assert "Last: **+70**" in card.text


async def test_the_others_values_and_bids_change_nothing_that_can_be_seen(world):
    ann, seen = world.ann, []
    card = await ann.run("play", game="first-price")
    stale = f"throw:{(await latest(world)).id}:0:0"
    for values, step in (((70, 10, 20), 3), ((70, 90, 55), 17), ((71, 10, 20), 3)):
        await stack(world, (step,) * 22, sum(value * 101**at for at, value in enumerate(values)))
        await ann.press(card, stale)
        seen.append((everything(card), await exported(ann)))
    assert seen[0] == seen[1]
    assert "Your value: **71**" in card.text
    assert "Your value: 71" in str((await ann.click(card, "Choose")).modal)
    [seal] = re.findall(r"[0-9a-f]{64}", (await ann.click(card, "Verify")).text)
    await send(ann, card, 16)
    assert "Your move: 16. Theirs: 15, 15." in card.alt_texts[0]
    assert "Last: **+55**" in card.text
    [text] = re.findall(r"'(rpsbot:.*)'", (await ann.click(card, "Verify")).text)
    assert sha256(text.encode()).hexdigest() == seal


async def test_a_receiver_returns_no_more_than_they_got_and_may_get_nothing(world):
    ann = world.ann
    await ann.run("play", game="trust", side="column")
    await stack(world, (0,))
    card = await ann.run("play")
    assert "You were sent 0" in card.text
    await ann.click(card, "Next round")
    await stack(world, (10,))
    card = await ann.run("play")
    assert "from 0 to 30" in (await send(ann, card, 31)).text
    await send(ann, card, 12)
    await give_up(ann, card)
    assert [(row["known"], row["player"], row["player_payoff"]) for row in await rows_of(ann)] == [
        ("0", "", "0"),
        ("10", "12", "18"),
    ]
    assert "You are the sender" in (await ann.click(card, "Swap sides")).text


async def test_a_lost_memory_is_replayed(world):
    card = await world.ann.run("play", game="common-value")
    await send(world.ann, card, 40)
    before = await latest(world)
    await send(world.ann, card, 40)
    learnt = (await latest(world)).memory
    undone = {name: getattr(before, name) for name in ("steps", "salts", "sealed")}
    await world.execute(update(matches).values(memory=None, **undone))
    await send(world.ann, await world.ann.run("play"), 40)
    assert (await latest(world)).memory == learnt


async def test_an_open_game_can_be_switched_for_one(world):
    await world.ann.run("play", game="chicken")
    card = await world.ann.click(await world.ann.run("play", game="volunteer"), "Switch")
    assert moves(card) == ["Stay out", "Volunteer"]


async def test_a_rival_or_another_opponent_is_refused_with_the_cause(world):
    for options, cause in (
        ({"rival": world.bob.actor}, "`/live class game:cournot`"),
        ({"opponent": "nash"}, "Only `regret-matching`"),
    ):
        refusal = await world.ann.run("play", game="cournot", **options)
        assert refusal.private
        assert cause in refusal.text
    assert await world.rows(select(matches)) == []
