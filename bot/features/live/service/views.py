"""What an event's cards are drawn from: the channel's view of it, and each person's."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from fractions import Fraction
from typing import Any, NamedTuple, Self

from sqlalchemy import Row, bindparam, select

from bot.db.tables.play import players
from bot.features.live.rules.bracket import BracketMatch
from bot.features.live.rules.groups import Group
from bot.features.live.tables import Event, EventStatus, LiveSeat, Play, seats
from bot.services.players import avatar_url

ATTENDEES = (
    select(seats, players.c.hidden, players.c.avatar)
    .outerjoin(players)
    .where(seats.c.event_id == bindparam("event"))
)
"""Selects the rows that `Attendee.of` takes."""


class Attendee(NamedTuple):
    name: str | None
    """None for someone who is hidden."""
    scripted: bool
    avatar_url: str | None = None

    @classmethod
    def of(cls, row: Row[*tuple[Any, ...]]) -> Self:
        return cls(None if row.hidden else row.name, row.player_id is None, avatar_url(row))


@dataclass(frozen=True)
class SharedView:
    event: Event
    people: Sequence[Attendee]
    """In the order in which they joined."""
    by_number: Mapping[int, Attendee]
    picked: int
    awaited: int
    """This includes those who have picked."""
    unreached: Sequence[Attendee]
    """People who have yet to pick, and whose private cards did not show the open round."""
    groups: Sequence[Sequence[Group]]
    """In a group game, each round's groups."""


class CardState(NamedTuple):
    """A private card needs an edit only when one of these changes."""

    round: int
    status: str
    closes_at: datetime | None
    """None unless a round's clock is running."""
    seated: bool

    @classmethod
    def of(cls, event: Event | Row[*tuple[Any, ...]], seated: bool) -> Self:
        closes_at = event.closes_at if event.status == EventStatus.PLAYING else None
        return cls(event.round, event.status, closes_at, seated)

    @property
    def is_open(self) -> bool:
        return self.status in (EventStatus.LOBBY, EventStatus.PLAYING, EventStatus.PAUSED)


@dataclass(frozen=True)
class PrivateView:
    event: Event
    seat: LiveSeat | None
    last: Play | None = None
    """In a class, their part in the round that was scored last."""
    total: Fraction = Fraction(0)
    """On a table, their points so far."""
    points: float = 0
    """In a group game, their points so far."""
    group: Group | None = None
    last_group: Group | None = None
    matches: Sequence[BracketMatch] = ()
    """In a knockout, their match in each stage that they have reached."""
    rival: Attendee | None = None
    held_back: bool = False
    """Whether the card must not ask for a pick yet, because a double tap could answer it."""

    @property
    def state(self) -> CardState:
        return CardState.of(self.event, seated=self.seat is not None)
