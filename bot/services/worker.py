"""Runs slow jobs in child processes, so that they never block the event loop."""

import asyncio
import atexit
import time
from collections.abc import AsyncIterable, Callable
from typing import TypeVar, TypeVarTuple
from weakref import WeakValueDictionary

from bot.core.errors import N_, UserError
from bot.services.worker_queue import CpuLimitError, JobQueue

_Args = TypeVarTuple("_Args")
_Piece = TypeVar("_Piece")
_Result = TypeVar("_Result")

_MAX_JOBS = 16
_MAX_JOBS_PER_USER = 2


class BusyError(UserError):
    def __init__(self) -> None:
        super().__init__(N_("I'm busy just now. Try again in a moment."))


class Worker:
    """One process for commands' jobs, and one that exists only for rebuilds and leagues.

    A job is stopped after `cpu_seconds` of CPU time, and its user's jobs are then refused for
    `cooldown_seconds`. The default is ten times what the slowest valid job takes on a server, to
    allow for slow hosts. `wall_seconds` stops a job that hangs without using the CPU.
    """

    def __init__(
        self,
        *,
        cpu_seconds: float = 15,
        wall_seconds: float | None = None,
        cooldown_seconds: float = 60,
        idle_seconds: float = 60,
    ) -> None:
        self._cpu_seconds, self._cooldown_seconds = cpu_seconds, cooldown_seconds
        self._jobs = JobQueue(wall_seconds, idle_seconds=None)
        self._fold_jobs = JobQueue(wall_seconds, idle_seconds)
        self._queued_users: list[int] = []
        self._user_locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._cooldown_until: dict[int, float] = {}
        self._folding_for: set[int] = set()
        # Python waits for its child processes at exit, and these would never end.
        atexit.register(self.close)

    def warm_up(self, job: Callable[[*_Args], object], *args: *_Args) -> None:
        """Queue a job that prepares the process. Users' jobs go first, and a failure is ignored.

        It has no CPU limit, because on a new host matplotlib must index every font.
        """
        self._jobs.submit(job, args, cpu_seconds=0, rank=1)

    def require_room(self, user_id: int) -> None:
        """Raise `BusyError` if a job for `user_id` could not join the queue now."""
        if (
            len(self._queued_users) >= _MAX_JOBS
            or self._queued_users.count(user_id) >= _MAX_JOBS_PER_USER
        ):
            raise BusyError

    async def run(self, user_id: int, job: Callable[[*_Args], _Result], *args: *_Args) -> _Result:
        """Run a module-level function for a user, or raise `BusyError`."""
        self.require_room(user_id)
        self._queued_users.append(user_id)
        try:
            # For fairness, a user's second job joins the queue only when their first is done.
            async with self._user_locks.setdefault(user_id, asyncio.Lock()):
                if self._cooldown_until.get(user_id, 0) > time.monotonic():
                    raise BusyError
                return await self._jobs.run(job, args, self._cpu_seconds)
        except CpuLimitError:
            now = time.monotonic()
            self._cooldown_until = {
                who: end for who, end in self._cooldown_until.items() if end > now
            }
            self._cooldown_until[user_id] = now + self._cooldown_seconds
            raise
        finally:
            self._queued_users.remove(user_id)

    async def fold(
        self,
        user_id: int,
        step: Callable[[_Result, _Piece], _Result],
        state: _Result,
        pieces: AsyncIterable[_Piece],
    ) -> _Result:
        """Reduce `pieces` with `step` in the second process, for long work in short steps.

        It never waits for `run`'s jobs. The user who has had the fewest pieces done goes next, so
        short work overtakes long. Raises `BusyError` only if this user already has a fold running.
        """
        if user_id in self._folding_for:
            raise BusyError
        self._folding_for.add(user_id)
        try:
            done = 0
            async for piece in pieces:
                state = await self._fold_jobs.run(
                    step, (state, piece), self._cpu_seconds, rank=done
                )
                done += 1
        finally:
            self._folding_for.remove(user_id)
        return state

    def close(self) -> None:
        atexit.unregister(self.close)
        self._jobs.close()
        self._fold_jobs.close()
