from collections import Counter
from dataclasses import replace
from datetime import timedelta
from functools import partial
from random import Random

import pytest
from sqlalchemy import select

from bot.core.groups.catalog import GROUP_GAMES
from bot.core.groups.game import WHOLE_ROOM
from bot.features.live.rules.groups import Plan, Treatment, loads, regroup
from bot.features.live.service import classmates, privacy
from bot.features.live.tables import events
from tests.features.live.helpers import (
    GAP,
    adjust,
    enabled,
    end,
    lobby,
    own_card,
    pick,
    send_number,
    shared,
    started,
    table_in,
)
from tests.features.tournaments.helpers import delete_data

TIME_UP = timedelta(seconds=34)


async def send_all(world, numbers):
    for person, number in numbers.items():
        await send_number(world, person, number)
    return await shared(world)


async def rows_of(world):
    return table_in(await world.admin.run("live data"))


def by_role(world, people):
    return sorted(people, key=lambda each: "Choose" not in enabled(own_card(world, each)))


async def test_a_room_guesses_and_the_debrief_compares_it(world):
    ann, bob, cat = world.ann, world.bob, world.person("cat")
    await started(world, [ann, bob, cat], game="guess", rounds=1)
    for typed in ("101", "forty", "-3", "4.5"):
        card = await send_number(world, ann, typed)
        assert "a whole number from 0 to 100" in card.text
        assert "Choose" in enabled(card)
    result = await send_all(world, {ann: " $20 ", bob: "40,0", cat: 60})

    assert "Average guess: **40**" in result.text
    assert "Theory: 0." in result.text
    assert "Nagel" in result.text
    mine = await ann.click(result, "My result")
    assert "Your total: 100" in mine.text
    assert "The average was 40, so the target was 26.67. You guessed 20" in mine.text
    rows = {row["pick"]: row for row in await rows_of(world)}
    assert {key: float(row["payoff"]) for key, row in rows.items()} == {"20": 100, "40": 0, "60": 0}
    assert (rows["20"]["group_size"], rows["20"]["others_mean"]) == ("3", "50.0")


async def test_a_whole_room_plays_without_someone_who_missed(world):
    ann, bob, cat = world.ann, world.bob, world.person("cat")
    await started(world, [ann, bob, cat], game="guess", rounds=2)
    await send_all(world, {ann: 10, bob: 50})
    await world.tick(TIME_UP)
    await world.tick(GAP)
    assert "The average was 30," in own_card(world, ann).text
    assert "You missed round 1." in own_card(world, cat).text
    assert "Choose" in enabled(own_card(world, cat))


async def test_an_ultimatum_takes_two_steps_and_survives_a_restart_between_them(world):
    await started(world, [world.ann, world.bob], game="ultimatum", rounds=2)
    proposer, responder = by_role(world, [world.ann, world.bob])
    assert enabled(own_card(world, responder)) == ["Refresh"]
    form = await pick(world, proposer, "Choose")
    card = await send_all(world, {proposer: 30})
    assert "Round 1 of 2" in card.text
    assert "Now for the replies" in card.text
    assert "Your first pick stands" in (await proposer.submit(form, number="1")).text

    await world.restart()
    assert "You are offered **30**" in (await pick(world, responder, "Refresh")).text
    await pick(world, responder, "Accept")
    assert "Round 2 of 2" in (await shared(world)).text
    assert "Your total: 70" in (await pick(world, proposer, "Refresh")).text
    await send_all(world, {proposer: 5})
    await pick(world, responder, "Refuse")

    assert "Offers accepted: **50%**" in (await shared(world)).text
    rows = [
        (r["round"], r["role"], r["known"], r["pick"], r["total"]) for r in await rows_of(world)
    ]
    assert sorted(rows) == [
        ("1", "1", "", "30", "70.0"),
        ("1", "2", "30", "1", "30.0"),
        ("2", "1", "", "5", "70.0"),
        ("2", "2", "5", "0", "30.0"),
    ]


async def test_a_receiver_can_return_no_more_than_they_got(world):
    await started(world, [world.ann, world.bob], game="trust", rounds=2)
    sender, receiver = by_role(world, [world.ann, world.bob])
    assert "Round 2 of 2" in (await send_all(world, {sender: 0})).text
    await send_all(world, {sender: 10})
    assert "from 0 to 30" in (await send_number(world, receiver, 31)).text
    result = await send_all(world, {receiver: 30})
    assert "Your total: 220" in (await sender.click(result, "My result")).text


