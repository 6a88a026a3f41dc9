"""Ways to set and do homework."""

import csv
import io

from sqlalchemy import select

from bot.features.homework.rules import questions
from bot.features.homework.tables import assignments


async def set_homework(world, due="Friday 6pm", title="Week 1", attend=False, **options):
    """Returns the teacher's card and the post. The world begins at noon on a Monday."""
    card = await world.admin.run("homework", **(options or {"lesson": "nash"}))
    if attend:
        await world.admin.click(card, "Attend a live class")
    await fill_in(world, card, "Set due time", due=due, zone="London", title=title)
    return card, [post for post in world.posts() if "homework-start" in str(post.buttons)][-1]


async def fill_in(world, card, label, **fields):
    await world.admin.submit(await world.admin.click(card, label), **fields)
    await world.tick()


async def start(person, post):
    card = await person.click(post, "Start")
    return await person.click(card, "Continue") if "Continue" in card.buttons else card


async def next_task(person, card):
    return await person.click(card, next(iter(card.buttons)))


async def asked(world, person, card):
    _name, key, number, _choice, _kind, topic = next(iter(card.buttons.values())).split(":")
    [row] = await world.rows(select(assignments).filter_by(id=int(key)))
    return questions.question(topic, row.salt, person.id, int(number))


async def answer(world, person, card, *rights):
    """From the checklist, answer the next lesson's questions, and return to it."""
    for right in rights:
        await next_task(person, card)
        question = await asked(world, person, card)
        guess = next(each for each in question.choices if (each == question.answer) == right)
        await person.click(card, guess)
    return await person.click(card, "Checklist")


async def results(world):
    card = await world.admin.run("homework")
    return await world.admin.choose(card, card.menus[0]["options"][0]["value"])


async def gradebook(world):
    card = await world.admin.click(await world.admin.run("homework"), "Gradebook")
    return list(csv.reader(io.StringIO(card.files["gradebook.csv"].decode("utf-8-sig"))))


async def marks(world):
    """Each student's cells, from the first assignment's to the total, by name."""
    return {row[1]: row[3:] for row in (await gradebook(world))[1:]}


async def use_its_tables(world):
    _card, post = await set_homework(world, lesson="nash", game="stag-hunt")
    card = await start(world.ann, post)
    await world.ann.submit(await world.ann.click(card, "Student number"), number="s123")
    await answer(world, world.ann, card, True, False, True)
    await world.ann.click(await next_task(world.ann, card), "Give up")
