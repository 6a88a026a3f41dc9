import asyncio
import multiprocessing
import os
import sys
import time
from contextlib import ExitStack, closing

import pytest
from sqlalchemy import update

from bot.db.tables.play import matches
from bot.services.worker import BusyError, Worker
from bot.services.worker_queue import WorkerLostError
from kit.standin import until
from tests.services import jobs

needs_cpu_timer = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no CPU timer")


@pytest.fixture
def own_worker():
    """Makes workers with the limits given, and closes them afterwards."""
    with ExitStack() as stack:
        yield lambda **limits: stack.enter_context(closing(Worker(**limits)))


async def each(*pieces):
    for piece in pieces:
        yield piece


async def started(*work):
    tasks = [asyncio.create_task(one) for one in work]
    await asyncio.sleep(0)
    return tasks


async def test_a_jobs_error_comes_back_with_its_traceback(worker):
    pid = await worker.run(1, os.getpid)
    with pytest.raises(AttributeError) as caught:
        await worker.run(1, jobs.wait_for, None)
    assert "in wait_for" in caught.value.__notes__[0]
    assert await worker.run(1, os.getpid) == pid


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux has scheduling classes")
async def test_it_runs_at_nice_10_in_the_bots_own_scheduling_class(worker):
    assert await worker.run(1, os.sched_getscheduler, 0) == os.sched_getscheduler(0)
    assert await worker.run(1, os.nice, 0) == min(os.nice(0) + 10, 19)


def process_of(pid):
    return next((child for child in multiprocessing.active_children() if child.pid == pid), None)


async def test_a_worker_that_dies_costs_only_the_job_in_hand(own_worker):
    worker = own_worker()
    dying, waiting = await started(worker.run(1, os._exit, 1), worker.run(2, abs, -2))
    with pytest.raises(WorkerLostError, match="died"):
        await dying
    assert await waiting == 2


async def test_a_worker_that_dies_while_idle_costs_nothing(own_worker):
    worker = own_worker()
    idle = process_of(await worker.run(1, os.getpid))
    idle.kill()
    idle.join()
    assert await worker.run(1, os.getpid) != idle.pid


async def test_a_worker_that_hangs_is_replaced(own_worker):
    worker, before = own_worker(wall_seconds=0.1), set(multiprocessing.active_children())
    with pytest.raises(WorkerLostError, match="hung"):
        await worker.run(1, time.sleep, 60)
    assert set(multiprocessing.active_children()) <= before


@needs_cpu_timer
async def test_a_runaway_is_stopped_and_only_its_asker_is_refused(own_worker):
    worker = own_worker(cpu_seconds=0.1)
    first, second, other = await started(
        worker.run(1, jobs.run_away), worker.run(1, jobs.run_away), worker.run(2, abs, -2)
    )
    with pytest.raises(WorkerLostError, match="CPU"):
        await first
    with pytest.raises(BusyError):
        await second
    assert await other == 2


@needs_cpu_timer
async def test_the_refusal_ends_and_waiting_uses_no_cpu_time(own_worker):
    worker = own_worker(cpu_seconds=0.05, cooldown_seconds=0)
    with pytest.raises(WorkerLostError, match="CPU"):
        await worker.run(1, jobs.run_away)
    assert await worker.run(1, time.sleep, 0.4) is None


async def test_askers_take_turns(worker, tmp_path):
    notes = tmp_path / "notes"
    work = await started(
        worker.run(1, jobs.wait_for, tmp_path / "go"),
        *(worker.run(who, jobs.note, notes, who) for who in (1, 2, 2, 3)),
    )
    (tmp_path / "go").touch()
    await asyncio.gather(*work)
    assert notes.read_text(encoding="utf-8").split() == ["2", "3", "1", "2"]


async def test_closing_ends_the_job_in_hand_and_those_waiting(own_worker, tmp_path):
    worker = own_worker()
    busy, waiting = await started(
        worker.run(1, jobs.hold, tmp_path / "began", tmp_path / "never"), worker.run(2, abs, -2)
    )
    await until((tmp_path / "began").exists, 30)
    worker.close()
    with pytest.raises(WorkerLostError):
        await busy
    with pytest.raises(asyncio.CancelledError):
        await waiting