async def test_a_bot_that_receives_copies_the_class_or_else_returns_what_was_sent(world):
    people = [world.ann, world.bob, world.person("cat")]
    await started(world, people, game="trust", rounds=1)
    *senders, receiver = by_role(world, people)
    paired, odd = sorted(senders, key=lambda each: "average share" in own_card(world, each).text)
    assert "average share" in own_card(world, odd).text
    await send_all(world, {paired: 10, odd: 40})
    result = await send_all(world, {receiver: 15})
    assert "The receiver returned 60." in (await odd.click(result, "My result")).text

    await started(world, [world.ann], game="trust", rounds=1)
    result = await send_all(world, {world.ann: 40})
    assert "The receiver returned 40." in (await world.ann.click(result, "My result")).text


async def test_a_marked_bot_moves_for_a_dropout_who_scores_nothing(world):
    await started(world, [world.ann, world.bob], game="ultimatum", rounds=1)
    proposer, responder = by_role(world, [world.ann, world.bob])
    await world.tick(TIME_UP)
    await world.tick(GAP)
    assert "1 seat filled by a bot" in own_card(world, responder).text
    await pick(world, responder, "Accept")
    result = await shared(world)
    assert "Average offer" not in result.text
    assert "You missed round 1" in (await proposer.click(result, "My result")).text
    [missed] = [row for row in await rows_of(world) if row["role"] == "1"]
    assert (missed["pick"], missed["payoff"], missed["bots"]) == ("", "", "1")


async def test_a_common_value_is_secret_until_it_pays(world):
    people = [world.ann, world.bob]
    await started(world, people, game="common-value", rounds=1)
    async with world.ctx.db.read() as connection:
        [joined] = (await privacy.export(connection, world.ann.id))["live_events_joined"]
    assert joined["unfinished_round"]["common_value"] is None
    seen = [own_card(world, it).text.split("Your estimate: **")[1].split("*")[0] for it in people]
    await send_all(world, {world.ann: 60, world.bob: 1})
    rows = {row["pick"]: row for row in await rows_of(world)}
    assert [rows[bid]["known"].replace("-", "−") for bid in ("60", "1")] == seen
    assert float(rows["60"]["payoff"]) == int(rows["60"]["common_value"]) - 60


async def test_each_round_deals_the_private_values_that_the_cards_show(world):
    await started(world, [world.ann, world.bob], game="second-price", rounds=3)
    shown = []
    for _round in range(3):
        shown.append(own_card(world, world.ann).text.split("Your value: **")[1].split("*")[0])
        await send_all(world, {world.ann: 100, world.bob: 5})
    won = [row for row in await rows_of(world) if row["pick"] == "100"]
    assert [row["known"] for row in won] == shown
    assert [float(row["payoff"]) for row in won] == [int(value) - 5 for value in shown]
    assert len(set(shown)) > 1


async def test_deleting_mid_round_leaves_a_bot_and_none_of_their_rows(world):
    ann, bob, cat = world.ann, world.bob, world.person("cat")
    await started(world, [ann, bob, cat], game="cournot", rounds=2)
    await send_all(world, {ann: 10, bob: 11, cat: 12})
    await send_all(world, {ann: 10, bob: 11})
    await delete_data(cat)
    assert "1 seat filled by a bot" in (await shared(world)).text
    rows = table_in(await world.admin.click(await world.admin.run("live data"), "With names"))
    assert sorted(row["pick"] for row in rows) == ["10", "10", "11", "11"]
    assert {row["name"] for row in rows} == {""}, "or cat would be found by elimination"


async def test_a_second_treatment_waits_for_the_host_and_is_set_beside_the_first(world):
    ann, bob = world.ann, world.bob
    card = await lobby(world, game="public-goods", rounds=1)
    assert "Only the host" in (await ann.click(card, "Settings")).text
    settings = await adjust(world, card, "endowment=10", "second multiplier=3")
    assert "You have 10 points" in (await shared(world)).text
    for person in (ann, bob):
        await person.click(card, "Join")
    await world.admin.click(card, "Start")
    assert "only be changed in the lobby" in (await world.admin.choose(settings, "seats=2")).text
    await shared(world)

    card = await send_all(world, {ann: 10, bob: 0})
    assert "Multiplier: 3" in card.text
    assert "Choose" not in enabled(own_card(world, bob))
    await world.admin.click(card, "Resume")
    await shared(world)
    result = await send_all(world, {ann: 10, bob: 10})
    assert "**Multiplier: 1.6**\n🎯 Average given: **5**" in result.text
    assert "**Multiplier: 3**\n🎯 Average given: **10**" in result.text
    rows = [(r["treatment"], r["multiplier"], float(r["payoff"])) for r in await rows_of(world)]
    assert sorted(rows) == [("1", "1.6", 8), ("1", "1.6", 18), ("2", "3.0", 30), ("2", "3.0", 30)]


