"""Cards that fail to update, double taps, and hiding after the end."""

from datetime import timedelta

import pytest
from sqlalchemy import select

from bot.features.live.tables import plays, seats
from tests.features.live.helpers import GAP, SECOND, enabled, lobby, play_round, shared, started
from tests.features.tournaments.helpers import delete_data, hide

both_kinds = pytest.mark.parametrize("kind", ["class", "knockout"])
PRESS_PLAY = "press **Play** now. Waiting for ann."


async def wait(world, seconds):
    """The shared card after this long, with the timers run every two seconds."""
    for _ in range(seconds // 2):
        card = await shared(world)
    return card


async def rounds_picked_in(world):
    return sorted(each for (each,) in await world.rows(select(seats.c.picked_in)))


@both_kinds
async def test_time_is_given_back_while_private_edits_fail(world, kind):
    ann, bob = world.ann, world.bob
    _, (anns, bobs) = await started(world, [ann, bob], kind, seconds=10)
    await ann.click(anns, "Rock")
    await bob.click(bobs, "Rock")
    world.env.inject_error("PATCH", "/webhooks/*", status=503, code=0, times=10_000)
    await bob.click(await bob.click(bobs, "Refresh"), "Rock")
    card = await wait(world, 36)
    assert PRESS_PLAY in card.text
    assert "Rock" not in enabled(anns)

    # Her card recovers with four seconds on the clock, and she still gets her ten.
    world.env.backend.faults.clear()
    await wait(world, 10)
    await ann.click(anns, "Rock")
    assert "⚠️" not in anns.text + (await shared(world)).text
    assert await rounds_picked_in(world) == [2, 2]


async def after_a_restart_in_the_lobby(world, kind):
    """The shared card and Bob's, in a round in which he has picked and Ann's token is lost."""
    card = await lobby(world, kind, seconds=10)
    await world.ann.click(card, "Join")
    await world.restart()
    await shared(world)
    bobs = await world.bob.click(card, "Join")
    await world.admin.click(card, "Start")
    await shared(world)
    return card, await world.bob.click(bobs, "Rock")


@both_kinds
async def test_someone_whose_token_is_lost_is_told_to_press_play(world, kind):
    card, _ = await after_a_restart_in_the_lobby(world, kind)
    assert PRESS_PLAY in (await wait(world, 20)).text
    await world.ann.click(await world.ann.click(card, "Play"), "Rock")
    assert await rounds_picked_in(world) == [1, 1]
    assert "⚠️" not in (await shared(world)).text


async def test_a_round_is_extended_only_once_for_a_lost_token(world):
    await after_a_restart_in_the_lobby(world, "knockout")
    assert "bob is the champion" in (await wait(world, 28)).text


async def test_someone_whose_token_expired_is_told_to_press_play(world):
    card = await lobby(world, "knockout", seconds=10)
    await world.ann.click(card, "Join")
    await shared(world, timedelta(minutes=14))
    bobs = await world.bob.click(card, "Join")
    await world.admin.click(card, "Start")
    await shared(world)
    await world.bob.click(bobs, "Rock")
    assert PRESS_PLAY in (await wait(world, 20)).text


async def test_end_round_warns_once_of_people_who_were_not_asked(world):
    card, _ = await after_a_restart_in_the_lobby(world, "class")
    assert "gave it more time" in (await world.admin.click(card, "End round")).text
    assert PRESS_PLAY in (await shared(world)).text
    assert not await world.rows(select(plays))
    await world.admin.click(card, "End round")
    assert "Round 2 of" in (await shared(world)).text


@both_kinds
async def test_a_double_tap_cannot_reach_the_next_rounds_buttons(world, kind):
    _, own = await started(world, [world.ann, world.bob], kind)
    await world.ann.click(own[0], "Rock")
    await world.bob.click(own[1], "Rock")
    await world.tick(0.9 * SECOND)
    assert [enabled(each) for each in own] == [["Refresh"]] * 2
    assert not any("👉" in each.text for each in own)
    await world.tick(0.1 * SECOND)
    assert all("👉" in each.text and "Rock" in enabled(each) for each in own)


@pytest.mark.parametrize(("kind", "options"), [("class", {}), ("knockout", {"wins": 1})])
async def test_a_repeated_tap_is_told_that_the_first_counted(world, kind, options):
    _, (anns, bobs) = await started(world, [world.ann, world.bob], kind, **options)
    await world.ann.click(anns, "Rock")
    await world.at_once(*[(world.bob, bobs, bobs.buttons["Paper"])] * 2)
    assert "Your first pick stands" in bobs.text
    assert "Paper" not in enabled(bobs)


@pytest.mark.parametrize(("first", "second"), [("Start", "Pause"), ("Pause", "Resume")])
async def test_a_hosts_double_tap_does_not_press_the_button_that_takes_its_place(
    world, first, second
):
    card = await lobby(world)
    for person in (world.ann, world.bob):
        await person.click(card, "Join")
    if first != "Start":
        await world.admin.click(card, "Start")
        await shared(world)
    world.now += GAP
    await world.admin.click(card, first)
    await world.tick(1.5 * SECOND)
    assert "double tap" in (await world.admin.click(card, second)).text
    assert second in (await shared(world)).buttons


async def test_cancel_asks_first_and_the_answer_cannot_end_an_event_that_has_started(world):
    card = await lobby(world)
    for person in (world.ann, world.bob):
        await person.click(card, "Join")
    question = await world.admin.click(card, "Cancel")
    assert question.private
    assert "double tap" in (await world.admin.click(question, "Cancel the event")).text
    await world.admin.click(await shared(world), "Start")
    await shared(world)
    assert "changed nothing" in (await world.admin.click(question, "Cancel the event")).text
    assert "Round 1 of" in (await shared(world)).text


@pytest.mark.parametrize("withdraw", [hide, delete_data])
async def test_a_finished_knockout_stops_naming_someone_who_withdraws(world, withdraw):
    await started(world, [world.ann, world.bob], "knockout", wins=1)
    result = await play_round(world, {world.ann: "Rock", world.bob: "Paper"})
    assert "bob is the champion" in result.text
    await shared(world, timedelta(days=30))
    await withdraw(world.bob)
    await shared(world)
    assert "*Anonymous* is the champion" in result.text
    assert "bob" not in result.text


@both_kinds
async def test_an_old_leave_does_not_say_that_an_ended_event_has_started(world, kind):
    card = await lobby(world, kind, **{"rounds" if kind == "class" else "wins": 1})
    leave = card.buttons["Leave"]
    for person in (world.ann, world.bob):
        await person.click(card, "Join")
    await world.admin.click(card, "Start")
    await shared(world)
    await play_round(world, {world.ann: "Rock", world.bob: "Paper"})

    answer = await world.bob.press(card, leave)
    assert "has ended" in answer.text
    assert "play has started" not in answer.text
    assert len(await world.rows(select(seats))) == 2
