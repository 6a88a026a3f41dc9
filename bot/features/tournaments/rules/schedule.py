"""Works out when a tournament's reminder and close are due."""

from dataclasses import dataclass
from datetime import date, datetime, time, timedelta

from bot.i18n.times import END_OF_DAY, moment_on
from bot.i18n.zones import tzinfo_of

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

        If a clock change repeats the time, the first occurrence is used. If it skips the time, the
        close moves later by the length of the change, so 02:30 becomes 03:30 on that night.
        """
        # Start from yesterday, since a clock change may have pushed its close past midnight.
        day = self.local_day(moment) - _DAY
        day += (self.weekday - day.weekday()) % 7 * _DAY
        while (close := moment_on(day, self.local_time, self.zone)) < moment:
            day += 7 * _DAY
        return close

    def local_day(self, moment: datetime) -> date:
        return moment.astimezone(tzinfo_of(self.zone)).date()

    def closing_day(self, close: datetime) -> date:
        """The local date of a close. A close at 24:00 on Sunday is dated Sunday, not Monday."""
        return self.local_day(close - timedelta(seconds=self.local_time == END_OF_DAY))


def reminder_time(opens_at: datetime, closes_at: datetime) -> datetime:
    """A day before the close, or with a quarter of a short tournament left."""
    return closes_at - min(_DAY, (closes_at - opens_at) / 4)


def needs_reminder(closes_at: datetime, reminded_for: datetime | None) -> bool:
    """Whether a moved close gets a new reminder. A move of under a day only edits the last one."""
    return reminded_for is None or closes_at >= reminded_for + _DAY


def reminder_is_stale(due: datetime, closes_at: datetime, now: datetime) -> bool:
    """Whether a reminder is an hour late, or has lost half of the notice that it should give."""
    return now > due + min(timedelta(hours=1), (closes_at - due) / 2)
