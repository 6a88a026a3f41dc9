"""Time in which people could not act is given back, in live events and in duels."""

import asyncio
from contextlib import asynccontextmanager, contextmanager
from dataclasses import replace
from datetime import timedelta

import pytest
from sqlalchemy import select

from bot.chat import outages
from bot.db.database import UnavailableError
from bot.features.duels.tables import duels
from bot.features.live.tables import events
from kit.standin import until
from kit.standin_gateway import _Session
from kit.world import PATIENT
from tests.features.duels.playing import accepted
from tests.features.live.helpers import SECOND, pick, play_round, shared, started

MINUTE, HOUR = timedelta(minutes=1), timedelta(hours=1)
on_the_wire = pytest.mark.asyncio(loop_scope="module")


@pytest.fixture
def step_clock(world, monkeypatch):
    """Moves the host's clock with no time passing."""
    error = timedelta(0)

    def step(by):
        nonlocal error
        world.now, error = world.now + by, error + by

    monkeypatch.setattr(outages, "monotonic", lambda: (world.now - error).timestamp())
    world.client.outages.watch_clock()
    return step


@contextmanager
def failing_writes(world):
    @asynccontextmanager
    async def write(*_locks):
        raise UnavailableError
        yield

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(world.ctx.db, "write", write)
        yield


async def class_in_which_ann_has_picked(world):
    await started(world, [world.ann, world.bob], seconds=10)
    await play_round(world, {world.ann: "Rock"})


async def duel_in_which_ann_has_thrown(world):
    return await world.ann.click(await accepted(world.ann, world.bob), "Rock")


async def assert_the_round_gets_its_whole_time_and_no_more(world):
    await shared(world, SECOND)
    assert "Round 1 of" in (await shared(world, 11 * SECOND)).text
    await shared(world)
    assert "Round 2 of" in (await shared(world)).text


async def assert_the_duel_gets_its_whole_time_and_no_more(world):
    await world.tick(4.9 * MINUTE)
    assert await world.rows(select(duels.c.status)) == [("playing",)]
    await world.tick(0.2 * MINUTE)
    assert await world.rows(select(duels.c.status)) == [("forfeited",)]


async def test_a_round_starts_again_after_writes_failed(world):
    await class_in_which_ann_has_picked(world)
    world.now += 6 * SECOND
    with failing_writes(world):
        assert "can't get at my records" in (await pick(world, world.bob, "Rock")).text
    await assert_the_round_gets_its_whole_time_and_no_more(world)


async def test_a_duel_waits_after_writes_failed(world):
    card = await duel_in_which_ann_has_thrown(world)
    world.now += 4.9 * MINUTE
    with failing_writes(world):
        assert "can't get at my records" in (await world.bob.click(card, "Rock")).text
    await assert_the_duel_gets_its_whole_time_and_no_more(world)


@pytest.mark.parametrize("by", [HOUR, -HOUR, -3 * SECOND], ids=str)
async def test_a_round_starts_again_after_the_clock_is_stepped(world, step_clock, by):
    await class_in_which_ann_has_picked(world)
    step_clock(by)
    await world.tick()
    await assert_the_round_gets_its_whole_time_and_no_more(world)


async def test_a_duel_waits_after_the_clock_is_stepped_forward(world, step_clock):
    await duel_in_which_ann_has_thrown(world)
    step_clock(HOUR)
    await world.tick()
    await assert_the_duel_gets_its_whole_time_and_no_more(world)


@asynccontextmanager
async def silent_gateway(wire):
    """The socket stays open, and whatever is sent down it arrives afterwards."""
    send, using_locale = _Session.send, asyncio.Event()

    async def held(session, **frame):
        await using_locale.wait()
        await send(session, **frame)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(_Session, "send", held)
        patch.setattr(wire.client.ctx, "deadlines", replace(PATIENT, last_chance=0.1))
        try:
            yield
        finally:
            using_locale.set()
    await until(lambda: not wire.client.outages._unanswered())


async def stored(wire, query):
    async with wire.client.ctx.db.read() as connection:
        return (await connection.execute(query)).all()


async def open_class(wire):
    """Gives a query for its round."""
    channel = await wire.discord.channel()
    people = [wire.discord.person_in(channel) for _ in range(2)]
    await wire.done(people[0].start_run("live class", seconds=10))
    await wire.tick()
    [card] = wire.posts(channel)
    for person, label in ((people[0], "Join"), (people[1], "Join"), (people[0], "Start")):
        await wire.done(person.start_click(card, label))
    await wire.tick(2)
    return select(events.c.round).filter_by(channel_id=channel.id)


@on_the_wire
async def test_no_round_closes_while_the_gateway_is_silent(wire, monkeypatch):
    monkeypatch.setattr(outages, "_RECENT_SECONDS", 0)
    its_round = await open_class(wire)
    async with silent_gateway(wire):
        for _ in range(2):
            await wire.tick(20)
    assert await stored(wire, its_round) == [(1,)]
    for seconds in (2, 2, 20):
        await wire.tick(seconds)
    assert await stored(wire, its_round) == [(2,)]


@on_the_wire
async def test_no_duel_is_forfeited_while_the_gateway_is_silent(wire, monkeypatch):
    monkeypatch.setattr(outages, "_RECENT_SECONDS", 0)
    ann, bob = wire.discord.person(), wire.discord.person()
    [card] = await wire.shown(ann.start_run("duel"))
    for person, label in ((bob, "Accept"), (ann, "Rock")):
        await wire.done(person.start_click(card, label))
    status = select(duels.c.status).filter_by(challenger_id=ann.id)
    async with silent_gateway(wire):
        await wire.tick(301)
    assert await stored(wire, status) == [("playing",)]
    await wire.tick(301)
    assert await stored(wire, status) == [("forfeited",)]


@on_the_wire
async def test_a_round_starts_again_after_an_interaction_arrives_too_late(wire, monkeypatch):
    its_round = await open_class(wire)
    wire.api.skipped += 20
    await wire.done(wire.discord.person().start_run("rps play", charts=False))
    monkeypatch.setattr(wire.api, "clock_error", wire.api.clock_error - 20)
    await wire.done(wire.discord.person().start_run("rps play", charts=False))
    await wire.tick()
    assert await stored(wire, its_round) == [(1,)]
