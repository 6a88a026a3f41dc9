from random import Random

from sqlalchemy import update

from bot.core.habits import find_habits
from bot.core.record import EndedGame
from bot.db.tables.play import matches
from bot.features.stats.cards.habits import strongest
from kit.past_games import DRAWN, LOST, WON, game, store
from tests.features.play.playing import give_up
from tests.features.play.tables import DILEMMA, choose


async def test_a_newcomer_is_offered_a_game_which_counts_once_it_ends(world):
    card = await world.ann.run("stats")
    assert card.private
    assert list(card.buttons) == ["Play"]
    playing = await world.ann.play(await world.ann.click(card, "Play"), "RR")
    assert list((await world.ann.run("stats")).buttons) == ["Play"]

    await give_up(world.ann, playing)
    card = await world.ann.run_in_dm("stats")
    assert "**1 game:** won 0, lost 1, drew 0\n-# 2 rounds" in card.text
    await world.ann.click(card, "Habits")
    assert "Too early to tell" in card.text
    assert "predict" not in card.text
    assert list(card.files) == ["picture-0.png"]


async def test_the_overview_tells_opponents_and_looks_apart_and_leaves_out_stages(world):
    await store(
        world,
        world.ann,
        game(*LOST),
        game(*WON, looked=True),
        game(*WON, kind="stage", opponent="cycle"),
        game(*DRAWN, opponent="nash"),
        game("RR", "SS", opponent="nash", status="given_up"),
    )
    card = await world.ann.run("stats")
    assert card.private
    assert "**4 games:** won 1, lost 2, drew 1\n-# 62 rounds: won 22, lost 20, tied 20" in card.text
    assert "Learner: **0–1–0**\nLearner (peeked): **1–0–0**\nNash: **0–1–1**" in card.text
    assert "**Worse than luck.** Over 42 rounds, random throws score −18 or worse" in card.text
    assert "**Streak: 1 loss.** Most won in a row: 0 games, 2 rounds." in card.text
    assert card.alt_texts[0].endswith("Learner and Nash: +2 after 62 rounds.")
    assert card.files["picture-0.png"].startswith(b"\x89PNG")

    card = await world.ann.run("stats", opponent="nash")
    assert "It could be luck" in card.text
    await world.ann.click(card, "History")
    assert "games against Nash\n-# 2 games" in card.text
    assert "against Counter" in (await world.ann.run("stats", opponent="frequency")).text


async def test_a_rare_score_that_is_still_called_luck_says_where_the_bar_is(world):
    await store(world, world.ann, game("R" * 20, "S" * 8 + "R" * 12))
    card = await world.ann.run("stats")
    assert (
        "**It could be luck.** Over 20 rounds, random throws score +8 or better 2% of the time. "
        "It takes 0.5% or less to rule luck out."
    ) in card.text
    await store(world, world.ann, game("R" * 20, "P" * 8 + "R" * 12))
    assert "It takes" not in (await world.ann.run("stats")).text


async def test_a_habit_is_named_with_its_exploit_and_its_fix(world):
    await store(world, world.ann, *[game("RPS" * 6 + "RP", "R" * 20)] * 5)
    card = await world.ann.click(await world.ann.run("stats"), "Habits")
    assert (
        "**You switch to what beats your last move 100% of the time.**\n-# 95 times out of 95"
        in card.text
    )
    # After rock comes paper, which scissors beats; and scissors loses to that rock.
    assert "answer with what loses to your last move, and get 100 points ahead" in card.text
    assert "let a die choose" in card.text
    assert "-# **Exploitability 0.05:**" in card.text
    assert "After rock, rock 0, paper 35, scissors 0." in card.alt_texts[0]


