"""Parses typed times of day, with any weekday and zone."""

import re
import unicodedata
from datetime import UTC, date, datetime, time, timedelta

from bot.core.errors import UserError
from bot.i18n import N_, _, listed
from bot.i18n.weekdays import WEEKDAYS, split_weekdays
from bot.i18n.zones import find_zone, offsets, tzinfo_of

# Stands for 24:00, which `time` cannot hold.
END_OF_DAY = time.max

_NAMED_TIMES = {"noon": time(12), "midday": time(12), "midnight": END_OF_DAY}
_TIME = re.compile(
    r"(?:(?:12 ?)?(?P<name>noon|midday|midnight)"
    r"|(?P<hour>[0-9]{1,2}) ?(?:[:.,h]? ?(?P<minute>[0-9]{2})(?::00)?)? ?"
    r"(?:(?P<half>[ap])\.? ?(?:m\.?)?|h|hrs|uhr|o['’]?clock)?)"
    # An offset needs its "UTC" or "GMT", because "6-7" is more likely a range of hours.
    r"(?:(?:,? (?:in )?|(?<=[0-9])(?=utc|gmt))(?P<zone>\(?[^\W\d_].+))?"
)
_UNREADABLE = N_("I can't read that `time`. Try `18:00`, `6pm` or `7.30 PM PST`.")
_LONGEST_TIME = 150


def parse_time(text: str) -> tuple[time, str | None]:
    """The time in `18:00`, `6.30 PM`, `18h30`, `noon` or `7pm PST`, and its zone if it has one."""
    found = _TIME.fullmatch(tidy(text))
    if not found:
        raise UserError(_UNREADABLE)
    local_time = _NAMED_TIMES.get(found["name"]) or _from_digits(found)
    try:
        return local_time, found["zone"] and find_zone(found["zone"])
    except UserError as error:
        advice = _("I can't tell the zone in that `time`, so put it in `timezone`.")
        raise UserError(f"{advice} {error}") from None


def parse_options(
    day: str | None, time_text: str | None, zone_text: str | None
) -> tuple[int | None, time | None, str | None]:
    """Parse the three options into a weekday, a time and a zone. `time` may contain all three."""
    if len(time_text or "") > _LONGEST_TIME:
        raise UserError(_UNREADABLE)
    typed_days, rest = split_weekdays(tidy(time_text or "").rstrip("!?"))
    days_in_zone, zone_rest = split_weekdays(tidy(zone_text or ""))
    if days_in_zone and not zone_rest:
        raise UserError(
            _(
                "That `timezone` is a day of the week. "
                "Put the day in `day`, and a city in `timezone`."
            )
        )
    only_a_day = typed_days and not rest
    local_time, in_time = parse_time(rest) if time_text and not only_a_day else (None, None)
    zone = find_zone(zone_text) if zone_text else None
    if in_time and zone and offsets(in_time) != offsets(zone):
        question = _(
            "That `time` is in `{one}`, but `timezone` is `{other}`. Which did you mean? "
            "Run this again with only that one."
        )
        raise UserError(question, one=in_time, other=zone)
    return _one_weekday(day, typed_days), local_time, zone or in_time


def moment_on(day: date, local_time: time, zone: str) -> datetime:
    """When the zone's clocks show `local_time` on `day`, in UTC."""
    if local_time == END_OF_DAY:
        day, local_time = day + timedelta(days=1), time(0)
    return datetime.combine(day, local_time, tzinfo_of(zone)).astimezone(UTC)


def clock_time(local_time: time) -> str:
    """'18:00', or '24:00' for the end of the day."""
    return "24:00" if local_time == END_OF_DAY else f"{local_time:%H:%M}"


def tidy(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).lower().split())


def _one_weekday(day: str | None, typed_days: set[int]) -> int | None:
    """The `day` option, or else the day in `time`. Raises `UserError` if that is unclear."""
    typed = listed((_(WEEKDAYS[each]) for each in sorted(typed_days)), "or")
    if day is None:
        if len(typed_days) > 1:
            question = _("That `time` could mean {days}. Choose one with the `day` option.")
            raise UserError(question, days=typed)
        return min(typed_days, default=None)
    if typed_days and WEEKDAYS.index(day) not in typed_days:
        question = _(
            "That `time` says {one}, but `day` is {other}. Which did you mean? "
            "Run this again with only that one."
        )
        raise UserError(question, one=typed, other=_(day))
    return WEEKDAYS.index(day)


def _from_digits(found: re.Match[str]) -> time:
    hour, minute, half = int(found["hour"]), int(found["minute"] or 0), found["half"]
    if (hour, minute, half) == (24, 0, None):
        return END_OF_DAY
    if half and 1 <= hour <= 12:
        hour = hour % 12 + 12 * (half == "p")
    if hour < 24 and minute < 60 and (not half or (hour >= 12) == (half == "p")):
        return time(hour, minute)
    raise UserError(_UNREADABLE)
