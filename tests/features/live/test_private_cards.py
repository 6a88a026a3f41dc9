"""Each person's private card: its buttons, taps that do not count, and keeping it true."""

from datetime import timedelta

import pytest
from sqlalchemy import select

from bot.features.live.service import privacy
from bot.features.live.tables import plays, seats
from tests.features.live.helpers import (
    SECOND,
    enabled,
    end,
    lobby,
    pick,
    play_round,
    private_cards,
    shared,
    started,
)
from tests.features.tournaments.helpers import delete_data

MINUTE = timedelta(minutes=1)
THROWS = ["Rock", "Paper", "Scissors"]
both_kinds = pytest.mark.parametrize("kind", ["class", "knockout"])


async def picks(world):
    return [each for (each,) in await world.rows(select(seats.c.pick)) if each is not None]


@both_kinds
async def test_a_card_that_asks_for_a_pick_takes_it_while_the_shared_one_lags(world, kind):
    ann, bob = world.ann, world.bob
    card, (anns, bobs) = await started(world, [ann, bob], kind)
    drawn = card.components
    assert list(card.buttons) == ["Play", "Pause", "End round"]
    world.env.inject_error("PATCH", "/channels/*", status=503, code=0, times=10_000)
    for _ in range(3):
        assert enabled(anns) == enabled(bobs) == [*THROWS, "Refresh"]
        height = anns.text.count("\n"), len(anns.components)
        await ann.click(anns, "Rock")
        assert enabled(anns) == ["Refresh"]
        assert (anns.text.count("\n"), len(anns.components)) == height
        assert await picks(world) == [0]
        await bob.click(bobs, "Rock")
        await world.tick(SECOND)
    assert card.components == drawn
    assert "⚠️" not in anns.text + bobs.text


@both_kinds
async def test_a_tap_that_does_not_count_says_so_on_the_current_card(world, kind):
    ann, bob = world.ann, world.bob
    card, (anns, bobs) = await started(world, [ann, bob], kind)
    rock, paper = anns.buttons["Rock"], anns.buttons["Paper"]
    await world.at_once((ann, anns, rock), (ann, anns, paper))
    assert "Your first pick stands" in anns.text
    # Either tap can reach the database first.
    [first] = await picks(world)
    assert f"**{THROWS[first]}**" in anns.text

    await world.admin.click(card, "Pause")
    assert "Pick again after the pause" in (await bob.click(bobs, "Rock")).text
    assert enabled(bobs) == ["Refresh"]
    await world.admin.click(await shared(world), "Resume")
    await shared(world)
    await bob.click(bobs, "Rock")

    assert "Your first pick stands" in (await ann.press(anns, paper)).text
    assert await picks(world) == []
    await world.tick(SECOND)
    await ann.click(anns, "Paper")
    assert await picks(world) == [1]
    assert len(private_cards(world, ann)) == 1


async def test_someone_with_a_bye_is_told_that_a_throw_does_not_count(world):
    people = [world.ann, world.bob, world.admin]
    _, own = await started(world, people, "knockout")
    [(lucky, its)] = (
        each for each in zip(people, own, strict=True) if "a free pass" in each[1].text
    )
    assert enabled(its) == ["Refresh"]
    assert "not in this round" in (await lucky.press(its, its.buttons["Rock"])).text
    assert await picks(world) == []


async def test_a_hosts_stale_tap_says_so_and_a_stale_cancel_stops_nothing(world):
    card = await lobby(world)
    for person in (world.ann, world.bob):
        await person.click(card, "Join")
    await world.admin.click(card, "Start")
    assert "changed nothing" in (await world.admin.click(card, "Cancel")).text
    assert "Round 1 of" in (await shared(world)).text


async def test_a_double_tap_on_end_round_does_not_end_the_next(world):
    card, _ = await started(world, [world.ann, world.bob])
    await world.tick(5 * SECOND)
    await world.admin.click(card, "End round")
    assert "Round 2 of" in (await shared(world, SECOND / 2)).text
    assert "double tap" in (await world.admin.click(card, "End round")).text
    await world.tick(2 * SECOND)
    await pick(world, world.ann, "Rock")
    await world.admin.click(card, "End round")
    assert "Round 3 of" in (await shared(world)).text


async def test_end_round_spares_a_round_that_has_only_just_opened(world):
    card, _ = await started(world, [world.ann, world.bob])
    await world.tick(5 * SECOND)
    for person in (world.ann, world.bob):
        await pick(world, person, "Rock")
    assert "Round 2 of" in (await shared(world, SECOND / 2)).text
    assert "only just opened" in (await world.admin.click(card, "End round")).text
    assert "Round 2 of" in (await shared(world)).text


@both_kinds
async def test_after_a_restart_either_card_leads_back_in(world, kind):
    ann, bob = world.ann, world.bob
    card, (anns, bobs) = await started(world, [ann, bob], kind)
    await ann.click(anns, "Rock")
    await world.restart()
    await bob.click(bobs, "Rock")
    await shared(world)
    assert enabled(anns) == ["Refresh"]
    assert "press **Refresh**" in anns.text
    assert enabled(await ann.click(anns, "Refresh")) == [*THROWS, "Refresh"]

    new = await bob.click(card, "Play")
    assert [each.id for each in private_cards(world, bob)] == [new.id]
    await play_round(world, {ann: "Rock", bob: "Rock"})
    assert enabled(anns) == enabled(new) == [*THROWS, "Refresh"]


