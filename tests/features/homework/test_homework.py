"""Setting, doing and marking homework."""

import json
from datetime import timedelta

from sqlalchemy import select, update

from bot.db.tables.ledgers import ledgers
from bot.db.tables.play import CASUAL, matches
from bot.features.homework.cards.parts import TITLES
from bot.features.homework.service import studying, teaching
from bot.features.homework.tables import assignments, students, work
from bot.screens import playable
from kit.leftovers import columns_holding
from tests.features.admin.test_erasing import erase
from tests.features.homework.helpers import (
    answer,
    asked,
    fill_in,
    gradebook,
    marks,
    next_task,
    results,
    set_homework,
    start,
)
from tests.features.tournaments.helpers import delete_data

DAY, MINUTE = timedelta(days=1), timedelta(minutes=1)


async def is_empty(world):
    return not any([await world.rows(select(table)) for table in (assignments, students, work)])


async def test_homework_is_set_from_menus_done_and_marked(world):
    admin, ann = world.admin, world.ann
    card = await admin.click(await admin.run("homework"), "Set homework")
    await admin.choose(card, "game:rock-paper-scissors", menu=1)
    await admin.choose(card, "lesson:nash", "lesson:payoffs")
    await admin.choose(card, "lesson:nash")
    await fill_in(world, card, "Set due time", due="Friday 6pm", zone="Berlin", title="Week 1")
    [post] = world.posts()
    assert "<t:1767978000:F>" in post.text
    assert "Payoffs" not in post.text

    own = await ann.click(post, "Start")
    assert own.private
    assert "What teachers see" in own.text
    assert not await world.rows(select(students))
    await ann.submit(await ann.click(own, "Add student number"), number=" 00123 ")
    await answer(world, ann, own, True)
    await world.restart()
    own = await ann.click(post, "Start")
    assert "1 of 3 answered" in own.text
    await answer(world, ann, own, False, True)
    await ann.play(await next_task(ann, own), "RPSR" * 5)
    assert "All done. Your mark: 3/4" in (await ann.click(own, "Refresh")).text
    await answer(world, world.bob, await start(world.bob, post), False)

    card = await results(world)
    assert "**Finished: 1** · Part way: 1" in card.text
    assert "ann **3/4**\n-# 📖 2/3 🎮 1/1" in card.text
    assert "Wrong answers: 2 of 4" in (await admin.click(card, "Most missed")).text
    assert "Chosen instead" in card.text
    assert await gradebook(world) == [
        ["mention", "name", "student_number", "1. Week 1 (of 4)", "1. late", "total"],
        [f"<@{ann.id}>", "ann", "00123", "3", "", "3"],
        [f"<@{world.bob.id}>", "bob", "", "0", "", "0"],
    ]


