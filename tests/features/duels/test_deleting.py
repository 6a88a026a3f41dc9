"""Deleting data buys no attempt and no rated win, and takes none from a rival."""

import asyncio
import json
import shutil
from collections import Counter, defaultdict
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path
from random import Random

import pytest
from sqlalchemy import select

from bot.app import STORES
from bot.core.errors import UserError
from bot.core.seasons import Season
from bot.db.tables.ledgers import ledger_counts, ledgers
from bot.features.duels.rules import Terms
from bot.features.duels.service import challenges, play
from bot.features.duels.service.challenges import Person
from bot.features.duels.tables import duels, ratings
from bot.features.privacy import service
from bot.features.tournaments.service import play as tournament
from bot.features.tournaments.tables import entries
from kit.leftovers import columns_holding
from kit.world import World
from tests.features.duels.playing import accepted, beat, throw_both
from tests.features.tournaments.helpers import (
    DAY,
    MINUTE,
    delete_data,
    open_tournament,
    run_out,
    schedule,
)

RELEASED = Path(__file__).parents[2] / "released"
ROCK, PAPER = 0, 1


async def test_deleting_mid_duel_forfeits_it_and_ends_the_card(world):
    ann, bob = world.ann, world.bob
    ended = await beat(ann, bob, wins=1)
    card = await throw_both(await accepted(ann, bob), ann, "RR", bob, "PP")
    await delete_data(ann)
    await world.tick()
    assert "by forfeit at 2–0\n🏆 bob beat a former player" in card.text
    assert "bob is rated" in card.text
    assert [*card.buttons] == ["Play the bot"]
    assert "won 1, lost 1. Rated" in (await bob.run("stats")).text
    assert "deleted their data" in (await bob.click(ended, "Rematch")).text
    assert await columns_holding(world, ann.id) == set()


async def test_rivals_who_delete_at_once_have_each_duel_counted_once(world):
    await beat(world.ann, world.bob)
    await throw_both(await accepted(world.ann, world.bob), world.ann, "R", world.bob, "P")
    await asyncio.gather(
        *(service.erase(world.ctx, STORES, each.id) for each in (world.ann, world.bob))
    )
    cards = [await beat(world.ann, world.bob) for _ in range(2)]
    assert ["Unrated" in card.text for card in cards] == [False, True]


async def test_hiding_reaches_a_result_that_is_still_to_be_drawn_and_claims_no_more(world):
    ann, bob = world.ann, world.bob
    posted = await beat(ann, bob, wins=1)
    pending = await ann.play(await accepted(ann, bob), "R")
    world.now += 5 * MINUTE
    reply = await ann.run("privacy hide")
    await world.tick()
    assert "Anonymous beat bob" in pending.text
    assert "ann" not in pending.text
    assert "ann beat bob" in posted.text
    assert "duels and live events keep your name" in reply.text


async def test_each_side_exports_its_own_outcome(world):
    await beat(world.ann, world.bob, wins=1)
    world.now += MINUTE
    await world.ann.play(await accepted(world.ann, world.bob), "R")
    await world.tick(5 * MINUTE)
    for person, statuses in (
        (world.ann, ["won", "won by forfeit"]),
        (world.bob, ["lost", "forfeited"]),
    ):
        document = json.loads((await person.run("privacy export")).files["rpsbot.json"])
        assert [duel["status"] for duel in document["duels"]] == statuses


async def test_a_friend_who_keeps_deleting_is_one_rival_and_spoils_no_one_elses_duel(world):
    rated = []
    for _ in range(5):
        rated.append("Unrated" not in (await beat(world.ann, world.bob)).text)
        await delete_data(world.bob)
    assert rated == [True] * 3 + [False] * 2
    assert await world.rows(select(ratings.c.rivals_met)) == [(1,)]
    assert "Unrated" not in (await beat(world.ann, world.admin)).text

    world.now = datetime(2026, 3, 31, 23, 59, tzinfo=UTC)
    await world.tick()
    assert await world.rows(select(ledger_counts))
    await world.tick(MINUTE)
    assert await world.rows(select(ledgers)) == await world.rows(select(ledger_counts)) == []


async def test_limits_on_challenges_follow_the_sender_and_no_one_else(world):
    await world.bob.click(await world.ann.run("duel", user=world.bob.actor), "Decline")
    for _ in range(4):
        await world.ann.click(await world.ann.run("duel"), "Decline")
    await delete_data(world.ann)
    assert "no one took" in (await world.ann.run("duel")).text
    assert not (await world.admin.run("duel", user=world.bob.actor)).private
    await world.tick(DAY)
    assert await world.rows(select(ledgers)) == []


