"""The services' dependencies, injected so that tests can control the clock and randomness."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from random import Random, SystemRandom

from bot.db.database import Database, after_commit
from bot.services.worker import Worker

CLOCK_TOLERANCE = timedelta(seconds=2)
"""A larger sudden change counts as a jump of the clock."""


@dataclass(frozen=True)
class Deadlines:
    """Time limits in seconds. Those for an answer count from the interaction's arrival."""

    late: float = 1
    """A click that is answered after this is logged as late."""
    defer: float = 1.5
    """An interaction that is still unanswered is deferred."""
    last_chance: float = 2.2
    """An answer that Discord has not yet accepted is abandoned for a deferral."""
    retry_pauses: tuple[float, ...] = (0, 0.2, 0.5)
    tick: float = 5
    """The longest sleep: how soon another process's work is seen, or failed work retried."""
    finish: float = 8
    """How long a shutdown waits for running work. Docker kills a container after ten seconds."""


@dataclass
class Context:
    db: Database
    worker: Worker
    now: Callable[[], datetime] = lambda: datetime.now(UTC)
    random: Random = field(default_factory=SystemRandom)
    privacy_policy_url: str | None = None
    report_url: str | None = None
    deadlines: Deadlines = field(default_factory=Deadlines)
    in_service_since: datetime = field(init=False)
    timers_woken: asyncio.Event = field(init=False, default_factory=asyncio.Event)
    leaderboard_slots: asyncio.Semaphore = field(
        init=False, default_factory=lambda: asyncio.Semaphore(2)
    )
    """Limits concurrent leaderboard queries, to leave connections and CPU for games."""

    def __post_init__(self) -> None:
        self.note_outage()

    def note_outage(self) -> None:
        """Record that players may have been unable to act until now, so that they get more time."""
        self.in_service_since = self.now()

    def wake_timers(self) -> None:
        """Make the timers poll as soon as the current write has committed."""
        after_commit(self.timers_woken.set)

    def new_id(self) -> int:
        """An id for a row that buttons name. Random, because databases reuse deleted ids."""
        return self.random.getrandbits(63)
