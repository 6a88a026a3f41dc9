"""Seasons: the calendar quarters after which leaderboards and limits reset."""

from dataclasses import dataclass
from datetime import date, timedelta


@dataclass(frozen=True, order=True)
class Season:
    """A calendar quarter, numbered from the year 0."""

    number: int

    @classmethod
    def of(cls, day: date) -> "Season":
        return cls(day.year * 4 + (day.month - 1) // 3)

    @property
    def first_day(self) -> date:
        year, quarter = divmod(self.number, 4)
        return date(year, 3 * quarter + 1, 1)

    @property
    def last_day(self) -> date:
        return Season(self.number + 1).first_day - timedelta(days=1)
