"""What both events share: the host's controls, the clock, the shared card and privacy."""

import json
from datetime import timedelta

import pytest
from sqlalchemy import select

from bot.chat import posting
from bot.db.tables.outbox import posts
from bot.features.live.service import rounds
from bot.features.live.tables import events, plays, seats
from bot.services import outbox
from tests.features.live.helpers import (
    SECOND,
    end,
    lobby,
    pick,
    play_round,
    shared,
    started,
    table_in,
)
from tests.features.tournaments.helpers import delete_data, deny, hide

MINUTE = timedelta(minutes=1)


class Died(BaseException):
    pass


async def test_anyone_hosts_one_event_a_channel_and_only_they_or_a_manager_control_it(world):
    await world.ann.run("live knockout")
    card = await shared(world)
    assert "**0** have joined" in card.text
    assert "Only the host" in (await world.bob.click(card, "Start")).text
    await world.bob.click(card, "Join")
    assert "It takes two" in (await world.ann.click(card, "Start")).text
    taken = await world.bob.run("live class")
    assert "has a live event already" in taken.text
    assert not taken.buttons
    await world.admin.click(await world.admin.run("live class"), "Stop that event")
    assert "cancelled before it started" in (await shared(world)).text
    assert "lobby is opening" in (await world.bob.run("live class")).text


async def test_it_is_refused_where_cards_may_not_be_public_or_the_bot_cannot_post(world):
    await deny(world, attach_files=True)
    assert "**Attach Files**" in (await world.ann.run("live class")).text
    hall = world.guild.create_text_channel("hall")
    await world.admin.choose(await world.admin.run("rps-admin channels"), hall)
    assert "keeps public cards to" in (await world.ann.run("live knockout")).text
    assert not await world.rows(select(events))


async def test_pause_end_round_and_stop(world):
    card, (anns, bobs) = await started(world, [world.ann, world.bob])
    await pick(world, world.ann, "Rock")
    rock = bobs.buttons["Rock"]
    await world.admin.click(card, "Pause")
    await world.bob.press(bobs, rock)
    assert "Paused\n**1 of 2**" in (await shared(world, 5 * MINUTE)).text
    await world.admin.click(card, "Resume")
    await shared(world)
    assert "Round 1 of" in (await shared(world, 29 * SECOND)).text
    await world.at_once(*[(world.admin, card, card.buttons["End round"])] * 2)
    assert "Round 2 of" in (await shared(world)).text
    await world.admin.click(card, "Pause")
    await end(world, await shared(world), "Stop")
    assert "stopped early" in (await shared(world)).text
    assert "has ended" in anns.text
    assert not await world.rows(select(posts))


async def test_an_abandoned_lobby_closes_and_keeps_no_one(world):
    card = await lobby(world)
    await shared(world, 10 * MINUTE)
    await world.ann.click(card, "Join")
    assert "Join" in (await shared(world, 14 * MINUTE)).buttons
    assert "lobby has closed" in (await shared(world, MINUTE)).text
    assert not await world.rows(select(seats))


async def test_a_forgotten_pause_ends_after_two_hours(world):
    card, _own = await started(world, [world.ann, world.bob])
    await world.admin.click(card, "Pause")
    assert "Resume" in (await shared(world, 119 * MINUTE)).buttons
    assert "closed by itself" in (await shared(world, MINUTE)).text


async def test_a_class_that_everyone_has_left_ends(world):
    await started(world, [world.ann, world.bob])
    await shared(world, MINUTE)
    assert "closed by itself" in (last := await shared(world, MINUTE)).text
    assert "Too few picks" in last.text


async def test_the_card_is_redrawn_at_most_once_in_two_seconds(world):
    card = await lobby(world)
    await world.ann.click(card, "Join")
    assert "**0**" in (await shared(world, 1.9 * SECOND)).text
    assert "**1**" in (await shared(world, 0.1 * SECOND)).text


async def test_a_deleted_card_is_posted_again(world):
    card = await lobby(world)
    world.env.backend.delete_message(world.channel.id, card.id)
    again = await shared(world, 30 * SECOND)
    assert again.id != card.id
    assert "You are in" in (await world.ann.click(again, "Join")).text


async def test_a_buried_card_moves_down(world):
    card, _ = await started(world, [world.ann, world.bob])
    for number in range(8):
        await world.ann.actor.send(world.channel, f"chat {number}")
    await pick(world, world.ann, "Rock")
    await pick(world, world.bob, "Rock")
    again = await shared(world)
    assert "Round 2 of 10" in again.text
    await shared(world)
    assert "moved down" in card.text
    assert not card.buttons


async def test_chat_that_keeps_burying_the_card_does_not_hold_the_round_open(world):
    await started(world, [world.ann, world.bob])
    for number in range(8):
        await world.ann.actor.send(world.channel, f"chat {number}")
    assert "Round 1 of" in (await shared(world, 28 * SECOND)).text
    assert "Round 2 of" in (await shared(world, 3 * SECOND)).text


