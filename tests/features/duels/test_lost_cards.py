"""No one loses a duel that they could not see or play."""

import asyncio
import logging
from datetime import timedelta

import discord
import pytest
from sqlalchemy import select

from bot.chat import replies
from bot.features.duels.tables import duels, ratings
from tests.features.duels.playing import accepted, throw_both
from tests.features.tournaments.helpers import MINUTE, channel_requests, delete_data, deny

everywhere = pytest.mark.parametrize("group_dm", [False, True], ids=["server", "group DM"])


async def waiting_for_bob(place):
    card = await throw_both(await accepted(place.ann, place.bob), place.ann, "P", place.bob, "R")
    return await place.ann.play(card, "P")


def remove(world, card):
    world.env.backend.delete_message(card.message.channel_id, card.id)


async def test_a_deleted_card_is_no_forfeit(world):
    remove(world, await waiting_for_bob(world))
    await world.tick(5 * MINUTE)
    assert await world.rows(select(duels.c.status, duels.c.winner)) == [("void", None)]
    assert await world.rows(select(ratings)) == []


async def test_the_command_brings_back_a_duel_with_its_secret_throw(world):
    remove(world, await waiting_for_bob(world))
    card = await world.bob.run("duel")
    assert not card.private
    assert "📄 vs 🪨, 🟢 won" in (await world.bob.play(card, "R")).text
    assert "Round 3" in card.text


@pytest.mark.parametrize(("who", "minutes_left"), [("ann", 5), ("bob", 1)])
async def test_only_the_one_who_waits_restarts_the_clock(world, who, minutes_left):
    old = await waiting_for_bob(world)
    await world.tick(4 * MINUTE)
    card = await getattr(world, who).run("duel")
    await world.tick(minutes_left * MINUTE - timedelta(seconds=1))
    assert "moved" in old.text
    assert "Round 2" in card.text
    await world.tick(timedelta(seconds=1))
    assert "by forfeit at 1–0" in card.text


async def test_either_side_brings_back_a_challenge_and_no_one_is_pinged_again(world):
    remove(world, await world.ann.run("duel", user=world.bob.actor))
    card = await world.ann.run("duel", user=world.bob.actor, wins=5)
    assert "first to 3\nann challenges bob" in card.text
    assert "Decline it to start another" in world.followups[-1].text
    assert "Round 1" in (await world.bob.click(await world.bob.run("duel"), "Accept")).text


async def test_another_channel_gets_a_private_copy_and_the_card_follows_it(world):
    card = await waiting_for_bob(world)
    copy = await world.bob.run("duel", world.guild.create_text_channel("quiet"))
    assert copy.private
    assert f"<#{world.channel.id}>" in copy.text
    await world.bob.play(copy, "R")
    await world.tick()
    assert "Round 3" in card.text


async def test_a_forfeit_cannot_be_claimed_from_a_private_copy(world):
    remove(world, await waiting_for_bob(world))
    copy = await world.ann.run("duel", world.guild.create_text_channel("quiet"))
    world.now += 5 * MINUTE
    await world.ann.click(copy, "Rock")
    await world.tick()
    assert await world.rows(select(duels.c.status)) == [("void",)]


async def test_a_card_whose_edit_hangs_delays_no_other(world, monkeypatch):
    stuck = await world.ann.run("duel")
    world.now += MINUTE
    other = await world.bob.run("duel")
    edit, overtaken = discord.PartialMessage.edit, asyncio.Event()

    async def hang_until_overtaken(message, **changes):
        if message.id == stuck.id:
            await overtaken.wait()
        edited = await edit(message, **changes)
        overtaken.set()
        return edited

    monkeypatch.setattr(discord.PartialMessage, "edit", hang_until_overtaken)
    await world.tick(10 * MINUTE)
    assert all("not accepted in time" in card.text for card in (stuck, other))