async def test_play_always_brings_a_card_and_leaves_only_that_one(world):
    card, (anns, _) = await started(world, [world.ann, world.bob])
    await world.at_once(*[(world.ann, card, card.buttons["Play"])] * 2)
    [only] = private_cards(world, world.ann)
    assert only.id != anns.id


async def test_each_tap_renews_a_card_and_one_left_alone_says_that_it_has_stopped(world):
    ann, bob = world.ann, world.bob
    card = await lobby(world, seconds=300)
    anns = await ann.click(card, "Join")
    await shared(world, 10 * MINUTE)
    bobs = await bob.click(card, "Join")
    await shared(world, 4 * MINUTE)
    assert "stopped updating" in anns.text
    await world.admin.click(card, "Start")
    await shared(world)
    await ann.click(await ann.click(anns, "Refresh"), "Rock")
    await bob.click(bobs, "Rock")
    await world.admin.click(card, "Pause")
    await shared(world, 13 * MINUTE)
    await world.admin.click(card, "Resume")
    await shared(world)
    assert "Pick for round 2" in anns.text
    assert "Pick for round 2" in bobs.text


@pytest.mark.parametrize(("status", "code"), [(503, 0), (403, 40333)])
async def test_an_edit_that_fails_is_tried_again(world, status, code):
    _, (anns, _) = await started(world, [world.ann, world.bob])
    for person in (world.ann, world.bob):
        await pick(world, person, "Rock")
    world.env.inject_error("PATCH", "/webhooks/*", status=status, code=code)
    await world.tick(SECOND)
    assert "Pick for round 2" not in anns.text
    await world.tick(SECOND)
    assert "Pick for round 2" in anns.text


async def test_a_late_tap_is_enough_to_be_waited_for_again(world):
    ann, bob = world.ann, world.bob
    card, (_, bobs) = await started(world, [ann, bob])
    for _ in range(2):
        await play_round(world, {ann: "Rock"})
        await world.admin.click(card, "End round")
        await shared(world)
    assert "to be waited for again" in bobs.text
    await pick(world, ann, "Rock")
    assert "after its round had closed" in (await bob.click(bobs, "Rock")).text
    await world.tick(SECOND)
    assert "after its round had closed" in bobs.text
    assert "Round 4 of" in (await play_round(world, {ann: "Rock"})).text
    assert "Round 4, with a classmate" in (await bob.click(bobs, "Rock")).text


@both_kinds
async def test_people_can_leave_a_lobby_from_either_card_but_not_once_it_has_started(world, kind):
    ann, bob, cat = world.ann, world.bob, world.person("cat")
    card = await lobby(world, kind)
    anns, bobs, _ = [await person.click(card, "Join") for person in (ann, bob, cat)]
    assert "You are not in" in (await ann.click(anns, "Leave")).text
    assert "You are not in" in (await cat.click(card, "Leave")).text
    assert "You are not in" in (await cat.click(card, "Leave")).text
    assert len(private_cards(world, cat)) == 1
    assert "**1** has joined" in (await shared(world)).text
    assert "You are in" in (await ann.click(anns, "Join")).text
    await world.admin.click(card, "Start")
    assert "too late to leave" in (await bob.click(bobs, "Leave")).text
    assert "Rock" in enabled(bobs)
    assert "**0 of 2**" in (await shared(world)).text


@both_kinds
async def test_you_are_in_does_not_outlive_a_cancelled_lobby(world, kind):
    card = await lobby(world, kind)
    anns = await world.ann.click(card, "Join")
    await end(world, card, "Cancel")
    await world.tick()
    assert "cancelled before it started" in anns.text
    assert not anns.buttons


@pytest.mark.parametrize("restarted", [False, True])
async def test_a_card_says_that_its_event_was_erased(world, restarted):
    _, (anns, _) = await started(world, [world.ann, world.bob])
    if restarted:
        await world.restart()
    await privacy.erase_server(world.ctx, world.guild.id)
    await (world.ann.click(anns, "Rock") if restarted else world.tick())
    assert (anns.text, anns.buttons) == ("-# That event no longer exists.", {})


async def test_a_latecomers_card_ends_with_the_class(world):
    card, _ = await started(world, [world.ann, world.bob])
    late = await world.admin.click(card, "Play")
    await world.admin.click(card, "Pause")
    await end(world, await shared(world), "Stop")
    await shared(world)
    assert (late.text, late.buttons) == ("You are not in this class.", {})


async def test_deleting_ones_data_takes_the_buttons_off_ones_card(world):
    _, (anns, *_) = await started(world, [world.ann, world.bob, world.admin])
    await delete_data(world.ann)
    await shared(world)
    assert "You are not in" in anns.text
    assert list(anns.buttons) == ["Join"]


@pytest.mark.parametrize("game", ["rock-paper-scissors", "matching-pennies"])
@pytest.mark.parametrize("deleted", [True, False], ids=["deleted", "away"])
async def test_a_latecomer_partners_someone_who_was_left_alone(world, game, deleted):
    ann, bob, cat = world.ann, world.bob, world.person("cat")
    card, (anns, _) = await started(world, [ann, bob], game=game, pairing="fixed")
    label = enabled(anns)[0]
    if deleted:
        await delete_data(bob)
    for number in (1, 2):
        if number == 2:
            await cat.click(card, "Play")
        await play_round(world, {ann: label})
        if not deleted:
            await world.admin.click(card, "End round")
            await shared(world)
    await play_round(world, {ann: label, cat: label})
    met = select(plays.c.partner).where(plays.c.round == 3, plays.c.pick.is_not(None))
    assert [partner is None for (partner,) in await world.rows(met)] == [False, False]
