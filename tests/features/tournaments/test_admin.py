from datetime import UTC, datetime

import pytest
from simcord import SetupError
from sqlalchemy import select

from bot.db.tables.play import matches
from bot.features.tournaments.commands import FEATURE
from bot.features.tournaments.tables import tournaments
from tests.features.tournaments.helpers import (
    DAY,
    HOUR,
    MINUTE,
    board,
    delete_data,
    deny,
    enter,
    headings,
    open_tournament,
    pinged,
    run_out,
    schedule,
)


async def test_needs_manage_server_and_a_server_install(world):
    with pytest.raises(SetupError, match="default-member-permissions"):
        await world.ann.run("tournament-admin schedule")
    for command in FEATURE.commands:
        sent = command.to_dict(world.client.tree)
        assert (sent["contexts"], sent["integration_types"]) == ([0], [0])


async def test_confirms_with_the_next_close(world):
    options = {"day": "Friday", "time": "6.30 PM", "timezone": "new york"}
    card = await world.admin.run("tournament-admin schedule", **options)
    assert f"<t:{datetime(2026, 1, 9, 23, 30, tzinfo=UTC).timestamp():.0f}:F>" in card.text
    assert "Every Friday at 18:30, America/New York" in card.text
    assert "⚠️" not in card.text


async def test_zones_are_suggested_by_city(world):
    async def suggested(typed):
        found = await world.admin.actor.autocomplete(
            world.channel, "tournament-admin schedule", "timezone", typed
        )
        return [choice["value"] for choice in found]

    assert (await suggested("lond"))[0] == "London, United Kingdom"
    assert len(await suggested("a")) == 25


@pytest.mark.parametrize(("option", "typed"), [("time", "teatime"), ("timezone", "Narnia")])
async def test_bad_input_names_the_option_and_changes_nothing(world, option, typed):
    card = await world.admin.run("tournament-admin schedule", **{option: typed})
    assert f"`{option}`" in card.text
    assert await open_tournament(world) is None


async def test_missing_permissions_are_named(world):
    await deny(world, attach_files=True, read_message_history=True)
    for card in (
        await world.admin.run("tournament-admin schedule"),
        await world.admin.run("tournament-admin once", minutes=10),
    ):
        assert "**Attach Files and Read Message History**" in card.text
    assert await open_tournament(world) is None


async def test_only_the_chosen_role_is_pinged(world):
    role = world.guild.create_role("Players", mentionable=True)
    role_only, no_one = ([role.id], [], False), ([], [], False)
    assert pinged(await schedule(world, role=role)) == role_only
    await enter(world, world.ann, 3)
    await world.tick(5 * DAY + 6 * HOUR)
    # The opening has been refreshed, which must not ping again.
    assert list(map(pinged, world.posts())) == [no_one, role_only]
    await run_out(world)
    assert list(map(pinged, world.posts()[2:])) == [no_one, role_only]
    await world.admin.click(await world.admin.run("tournament-admin status"), "Ping no one")
    await run_out(world)
    assert pinged(world.posts()[-1]) == no_one


async def test_everyone_can_be_the_role(world):
    assert pinged(await schedule(world, role=world.guild.default_role)) == ([], [], True)


async def test_warns_of_a_role_that_cannot_be_pinged(world):
    await deny(world, mention_everyone=True)
    card = await world.admin.run("tournament-admin schedule", role=world.guild.create_role("Shy"))
    assert "can't ping" in card.text


async def test_changing_the_schedule_keeps_the_week_and_the_other_options(world):
    await schedule(world, day="Wednesday", timezone="Tokyo")
    await enter(world, world.ann, 3)
    before = await open_tournament(world)
    world.now = before.due_at
    await world.tick()
    world.now = before.closes_at - HOUR
    await schedule(world, role=world.guild.create_role("Players"))
    assert (await open_tournament(world)).closes_at == before.closes_at

    await schedule(world, day="Saturday")
    after = await open_tournament(world)
    assert (after.id, after.closes_at) == (before.id, datetime(2026, 1, 10, 9, tzinfo=UTC))
    await world.tick(after.closes_at - DAY - world.now)
    assert headings(world) == ["Week 1 is open", "Week 1 has a new deadline", "Last call: week 1"]


async def test_close_opens_the_next_week_and_stop_does_not(world):
    await schedule(world)
    await world.ann.play(await world.ann.run("tournament play"), "R")
    assert "Week 2 is open" in (await world.admin.run("tournament-admin close")).text
    await world.tick()
    await enter(world, world.ann, 3)
    await world.admin.run("tournament-admin stop")
    await world.tick(30 * DAY)
    expected = ["Week 1 has closed", "Week 1: results", "Week 2 has closed", "Week 2: results"]
    assert headings(world) == expected
    assert await world.rows(select(matches.c.status)) == [("given_up",)]
    for command in ("close", "stop"):
        card = await world.admin.run(f"tournament-admin {command}")
        assert "No tournament is open" in card.text


async def test_once(world):
    await world.admin.run("tournament-admin once", minutes=20)
    assert "already" in (await world.admin.run("tournament-admin once", minutes=5)).text
    assert "one-off" in (await world.admin.run("tournament-admin schedule")).text
    await world.tick()
    await enter(world, world.ann, 9)
    for wait in (15 * MINUTE, 5 * MINUTE, 30 * DAY):
        await world.tick(wait)
    expected = ["The tournament has closed", "The tournament closed", "One-off: results"]
    assert headings(world) == expected
    assert len(await world.rows(select(tournaments))) == 1


async def test_remove_is_no_second_attempt_and_can_be_undone(world):
    await schedule(world)
    stage = await world.ann.play(await world.ann.run("tournament play"), "R")
    nobody = await world.admin.run("tournament-admin remove", user=world.bob.actor)
    assert "has no entry" in nobody.text
    removed = await world.admin.run("tournament-admin remove", user=world.ann.actor)
    put_back = removed.buttons["Put back"]
    assert board(await world.bob.run("tournament standings")) == []
    assert "removed" in (await world.ann.play(stage, "R")).text
    assert "removed" in (await world.ann.run("tournament play")).text

    await world.admin.click(removed, "Put back")
    assert "Round 3 of 20" in (await world.ann.play(stage, "R")).text

    await world.admin.run("tournament-admin remove", user=world.ann.actor)
    await run_out(world)
    assert await world.rows(select(matches.c.status)) == [("given_up",)]
    assert "final" in (await world.admin.press(removed, put_back)).text
    assert "Stage 1" in (await world.ann.run("tournament play")).text


@pytest.mark.parametrize("reason", ["removed", "deleted", "finished"])
async def test_play_is_offered_only_to_those_who_can_play(world, reason):
    await schedule(world)
    await enter(world, world.ann, 3, rounds=100 if reason == "finished" else 20)
    if reason == "removed":
        await world.admin.run("tournament-admin remove", user=world.ann.actor)
    elif reason == "deleted":
        await delete_data(world.ann)
    for command in ("tournament standings", "tournament history", "leaderboard"):
        assert "Play" in (await world.bob.run(command)).buttons
        offered = (await world.ann.run(command)).buttons
        assert offered.keys() & {"Play", "Resume", "Play the bot"} == {"Play the bot"}
