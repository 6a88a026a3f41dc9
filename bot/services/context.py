"""The outside world as services see it, passed in so that tests can set the clock and the dice."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import UTC, datetime
from random import Random, SystemRandom

from bot.db.database import Database
from bot.services.worker import Worker


@dataclass
class Context:
    db: Database
    worker: Worker
    now: Callable[[], datetime] = lambda: datetime.now(UTC)
    random: Random = field(default_factory=SystemRandom)
    privacy_policy_url: str | None = None
    report_url: str | None = None
    in_service_since: datetime = field(init=False)
    timers_woken: asyncio.Event = field(init=False, default_factory=asyncio.Event)

    def __post_init__(self) -> None:
        self.note_outage()

    def note_outage(self) -> None:
        """Until now players may have had no way to reach the bot, which deadlines allow for."""
        self.in_service_since = self.now()

    def wake_timers(self) -> None:
        """Have timed work looked for when this task ends, by when its write has committed."""
        if task := asyncio.current_task():
            task.add_done_callback(lambda _: self.timers_woken.set())

    def new_id(self) -> int:
        """An id for a row that buttons name. Random, because databases reuse deleted ids."""
        return self.random.getrandbits(63)
