"""Double taps, old buttons and second dares cost nothing that they did not warn of."""

import pytest
from sqlalchemy import select

from bot.db.tables.play import matches
from tests.features.play.playing import details, give_up
from tests.features.play.test_sharing import GOOD, POOR, shared_game

# For each command: its options for one game, a move in that game, and its options for another.
GAMES = {
    "rps play": ({"opponent": "mwu", "charts": False}, "Rock", {"opponent": "nash"}),
    "play": ({"game": "two-by-two"}, "Top", {"game": "penalty-kick"}),
}
both_commands = pytest.mark.parametrize("command", GAMES)


async def statuses(world, person):
    own = select(matches).filter_by(player_id=person.id).order_by(matches.c.seq)
    return [row.status for row in await world.rows(own)]


def rows(card):
    """The labels in each row of buttons."""
    found = (part["components"] for part in card.components if part["type"] == 1)
    return [[part["label"] for part in row if "label" in part] for row in found]


@both_commands
async def test_a_switch_that_has_become_a_loss_moves_away_from_the_finger(world, command):
    first, move, other = GAMES[command]
    card = await world.ann.run(command, **first)
    offer = await world.ann.run(command, **other)
    assert rows(offer) == [["Resume", "Switch"]]
    await world.ann.click(card, move)
    await world.at_once(*[(world.ann, offer, offer.buttons["Switch"])] * 2)
    assert "as a loss" in offer.text
    assert rows(offer) == [["Switch"], ["Resume"]]
    assert await statuses(world, world.ann) == ["open"]


@both_commands
async def test_a_switch_from_an_ended_game_is_not_offered_again_for_the_next(world, command):
    first, move, other = GAMES[command]
    card = await world.ann.click(await world.ann.run(command, **first), move)
    offer = await world.ann.run(command, **other)
    await give_up(world.ann, card)
    await world.ann.click(await world.ann.run(command, **first), move)
    await world.ann.click(offer, "Switch")
    assert "Nothing was switched" in offer.text
    assert rows(offer) == [["Resume"]]
    assert "Round 2 of 20" in (await world.ann.click(offer, "Resume")).text
    assert await statuses(world, world.ann) == ["given_up", "open"]


@both_commands
async def test_giving_up_is_confirmed_above_the_moves(world, command):
    first, move, _ = GAMES[command]
    card = await world.ann.click(await world.ann.run(command, **first), move)
    moves, actions = rows(card)
    assert "Give up" in actions
    await world.ann.click(card, "Give up")
    assert rows(card) == [["Yes, give up"], moves, ["Keep playing"]]


async def test_a_double_tap_neither_shares_a_game_nor_adds_its_tell(world):
    card = await world.ann.play(await world.ann.run("rps play", charts=False), "R" * 20)
    assert "Share" in rows(card)[-1]
    assert rows(await world.ann.click(card, "Share"))[-1] == ["Without it"]


@both_commands
@pytest.mark.parametrize("played", [True, False])
async def test_an_old_resume_starts_nothing(world, command, played):
    first, move, other = GAMES[command]
    card = await world.ann.run(command, **first)
    offer = await world.ann.run(command, **other)
    if played:
        await give_up(world.ann, await world.ann.click(card, move))
    else:
        await world.ann.click(card, "Give up")
    assert "nothing to resume" in (await world.ann.click(offer, "Resume")).text
    assert await statuses(world, world.ann) == ["given_up"] * played


async def test_an_old_resume_on_the_ladder_starts_nothing(world):
    card = await world.ann.click(await world.ann.run("rps ladder"), "Play")
    ladder = await world.ann.run("rps ladder")
    await world.ann.play(card, "R" * 20)
    assert "nothing to resume" in (await world.ann.click(ladder, "Resume")).text
    assert await statuses(world, world.ann) == ["finished"]


async def test_a_dare_and_its_rematch_leave_the_saved_settings_alone(world):
    bob = world.bob
    post = await shared_game(world.ann, POOR, learning_rate=2.0, charts=False)
    for options in ({"learning_rate": 0.5}, {"opponent": "nash"}):
        await bob.click(await bob.run("rps play", charts=False, private=True, **options), "Give up")

    await bob.click(post, "Try to beat it")
    resumed = await bob.run("rps play")
    assert "To beat" in resumed.text
    await bob.play(resumed, "R" * 3 + "SRP" * 5 + "SR")
    usual = await bob.run("rps play")
    assert "vs **Nash**" in usual.text

    rematch = await bob.click(await bob.click(resumed, "Rematch"), "Switch")
    assert "learning rate 2" in (await details(bob, rematch)).text
    await bob.click(rematch, "Give up")
    own = await bob.run("rps play", opponent="mwu")
    assert "learning rate 0.5" in (await details(bob, own)).text


async def test_a_dare_asks_before_it_replaces_a_half_played_game(world):
    bob, options = world.bob, {"opponent": "frequency", "charts": False, "fresh": True}
    easy, hard = [await shared_game(world.ann, moves, **options) for moves in (POOR, GOOD)]
    await bob.play(await bob.run("rps play", **options), "R")
    offer = await bob.click(easy, "Try to beat it")
    assert "as a loss" in offer.text
    card = await bob.play(await bob.click(offer, "Switch"), "RS")
    assert (await bob.click(easy, "Try to beat it")).text == card.text

    offer = await bob.click(hard, "Try to beat it")
    assert "as a loss" in offer.text
    assert (await bob.click(offer, "Resume")).text == card.text
    assert "Not this time" in (await give_up(bob, card)).text


async def test_a_stray_tap_on_its_mind_does_not_mark_the_game(world):
    card = await world.ann.run("rps play")
    for _tap in range(2):
        question = await world.ann.click(card, "Its mind")
    assert question.private
    assert "will say that you looked" in question.text
    assert "peeked" not in (await world.ann.play(card, "R")).text
    await world.ann.click(question, "Look")
    assert "peeked" in (await world.ann.play(card, "R")).text
    assert "Look again" in (await world.ann.click(card, "Its mind")).buttons
