import asyncio
from collections import Counter
from datetime import time
from random import Random
from zoneinfo import ZoneInfo

import pytest
from sqlalchemy import event, select

from bot.app import FEATURES
from bot.db.tables.play import matches
from bot.features.tournaments.tables import tournaments
from bot.services import outbox
from tests.features.tournaments.helpers import (
    DAY,
    HOUR,
    MINUTE,
    board,
    channel_requests,
    deny,
    enter,
    headings,
    open_tournament,
    run_out,
    schedule,
)

MESSAGES = "/channels/*/messages"


async def tick_and_die(world, step):
    """Tick, die just before the outbox's `step` so that nothing more is recorded, and restart."""
    deaths = []

    async def die(*_, **__):
        raise SystemError

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(outbox, step, die)
        patch.setattr("bot.chat.timers._log.exception", lambda *words: deaths.append(words))
        await world.tick()
    assert deaths
    await world.restart()


async def status(world, channel=None):
    return await world.admin.run("tournament-admin status", channel)


@pytest.mark.parametrize("step", ["begin", "delivered"])
async def test_a_post_appears_once_wherever_the_process_dies(world, step):
    await world.admin.run("tournament-admin schedule")
    await tick_and_die(world, step)
    assert len(world.posts()) == (step == "delivered")
    await world.bob.actor.send(world.channel, "Anyone there?")
    for wait in (MINUTE, HOUR, HOUR):
        await world.tick(wait)
    assert [post.text[:12] for post in world.posts() if post.text] == ["### 🏆 Week 1"]


async def test_with_no_way_to_check_it_pauses_rather_than_send_twice(world):
    await world.admin.run("tournament-admin schedule")
    await tick_and_die(world, "delivered")
    await deny(world, read_message_history=True)
    await world.tick(HOUR)
    card = await status(world)
    assert "paused" in card.text
    assert "Read Message History" in (await world.admin.click(card, "Resume")).text
    await deny(world)
    await world.admin.click(card, "Resume")
    await world.tick()
    assert headings(world) == ["Week 1 is open"]


async def test_ticks_at_the_same_time_close_and_post_once(world):
    await schedule(world)
    await enter(world, world.ann, 3)
    world.now = (await open_tournament(world)).closes_at
    with world.env.time_context():
        await asyncio.gather(*(world.client.tick() for _ in range(3)))
    assert headings(world) == ["Week 1 has closed", "Week 1: results", "Week 2 is open"]


async def test_a_sender_that_has_lost_its_lease_may_not_send(world):
    await world.admin.run("tournament-admin schedule")
    [(post_id, _)] = await outbox.upcoming(world.ctx)
    slow = await outbox.claim(world.ctx, post_id)
    await world.tick()
    assert world.posts() == []
    await world.tick(outbox.LEASE)
    assert await outbox.begin(world.ctx, slow, world.now) is None
    assert len(world.posts()) == 1


async def test_posting_needs_no_cached_server(world):
    await world.admin.run("tournament-admin schedule")
    world.client._connection._guilds.clear()
    await world.tick()
    assert len(world.posts()) == 1


async def test_an_idle_tick_only_reads_indexes(world):
    await schedule(world)
    statements = []

    def note(_connection, _cursor, statement, parameters, *_):
        if statement.startswith("SELECT"):
            statements.append((statement, parameters))

    for engine in {world.ctx.db._reader, world.ctx.db._writer}:
        event.listen(engine.sync_engine, "before_cursor_execute", note)
    await world.tick(HOUR)
    # One for the outbox, and one for each timer.
    assert len(statements) == 1 + sum(len(feature.timers) for feature in FEATURES)
    async with world.ctx.db.read() as connection:
        for statement, parameters in statements if connection.dialect.name == "sqlite" else ():
            plan = await connection.exec_driver_sql(f"EXPLAIN QUERY PLAN {statement}", parameters)
            steps = {step.detail.split()[0] for step in plan}
            assert "SEARCH" in steps
            assert "SCAN" not in steps, statement


async def test_quiet_after_two_empty_weeks_until_someone_plays(world):
    await schedule(world)
    for _ in range(5):
        world.now = (await open_tournament(world)).due_at
        await world.tick()
        await run_out(world)
    assert headings(world) == [
        *("Week 1 has closed", "Week 1 closed"),
        *("Week 2 has closed", "Week 2 closed"),
    ]
    assert "Quiet" in (await status(world)).text
    await enter(world, world.ann, 3)
    await world.tick()
    await run_out(world)
    assert headings(world)[4:] == ["Week 6 has closed", "Week 6: results", "Week 7 is open"]


