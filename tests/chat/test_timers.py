import asyncio
from datetime import timedelta

import pytest

from bot.chat.timers import Timer, Timers
from bot.db.database import UnavailableError
from bot.services.context import Context, Deadlines
from kit.standin import until


class Alarms:
    def __init__(self):
        # So that nothing below happens merely because the longest sleep ran out.
        self.ctx = Context(None, None, deadlines=Deadlines(tick=600))
        self.due, self.rung, self.looks = {}, {}, 0
        self.timers = Timers(self.ctx, [Timer(self.upcoming, self.ring)], lambda _: None)

    async def upcoming(self, _ctx):
        self.looks += 1
        return sorted(self.due.items(), key=lambda item: item[1])

    async def ring(self, ctx, key):
        if key < 0:
            raise UnavailableError
        self.rung[key] = ctx.now() - self.due.pop(key)


@pytest.fixture
def alarms():
    return Alarms()


async def test_it_sleeps_until_a_deadline_or_until_it_is_woken(alarms):
    async def set_another():
        alarms.ctx.wake_timers()
        alarms.due[2] = alarms.ctx.now()

    alarms.due[1] = alarms.ctx.now() + timedelta(seconds=0.8)
    running = asyncio.create_task(alarms.timers.keep_running(lambda: None))
    await until(lambda: alarms.rung and alarms.looks >= 3, 10)
    assert alarms.rung[1] >= timedelta(0)
    await asyncio.create_task(set_another())
    await until(lambda: 2 in alarms.rung, 10)
    running.cancel()
    assert alarms.looks <= 5


async def test_a_tick_does_all_that_is_due_and_tries_what_fails_once(alarms, logged_errors):
    began = alarms.ctx.in_service_since
    alarms.due = dict.fromkeys(range(-1, 35), began) | {99: began + timedelta(hours=1)}
    await alarms.timers.tick()
    assert set(alarms.due) == {-1, 99}
    assert alarms.ctx.in_service_since > began
    assert len(logged_errors) == 1
    logged_errors.clear()


async def test_a_task_that_goes_on_wakes_the_timers_as_its_write_commits(world):
    woken = world.ctx.timers_woken
    async with world.ctx.db.write():
        world.ctx.wake_timers()
        await asyncio.sleep(0)
        assert not woken.is_set()
    assert woken.is_set()
