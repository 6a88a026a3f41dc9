"""`/explain`, through the real client."""

from sqlalchemy import select

from bot.chat.links import LESSON_ON_GAME
from bot.db.tables.play import MatchRow, matches
from bot.features.lessons.course import pages
from bot.features.lessons.course.catalog import LESSONS
from bot.i18n import signed
from bot.services.matches import to_match
from tests.features.lessons.reading import asked, read
from tests.features.play.playing import give_up


def fail_to_draw(*_args):
    raise RuntimeError("No ink")


async def test_the_menu_leads_through_every_lesson_in_order_and_on_to_a_game(world):
    card = await world.ann.run("explain")
    assert card.private
    onward = "Start: Payoffs"
    for lesson in LESSONS.values():
        assert (await world.ann.click(card, onward)).id == card.id
        assert card.text.startswith(f"### {lesson.title}\n")
        await world.ann.click(card, "Skip")
        assert card.files
        assert list(card.buttons)[len(lesson.knob.settings) :] == ["Quiz", "Formula", "More"]
        await world.ann.click(card, "More")
        assert ("Solve it" in card.buttons) == bool(lesson.table or lesson.tree)
        [onward] = [label for label in card.buttons if label.startswith(("Next", "The end"))]
    assert "Round 1 of 20" in (await world.ann.click(card, onward)).text


async def test_an_opening_survives_a_restart_and_leads_to_the_idea(world):
    card = await world.ann.play(await world.ann.run("explain", topic="payoffs"), "R")
    stale = card.buttons["Rock"]
    await world.restart()
    await world.ann.play(card, "PS")
    assert "Round 3 of 3: your **Scissors**" in card.text
    assert list(card.buttons) == ["Why?", "Try again", "Menu"]
    assert "Round 2 of 3" in (await world.ann.press(card, stale)).text
    await world.ann.play(card, "P")
    assert "**payoff**" in (await world.ann.click(card, "Why?")).text


async def test_a_subject_that_is_not_covered_offers_the_nearest(world):
    card = await world.ann.run("explain", topic="alpha beta pruning")
    assert "does not cover “alpha beta pruning”" in card.text
    assert "### Decision trees" in (await world.ann.click(card, "Start: Decision trees")).text
    [first, *_] = await world.ann.actor.autocomplete(world.channel, "explain", "topic", "prospect")
    assert first["name"] == "Not covered. Nearest: Expected utility"


async def test_topics_are_suggested_and_matched_as_typed(world):
    async def suggested(typed):
        choices = await world.ann.actor.autocomplete(world.channel, "explain", "topic", typed)
        return [choice["value"] for choice in choices]

    assert await suggested("") == list(LESSONS)[:25]
    assert (await suggested("expl"))[:2] == ["exploitability", "exploration"]
    card = await world.ann.run("explain", topic="Hedge")
    assert card.private
    assert "### Multiplicative weights" in card.text


async def test_an_unknown_topic_gets_the_menu(world):
    card = await world.ann.run("explain", topic="**quantum** @everyone")
    assert "no lesson on “\\*\\*quantum\\*\\* @\N{ZERO WIDTH SPACE}everyone”" in card.text
    await world.ann.choose(await world.ann.choose(card, "solving"), "zero-sum")
    assert "### Zero-sum games" in card.text


async def test_a_knob_moves_the_picture_even_after_a_restart(world):
    card = await read(world.ann, "expected-utility")
    before = card.files["picture-0.png"]
    await world.restart()
    await world.ann.click(card, "7")
    assert "**The prize:** 7\n" in card.text
    assert "a fair bet" in card.text
    assert list(card.files) == ["picture-0.png"]
    assert card.files["picture-0.png"] != before


async def test_a_knob_keeps_its_setting_across_formula_quiz_and_more(world):
    card = await world.ann.click(await read(world.ann, "prisoners-dilemma"), "Chicken")
    page = card.text
    for label in ("Formula", "Quiz", "A dilemma", "Another", "Lesson", "More", "Lesson"):
        await world.ann.click(card, label)
    assert card.text == page
    await world.ann.click(card, "More")
    assert "Swerve" in (await world.ann.click(card, "Play")).buttons


async def test_dominance_explains_the_table_that_was_played(world):
    card = await world.ann.click(await world.ann.run("explain", topic="dominance"), "Run")
    assert "your chance is **80%**" in card.text
    assert "**strictly dominates**" in (await world.ann.click(card, "Why?")).text


