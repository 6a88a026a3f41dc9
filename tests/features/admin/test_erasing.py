"""`/rps-admin erase`."""

import discord
import pytest
from sqlalchemy import select

from bot.app import SCHEMA, STORES
from bot.db.tables.play import matches
from bot.features.admin import service
from bot.features.daily.service import names
from bot.features.daily.service.posts import turn_on
from bot.features.duels.tables import ratings
from bot.features.tournaments.service import weeks
from bot.features.tournaments.tables import entries
from kit.databases import contents, fill
from kit.leftovers import cut_off
from tests.features.arena import helpers as arena
from tests.features.duels.playing import accepted, beat, throw_both
from tests.features.homework import helpers as homework
from tests.features.live import helpers as live
from tests.features.tournaments.helpers import (
    DAY,
    crowd,
    delete_data,
    deny,
    enter,
    run_out,
    schedule,
)


async def erase(person, word="erase"):
    form = await person.click(await person.run("rps-admin erase"), "Erase…")
    return await person.submit(form, word=word)


def holding(tables, *ids):
    """The tables with any of these ids in any column, text and JSON included."""
    return {name for name, rows in tables.items() if any(str(each) in repr(rows) for each in ids)}


async def test_no_table_keeps_the_servers_ids_and_no_other_server_is_touched(world):
    others = await fill(world.address)
    ann, bob, cat = world.ann, world.bob, world.person("cat")
    role, hall = world.guild.create_role("players"), world.guild.create_text_channel("hall")
    await schedule(world, role=role)
    await enter(world, ann, 5)
    await world.admin.run("tournament-admin close")
    await enter(world, cat, 3)
    await delete_data(cat)
    await world.admin.run("tournament-admin once", hall, minutes=60)
    await enter(world, ann, 1, channel=hall)
    await deny(world, hall, send_messages=True)
    await world.admin.run("tournament-admin close", hall)
    await world.tick()
    await bob.play(await bob.run("tournament play"), "R")
    await ann.play(await ann.run("rps play"), "RP")
    await ann.run("rps daily")
    await turn_on(world.ctx, world.guild.id, hall.id)
    await names.agree(world.ctx, ann.id, world.guild.id, "ann")
    await world.tick()
    await live.use_its_tables(world)
    await homework.use_its_tables(world)
    await arena.use_its_tables(world)
    await beat(ann, bob)
    await accepted(ann, bob)
    await world.admin.choose(await world.admin.run("rps-admin channels"), world.channel)
    await world.admin.choose(await world.admin.run("rps-admin language"), "en_GB")
    ids = world.guild.id, world.channel.id, hall.id, role.id
    before = await contents(world.address)
    # A new table that can name a server must join this test, and `servers.erase`.
    assert holding(before, *ids) == {
        name
        for name, table in SCHEMA.tables.items()
        if {"guild_id", "channel_id"} & set(table.c.keys())
    }

    assert "is erased" in (await erase(world.admin)).text
    await world.tick()
    after = await contents(world.address)
    assert holding(after, *ids) == set()
    assert after["ledger_counts"] == others["ledger_counts"]
    of_tournaments = ("tournaments", "tournament_entries", "season_totals")
    for name in ("ratings", *of_tournaments, "public_channels", "ledgers"):
        assert after[name] == others[name]
    for name in ("duels", "matches"):
        assert len(after[name]) == len(before[name])
        assert all(row in after[name] for row in others[name])


async def test_the_warning_names_all_that_goes(world):
    warning = (await world.admin.run("rps-admin erase")).text
    for words in ("Tournaments", "season boards", "Duel ratings", "class's data", "daily puzzle"):
        assert words in warning
    assert all(words in warning for words in ("statistics", "language", "channels", "/live data"))


@pytest.mark.parametrize("word", ["yes", "erase nothing"])
async def test_it_needs_the_word(world, word):
    await schedule(world)
    assert "Nothing was erased" in (await erase(world.admin, word)).text
    card = await world.admin.run("rps-admin erase")
    assert "Nothing was erased" in (await world.admin.click(card, "Cancel")).text
    assert await service.stored(world.ctx, STORES)
    await erase(world.admin, " Erase ")
    assert not await service.stored(world.ctx, STORES)


