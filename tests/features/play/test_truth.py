"""A game's cards say what is so, however old they are."""

import re

import pytest
from sqlalchemy import select, update

from bot.chat.links import REVIEW
from bot.db.tables.play import matches, players
from tests.features.play.playing import give_up, lesson_on, look, why_page

SAW = "peeked"


async def statuses(world):
    return [row.status for row in await world.rows(select(matches).order_by(matches.c.seq))]


async def start(person, **options):
    return await person.run("rps play", charts=False, private=True, **options)


async def test_a_switch_offered_at_no_cost_asks_again_once_it_would_be_a_loss(world):
    card = await start(world.ann)
    offer = await start(world.ann, opponent="nash")
    assert "at no cost" in offer.text
    await world.ann.play(card, "R")
    await world.ann.click(offer, "Switch")
    assert "gives it up, as a loss" in offer.text
    assert await statuses(world) == ["open"]
    assert "vs **Nash**" in (await world.ann.click(offer, "Switch")).text
    assert await statuses(world) == ["given_up", "open"]


async def test_give_up_asks_first(world):
    card = await world.ann.play(await world.ann.run("rps play"), "R")
    before = card.text
    await world.at_once(*[(world.ann, card, card.buttons["Give up"])] * 2)
    assert card.text.splitlines() == ["### Give up, as a loss?", *before.splitlines()[1:]]
    assert "someone else's" in (await world.bob.click(card, "Yes, give up")).text
    assert (await world.ann.click(card, "Keep playing")).text == before
    await world.ann.play(await world.ann.click(card, "Give up"), "P")
    assert "Round 3" in card.text
    assert await statuses(world) == ["open"]


async def test_give_up_on_a_card_from_before_the_first_throw_asks_too(world):
    old = await start(world.ann)
    await world.ann.play(await start(world.ann), "R")
    assert "as a loss?" in (await world.ann.click(old, "Give up")).text
    assert await statuses(world) == ["open"]


async def test_a_rematch_is_fresh_just_if_its_game_was(world):
    usual = await give_up(world.ann, await world.ann.play(await start(world.ann), "R"))
    fresh = await give_up(world.ann, await world.ann.play(await start(world.ann, fresh=True), "R"))
    assert "Fresh" in (await world.ann.click(fresh, "Rematch")).text
    offer = await world.ann.click(usual, "Rematch")
    assert "I remember 1 round" in (await world.ann.click(offer, "Switch")).text


async def test_a_game_that_is_private_unasked_says_why(world):
    arcade = world.guild.create_text_channel("arcade")
    await world.admin.choose(await world.admin.run("rps-admin channels"), arcade)
    assert (await world.ann.run("rps play")).private
    assert f"keeps public cards to <#{arcade.id}>" in world.followups[-1].text
    assert (await world.ann.run("rps play", arcade)).private
    assert "began in private" in world.followups[-1].text
    for _ in range(7):
        await world.bob.run("rps play", arcade, charts=False)
    assert "a lot of cards" in world.followups[-1].text

    await start(world.ann)
    await world.ann.run("rps play")
    assert not any("Only you" in note.text for note in world.followups)


async def test_a_look_is_marked_on_every_card_of_the_game(world):
    card = await world.ann.play(await start(world.ann), "R")
    before = card.text
    await look(world.ann, card)
    await world.ann.play(card, "R")
    assert SAW not in before
    assert SAW in card.text
    assert card.text.count("\n") == before.count("\n")
    await give_up(world.ann, card)
    [match] = await world.rows(select(matches))
    later = [await world.ann.click(card, label) for label in ("Share", "Why?")]
    for shown in (card, *later, await world.ann.press(card, REVIEW(match.id))):
        assert "looked into its mind" in shown.text


@pytest.mark.parametrize("fresh", [False, True])
async def test_calling_off_does_not_shed_the_mark(world, fresh):
    same = {"opponent": "pattern", "fresh": fresh}
    card = await start(world.ann, **same)
    await look(world.ann, card)
    await world.ann.click(card, "Give up")
    assert SAW in (await start(world.ann, **same)).text

    for other in ({"opponent": "nash"}, {"opponent": "pattern", "fresh": not fresh}):
        card = await world.ann.click(await start(world.ann, **other), "Switch")
        assert SAW not in card.text
        await world.ann.play(card, "R")
    card = await world.ann.click(await start(world.ann, memory=3, **same), "Switch")
    assert SAW in (await world.ann.play(card, "R")).text
    await give_up(world.ann, card)
    assert SAW not in (await start(world.ann, **same)).text


