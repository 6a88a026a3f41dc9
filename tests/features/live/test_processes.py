"""Real processes against the stand-in: quick players, a kill, and a shared database."""

import asyncio
from functools import partial

import pytest
from sqlalchemy import select

from bot.features.live.commands import private_cards
from bot.features.live.service import hosting, playing, rounds
from bot.features.live.tables import plays
from bot.services.context import Context
from kit.crowd import Guest, hold_event
from kit.databases import open_migrated
from kit.standin import LATENCY, StandIn, until
from tests.features.live.helpers import SECOND, started


@pytest.mark.processes
async def test_quick_players_who_tap_once_are_never_forfeited_or_missed(tmp_path):
    async with StandIn(latency=LATENCY).running() as discord, discord.bot(tmp_path):
        entrants, students = ([Guest(discord.person()) for _ in range(4)] for _ in range(2))
        await hold_event(discord, entrants, "live knockout", wins=1, seconds=10)
        assert "is the champion" in discord.api.posts[-1].text
        assert not any("no-show" in guest.card.text for guest in entrants)
        await hold_event(discord, students, "live class", rounds=3, seconds=10)
        assert not any(guest.warnings for guest in entrants + students)

    db = await open_migrated(f"sqlite:///{tmp_path / 'rpsbot.db'}")
    async with db.read() as connection:
        picks = (await connection.scalars(select(plays.c.pick))).all()
    await db.close()
    assert (len(picks), picks.count(None)) == (12, 0)


@pytest.mark.processes
async def test_kill_9_in_mid_round_loses_no_pick(tmp_path):
    async with StandIn(latency=LATENCY).running() as discord:
        ann, bob = discord.person(), discord.person()
        async with discord.bot(tmp_path) as bot:
            await ann.run("live knockout", wins=1)
            await until(lambda: discord.api.posts)
            [card] = discord.api.posts
            anns, bobs = [await person.click(card, "Join") for person in (ann, bob)]
            await ann.start_click(card, "Start")
            await until(lambda: "Rock" in anns.buttons and "Rock" in bobs.buttons)
            await ann.start_click(anns, "Rock")
            await until(lambda: "You threw" in anns.text)
            await bot.kill()
        async with discord.bot(tmp_path) as bot:
            await bob.click(bobs, "Paper")
            assert "You are the champion\n" in bobs.text
            assert "📄 – 🪨 · 1–0" in bobs.text
            await until(lambda: "is the champion" in discord.api.posts[-1].text)
            assert len(discord.api.posts) == 2


@pytest.mark.processes
async def test_two_processes_on_one_database_run_an_event_once(tmp_path, address):
    shared = {"DATABASE_URL": address, "SHARD_COUNT": "2"}
    async with (
        StandIn(guilds=2, latency=LATENCY).running() as discord,
        discord.bot(tmp_path, SHARD_IDS="0", **shared),
        discord.bot(tmp_path, SHARD_IDS="1", **shared),
    ):
        people = [discord.person(guild=1) for _ in range(4)]
        await people[0].run("live class", rounds=2)
        await until(lambda: discord.api.posts)
        [card] = discord.api.posts
        own = [await person.click(card, "Join") for person in people]
        await people[0].start_click(card, "Start")
        for number in (1, 2):
            await until(lambda: all(f"round {number}." in it.text for it in own))  # noqa: B023
            taps = [*zip(people, own, strict=True)] * 2
            await asyncio.gather(*(person.start_click(its, "Rock") for person, its in taps))
        await until(lambda: len(discord.api.posts) == 2 and "Play" not in card.buttons)
        await until(lambda: not any("Pick for" in each.text for each in own))

    db = await open_migrated(address)
    async with db.read() as connection:
        assert sorted(await connection.scalars(select(plays.c.round))) == [1] * 4 + [2] * 4
    await db.close()


async def test_rival_closers_score_a_round_once(world):
    people = [world.person(f"p{number}") for number in range(6)]
    card, own = await started(world, people)
    event_id, channel_id = int(card.buttons["Play"].split(":")[1]), world.channel.id
    other = Context(await open_migrated(world.address), world.ctx.worker, world.ctx.now)
    world.now += 40 * SECOND
    deliveries = partial(private_cards.delivery, world.client)
    tap = hosting.Tap("close", 1, 0, manages_server=True)
    both = (world.ctx, other)
    try:
        await asyncio.gather(
            *(
                playing.pick(ctx, channel_id, event_id, person.id, 1, 0)
                for person in people
                for ctx in both
            ),
            *(rounds.advance(ctx, channel_id, deliveries) for ctx in both),
            *(hosting.apply_control(ctx, channel_id, event_id, tap, deliveries) for ctx in both),
        )
    finally:
        await other.db.close()
    assert await world.rows(select(plays.c.round)) == [(1,)] * 6
    await world.tick()
    assert all("Pick for round 2" in each.text for each in own)
