"""A priority queue of jobs, and the child process that runs them.

A library such as Pebble does not fit. It limits wall time, which a low-priority job uses up on a
busy machine. It takes three seconds to stop a process that ignores SIGTERM. Its whole pool can
break when an idle process is killed, as happens when memory runs short.
"""

import asyncio
import itertools
import multiprocessing
import signal
import sys
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass, field
from queue import Empty, PriorityQueue
from threading import Lock, Thread
from typing import Any, TypeVar

from bot.i18n import language
from bot.services.worker_process import serve

_Result = TypeVar("_Result")

# Windows has no CPU timer, so this is its only limit. Elsewhere it is longer, for busy machines.
_WALL_SECONDS = 30 if sys.platform == "win32" else 120


class WorkerLostError(Exception):
    """The process died or hung in a job. The next job starts another."""


class CpuLimitError(WorkerLostError):
    """A job used up its CPU time."""


@dataclass(order=True)
class _Job:
    rank: int
    number: int
    request: object = field(compare=False)
    answer: Future[Any] = field(compare=False, default_factory=Future)


class JobQueue:
    """The process starts with the first job, and ends after `idle_seconds` without one."""

    def __init__(self, wall_seconds: float | None, idle_seconds: float | None) -> None:
        self._wall_seconds, self._idle_seconds = wall_seconds or _WALL_SECONDS, idle_seconds
        self._queue: PriorityQueue[_Job] = PriorityQueue()
        self._numbers = itertools.count()
        self._child: _Child | None = None
        self._closed = False
        # This lock keeps a process from starting just after `close` has checked for one.
        self._starting = Lock()
        self._thread = Thread(target=self._work, daemon=True)
        self._thread.start()

    async def run(
        self, job: Callable[..., _Result], args: object, cpu_seconds: float, rank: int = 0
    ) -> _Result:
        """Jobs run by lowest `rank`, then in order of arrival. A `cpu_seconds` of 0 is no limit."""
        return await asyncio.wrap_future(self.submit(job, args, cpu_seconds, rank))

    def submit(
        self, job: Callable[..., _Result], args: object, cpu_seconds: float, rank: int
    ) -> Future[_Result]:
        """As `run`, without waiting. The job starts even while the event loop is busy."""
        if self._closed:
            raise WorkerLostError("The worker is closed")
        queued = _Job(rank, next(self._numbers), (job, args, cpu_seconds, language()))
        self._queue.put(queued)
        return queued.answer

    def close(self) -> None:
        with self._starting:
            self._closed = True
            if child := self._child:
                child.process.kill()
        self._queue.put(_Job(sys.maxsize, next(self._numbers), None))
        self._thread.join()

    def _work(self) -> None:
        while not (self._closed and self._queue.empty()):
            try:
                self._answer(self._queue.get(timeout=self._idle_seconds))
            except Empty:
                self._discard_child()
        self._discard_child()

    def _answer(self, queued: _Job) -> None:
        if self._closed:
            queued.answer.cancel()
        if queued.answer.set_running_or_notify_cancel():
            try:
                queued.answer.set_result(self._call(queued.request))
            except Exception as error:
                queued.answer.set_exception(error)

    def _call(self, request: object) -> object:
        if self._child and not self._child.process.is_alive():
            self._discard_child()
        with self._starting:
            if self._closed:
                raise WorkerLostError("The worker is closed")
            child = self._child = self._child or _Child()
        try:
            child.pipe.send(request)
            if not child.pipe.poll(self._wall_seconds):
                raise TimeoutError
            result, failure = child.pipe.recv()
        except (EOFError, OSError) as error:
            self._discard_child()
            if sys.platform != "win32" and child.process.exitcode == -signal.SIGPROF:
                raise CpuLimitError("A job used too much CPU time, and was stopped") from None
            fate = "hung" if isinstance(error, TimeoutError) else "died"
            raise WorkerLostError(f"The worker process {fate}, and will be replaced") from None
        if failure:
            raise failure
        return result

    def _discard_child(self) -> None:
        if child := self._child:
            self._child = None
            child.process.kill()
            child.process.join()
            child.pipe.close()


class _Child:
    def __init__(self) -> None:
        # Spawned, since Windows cannot fork.
        context = multiprocessing.get_context("spawn")
        self.pipe, child_end = context.Pipe()
        self.process = context.Process(target=serve, args=(child_end,))
        self.process.start()
        child_end.close()
