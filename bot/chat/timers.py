"""The loop that runs timed work. Each job has its own task, so a slow one delays no other."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from time import monotonic

from bot.db.database import UnavailableError
from bot.services.context import Context

_log = logging.getLogger(__name__)

# These allow each timer to start 60 jobs a second, which is above Discord's rate limit.
_SHORTEST_SLEEP_SECONDS = 0.25
_MOST_STARTED_AT_ONCE = 15


@dataclass(frozen=True)
class Timer:
    upcoming: Callable[[Context], Awaitable[list[tuple[int, datetime]]]]
    """Lists ids with their due times, in the order to start them. The first few are enough."""
    run: Callable[[Context, int], Awaitable[bool | None]]
    """Does whatever is still due for one id, and returns True if that changed a message."""


_Job = tuple[Timer, int]


class Timers:
    def __init__(
        self, ctx: Context, timers: Sequence[Timer], hold: Callable[[asyncio.Task[bool]], None]
    ) -> None:
        """`hold` is called with each task, so that a shutdown can wait for it."""
        self._ctx, self._timers, self._hold = ctx, timers, hold
        self._running: dict[_Job, asyncio.Task[bool]] = {}

    async def tick(self) -> bool:
        """Run jobs until none is due. Return whether a message was posted or edited."""
        tried: dict[tuple[_Job, datetime], float] = {}
        changed = False
        while True:
            tasks = set(self._running.values())
            await self._start_due(tried, tasks)
            if not tasks:
                return changed
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            changed |= any([task.result() for task in done])  # noqa: C419

    async def keep_running(self, before_each_poll: Callable[[], None]) -> None:
        tried: dict[tuple[_Job, datetime], float] = {}
        while True:
            self._ctx.timers_woken.clear()
            before_each_poll()
            recently = monotonic() - self._ctx.deadlines.tick
            tried = {job: at for job, at in tried.items() if at > recently}
            sleep = await self._start_due(tried, set())
            await asyncio.sleep(_SHORTEST_SLEEP_SECONDS)
            with suppress(TimeoutError):
                async with asyncio.timeout(sleep - _SHORTEST_SLEEP_SECONDS):
                    await self._ctx.timers_woken.wait()

    async def _start_due(
        self, tried: dict[tuple[_Job, datetime], float], tasks: set[asyncio.Task[bool]]
    ) -> float:
        """Start the due jobs that are not in `tried`. Return the seconds until the next poll."""
        sleep = self._ctx.deadlines.tick
        for timer in self._timers:
            room = _MOST_STARTED_AT_ONCE
            for key, due_at in await self._upcoming(timer):
                job, wait = (timer, key), (due_at - self._ctx.now()).total_seconds()
                if wait > 0 or not room:
                    sleep = min(sleep, wait)
                    break
                if job not in self._running and (job, due_at) not in tried:
                    room -= 1
                    tried[job, due_at] = monotonic()
                    self._running[job] = asyncio.create_task(self._run(job))
                    self._hold(self._running[job])
                if job in self._running:
                    tasks.add(self._running[job])
                    # Poll again soon, because more jobs may be due than the timer listed.
                    sleep = 0
        return sleep

    async def _upcoming(self, timer: Timer) -> list[tuple[int, datetime]]:
        try:
            return await timer.upcoming(self._ctx)
        except Exception:
            self._ctx.note_outage()
            _log.exception("Could not look for timed work, and will try again")
            return []

    async def _run(self, job: _Job) -> bool:
        timer, key = job
        try:
            return bool(await timer.run(self._ctx, key))
        except Exception as error:
            if isinstance(error, UnavailableError):
                self._ctx.note_outage()
            _log.exception("Timed work failed for %d, and will be tried again", key)
            return False
        finally:
            del self._running[job]
            self._ctx.timers_woken.set()