async def test_a_form_opened_before_losing_the_permission_erases_nothing(world):
    await schedule(world)
    role = world.guild.create_role("mods", permissions=discord.Permissions(manage_guild=True))
    world.env.backend.add_member_role(world.guild.id, world.ann.id, role.id)
    form = await world.ann.click(await world.ann.run("rps-admin erase"), "Erase…")
    world.env.backend.remove_member_role(world.guild.id, world.ann.id, role.id)
    assert "Manage Server" in (await world.ann.submit(form, word="erase")).text
    assert await service.stored(world.ctx, STORES)


async def test_an_admins_lost_duel_stands_and_one_under_way_counts_for_no_one(world):
    admin, ann = world.admin, world.ann
    await beat(ann, admin)
    card = await throw_both(await accepted(ann, admin), ann, "PP", admin, "RR")
    rock = card.buttons["Rock"]
    await admin.press(card, rock)
    await erase(admin)
    await world.tick(DAY)
    assert "counts for no one" in (await ann.press(card, rock)).text
    ended = {(row.status, row.winner) for row in (await contents(world.address))["duels"]}
    assert ended == {("won", 0), ("void", None)}
    assert await world.rows(select(ratings)) == []


async def test_the_open_week_duel_challenge_and_class_stop_looking_live(world):
    await schedule(world)
    await enter(world, world.ann, 5)
    await accepted(world.ann, world.bob)
    await world.admin.run("duel")
    await live.started(world, [world.ann, world.bob])
    assert [bool(card.buttons) for card in world.posts()] == [True] * 4
    await erase(world.admin)
    await world.tick()
    shown = [(card.text, card.buttons, card.files) for card in world.posts()]
    assert shown == [("-# This has closed, as the server's data was erased.", {}, {})] * 4
    assert holding(await contents(world.address), world.channel.id) == set()


async def test_a_card_that_is_out_of_reach_leaves_no_trace_of_its_channel(world):
    await schedule(world)
    await deny(world, view_channel=True)
    await service.erase(world.ctx, STORES, world.guild.id)
    await world.tick()
    assert holding(await contents(world.address), world.channel.id) == set()


async def test_open_cards_answer_sensibly_and_the_server_can_start_again(world):
    ann, bob = world.ann, world.bob
    await schedule(world)
    await enter(world, bob, 9)
    await run_out(world)
    posts, board = world.posts(), await ann.run("leaderboard")
    stage = await ann.play(await ann.run("tournament play"), "R")
    game = await bob.play(await bob.run("rps play"), "R")
    status = await world.admin.run("tournament-admin status")
    await erase(world.admin)

    assert "Round 3 of 20" in (await bob.play(game, "P")).text
    answer = await ann.click(stage, "Rock")
    assert answer.private
    assert "no such tournament" in answer.text
    [row] = await world.rows(select(matches).filter_by(player_id=ann.id))
    assert (row.status, row.sealed) == ("given_up", None)
    for person, card in ((ann, board), (world.admin, status), *((ann, post) for post in posts)):
        for custom_id in card.buttons.values():
            assert (await person.press(card, custom_id)).text
    shown = len(world.posts())
    await world.tick(8 * DAY)
    assert len(world.posts()) == shown
    assert "Week 1" in (await schedule(world)).text


async def test_an_erase_that_is_cut_off_posts_no_results_and_is_finished(world, monkeypatch):
    await schedule(world)
    await crowd(world, range(150))
    await world.ann.play(await world.ann.run("tournament play"), "R")
    await cut_off(monkeypatch, service.erase(world.ctx, STORES, world.guild.id))
    assert len(await world.rows(select(entries))) == 51

    await world.restart()
    await world.bob.play(await world.bob.run("tournament play"), "R")
    world.now += 8 * DAY
    await weeks.advance(world.ctx, world.channel.id)
    assert await world.rows(select(entries.c.place).distinct()) == [(None,)]
    await world.tick()
    assert holding(await contents(world.address), world.guild.id, world.channel.id) == set()
    assert await world.rows(select(matches.c.status)) == [("given_up",)] * 2
    assert len(world.posts()) == 1