async def test_history_pages_through_every_game_and_reopens_any(world):
    won = (game("R" * wins, "S" * wins) for wins in range(1, 18))
    await store(world, world.ann, *won)
    card = await world.ann.click(await world.ann.run("stats"), "History")
    assert "`1` **Won 17–0** · Learner" in card.text
    await world.ann.click(card, "Older ›")
    review = await world.ann.click(card, "7")
    assert "You won 11–0" in review.text
    assert {"Why?", "Verify"} <= set(review.buttons)
    assert review.files

    await world.ann.choose(card, "3")
    assert "`17` **Won 1–0**" in card.text
    await world.execute(update(matches).where(matches.c.seq > 2).values(kind="stage"))
    await world.ann.click(card, "‹ Newer")
    assert "2 games" in card.text
    assert "`2` **Won 1–0**" in card.text


async def test_others_see_only_public_games_in_this_server(world):
    elsewhere = (game(*LOST, guild_id=guild_id) for guild_id in (None, 1))
    await store(world, world.ann, game(*WON), game(*LOST, private=True), *elsewhere)
    card = await world.bob.run("stats", user=world.ann.actor)
    assert "**1 game:** won 1, lost 0" in card.text
    assert "Share" not in card.buttons
    await world.bob.click(card, "Habits")
    assert "**They throw rock 100% of the time.**\n-# 20 times out of 20" in card.text
    await world.bob.click(card, "History")
    assert "They won 20–0" in (await world.bob.click(card, "1")).text
    assert "2" not in card.buttons

    assert "ask there" in (await world.bob.run_in_dm("stats", user=world.ann.actor.user)).text
    assert "has not finished" in (await world.ann.run("stats", user=world.bob.actor)).text


async def test_hiding_shuts_pages_that_are_already_open_until_it_is_undone(world):
    await store(world, world.ann, *[game(*WON)] * 6)
    card = await world.bob.click(await world.bob.run("stats", user=world.ann.actor), "History")
    hidden = await world.ann.run("privacy hide")
    assert hidden.private
    for label in ("Overview", "Habits", "Older ›"):
        assert "keeps their statistics private" in (await world.bob.click(card, label)).text
    assert "someone else's" in (await world.bob.click(card, "1")).text
    assert "private" in (await world.bob.run("stats", user=world.ann.actor)).text
    assert "6 games" in (await world.ann.run("stats")).text

    await world.ann.click(hidden, "Stop hiding")
    assert "6 games" in (await world.bob.click(card, "Overview")).text


async def test_share_posts_one_compact_card_and_is_rate_limited(world):
    await store(world, world.ann, game(*WON, looked=True))
    card = await world.ann.run("stats")
    await world.ann.click(card, "Share")
    [post] = world.posts()
    assert "Shared by ann" in post.text
    assert "1 game where they looked" in post.text
    assert (list(post.buttons), list(post.files)) == (["Play it yourself"], ["picture-0.png"])

    answers = [await world.ann.click(card, "Share") for _ in range(3)]
    assert "Try again" in answers[-1].text
    assert len(world.posts()) == 3


async def test_a_game_on_another_table_is_in_the_history_and_nowhere_else(world):
    ann = world.ann
    playing = await ann.run("play", table=DILEMMA, opponent="tit-for-tat")
    await choose(ann, playing, *["Share", "Grab"] * 10)
    for viewer in (ann, world.bob):
        card = await viewer.click(await viewer.run("stats", user=ann.actor), "History")
        assert "`1` **Scored 53 : 48**" in card.text
        assert "-# Your table" in card.text
        assert "53" in (await viewer.click(card, "1")).text

    await store(world, ann, game(*WON))
    card = await ann.run("stats")
    assert "**1 game:**" in card.text
    assert "2 games, newest first" in (await ann.click(card, "History")).text


def test_a_throw_that_never_came_is_not_given_as_a_percentage():
    moves = bytes(Random(1).choices((0, 1), k=60))
    found = find_habits([EndedGame("nash", moves, bytes(Random(2).choices(range(3), k=60)))])
    assert strongest(found, own=True).startswith("**You never throw scissors.**")