@pytest.mark.parametrize("days", [7, 400])
async def test_after_downtime_it_closes_once_and_opens_the_current_week(world, days):
    await schedule(world)
    await enter(world, world.ann, 3)
    await world.tick(days * DAY)
    await world.tick(MINUTE)
    assert headings(world) == ["Week 1 has closed", "Week 1: results", "Week 2 is open"]
    assert DAY <= (await open_tournament(world)).closes_at - world.now < 8 * DAY


async def test_a_late_reminder_is_dropped(world):
    await schedule(world)
    world.now = (await open_tournament(world)).due_at + 2 * HOUR
    await world.tick()
    assert headings(world) == ["Week 1 is open"]


async def test_an_outage_is_retried_ever_more_slowly(world):
    await world.admin.run("tournament-admin schedule")
    world.env.inject_error("*", MESSAGES, status=503, times=None)
    for _ in range(30):
        await world.tick(MINUTE)
    assert len(channel_requests(world)) == 7
    assert "I keep trying" in (await status(world)).text
    world.env.backend.faults.clear()
    await world.tick(HOUR)
    assert headings(world) == ["Week 1 is open"]
    assert "over now" in (await status(world)).text


@pytest.mark.parametrize("mend", ["resume", "schedule", "play"])
async def test_a_lost_permission_pauses_one_channel_and_loses_no_result(world, mend):
    other = world.guild.create_text_channel("other")
    await schedule(world)
    await schedule(world, other)
    await enter(world, world.ann, 3)
    await deny(world, send_messages=True)
    await run_out(world)
    assert headings(world, other)[-1] == "Week 2 is open"
    for _ in range(4):
        await world.tick(7 * DAY)
    sends = [each.path for each in channel_requests(world) if each.method == "POST"]
    assert sum(str(world.channel.id) in path for path in sends) == 2
    card = await status(world)
    assert "Give me Send Messages" in card.text
    assert "1 result is kept safe" in card.text

    await deny(world)
    if mend == "resume":
        await world.admin.click(card, "Resume")
    else:
        await world.admin.run("tournament play" if mend == "play" else "tournament-admin schedule")
    await world.tick()
    assert headings(world) == ["Week 1 has closed", "Week 1: results", "Week 3 is open"]


async def test_a_deleted_channel_keeps_its_results(world):
    doomed = world.guild.create_text_channel("doomed")
    await schedule(world, doomed)
    await enter(world, world.ann, 3, channel=doomed)
    world.env.backend.delete_channel(doomed.id)
    await run_out(world, doomed)
    assert "the channel was deleted" in (await status(world)).text
    assert str(doomed.id) not in (await world.ann.run("tournament play")).text
    assert "**+3** ann" in (await world.bob.run("tournament history")).text
    assert board(await world.bob.run("leaderboard")) == ["#1 +3 ann · 1 week"]
    assert (await world.admin.run("tournament-admin export")).files


async def test_removal_from_the_server_stops_the_requests(world):
    await schedule(world)
    await enter(world, world.ann, 3)
    world.env.backend.remove_guild(world.guild.id)
    for _ in range(5):
        await world.tick(7 * DAY)
    # The opening, and then its edit and the results, which are sent together.
    assert len(channel_requests(world)) <= 3
    assert await world.rows(select(tournaments.c.entrants).order_by("week")) == [(1,), (0,)]


