"""When a tournament closes and reminds."""

from dataclasses import dataclass
from datetime import date, datetime, time, timedelta

from bot.features.tournaments.rules.times import END_OF_DAY, clock_time, moment_on
from bot.features.tournaments.rules.zones import tzinfo_of

WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")

_DAY = timedelta(days=1)


@dataclass(frozen=True)
class Schedule:
    """A weekly close at a local time. Monday is 0."""

    weekday: int = 6
    local_time: time = time(18)
    zone: str = "UTC"

    def next_close(self, opens_at: datetime) -> datetime:
        """The first close that leaves at least a day to play."""
        return self.first_from(opens_at + _DAY)

    def first_from(self, moment: datetime) -> datetime:
        """The first close at or after `moment`.

        A time that the clocks repeat is its first occurrence. One that they skip comes as long
        after the change as it would have without it, so 02:30 is 03:30 on that one night.
        """
        # From yesterday, whose skipped time may have slipped past midnight.
        day = self.local_day(moment) - _DAY
        day += (self.weekday - day.weekday()) % 7 * _DAY
        while (close := self._close_on(day)) < moment:
            day += 7 * _DAY
        return close

    def local_day(self, moment: datetime) -> date:
        return moment.astimezone(tzinfo_of(self.zone)).date()

    def closing_day(self, close: datetime) -> date:
        """The day that a close belongs to: Sunday's midnight is Sunday's."""
        return self.local_day(close - timedelta(seconds=self.local_time == END_OF_DAY))

    def _close_on(self, day: date) -> datetime:
        return moment_on(day, self.local_time, self.zone)

    def __str__(self) -> str:
        zone = self.zone.replace("_", " ")
        return f"{WEEKDAYS[self.weekday]} at {clock_time(self.local_time)}, {zone}"


def reminder_time(opens_at: datetime, closes_at: datetime) -> datetime:
    """A day before the close, or with a quarter of a short tournament left."""
    return closes_at - min(_DAY, (closes_at - opens_at) / 4)


def reminder_is_stale(due: datetime, closes_at: datetime, now: datetime) -> bool:
    """Whether a reminder is an hour late, or has lost half of the notice that it should give."""
    return now > due + min(timedelta(hours=1), (closes_at - due) / 2)