async def test_after_a_restart_picks_stand_and_people_get_their_time_again(world):
    await started(world, [world.ann, world.bob])
    await pick(world, world.ann, "Rock")
    world.now += 5 * MINUTE
    await world.restart()
    await shared(world)
    assert "**1 of 2**" in (await shared(world, 30 * SECOND)).text
    bobs = await pick(world, world.bob, "Paper")
    assert "Paper vs Rock: **1**" in bobs.text


async def test_a_round_waits_for_a_card_whose_editor_died(world):
    await started(world, [world.ann, world.bob], seconds=10)
    await pick(world, world.ann, "Rock")
    await pick(world, world.bob, "Rock")
    world.now += 2 * SECOND
    [(post_id, _)] = await outbox.upcoming(world.ctx)
    assert await outbox.claim(world.ctx, post_id, {"live": 12 * SECOND})
    assert "Round 1 of" in (await shared(world, 11.5 * SECOND)).text
    assert "Round 2 of" in (await shared(world, SECOND)).text
    assert "Round 2 of" in (await shared(world, 12 * SECOND)).text
    assert "Round 3 of" in (await shared(world)).text


async def die_while_sending(world, at):
    """Deliver the one post that waits, as far as the call to `outbox` that is named."""

    async def die(*_, **__):
        raise Died

    [(post_id, _)] = await outbox.upcoming(world.ctx)
    with pytest.MonkeyPatch.context() as patch, world.env.time_context():
        patch.setattr(outbox, at, die)
        with pytest.raises(Died):
            await posting.deliver(world.client, world.client.posters, post_id)


@pytest.mark.parametrize("at", ["begin", "delivered"])
async def test_a_lobby_whose_sender_died_is_live_in_seconds_and_posted_once(world, at):
    await world.admin.run("live class")
    await die_while_sending(world, at)
    await world.tick(12 * SECOND)
    [card] = world.posts()
    await world.ann.click(card, "Join")
    assert "**1** has joined" in (await shared(world)).text


async def test_a_search_for_a_lost_card_has_time_to_read_a_busy_channel(world):
    await world.admin.run("live class")
    await die_while_sending(world, "delivered")
    world.now += 12 * SECOND
    [(post_id, _)] = await outbox.upcoming(world.ctx)
    searching = await outbox.claim(world.ctx, post_id, {"live": 12 * SECOND})
    assert searching.lease_ends == world.now + outbox.LEASE
    sending = await outbox.begin(world.ctx, searching, world.now)
    assert sending.lease_ends == world.now + 12 * SECOND


async def test_only_the_process_with_the_servers_shard_keeps_its_clock(world):
    await lobby(world)
    own = (world.guild.id >> 22) % 2
    assert await rounds.upcoming(world.ctx, [own], 2)
    assert not await rounds.upcoming(world.ctx, [1 - own], 2)


async def test_hiding_takes_a_name_off_an_open_lobby(world):
    await world.bob.click(await lobby(world), "Join")
    assert "bob" in (await shared(world)).text
    await hide(world.bob)
    assert "bob" not in (await shared(world)).text


async def test_export_hide_and_delete(world):
    ann, bob, cat = world.ann, world.bob, world.person("cat")
    await hide(bob)
    card = await lobby(world, rounds=2)
    for person in (ann, bob, cat):
        await person.click(card, "Join")
    assert "bob" not in (await shared(world)).text
    await world.admin.click(card, "Start")
    await shared(world)
    await play_round(world, {ann: "Rock", bob: "Rock", cat: "Paper"})
    exported = json.loads((await cat.run("privacy export")).files["rpsbot.json"])
    assert exported["live_events_joined"][0]["rounds"][0]["pick"] == "Paper"

    await play_round(world, {ann: "Rock", bob: "Rock"})
    await delete_data(cat)
    last = await shared(world)
    assert "results" in last.text
    data = await world.admin.click(await world.admin.click(last, "Data"), "With names")
    # Naming Ann would reveal which rows are Bob's.
    assert [row["name"] for row in table_in(data)] == [""] * 4
    assert len(await world.rows(select(plays))) == 4

    exported = json.loads((await world.admin.run("privacy export")).files["rpsbot.json"])
    assert exported["live_events_hosted"][0]["kind"] == "class"
    await delete_data(world.admin)
    assert await world.rows(select(events.c.host_id)) == [(None,)]


async def test_deleting_forfeits_a_knockout_and_a_hidden_champion_is_anonymous(world):
    await started(world, [world.ann, world.bob], "knockout")
    await play_round(world, {world.ann: "Rock", world.bob: "Paper"})
    exported = json.loads((await world.bob.run("privacy export")).files["rpsbot.json"])
    assert exported["live_events_joined"][0]["matches"][0]["throws"] == [["paper", "rock"]]
    await hide(world.ann)
    await delete_data(world.bob)
    last = await play_round(world, {world.ann: "Rock"})
    assert "*Anonymous* is the champion" in last.text
    assert "bob" not in last.text