async def test_a_year_with_restarts_and_faults(world):
    zone, random = ZoneInfo("Europe/London"), Random(1)
    # This is the hour that London skips in March and repeats in October.
    await schedule(world, day="Sunday", time="1:30am", timezone="London")
    faults = Counter()

    async def live_through(moment):
        world.now = moment
        fault = random.choice(["delivered", "begin", "outage", "permission", *[None] * 16])
        faults[fault] += 1
        if fault == "outage":
            world.env.inject_error("POST", MESSAGES, status=503)
            await world.tick()
        elif fault == "permission":
            await deny(world, send_messages=True)
            await world.tick()
            await deny(world)
            await world.admin.click(await status(world), "Resume")
        elif fault:
            await tick_and_die(world, fault)
        await world.tick(outbox.LEASE if fault else None)

    expected = []
    for week in range(1, 53):
        await enter(world, world.ann, week)
        if week % 4 == 0:
            await world.bob.play(await world.bob.run("tournament play"), "R")
        running = await open_tournament(world)
        await live_through(running.due_at)
        await live_through(running.closes_at)
        expected += [f"Week {week} has closed", f"Week {week} closed", f"Week {week}: results"]

    assert len(faults) == 5
    assert headings(world) == [*expected, "Week 53 is open"]
    for week, results in enumerate(world.posts()[2::3], 1):
        assert f"🥇 **+{week}** ann" in results.text
    closes = [row.closes_at.astimezone(zone) for row in await world.rows(select(tournaments))]
    assert Counter(close.time() for close in closes) == {time(1, 30): 52, time(2, 30): 1}
    assert await world.rows(select(matches).filter_by(status="open")) == []
    card = await world.bob.click(await world.bob.run("leaderboard"), "Last season")
    assert board(card) == [f"#1 +{51 + 50 + 49 + 48 + 47} ann · 5 weeks"]


async def test_a_deleted_channel_leaves_the_status_after_a_week(world):
    doomed = world.guild.create_text_channel("doomed")
    await schedule(world, doomed)
    world.env.backend.delete_channel(doomed.id)
    await run_out(world, doomed)
    assert "the channel was deleted" in (await status(world)).text
    await world.tick(7 * DAY)
    assert str(doomed.id) not in (await status(world)).text


async def test_so_does_one_that_was_too_quiet_for_any_post_to_fail(world):
    doomed = world.guild.create_text_channel("doomed")
    await schedule(world, doomed)
    for _ in range(2):
        await run_out(world, doomed)
    assert "Quiet" in (await status(world)).text
    world.env.backend.delete_channel(doomed.id)
    await world.env.settle()
    assert str(doomed.id) not in (await status(world)).text
    assert await open_tournament(world, doomed) is None


async def test_where_uploads_are_limited_the_results_go_without_their_podium(world):
    await schedule(world)
    await enter(world, world.ann, 3)
    world.env.inject_error("POST", MESSAGES, status=403, code=400001)
    await run_out(world)
    results = world.posts()[1]
    assert "**+3** ann" in results.text
    assert results.files == {}


@pytest.mark.parametrize(
    ("code", "times", "cure"),
    [(200000, 1, "AutoMod"), (50001, 1, "private thread, mention me"), (0, 2, "gave no reason")],
)
async def test_a_refusal_pauses_and_is_explained(world, code, times, cure):
    await world.admin.run("tournament-admin schedule")
    world.env.inject_error("POST", MESSAGES, status=403, code=code, times=times)
    for _ in range(3):
        await world.tick(MINUTE)
    card = await status(world)
    assert cure in card.text
    await world.admin.click(card, "Resume")
    assert "Resume" not in card.text
    assert "I am trying again" in card.text
    await world.tick()
    assert headings(world) == ["Week 1 is open"]


async def test_one_refusal_with_no_code_pauses_nothing(world):
    await world.admin.run("tournament-admin schedule")
    world.env.inject_error("POST", MESSAGES, status=403, code=0)
    for _ in range(2):
        await world.tick(MINUTE)
    assert headings(world) == ["Week 1 is open"]


async def test_a_podium_that_fails_to_draw_costs_only_itself(world, monkeypatch, logged_errors):
    await schedule(world)
    await enter(world, world.ann, 3)
    monkeypatch.setattr("bot.features.tournaments.cards.posts.podium", lambda *_: 1 / 0)
    await run_out(world)
    assert headings(world)[1:] == ["Week 1: results", "Week 2 is open"]
    assert world.posts()[1].files == {}
    assert "ZeroDivisionError" in logged_errors.pop()


async def test_a_stuck_worker_holds_up_neither_the_results_nor_their_podium(world, monkeypatch):
    await schedule(world)
    await enter(world, world.ann, 3)
    monkeypatch.setattr(world.ctx.worker, "run", lambda *_: asyncio.Event().wait())
    await run_out(world)
    assert headings(world)[1:] == ["Week 1: results", "Week 2 is open"]
    assert len(world.posts()[1].files) == 1
