"""Ways through a lesson."""

from bot.features.lessons.course import pages
from bot.features.lessons.course.catalog import LESSONS
from bot.features.lessons.course.lesson import Example, Visit


def scene(topic, state=(), setting=None, luck=0):
    setting = LESSONS[topic].knob.start if setting is None else setting
    return pages.scene(topic, Visit(setting, (), Example.SAMPLE), state, luck)


def open_choices(shown):
    return [choice for row in shown.choices for choice in row if choice.enabled]


async def read(person, topic):
    return await person.click(await person.run("explain", topic=topic), "Skip")


def asked(card, topic):
    seed, *_rest = next(iter(card.buttons.values())).rpartition(":")[2].split(".")
    return pages.question(topic, int(seed))


async def answer(person, card, topic, right=True):
    question = asked(card, topic)
    guess = next(each for each in question.choices if (each == question.answer) == right)
    return await person.click(card, guess)


async def pass_quiz(person, topic):
    return await answer_three(person, await person.click(await read(person, topic), "Quiz"), topic)


async def answer_three(person, card, topic):
    for _ in range(2):
        card = await person.click(await answer(person, card, topic), "Another")
    return await answer(person, card, topic)


async def use_its_tables(world):
    await pass_quiz(world.ann, "payoffs")
