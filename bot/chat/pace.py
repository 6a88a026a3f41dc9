"""Limits timed work, so that it stays within Discord's rate limit and does not delay clicks."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from functools import cache
from time import monotonic

import aiohttp

# Discord allows 50 requests a second. The margin is for requests that bunch up in transit.
_PER_SECOND, _BURST = 45, 5
_LONGEST_TURN_SECONDS = 0.5


class RateLimiter(aiohttp.TraceConfig):
    """Spaces out the requests that carry the bot's token, discord.py's own retries among them.

    Answers to interactions do not carry it, and Discord does not count them.
    """

    def __init__(self, share: float = 1) -> None:
        """`share` is this process's fraction of the limit, which covers the whole bot."""
        super().__init__()
        burst = max(1, int(_BURST * share))
        self._seconds_per_burst = burst / (_PER_SECOND * share)
        self._sent_at = deque([-float("inf")] * burst, maxlen=burst)
        self._queue = asyncio.Lock()
        self.on_request_start.append(self._wait)

    async def caught_up(self) -> None:
        """Wait until the requests that are queued now have been sent."""
        async with self._queue:
            pass

    async def _wait(
        self, _session: object, _context: object, request: aiohttp.TraceRequestStartParams
    ) -> None:
        if "Authorization" in request.headers:
            async with self._queue:
                await asyncio.sleep(
                    max(0, self._sent_at[0] + self._seconds_per_burst - monotonic())
                )
                self._sent_at.append(monotonic())


class ConcurrencyLimit:
    """Lets a few jobs at a time use the database, so that a click queues behind only those."""

    def __init__(self, at_once: int, rate_limiter: RateLimiter | None = None) -> None:
        """With a `rate_limiter`, jobs start no faster than their requests can be sent."""
        self._free, self._rate_limiter = asyncio.Semaphore(at_once), rate_limiter

    @asynccontextmanager
    async def take(self) -> AsyncIterator[Callable[[], None]]:
        """Wait for a slot, and yield a function that frees it early. A timeout also frees it."""
        await self._free.acquire()
        # `cache` makes sure that the slot is released only once.
        release_slot = cache(self._free.release)
        try:
            if self._rate_limiter:
                await self._rate_limiter.caught_up()
            asyncio.get_running_loop().call_later(_LONGEST_TURN_SECONDS, release_slot)
            yield release_slot
        finally:
            release_slot()
