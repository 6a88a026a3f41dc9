"""An event's format: who plays whom, how a round is scored, and when the event ends.

The lobby, the clock, picking and privacy are the same for every format.
"""

from collections.abc import Callable, Sequence
from random import Random
from typing import Protocol

from bot.db.database import Queries
from bot.features.live.service.classes import ClassFormat
from bot.features.live.service.groups import GroupFormat
from bot.features.live.service.knockouts import KnockoutFormat
from bot.features.live.service.views import PrivateView
from bot.features.live.tables import Event, EventStatus, FormatKey, LiveSeat
from bot.services.context import Context


class Format(Protocol):
    """The format of one event. A method that writes needs the lock on the event's channel."""

    @property
    def fewest_players(self) -> int: ...

    @property
    def most_players(self) -> int: ...

    @property
    def admits_latecomers(self) -> bool:
        """Whether someone who joins during the open round would still get to play."""

    async def options(self, connection: Queries, seat: LiveSeat) -> range:
        """The seat's moves in the open round. There are none if it is not in that round."""

    async def deal(self, ctx: Context, connection: Queries) -> None:
        """Number the seats, and decide who plays in the first round."""

    async def score(self, ctx: Context, connection: Queries) -> EventStatus | None:
        """Score the open round. Return the event's new status, or None to replay the round."""

    async def view(self, connection: Queries, seat: LiveSeat) -> PrivateView:
        """What one numbered seat's private card shows."""

    async def views(self, connection: Queries, numbered: Sequence[LiveSeat]) -> list[PrivateView]:
        """The same for many seats, in a fixed number of statements."""

    def scripted_pick(self, view: PrivateView, random: Random) -> int:
        """The move of one of the demo's scripted players."""

    def export_settings(self) -> dict[str, object]: ...

    async def export_seat(self, connection: Queries, seat: LiveSeat) -> dict[str, object]: ...

    async def erase_typed_text(self, connection: Queries) -> None:
        """Remove any words that the host typed."""


_FORMATS: dict[str, Callable[[Event], Format]] = {
    FormatKey.TABLE: ClassFormat,
    FormatKey.GROUPS: GroupFormat,
    FormatKey.KNOCKOUT: KnockoutFormat,
}


def format_of(event: Event) -> Format:
    return _FORMATS[event.format](event)