async def test_minimax_works_through_the_programme_and_sets_problems(world):
    card = await world.ann.click(await read(world.ann, "minimax"), "Formula")
    for heading in ("The linear programme", "The simplex method", "The dual", "Back to the game"):
        await world.ann.click(card, "Next ›")
        assert heading in card.text
    assert "v - 2 = 13/5 - 2 = 3/5" in card.alt_texts[0]
    assert "The dual" in (await world.ann.click(card, "‹ Back")).text

    problem = asked(await world.ann.click(await world.ann.click(card, "Lesson"), "Quiz"), "minimax")
    await world.ann.click(card, problem.answer)
    assert "Right!" in card.text
    assert problem.working in card.text
    assert card.files
    assert asked(await world.ann.click(card, "Another"), "minimax").prompt != problem.prompt


async def test_three_lessons_use_the_readers_own_last_game(world):
    assert "a sample game" in (await world.ann.run("explain", topic="regret")).text
    earlier = await world.ann.play(await world.ann.run("rps play"), "S")
    await give_up(world.ann, earlier)
    game = await world.ann.run("rps play", opponent="frequency", private=True)
    await world.ann.play(game, "R" * 20)
    [row] = await world.rows(select(matches).filter_by(opponent="frequency"))
    game_id, net = row.id, sum(each.result for each in to_match(MatchRow.of(row)).rounds)
    await world.ann.play(await world.ann.run("rps play"), "P")

    shown = await world.ann.press(game, LESSON_ON_GAME(game_id, "exploitability"))
    assert shown.private
    assert shown.id != game.id
    assert "This uses your game." in shown.text
    assert "rock 100%, paper 0% and scissors 0%" in shown.text
    assert "earns **+1.00**" in (await world.ann.click(shown, "Paper")).text
    for topic, words in (
        ("regret", f"The real score was {signed(net)}, so the regret is"),
        ("nash", f"{signed(net)} in 20 rounds. Nash play averages 0, and does that or worse"),
    ):
        lesson = await world.ann.press(game, LESSON_ON_GAME(game_id, topic))
        assert words in (await world.ann.click(lesson, "Skip")).text
        typed = await read(world.ann, topic)
        assert typed.text == lesson.text.replace("your game", "your last game")
    assert "a sample game" in (await world.bob.run("explain", topic="exploitability")).text


async def test_a_shared_lesson_keeps_games_private_and_answers_each_clicker_alone(world):
    await give_up(world.ann, await world.ann.play(await world.ann.run("rps play"), "R"))
    card = await world.ann.click(await read(world.ann, "nash"), "×5")
    shared = await world.ann.click(await world.ann.click(card, "More"), "Share")
    text = shared.text
    assert not shared.private
    assert "shared by ann" in text
    assert "a sample game" in text
    assert "in 100 rounds" in text
    for label in ("×5", "Formula", "Try it"):
        assert (await world.bob.click(shared, label)).private
    assert "your last game" in (await world.ann.click(shared, "As played")).text
    assert shared.text == text


async def test_sharing_is_rate_limited(world):
    card = await world.ann.click(await read(world.ann, "payoffs"), "More")
    *_, last = [await world.ann.click(card, "Share") for _ in range(4)]
    assert "shared a lot" in last.text
    assert len(world.posts()) == 3


async def test_a_lesson_starts_what_demonstrates_it(world):
    card = await world.ann.click(await read(world.ann, "frequency"), "More")
    assert "Counter" in (await world.ann.click(card, "Play")).text
    assert "Biased" in (await world.ann.click(card, "Watch it")).text
    assert "### Counting moves" in card.text
    card = await world.ann.click(await read(world.ann, "penalty-kicks"), "More")
    assert "23/60" in (await world.ann.click(card, "Solve it")).text


async def test_a_failed_picture_leaves_the_words(world, monkeypatch, logged_errors):
    monkeypatch.setattr(pages, "picture", fail_to_draw)
    monkeypatch.setattr(pages, "formula_picture", fail_to_draw)
    card = await read(world.ann, "expected-utility")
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
        "explain-solve:payoffs:0",
        "explain-play:dominance:1",
        "explain-at:0:read:chess:0:",
        "explain-at:0:read:payoffs:3:",
        "lesson-share:nash:1000000",
        "explain-at:0:math:payoffs:0:1",
        "explain-at:0:math:payoffs:0:-1",
        "explain-at:0:dance:payoffs:0:",
        "explain-at:0:try:payoffs:0:9",
        "explain-at:0:try:payoffs:0:1..2",
        "explain-at:0:try:payoffs:0:0.0.0.0",
        "explain-at:0:try:decision-trees:0:4.4",
        "explain-at:0:quiz:payoffs:0:-1",
        "explain-at:0:quiz:minimax:40:-5",
        "explain-at:0:quiz:payoffs:0:1.4",
        "explain-at:0:quiz:payoffs:0:1.-1",
    ):
        answer = await world.ann.press(card, custom_id)
        assert answer.private
        assert "Run `/explain`" in answer.text, custom_id
    assert (await world.ann.press(card, "lesson:")).menus
