"""`/explain`, through the real client."""

import re

import pytest

from bot.features.lessons.course import pages
from bot.features.lessons.course.catalog import LESSONS
from tests.features.play.playing import give_up


def fail_to_draw(*_args):
    raise RuntimeError("No ink")


async def test_the_menu_leads_through_every_lesson_in_order_and_on_to_a_game(world):
    card = await world.ann.run("explain")
    assert card.private
    assert [option["value"] for option in card.menus[0]["options"]] == list(LESSONS)
    onward, pictures = "Start: Payoffs", set()
    for lesson in LESSONS.values():
        assert (await world.ann.click(card, onward)).id == card.id
        assert card.text.startswith(f"### {lesson.title}\n")
        assert {"Formula", "Quiz", "Share"} <= set(card.buttons)
        pictures.add(card.files["picture-0.png"])
        *_, onward = card.buttons
    assert len(pictures) == len(LESSONS)
    assert "Round 1 of 20" in (await world.ann.click(card, onward)).text


async def test_topics_are_suggested_and_matched_as_typed(world):
    async def suggested(typed):
        choices = await world.ann.actor.autocomplete(world.channel, "explain", "topic", typed)
        return [choice["value"] for choice in choices]

    assert await suggested("") == list(LESSONS)
    assert (await suggested("expl"))[:2] == ["exploitability", "exploration"]
    card = await world.ann.run("explain", topic="Hedge")
    assert card.private
    assert "### Multiplicative weights" in card.text


async def test_an_unknown_topic_gets_the_menu(world):
    card = await world.ann.run("explain", topic="**quantum** @everyone")
    assert "no lesson on “\\*\\*quantum\\*\\* @\N{ZERO WIDTH SPACE}everyone”" in card.text
    await world.ann.choose(card, "zero-sum")
    assert "### Zero-sum games" in card.text
    assert (await world.ann.click(card, "Menu")).menus


async def test_a_knob_moves_the_picture_even_after_a_restart(world):
    card = await world.ann.run("explain", topic="expected-utility")
    before = card.files["picture-0.png"]
    await world.restart()
    await world.ann.click(card, "7")
    assert "**The prize:** 7\n" in card.text
    assert "a fair bet" in card.text
    assert list(card.files) == ["picture-0.png"]
    assert card.files["picture-0.png"] != before


@pytest.mark.parametrize(("guess", "verdict"), [("Rock", "### Right!"), ("Paper", "### Not quite")])
async def test_the_answer_waits_for_a_guess(world, guess, verdict):
    card = await world.ann.click(await world.ann.run("explain", topic="pattern"), "Quiz")
    assert "Answer" not in card.text
    await world.ann.click(card, guess)
    assert card.text.startswith(verdict)
    assert "**Answer: Rock.**" in card.text
    assert "Next: Multiplicative weights" in card.buttons


async def test_minimax_works_through_the_programme_and_sets_problems(world):
    card = await world.ann.click(await world.ann.run("explain", topic="minimax"), "Formula")
    for heading in ("The linear programme", "The simplex method", "The dual", "Back to the game"):
        await world.ann.click(card, "Next ›")
        assert heading in card.text
    assert "value = 13/5 - 2 = 3/5" in card.alt_texts[0]
    assert "The dual" in (await world.ann.click(card, "‹ Back")).text

    await world.ann.click(await world.ann.click(card, "Lesson"), "Practise")
    seed = int(re.search(r"problem (\d+)", card.text)[1])
    problem = pages.question("minimax", seed)
    await world.ann.click(card, problem.answer)
    assert "Right!" in card.text
    assert problem.working in card.text
    assert card.files
    await world.ann.click(card, "Another problem")
    assert pages.question("minimax", seed + 1).prompt in card.text


async def test_three_lessons_use_the_readers_own_last_game(world):
    assert "a sample game" in (await world.ann.run("explain", topic="regret")).text
    earlier = await world.ann.play(await world.ann.run("rps play"), "S")
    await give_up(world.ann, earlier)
    game = await world.ann.run("rps play", opponent="frequency", private=True)
    await world.ann.play(game, "R" * 20)
    await world.ann.play(await world.ann.run("rps play"), "P")

    regret = re.search(r"\*\*Regret (\d+):", game.text)[1]
    score, odds = re.search(r"and scores (\S+) or worse in (.+) of games", game.text).groups()
    for label, words in (
        ("Regret", f"You scored {score}, so the regret is **{regret}**"),
        ("Nash", f"{score} in 20 rounds. Nash play averages 0, and does that or worse in {odds}"),
        ("Exploitability", "rock 100%, paper 0% and scissors 0%"),
    ):
        lesson = await world.ann.click(game, label)
        assert lesson.private
        assert lesson.id != game.id
        assert "your game" in lesson.text
        assert words in lesson.text
        typed = await world.ann.run("explain", topic=label)
        assert typed.text == lesson.text.replace("your game", "your last game")
    assert "a sample game" in (await world.bob.run("explain", topic="exploitability")).text


async def test_a_shared_lesson_keeps_games_private_and_answers_each_clicker_alone(world):
    await give_up(world.ann, await world.ann.play(await world.ann.run("rps play"), "R"))
    card = await world.ann.click(await world.ann.run("explain", topic="nash"), "×5")
    shared = await world.ann.click(card, "Share")
    text = shared.text
    assert not shared.private
    assert "shared by ann" in text
    assert "a sample game, kept up" in text
    for label in ("×5", "Formula", "Quiz", "Next: Exploitability", "Menu"):
        assert (await world.bob.click(shared, label)).private
    assert "your last game" in (await world.ann.click(shared, "As played")).text
    assert shared.text == text


async def test_sharing_is_rate_limited(world):
    card = await world.ann.run("explain", topic="payoffs")
    *_, last = [await world.ann.click(card, "Share") for _ in range(4)]
    assert "shared a lot" in last.text
    assert len(world.posts()) == 3


async def test_a_lesson_starts_what_demonstrates_it(world):
    card = await world.ann.run("explain", topic="frequency")
    assert "vs **Counter**" in (await world.ann.click(card, "Play it")).text
    assert "Biased" in (await world.ann.click(card, "Watch it")).text
    assert "### Counting moves" in card.text
    card = await world.ann.run("explain", topic="penalty-kicks")
    assert "23/60" in (await world.ann.click(card, "Solve it")).text


async def test_a_failed_picture_leaves_the_words(world, monkeypatch, logged_errors):
    monkeypatch.setattr(pages, "picture", fail_to_draw)
    monkeypatch.setattr(pages, "formula_picture", fail_to_draw)
    card = await world.ann.run("explain", topic="expected-utility")
    assert "**−4/9**" in card.text
    assert not card.files
    await world.ann.click(card, "Formula")
    assert "8/36 × 5 - 28/36 × 2 = -4/9" in card.text
    assert len(logged_errors) == 2
    logged_errors.clear()


async def test_ids_that_name_nothing_are_refused_privately(world):
    card = await world.ann.run("explain", topic="payoffs")
    for custom_id in (
        "lesson:chess",
        "explain:chess:0",
        "explain:payoffs:3",
        "explain-share:nash:1000000",
        "explain-formula:payoffs:1",
        "explain-formula:payoffs:-1",
        "explain-ask:payoffs:5",
        "explain-ask:minimax:-5",
        "explain-guess:payoffs:0:4",
        "explain-guess:payoffs:0:-1",
    ):
        answer = await world.ann.press(card, custom_id)
        assert answer.private
        assert "Run `/explain`" in answer.text, custom_id
    assert (await world.ann.press(card, "lesson:")).menus