@everywhere
async def test_where_the_bot_is_no_member_the_interactions_token_redraws(world, group_dm):
    place = await world.elsewhere(group_dm=group_dm)
    offer = await place.ann.run("duel")
    await world.tick(10 * MINUTE)
    assert "not accepted in time" in offer.text

    card = await accepted(place.ann, place.bob)
    for _ in range(3):
        for person in (place.ann, place.bob):
            await world.tick(4 * MINUTE)
            await person.play(card, "R")
    await place.ann.play(card, "R")
    await world.tick(5 * MINUTE)
    assert "by forfeit" in card.text

    card = await waiting_for_bob(place)
    await delete_data(place.bob)
    await world.tick()
    assert "ann beat a former player" in card.text
    assert channel_requests(world) == []


@everywhere
async def test_a_deleted_card_is_no_forfeit_where_the_bot_is_no_member(world, group_dm):
    remove(world, await waiting_for_bob(await world.elsewhere(group_dm=group_dm)))
    await world.tick(5 * MINUTE)
    assert await world.rows(select(duels.c.status)) == [("void",)]


async def test_a_failed_edit_does_not_log_the_token(world, caplog):
    caplog.set_level(logging.DEBUG, "bot")
    await (await world.elsewhere()).ann.run("duel")
    world.env.inject_error("PATCH", "/webhooks/*", status=401, code=50027)
    await world.tick(10 * MINUTE)
    logged = [each.getMessage() for each in caplog.records if each.name.startswith("bot")]
    assert logged == ["A card could not be edited (401)"]


async def test_a_last_card_that_fails_for_now_is_tried_again_with_the_token(world):
    card = await (await world.elsewhere()).ann.run("duel")
    world.env.inject_error("PATCH", "/webhooks/*", status=403, code=40333)
    await world.tick(10 * MINUTE)
    assert "Accept" in card.buttons
    await world.tick(MINUTE)
    assert "not accepted in time" in card.text


async def test_a_refused_token_gives_way_to_the_bots_own_where_that_works(world):
    await deny(world, read_message_history=True)
    card = await world.ann.run("duel")
    world.env.inject_error("PATCH", "/webhooks/*", status=401, code=50027)
    await world.tick(10 * MINUTE)
    assert "not accepted in time" in card.text


async def test_a_restart_loses_the_token_and_the_bots_own_is_never_tried(world):
    place = await world.elsewhere()
    card = await waiting_for_bob(place)
    await world.restart()
    await world.tick(5 * MINUTE)
    assert channel_requests(world) == []
    assert "by forfeit" in (await place.bob.click(card, "Rock")).text


@pytest.mark.parametrize("permission", ["view_channel", "read_message_history"])
async def test_a_channel_that_the_bot_cannot_read_is_no_different(world, permission):
    await deny(world, **{permission: True})
    offer = await world.ann.run("duel")
    await world.tick(10 * MINUTE)
    assert "not accepted in time" in offer.text
    remove(world, await waiting_for_bob(world))
    await world.tick(5 * MINUTE)
    assert await world.rows(select(ratings)) == []


@pytest.mark.parametrize("clicked", [False, True], ids=["command", "click"])
async def test_a_token_reaches_its_card_as_the_original_response(world, clicked):
    place = await world.elsewhere()
    card = await (waiting_for_bob(place) if clicked else place.ann.run("duel"))
    before = len(world.env.http_requests)
    await world.tick(10 * MINUTE)
    made = [(each.method, each.path.split("/")[-1]) for each in world.env.http_requests[before:]]
    assert made == [("GET", "@original")] * clicked + [("PATCH", "@original")]
    assert ("by forfeit" if clicked else "not accepted in time") in card.text


async def test_a_card_sent_as_a_follow_up_is_reached_by_its_id(world, monkeypatch):
    place, send = await world.elsewhere(), replies.send

    async def send_late(interaction, card, **options):
        await replies._defer(interaction)
        return await send(interaction, card, **options)

    monkeypatch.setattr(replies, "send", send_late)
    card = await place.ann.run("duel")
    await world.tick(10 * MINUTE)
    assert world.env.http_requests[-1].path.endswith(f"/messages/{card.id}")
    assert "not accepted in time" in card.text