@pytest.mark.parametrize("closed_first", [False, True])
async def test_deleting_is_no_second_season_attempt(world, closed_first):
    other = world.guild.create_text_channel("other")
    await schedule(world, day="Friday")
    await schedule(world, other)
    await world.ann.run("tournament play")
    if closed_first:
        await run_out(world)
    await delete_data(world.ann)
    await world.ann.run("tournament play", other)
    assert await world.rows(select(entries.c.season_day)) == [(None,)]
    await run_out(world, other)
    await world.tick(2 * DAY)
    assert await world.rows(select(ledgers)) == []


async def test_what_the_first_release_stored_still_counts(tmp_path, worker):
    file = shutil.copy(RELEASED / "1.0.0.sqlite", tmp_path / "rpsbot.db")
    world = World(f"sqlite:///{file}", worker)
    world.now = datetime(2026, 1, 17, 18, 2, tzinfo=UTC)
    async with world.running():
        assert "before you deleted" in (await world.admin.run("tournament play")).text
        await delete_data(world.bob)
        cards = [await beat(world.ann, world.bob) for _ in range(3)]
        assert ["Unrated" in card.text for card in cards] == [False, False, True]
        assert await world.rows(select(ratings.c.rivals_met)) == [(1,), (1,)]


@pytest.mark.parametrize("seed", range(2))
async def test_random_play_and_deletion_gives_what_a_referee_who_forgets_nothing_would(world, seed):
    random, ctx, guild_id, people = Random(seed), world.ctx, world.guild.id, [11, 22, 33]
    world.now = datetime(2026, 3, 23, 12, tzinfo=UTC)
    channels = [world.channel, world.guild.create_text_channel("other")]
    for channel, day in zip(channels, ("Thursday", "Sunday"), strict=True):
        await schedule(world, channel, day=day)
    rated, won, met = Counter(), Counter(), defaultdict(set)
    entered, live, weeks_counted = set(), set(), set()

    async def erase(player):
        await service.erase(ctx, STORES, player)
        won[player] = 0
        met[player].clear()
        live.difference_update([each for each in live if each[0] == player])

    async def duel(winner, loser):
        made, _ = await challenges.challenge(
            ctx, Person(winner, "w"), Person(loser, "l"), Terms(3), guild_id
        )
        await play.accept(ctx, made.id, loser, "l")
        rounds = random.choice([2, 3, 3])
        for number in range(1, rounds + 1):
            await play.pick(ctx, made.id, winner, number, PAPER)
            await play.pick(ctx, made.id, loser, number, ROCK)
        season = Season.of(world.now)
        pair = (frozenset((winner, loser)), season)
        counts = rated[pair] < 3
        rated[pair] += counts
        won[winner] += 1
        if counts:
            met[winner].add((loser, season))
            met[loser].add((winner, season))
        if rounds < 3:
            await erase(loser)
        ended = await play.current(ctx, made.id)
        assert (ended.winner, ended.rated) == (0, counts)

    async def enter(player, channel):
        running, stage = await open_tournament(world, channel), None
        with suppress(UserError):
            stage = await tournament.start(ctx, player, "p", guild_id, channel.id)
        attempt, week = (player, running.id), (player, running.season_day.isocalendar()[:2])
        assert (stage is not None) == (attempt in live or attempt not in entered)
        if attempt not in entered:
            assert stage.in_season == (week not in weeks_counted)
            entered.add(attempt)
            live.add(attempt)
            weeks_counted.add(week)

    for _ in range(70):
        one, other = random.sample(people, 2)
        match random.choices(["duel", "enter", "erase", "wait"], [4, 3, 1, 2])[0]:
            case "duel":
                await duel(one, other)
            case "enter":
                await enter(one, random.choice(channels))
            case "erase":
                await erase(one)
            case "wait":
                await world.tick(timedelta(hours=random.randrange(12, 48)))
        for row in await world.rows(select(ratings)):
            assert 1 <= row.rivals_met <= len(met[row.player_id])
        winners = await world.rows(select(duels.c.challenger_id).filter_by(winner=0))
        assert Counter(each for (each,) in winners if each) == +won
    assert 3 in rated.values()
    assert entered - live
