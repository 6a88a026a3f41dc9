"""A live class counts for homework only if its Join said so."""

from datetime import timedelta

from tests.features.homework.helpers import marks, set_homework
from tests.features.live.helpers import GAP, lobby, play_round, shared, started
from tests.features.live.test_groups import by_role, send_all

NOTICE = "counts for homework"


async def play_a_round(world, card, host):
    for person in (world.ann, world.bob):
        await person.click(card, "Join")
    await host.click(card, "Start")
    await shared(world)
    await play_round(world, {world.ann: "Rock", world.bob: "Paper"})
    assert "Data" in (await shared(world)).buttons


async def test_those_who_play_are_marked_once_for_the_homework_that_is_due_first(world):
    await set_homework(world, due="20 Jan", attend=True)
    world.now += timedelta(minutes=1)
    _card, post = await set_homework(world, attend=True)
    idle = world.person("idle")
    await world.ann.run("privacy hide")
    for _ in range(2):
        card, _own = await started(world, [world.ann, world.bob, idle], rounds=1)
        assert NOTICE in card.text
        await play_round(world, {world.ann: "Rock", world.bob: "Paper"})
        await world.tick(timedelta(minutes=2))
    assert await marks(world) == {name: ["", "", "1", "", "1"] for name in ("ann", "bob")}
    assert "What teachers see" in (await world.ann.click(post, "Start")).text


async def test_a_class_that_opened_before_the_homework_was_set_does_not_count(world):
    card = await lobby(world, rounds=1)
    await set_homework(world, attend=True)
    assert NOTICE not in card.text
    await play_a_round(world, card, world.admin)
    assert await marks(world) == {}


async def test_a_students_own_class_does_not_count(world):
    await set_homework(world, attend=True)
    await world.ann.run("live class", rounds=1)
    card = await shared(world)
    assert NOTICE not in card.text
    await play_a_round(world, card, world.ann)
    assert await marks(world) == {}


async def test_a_group_games_lobby_gives_the_notice_until_the_due_time(world):
    await set_homework(world, attend=True)
    assert NOTICE in (await lobby(world, game="guess")).text
    await world.tick(timedelta(days=7))
    assert NOTICE not in (await lobby(world, game="guess")).text


async def test_a_dictators_partner_is_marked_though_they_had_no_move(world):
    await set_homework(world, attend=True)
    card, people = await lobby(world, game="ultimatum", rounds=1), [world.ann, world.bob]
    settings = await world.admin.click(card, "Settings")
    [veto] = (at for at, menu in enumerate(settings.menus) if menu["custom_id"].endswith("veto"))
    await world.admin.choose(settings, "veto=0", menu=veto)
    for person in people:
        await person.click(card, "Join")
    await world.tick(GAP)
    await world.admin.click(card, "Start")
    await shared(world)
    await send_all(world, {by_role(world, people)[0]: 30})
    assert await marks(world) == {name: ["1", "", "1"] for name in ("ann", "bob")}
