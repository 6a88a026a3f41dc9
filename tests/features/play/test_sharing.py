"""Share, and trying to beat what was shared."""

import io

import pytest
from PIL import Image
from sqlalchemy import select

from bot.db.tables.play import matches
from tests.features.play.playing import give_up

CYCLE = ("RPS" * 7)[:20]
# Against the Counter, these differ by far more than its few random throws can make up.
POOR, GOOD = "R" * 20, "RRRRRRRSSSSSSPPPPPPP"


async def shared_game(person, moves, **options):
    card = await person.play(await person.run("rps play", **options), moves)
    return await person.click(await person.click(card, "Share"), "Without it")


async def test_the_tell_is_posted_only_when_chosen(world):
    card = await world.ann.play(await world.ann.run("rps play"), CYCLE)
    assert "someone else's" in (await world.bob.click(card, "Share")).text
    question = await world.ann.click(card, "Share")
    assert question.private
    assert len(world.posts()) == 1

    without, with_it = [await world.ann.click(question, way) for way in ("Without it", "With it")]
    assert "cycle" not in without.text + without.alt_texts[0]
    assert "You cycle" in with_it.alt_texts[0]
    heights = []
    for post in (without, with_it):
        assert not post.private
        assert "of their 20 throws. Luck would get about 7" in post.alt_texts[0]
        width, height = Image.open(io.BytesIO(*post.files.values())).size
        assert width / height <= 11 / 7
        heights.append(height)
    assert heights[0] < heights[1]


async def test_without_charts_it_is_all_in_words(world):
    card = await world.ann.play(await world.ann.run("rps play", charts=False), CYCLE)
    post = await world.ann.click(await world.ann.click(card, "Share"), "With it")
    assert post.files == {}
    assert "of their 20 throws" in post.text
    assert "You cycle" in post.text


@pytest.mark.parametrize(
    ("theirs", "mine", "news", "onward"),
    [(POOR, GOOD, "You beat it", "Rematch"), (GOOD, POOR, "Not this time", "Try again")],
)
async def test_an_attempt_is_blank_survives_a_restart_and_is_judged(
    world, theirs, mine, news, onward
):
    post = await shared_game(world.ann, theirs, opponent="frequency")
    earlier = await world.bob.play(await world.bob.run("rps play", opponent="frequency"), "PP")
    await give_up(world.bob, earlier)
    card = await world.bob.click(post, "Try to beat it")
    assert "**bob** vs **Counter**\n-# 🎯 To beat:" in card.text
    assert "No idea" in (await world.bob.play(card, mine[0])).text

    await world.restart()
    last = await world.bob.play(await world.bob.run("rps play"), mine[1:])
    assert news in last.text
    again = await world.bob.click(last, onward)
    assert ("To beat" in again.text) == (onward == "Try again")


async def test_giving_up_beats_nothing(world):
    post = await shared_game(world.ann, POOR, opponent="frequency")
    card = await world.bob.play(await world.bob.click(post, "Try to beat it"), "RS")
    assert "Not this time" in (await give_up(world.bob, card)).text


async def test_an_open_game_is_left_only_by_agreement_and_the_dare_is_kept(world):
    post = await shared_game(world.ann, POOR, learning_rate=2.0)
    assert "learning rate 2" in post.text
    open_game = await world.bob.run("rps play", opponent="nash")
    offer = await world.bob.click(post, "Try to beat it")
    await world.bob.play(open_game, "R")
    assert "as a loss" in (await world.bob.click(offer, "Switch")).text
    assert "To beat" in (await world.bob.click(offer, "Switch")).text
    own = select(matches).filter_by(player_id=world.bob.id).order_by(matches.c.seq)
    left, attempt = await world.rows(own)
    assert (left.status, attempt.fresh, attempt.settings["learning_rate"]) == ("given_up", True, 2)
