"""Every command on the teachers' page, run as it is written there."""

import re
from pathlib import Path

import pytest
from sqlalchemy import select

from bot.features.homework.tables import assignments
from bot.features.live.tables import events
from tests.features.homework.helpers import next_task, set_homework, start
from tests.features.live.helpers import adjust, lobby, shared

PAGE = (Path(__file__).parents[1] / "docs" / "teaching.md").read_text(encoding="utf-8")
WEEKS = re.findall(r"^## Week (\d+):(.*?)(?=^## |\Z)", PAGE, re.MULTILINE | re.DOTALL)
SECOND_TREATMENTS = {
    "a multiplier of 3.6": "multiplier=18/5",
    "a group size of 4": "seats=4",
    "a group size of 6": "seats=6",
    "no right to refuse": "veto=0",
}


def commands(text):
    """Each command's name and its options, as they are typed."""
    for command in re.findall(r"`/([^`]+)`", text):
        name, *parts = re.split(r" (\w+):", command)
        yield name, dict(zip(parts[::2], parts[1::2], strict=True))


def as_sent(world, name, typed):
    """Discord sends numbers as numbers, and a choice's value in place of its name."""
    [command] = (each for each in world.env.bot.tree.walk_commands() if each.qualified_name == name)
    sent = {}
    for option, text in typed.items():
        choices = {each.name: each.value for each in command.get_parameter(option).choices}
        sent[option] = choices[text] if choices else int(text) if text.isdigit() else text
    return sent


def test_there_are_twelve_weeks():
    assert [int(number) for number, _text in WEEKS] == list(range(1, 13))


@pytest.mark.parametrize(
    "text", [text for _number, text in WEEKS], ids=lambda text: text.split()[0]
)
async def test_a_weeks_class_starts_and_its_homework_can_be_done(world, text):
    given = [(name, typed) for name, typed in commands(text) if typed]
    assert [name for name, _typed in given] == ["live class", "homework"]
    lecture, homework = (as_sent(world, *each) for each in given)

    card = await lobby(world, **lecture)
    if second := re.search(r"\*\*Second treatment:\*\* (.*?)(, |\.\n)", text):
        await adjust(world, card, f"second {SECOND_TREATMENTS[second[1]]}")
        assert "with one change" in (await shared(world)).text
    for person in (world.ann, world.bob):
        await person.click(card, "Join")
    await world.admin.click(card, "Start")
    assert "Round 1 of" in (await shared(world)).text
    [event] = await world.rows(select(events))
    assert event.length == lecture.get("rounds", 10)

    _card, post = await set_homework(world, **homework)
    [row] = await world.rows(select(assignments))
    assert row.tasks == [f"{kind}:{key}" for kind, key in homework.items()]
    checklist = await start(world.ann, post)
    if "game" in homework:
        game = await world.ann.press(checklist, f"homework-task:{row.id}:{row.tasks[-1]}")
        assert "Round 1 of 20" in game.text
    assert "Question 1 of 3" in (await next_task(world.ann, await start(world.ann, post))).text


async def test_the_other_commands_answer(world):
    expected = {
        "play": "Guessing game",
        "privacy hide": "hid",
        "solve": "table",
        "homework": "Set homework",
    }
    for name, typed in commands(PAGE):
        if name == "play" or not typed:
            card = await world.admin.run(name, **as_sent(world, name, typed))
            said = str(card.modal) if hasattr(card, "modal") else f"{card.text} {card.buttons}"
            assert expected[name] in said