async def test_a_hold_admits_a_latecomer_and_a_stop_keeps_the_finished_rounds(world):
    ann, bob, cat = world.ann, world.bob, world.person("cat")
    card = await lobby(world, game="minimum-effort", pairing="fixed")
    await adjust(world, card, "holds=1")
    for person in (ann, bob):
        await person.click(card, "Join")
    await world.admin.click(card, "Start")
    await cat.click(await shared(world), "Play")
    await pick(world, ann, "7")
    await pick(world, bob, "2")
    card = await shared(world)
    assert "Group size: 3" in own_card(world, cat).text
    assert "Paused" in card.text
    await end(world, card, "Stop")
    assert "Average effort: **4.5**" in (await shared(world)).text
    assert sorted(float(row["payoff"]) for row in await rows_of(world)) == [30, 80]


async def test_a_class_carries_on_after_an_hour_of_talk(world):
    card = await lobby(world, game="guess", rounds=2)
    await adjust(world, card, "holds=1")
    own = {person: await person.click(card, "Join") for person in (world.ann, world.bob)}
    await world.admin.click(card, "Start")
    await shared(world)
    await send_all(world, {world.ann: 10, world.bob: 20})
    for minutes in (14.5, 50):
        card = await shared(world, timedelta(minutes=minutes))
    await world.admin.click(card, "Resume")
    await shared(world)
    for person, expired in own.items():
        assert "stopped updating" in expired.text
        await person.click(expired, "Refresh")
    assert "Last round: 5." in (await send_all(world, dict.fromkeys(own, 5))).text


@pytest.mark.parametrize("key", ["guess", "public-goods", "first-price"])
async def test_one_person_can_play_among_bots(world, key):
    card = await lobby(world, game=key, rounds=1)
    assert "No one has joined" in (await world.admin.click(card, "Start")).text
    await world.ann.click(card, "Join")
    await world.tick(GAP)
    await world.admin.click(card, "Start")
    await shared(world)
    assert "filled by a bot" in own_card(world, world.ann).text
    assert ": **7**" in (await send_all(world, {world.ann: 7})).text


async def test_the_picture_does_not_tell_what_a_second_treatment_will_change(world):
    pictures = []
    for changes in ([], ["second multiplier=3"]):
        card = await lobby(world, game="public-goods")
        await adjust(world, card, *changes)
        await world.ann.click(card, "Join")
        await world.admin.click(card, "Start")
        pictures += (await shared(world)).files.values()
        await world.admin.click(card, "Pause")
        await end(world, await shared(world), "Stop")
    assert pictures[0] == pictures[1]


@pytest.mark.parametrize("key", GROUP_GAMES)
async def test_the_demos_classmates_play_every_game_to_its_end(world, key):
    card = await lobby(world, game=key, rounds=2)
    await classmates.attend(world.ctx, world.channel.id)
    await world.admin.click(card, "Start")
    for _step in range(4):
        world.now += 2 * GAP
        await classmates.attend(world.ctx, world.channel.id)
    assert await world.rows(select(events.c.status)) == [("finished",)]
    assert "No-regret learners" in (await shared(world)).text
    assert len(await rows_of(world)) == 2 * classmates.CLASSMATES


@pytest.mark.parametrize("default", GROUP_GAMES.values(), ids=GROUP_GAMES)
def test_every_setting_fits_a_menu_and_is_stored(default):
    plan = Plan(Treatment(default, fixed=False))
    for name, value in plan.changes:
        first, second = (plan.choose(which, f"{name}={value}") for which in (name, "second"))
        assert len(first.changes) < 25
        assert loads(second.dumps()).treatments == [plan.first, loads(first.dumps()).first]
        assert first.first.value(name) == value
        assert second.choose(name, f"{name}={value}").change is None


@pytest.mark.parametrize("default", GROUP_GAMES.values(), ids=GROUP_GAMES)
def test_no_head_count_is_wrong_as_people_come_and_go(default):
    random = Random(1)
    for size in Treatment(default, fixed=True).settings.get("seats", [default.seats]):
        game = replace(default, seats=size)
        for count in range(2, 40):
            groups = regroup(game, [], range(1, count + 1), [])
            assert sum(each.count(None) for each in groups) == (count % 2 if game.roles > 1 else 0)
            everyone = range(1, count + random.randrange(1, 6))
            away = random.sample(everyone, random.randrange(count))
            present = [each for each in everyone if each not in away]
            later = regroup(game, groups, present, away)
            assert Counter(n for each in later for n in each if n) == Counter(everyone)
            assert all(len(each) in game.sizes for each in groups + later)
            for before, after in zip(groups, later, strict=False) if size != WHOLE_ROOM else ():
                assert all(after[at] == n for at, n in enumerate(before) if n in present)


async def test_a_full_list_of_games_says_that_typing_finds_more(world):
    suggest = partial(world.admin.actor.autocomplete, world.channel, "live class", "game")
    *games, more = await suggest("")
    assert GROUP_GAMES.keys() <= {each["value"] for each in games}
    assert "Type a name" in more["name"]
    assert "Pick one" in (await world.admin.run("live class", game=more["value"])).text
    assert [each["value"] for each in await suggest("trust")] == ["trust"]