async def test_the_menus_reach_every_task_and_keep_choices_from_other_pages(world, monkeypatch):
    monkeypatch.setattr("bot.features.homework.cards.teacher._MENU_PAGE", 7)
    card, seen = await world.admin.run("homework", lesson="payoffs"), set()
    for _ in range(len(TITLES) // 7):
        seen |= {option["value"] for menu in card.menus for option in menu["options"]}
        for more in ("More lessons", "More games"):
            await world.admin.click(card, next(x for x in card.buttons if x.startswith(more)))
    assert seen == TITLES.keys() - {"class:"}
    card = await world.admin.run("homework", lesson="payoffs")
    await next_task(world.admin, card)
    await world.admin.choose(card, card.menus[0]["options"][0]["value"])
    assert card.text.count("📖") == 2


async def test_only_a_first_answer_counts(world):
    ann, (_card, post) = world.ann, await set_homework(world)
    card, old = [await next_task(ann, await start(ann, post)) for _ in range(2)]
    assert card.text == old.text
    question, ids = await asked(world, ann, card), card.buttons
    wrong = [ids[each] for each in question.choices if each != question.answer]
    await world.at_once((ann, card, wrong[0]), (ann, card, wrong[1]))
    assert "Not quite" in (await ann.click(old, question.answer)).text
    assert "Question 2 of 3" in (await next_task(ann, await start(ann, post))).text
    assert [row.points for row in await world.rows(select(work))] == [0]


async def test_deleting_buys_no_second_attempt_even_if_the_due_time_moves(world):
    ann, (teacher, post) = world.ann, await set_homework(world)
    old = await next_task(ann, await start(ann, post))
    for number in (2, 3):
        await answer(world, ann, await start(ann, post), False)
        await delete_data(ann)
        assert await columns_holding(world, ann.id) == set()
        assert f"Question {number}" in (await next_task(ann, await start(ann, post))).text
    await fill_in(world, teacher, "Due time", due="16 Jan", zone="London", title="Week 1")
    await world.tick(7 * DAY)
    await ann.click(old, (await asked(world, ann, old)).answer)
    assert "stay closed" in old.text
    assert not await world.rows(select(work))

    await world.admin.click(await world.admin.click(teacher, "Delete"), "Delete")
    await world.tick()
    assert not await world.rows(select(ledgers))


async def test_reopening_gives_no_second_attempt_to_someone_who_deleted(world):
    people, (teacher, post) = (world.ann, world.bob), await set_homework(world, due="tomorrow")
    for person in people:
        await answer(world, person, await start(person, post), False, False)
    await delete_data(world.ann)
    await world.tick(3 * DAY)
    await delete_data(world.bob)
    await fill_in(world, teacher, "Due time", due="16 Jan", zone="London", title="Week 1")
    for person in people:
        assert "Question 3" in (await next_task(person, await start(person, post))).text


async def test_homework_that_is_past_due_can_be_renamed_without_reopening_it(world):
    teacher, post = await set_homework(world, due="tomorrow")
    await world.tick(3 * DAY)
    await fill_in(
        world, teacher, "Due time", due="2026-01-06 23:59", zone="Europe/London", title="W"
    )
    assert post.text.startswith("### 📝 W\nDue <t:1767743999:F>")


async def test_lateness_follows_the_due_time_and_a_deleted_post_loses_nothing(world):
    ann, (teacher, post) = world.ann, await set_homework(world, due="tomorrow")
    card = await answer(world, ann, await start(ann, post), True)
    await world.tick(2 * DAY)
    assert "3/3 ⏰" in (await answer(world, ann, card, True, True)).text
    assert await marks(world) == {"ann": ["3", "2", "3"]}
    await fill_in(world, teacher, "Due time", due="Friday 6pm", zone="UTC", title="Week 1")
    assert "<t:1767981600:F>" in post.text
    assert await marks(world) == {"ann": ["3", "", "3"]}

    world.env.backend.delete_message(world.channel.id, post.id)
    await fill_in(world, teacher, "Due time", due="Saturday", zone="UTC", title="Week 1")
    teacher = await results(world)
    assert "post was deleted" in teacher.text
    await world.at_once(*[(world.admin, teacher, teacher.buttons["Post again"])] * 2)
    await world.tick()
    [post] = world.posts()
    assert "Your mark: 3/3**" in (await ann.click(post, "Start")).text


async def test_only_a_game_that_is_finished_for_the_homework_counts(world):
    ann, game = world.ann, "RPSR" * 5
    _card, post = await set_homework(world, game="rock-paper-scissors")
    card = await start(ann, post)
    await ann.play(await ann.run("rps play"), game)
    world.now += MINUTE
    playing = await ann.play(await next_task(ann, card), "R")
    await ann.press(playing, playing.buttons["Give up"].removesuffix("0").removesuffix("1") + "1")
    assert await marks(world) == {"ann": ["", "", "0"]}
    world.now += DAY
    await ann.play(await ann.run("rps play"), game)
    assert await marks(world) == {"ann": ["", "", "0"]}


async def test_a_homework_game_is_private_and_later_games_are_not(world):
    ann, (_card, post) = world.ann, await set_homework(world, game="guess")
    assert not (await ann.run("play", game="chicken")).private
    clash = await next_task(ann, await start(ann, post))
    game = await ann.click(clash, "Switch")
    assert game.private
    assert "Guessing game" in game.text
    assert not (await ann.run("rps play")).private


async def test_rock_paper_scissors_for_homework_is_the_usual_game(world):
    ann, (_card, post) = world.ann, await set_homework(world, game="rock-paper-scissors")
    assert (await next_task(ann, await start(ann, post))).private
    assert await world.rows(select(matches.c.kind)) == [(CASUAL,)]


async def test_every_game_starts_from_the_checklist_and_counts_when_finished(world):
    ann, ctx, guild_id = world.ann, world.ctx, world.guild.id
    _card, post = await set_homework(world)
    tasks = [f"game:{key}" for key in playable.TITLES]
    card = await start(ann, post)
    await world.execute(update(assignments).values(tasks=tasks))
    [homework] = await teaching.course(ctx, guild_id)
    for done, task in enumerate(tasks, 1):
        world.now += MINUTE
        await ann.press(card, f"homework-task:{homework.id}:{task}")
        ended = update(matches).filter_by(status="open")
        await world.execute(ended.values(status="finished", ended_at=world.now, remembered=False))
        sheet = (await studying.checklist(ctx, guild_id, homework.id, ann.id)).sheet
        assert sheet.points == done, task


async def test_a_refused_form_keeps_what_was_typed_and_posts_nothing(world):
    card = await world.admin.run("homework", lesson="nash")
    await fill_in(world, card, "Set due time", due="3/4", zone="Paris", title="Mine")
    assert "4 Mar or 3 Apr" in card.text
    assert not world.posts()
    form = await world.admin.click(card, "Try again")
    assert all(typed in str(form.modal) for typed in ("3/4", "Paris", "Mine"))


async def test_typed_text_stays_text(world):
    _card, post = await set_homework(world, title="@everyone **x**")
    assert "@everyone" not in post.text
    eve = world.person("=1+1")
    card = await start(eve, post)
    await eve.submit(await eve.click(card, "Student number"), number="@SUM(A1)")
    assert (await gradebook(world))[1][1:3] == ["'=1+1", "'@SUM(A1)"]


async def test_a_teachers_buttons_need_manage_server(world):
    teacher, post = await set_homework(world)
    await answer(world, world.ann, await start(world.ann, post), False)
    ids = [*(await results(world)).buttons.values(), teacher.buttons["Delete"][:-1] + "1"]
    for custom_id in [*ids, "homework-new", "homework-close:0"]:
        assert "Manage Server" in (await world.ann.press(post, custom_id)).text, custom_id


async def test_closing_a_course_asks_first_and_deletes_it_all(world):
    _card, post = await set_homework(world)
    own = await answer(world, world.ann, await start(world.ann, post), True)
    card = await world.admin.click(await world.admin.run("homework"), "Close course")
    await set_homework(world, title="Week 2")
    await world.admin.click(card, "Delete everything")
    assert await marks(world) == {"ann": ["1", "", "", "", "1"]}, "That card was out of date"
    await world.admin.click(card, "Delete everything")
    await world.tick()
    assert await is_empty(world)
    assert "has closed" in post.text
    assert "no longer exists" in (await next_task(world.ann, own)).text


async def test_deleting_one_assignment_keeps_the_others(world):
    for title in ("Week 1", "Week 2"):
        world.now += MINUTE
        card, post = await set_homework(world, title=title)
        await answer(world, world.ann, await start(world.ann, post), True)
    await world.admin.click(await world.admin.click(card, "Delete"), "Delete")
    assert await marks(world) == {"ann": ["1", "", "1"]}


async def test_a_course_goes_a_year_after_its_last_due_time(world):
    _card, post = await set_homework(world, due="tomorrow")
    await set_homework(world, due="Friday 11am")
    await answer(world, world.ann, await start(world.ann, post), True)
    await world.tick(368 * DAY)
    assert await marks(world) == {"ann": ["1", "", "", "", "1"]}
    await world.tick(DAY)
    assert await is_empty(world)


async def test_export_delete_and_erase(world):
    _card, post = await set_homework(world)
    for person in (world.ann, world.bob):
        await answer(world, person, await start(person, post), True)
    files = (await world.ann.run("privacy export")).files
    [done] = json.loads(files["rpsbot.json"])["homework"]
    assert (done["assignment"], done["task"], done["right"]) == ("Week 1", "lesson:nash", True)
    await delete_data(world.ann)
    assert list(await marks(world)) == ["bob"]
    await erase(world.admin)
    await world.tick()
    assert await is_empty(world)
    assert await columns_holding(world, world.guild.id) == set()
    assert "has closed" in post.text
