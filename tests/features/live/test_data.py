"""A class's data: who can get it and when, whom it names, and what deleting does to it."""

import json
from datetime import timedelta

import pytest
from sqlalchemy import select

from bot.features.live.rules import experiment
from bot.features.live.service import download
from bot.features.live.tables import events
from kit.leftovers import columns_holding
from tests.features.live.helpers import enabled, end, lobby, play_round, shared, started, table_in
from tests.features.tournaments.helpers import delete_data

NAMES = ("cat", "dan", "eve", "fay", "gus", "hal")


async def held(world, people, pick="Rock", **options):
    """The last post of a class of one round."""
    await started(world, people, rounds=1, **options)
    return await play_round(world, dict.fromkeys(people, pick))


async def named(world):
    card = await world.admin.click(await world.admin.run("live data"), "With names")
    return card, {row["player"]: row["name"] for row in table_in(card)}


def offered(card):
    return {each["label"]: each["value"] for menu in card.menus for each in menu["options"]}


async def test_a_host_gets_any_of_their_classes_later_and_from_any_channel(world, monkeypatch):
    monkeypatch.setattr(download, "_CLASSES_A_PAGE", 2)
    people = [world.ann, world.bob]
    await held(world, people)
    await held(world, people, "Stag", game="stag-hunt")
    await held(world, people, "Confess", game="prisoners-dilemma")
    await end(world, await lobby(world), "Cancel")
    await shared(world)
    await started(world, people)
    world.now += timedelta(days=90)
    await world.restart()

    card = await world.admin.run("live data", world.guild.create_text_channel("office"))
    assert card.private
    assert {row["pick"] for row in table_in(card)} == {"Confess"}
    assert list(offered(card)) == ["Stag hunt"]
    await world.admin.click(card, "With names")
    await world.admin.choose(card, offered(card)["Stag hunt"])
    assert {(r["name"], r["pick"]) for r in table_in(card)} == {("ann", "Stag"), ("bob", "Stag")}
    await world.admin.click(card, "Older ›")
    assert {row["pick"] for row in table_in(card)} == {"Rock"}
    assert "Older ›" not in card.buttons
    await world.admin.click(card, "‹ Newer")
    assert {row["pick"] for row in table_in(card)} == {"Confess"}


async def test_no_one_else_gets_it_and_nor_does_another_server(world):
    await held(world, [world.ann, world.bob])
    assert "No class that you hosted" in (await world.ann.run("live data")).text
    other = world.env.create_guild("Other", owner=world.admin.actor.user)
    there = type(world.admin)(world, other.add_member(world.admin.actor.user))
    answer = await there.run("live data", other.create_text_channel("hall"))
    assert "No class that you hosted" in answer.text


@pytest.mark.parametrize(("hidden", "blank"), [(0, 0), (1, 3), (2, 3), (3, 3), (4, 4)])
async def test_a_hidden_student_is_one_of_at_least_three_unnamed(world, hidden, blank):
    people = [world.person(name) for name in NAMES]
    await held(world, [*people, world.admin])
    for person in people[:hidden]:
        await person.run("privacy hide")
    card, names = await named(world)
    assert len(names) == 7
    assert list(names.values()).count("") == blank
    assert "admin" in names.values()
    assert not set(NAMES[:hidden]) & set(names.values())
    assert ("unnamed too" in card.text) == (blank > hidden)
    assert (await named(world))[1] == names


async def test_someone_who_deleted_their_data_is_not_found_through_their_partner(world):
    people = [world.person(name) for name in NAMES]
    await held(world, people)
    await delete_data(people[0])
    _, names = await named(world)
    assert (len(names), list(names.values()).count("")) == (5, 2)


async def test_in_a_class_of_two_one_hidden_student_leaves_both_unnamed(world):
    await held(world, [world.ann, world.bob])
    await world.ann.run("privacy hide")
    assert (await named(world))[1] == {"P1": "", "P2": ""}


@pytest.mark.parametrize(("columns", "sides"), [("Zelda | Quentin", 1), ("Xavier | Wanda", 2)])
async def test_a_hosts_typed_words_are_exported_and_go_when_they_delete(world, columns, sides):
    table = f"Yorick \\ Ursula | {columns} / Zelda | (3,3) | (0,5) / Quentin | (5,0) | (1,1)"
    people = [world.ann, world.bob]
    _, own = await started(world, people, table=table, rounds=2, seconds=45)
    picks = ["Xavier" if "Your side: **🟠" in card.text else "Zelda" for card in own]
    await play_round(world, dict(zip(people, picks, strict=True)))
    files = (await world.admin.run("privacy export")).files
    [hosted] = json.loads(files["rpsbot.json"])["live_events_hosted"]
    assert hosted["table"]["rows"] == ["Zelda", "Quentin"]
    assert (hosted["planned_rounds"], hosted["seconds"]) == (2, 45)

    await delete_data(world.admin)
    for word in ("Yorick", "Ursula", "Zelda", "Quentin", "Xavier", "Wanda"):
        assert await columns_holding(world, word) == set()
    [(stored,)] = await world.rows(select(events.c.experiment))
    assert len(experiment.loads(stored).sides) == sides
    await world.admin.click(await shared(world), "End round")
    assert "Class experiment: results" in (await shared(world)).text
    files = (await world.ann.run("privacy export")).files
    [joined] = json.loads(files["rpsbot.json"])["live_events_joined"]
    assert joined["total"] == 3


@pytest.mark.parametrize(
    ("table", "total"),
    [("12345678901234567891 0 / 0 1", 12345678901234567892), ("3 0 / 0 1/2", 3.5)],
)
async def test_an_exported_total_is_a_number_with_no_false_digits(world, table, total):
    _, own = await started(world, [world.ann, world.bob], table=table, rounds=2)
    for option in (0, 1):
        labels = [enabled(card)[option] for card in own]
        await play_round(world, dict(zip((world.ann, world.bob), labels, strict=True)))
    files = (await world.ann.run("privacy export")).files
    [joined] = json.loads(files["rpsbot.json"])["live_events_joined"]
    assert abs(joined["total"]) == total
