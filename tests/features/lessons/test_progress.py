"""Chapters, ticks and Continue."""

import json

from sqlalchemy import select

from bot.features.lessons.course.catalog import CHAPTERS, LESSONS, up_next
from bot.features.lessons.service import STORE
from bot.features.lessons.tables import lesson_ticks
from tests.features.lessons.reading import answer, pass_quiz, read


async def test_three_right_answers_tick_a_lesson_once_and_continue_follows_it(world):
    card = await world.ann.click(await read(world.ann, "pattern"), "Quiz")
    assert "Answer" not in card.text
    assert (await answer(world.ann, card, "pattern", right=False)).text.startswith("### Not quite")
    assert "Start: Payoffs" in (await world.ann.run("explain")).buttons
    for _ in range(6):
        await answer(world.ann, await world.ann.click(card, "Another"), "pattern")
        assert card.text.startswith("### Right!")
    await world.restart()

    await world.ann.click(card, "Menu")
    assert "1 of 35 ticked" in card.text
    assert "Continue: Multiplicative weights" in card.buttons
    await world.ann.choose(card, "opponents")
    assert "⬜ Counting moves\n✅ Spotting patterns" in card.text
    assert "0 of 35 ticked" in (await world.bob.run("explain")).text


async def test_a_wrong_answer_starts_the_count_again(world):
    card = await world.ann.click(await read(world.ann, "nash"), "Quiz")
    for right in (True, True, False, True, True):
        await world.ann.click(await answer(world.ann, card, "nash", right), "Another")
    assert not await world.rows(select(lesson_ticks))
    assert "is ticked" in (await answer(world.ann, card, "nash")).text


async def test_pressing_the_first_answer_every_time_never_ticks(world):
    # Its first answer is the right one two times in three.
    card, best = await world.ann.click(await read(world.ann, "correlated"), "Quiz"), 0
    for _ in range(15):
        await world.ann.click(card, next(iter(card.buttons)))
        best = max(best, card.text.count("✅"))
        await world.ann.click(card, "Another")
    assert best == 2
    assert not await world.rows(select(lesson_ticks))


async def test_the_chapters_hold_every_lesson(world):
    card, topics = await world.ann.run("explain"), []
    for key in CHAPTERS:
        await world.ann.choose(card, key)
        topics += [option["value"] for option in card.menus[0]["options"]]
        await world.ann.click(card, "Menu")
    assert topics == list(LESSONS)


def test_continue_goes_round_to_what_was_skipped_and_then_ends():
    topics = list(LESSONS)
    assert up_next([topics[0], topics[-1]]).topic == topics[1]
    assert up_next(topics) is None


async def test_ticks_are_exported_and_erased(world):
    for person in (world.ann, world.bob):
        await pass_quiz(person, "payoffs")
    async with world.ctx.db.read() as connection:
        exported = json.loads(json.dumps(await STORE.export(connection, world.ann.id)))
    assert list(exported["lessons"]) == ["payoffs"]
    asking = await world.ann.run("privacy delete")
    await world.ann.click(asking, next(label for label in asking.buttons if "Delete" in label))
    assert [row.player_id for row in await world.rows(select(lesson_ticks))] == [world.bob.id]
