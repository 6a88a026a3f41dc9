"""Heavy work, done outside the bot's process so that it never holds up a click."""

import asyncio
import atexit
import time
from collections.abc import AsyncIterable, Callable
from typing import TypeVar, TypeVarTuple
from weakref import WeakValueDictionary

from bot.core.errors import N_, UserError
from bot.services.worker_queue import JobQueue, RunawayError

_Args = TypeVarTuple("_Args")
_Piece = TypeVar("_Piece")
_Result = TypeVar("_Result")

_MOST_WAITING = 16
_MOST_WAITING_EACH = 2
# The bot's own warm-up has no CPU limit: on a new host it must index every font.
_THE_BOT = 0


class BusyError(UserError):
    def __init__(self) -> None:
        super().__init__(N_("I'm busy just now. Try again in a moment."))


class Worker:
    """One process for commands' jobs, and one that exists only while memories are being rebuilt.

    A job is stopped after `cpu_seconds` of CPU (more on a slow machine), and its asker is then
    refused for `barred_seconds`. `wall_seconds` stops one that hangs without using the CPU.
    """

    def __init__(
        self,
        *,
        cpu_seconds: float = 5,
        wall_seconds: float | None = None,
        barred_seconds: float = 60,
        idle_seconds: float = 60,
    ) -> None:
        self._cpu_seconds, self._barred_seconds = cpu_seconds, barred_seconds
        self._jobs = JobQueue(wall_seconds, idle_seconds=None)
        self._steps = JobQueue(wall_seconds, idle_seconds)
        self._askers: list[int] = []
        self._turns: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._barred_until: dict[int, float] = {}
        self._folding_for: set[int] = set()
        # Python waits for its child processes at exit, and these would never end.
        atexit.register(self.close)

    def require_room(self, asker: int) -> None:
        """Raise `BusyError` if a job for `asker` could not join the queue now."""
        if len(self._askers) >= _MOST_WAITING or self._askers.count(asker) >= _MOST_WAITING_EACH:
            raise BusyError

    async def run(self, asker: int, job: Callable[[*_Args], _Result], *args: *_Args) -> _Result:
        """Run a module-level function for the user `asker`, or raise `BusyError`."""
        self.require_room(asker)
        self._askers.append(asker)
        try:
            # Askers take turns: a second job joins the back of the queue when the first is done.
            async with self._turns.setdefault(asker, asyncio.Lock()):
                if self._barred_until.get(asker, 0) > time.monotonic():
                    raise BusyError
                cpu_seconds = 0 if asker == _THE_BOT else self._cpu_seconds
                return await self._jobs.run(job, args, cpu_seconds)
        except RunawayError:
            now = time.monotonic()
            self._barred_until = {who: end for who, end in self._barred_until.items() if end > now}
            self._barred_until[asker] = now + self._barred_seconds
            raise
        finally:
            self._askers.remove(asker)

    async def fold(
        self,
        asker: int,
        step: Callable[[_Result, _Piece], _Result],
        state: _Result,
        pieces: AsyncIterable[_Piece],
    ) -> _Result:
        """Do work that a throw is waiting for, a piece at a time.

        It never waits for `run`'s jobs, and whoever has had the fewest pieces goes next, so short
        work overtakes long. Raises `BusyError` only if `asker` has such work under way already.
        """
        if asker in self._folding_for:
            raise BusyError
        self._folding_for.add(asker)
        try:
            done = 0
            async for piece in pieces:
                state = await self._steps.run(step, (state, piece), self._cpu_seconds, rank=done)
                done += 1
        finally:
            self._folding_for.remove(asker)
        return state

    def close(self) -> None:
        atexit.unregister(self.close)
        self._jobs.close()
        self._steps.close()