async def test_a_look_into_a_mind_since_wiped_marks_nothing(world):
    await look(world.ann, await start(world.ann))
    await world.ann.click(await world.ann.run("rps forget"), "Forget")
    assert SAW not in (await start(world.ann)).text


@pytest.mark.parametrize(("moves", "side"), [("R" * 10, "worse"), ("RS", "better")])
async def test_why_and_the_lesson_give_the_same_luck(world, moves, side):
    card = await world.ann.play(await start(world.ann, opponent="frequency"), moves)
    await give_up(world.ann, card)
    why = await world.ann.click(card, "Why?")
    odds = re.search(rf"score \S+ or {side}\*\* (.+) of the time", why.text)[1]
    lesson = await world.ann.click(await lesson_on(world.ann, card, "Nash"), "Skip")
    assert f"that or {side} in {odds}" in lesson.text


@pytest.mark.parametrize(("throws", "judged"), [(9, False), (10, True)])
async def test_few_throws_are_not_judged_as_a_mix(world, throws, judged):
    card = await world.ann.play(await start(world.ann), "RRPSRPRSRP"[:throws])
    await give_up(world.ann, card)
    lesson = await lesson_on(world.ann, card, "Nash")
    for label in ("Skip", "More", "Next: Exploitability", "Skip"):
        await world.ann.click(lesson, label)
    pages = await why_page(world.ann, card, "Nash"), lesson
    for page in (*pages, await world.ann.click(await world.ann.run("stats"), "Habits")):
        assert bool(re.search(r"0\.\d\d", page.text)) == judged
        assert ("10 throws to judge a mix" in page.text) != judged


async def test_a_lesson_keeps_to_the_game_that_it_was_opened_from(world):
    old = await give_up(world.ann, await world.ann.play(await start(world.ann), "RRR"))
    await give_up(world.ann, await world.ann.play(await start(world.ann), "S"))
    lesson = await lesson_on(world.ann, old, "Regret")
    await world.ann.click(await world.ann.click(lesson, "Skip"), "The bot's")
    page = lesson.text
    assert "This uses your game." in page
    assert "paper every round would have scored +3" in page
    for label in ("Formula", "Next ›", "Lesson", "Quiz", "Lesson"):
        await world.ann.click(lesson, label)
    assert lesson.text == page
    await world.ann.click(lesson, "More")
    assert "a sample game" in (await world.ann.click(lesson, "Share")).text
    onward = await lesson_on(world.ann, old, "Nash")
    for label in ("Skip", "More", "Next: Exploitability"):
        await world.ann.click(onward, label)
    assert "throws rock 100%" in onward.text


async def test_a_lesson_shows_a_game_only_while_the_reader_may_see_it(world):
    card = await give_up(world.ann, await world.ann.play(await world.ann.run("rps play"), "RR"))
    lesson = await world.bob.click(await lesson_on(world.bob, card, "Nash"), "Skip")
    assert re.search(r"(?s)their game.* in 2 rounds", lesson.text)
    await world.execute(update(players).values(hidden=True))
    await world.bob.click(lesson, "×5")
    assert "private or gone" in lesson.text
    assert "a sample game" in lesson.text

    secret = await give_up(world.bob, await world.bob.play(await start(world.bob), "S"))
    await world.execute(update(players).values(hidden=False))
    why = await why_page(world.bob, secret, "Nash")
    assert "private or gone" in (await world.ann.press(card, why.buttons["Learn more"])).text


async def test_public_cards_print_the_name_as_text(world):
    person = world.person("*a*_<@1>")
    card = await give_up(person, await person.play(await person.run("rps play"), "R"))
    autoplay = await person.run("rps autoplay", player="rock", opponent="nash", rounds=2)
    lesson = await person.click(await lesson_on(person, card, "Nash"), "Skip")
    for private in (autoplay, await person.run("stats"), await person.click(lesson, "More")):
        await person.click(private, "Share")
    assert len(world.posts()) == 4
    for post in world.posts():
        assert r"\*a\*\_" in post.text
        assert not re.search(r"<@\d", post.text)