@pytest.mark.parametrize(("askers", "refused"), [([1, 1], 1), (range(16), 99)])
async def test_past_its_limits_it_refuses_at_once_and_recovers(worker, tmp_path, askers, refused):
    waiting = await started(*(worker.run(who, jobs.wait_for, tmp_path / "go") for who in askers))
    with pytest.raises(BusyError):
        await worker.run(refused, abs, -2)
    (tmp_path / "go").touch()
    await asyncio.gather(*waiting)
    assert await worker.run(refused, abs, -2) == 2


async def test_short_work_overtakes_long_and_neither_fills_the_queue(worker, tmp_path):
    notes, under_way, go_on = tmp_path / "notes", asyncio.Barrier(21), asyncio.Event()

    async def long():
        yield "first"
        await under_way.wait()
        await go_on.wait()
        yield "later"

    folds = await started(*(worker.fold(who, jobs.note, notes, long()) for who in range(20)))
    await under_way.wait()
    folds += await started(worker.fold(50, jobs.hold, tmp_path / "began", each(tmp_path / "go")))
    await until((tmp_path / "began").exists, 30)
    go_on.set()
    await asyncio.sleep(0)
    folds += await started(worker.fold(51, jobs.note, notes, each("short")))
    with pytest.raises(BusyError):
        await worker.fold(1, jobs.note, notes, each("again"))
    assert await worker.run(1, abs, -2) == 2
    (tmp_path / "go").touch()
    await asyncio.gather(*folds)
    assert notes.read_text(encoding="utf-8").split() == ["first"] * 20 + ["short"] + ["later"] * 20


async def test_the_process_for_rebuilding_ends_when_idle(own_worker):
    worker = own_worker(idle_seconds=0.05)
    pid = await worker.fold(1, jobs.pid, None, each("piece"))
    await until(lambda: process_of(pid) is None, 15)
    assert await worker.fold(1, jobs.pid, None, each("piece")) != pid


async def test_a_throw_rebuilds_its_memory_while_the_queue_is_stuck(world, worker, tmp_path):
    card = await world.ann.play(await world.ann.run("rps play"), "S")
    await world.execute(update(matches).values(memory=b"from another version"))
    stuck = await started(*(worker.run(who, jobs.wait_for, tmp_path / "go") for who in range(16)))
    try:
        assert "You, in order: scissors, rock." in (await world.ann.play(card, "R")).alt_texts[0]
        assert not any(job.done() for job in stuck)
    finally:
        (tmp_path / "go").touch()
        await asyncio.gather(*stuck)


@pytest.mark.processes
async def test_a_busy_worker_ends_with_its_killed_parent():
    script = (
        "import asyncio; from bot.services.worker import Worker;"
        "asyncio.run(Worker().run(1, exec, 'import time; print(flush=True); time.sleep(25)'))"
    )
    parent = await asyncio.create_subprocess_exec(
        sys.executable, "-c", script, stdout=asyncio.subprocess.PIPE
    )
    assert await parent.stdout.readline()
    parent.kill()
    # The pipe closes only when every process that shares it has ended.
    await until(parent.stdout.at_eof, 15)
    await parent.wait()


async def test_users_overtake_the_warm_up_and_its_failure_costs_nothing(own_worker, tmp_path):
    worker, gate = own_worker(), tmp_path / "gate"
    worker.warm_up(int, "no number")
    worker.warm_up(os.mkdir, tmp_path / "first")
    worker.warm_up(jobs.wait_for, gate)
    worker.warm_up(os.mkdir, tmp_path / "last")
    await until((tmp_path / "first").exists)
    [looking] = await started(worker.run(1, os.path.exists, tmp_path / "last"))
    gate.touch()
    assert not await looking
    await until((tmp_path / "last").exists)
