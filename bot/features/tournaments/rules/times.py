"""Times of day, as people type them and as they fall in a zone."""

import re
import unicodedata
from datetime import UTC, date, datetime, time, timedelta

from bot.core.errors import UserError
from bot.features.tournaments.rules.zones import find_zone, offsets, tzinfo_of

# Stands for 24:00, which `time` cannot hold.
END_OF_DAY = time.max

_NAMED_TIMES = {"noon": time(12), "midday": time(12), "midnight": END_OF_DAY}
_TIME = re.compile(
    r"(?:(?:12 ?)?(?P<name>noon|midday|midnight)"
    r"|(?P<hour>[0-9]{1,2}) ?(?:[:.,h]? ?(?P<minute>[0-9]{2})(?::00)?)? ?"
    r"(?:(?P<half>[ap])\.? ?(?:m\.?)?|h|hrs|uhr|o['’]?clock)?)"
    # Only a named offset: "6-7" is more likely a span of hours.
    r"(?:(?:,? (?:in )?|(?<=[0-9])(?=utc|gmt))(?P<zone>\(?[^\W\d_].+))?"
)
_UNREADABLE = "I can't read that `time`. Try `18:00`, `6pm` or `7.30 PM PST`."


def parse_time(text: str) -> tuple[time, str | None]:
    """The time in `18:00`, `6.30 PM`, `18h30`, `noon` or `7pm PST`, and its zone if it has one."""
    found = _TIME.fullmatch(" ".join(unicodedata.normalize("NFKC", text).lower().split()))
    if not found:
        raise UserError(_UNREADABLE)
    local_time = _NAMED_TIMES.get(found["name"]) or _from_digits(found)
    try:
        return local_time, found["zone"] and find_zone(found["zone"])
    except UserError as error:
        advice = "I can't tell the zone in that `time`, so put it in `timezone`."
        raise UserError(f"{advice} {error}") from None


def parse_time_and_zone(
    time_text: str | None, zone_text: str | None
) -> tuple[time | None, str | None]:
    """What the `time` and `timezone` options say together. Either may name the zone."""
    local_time, in_time = parse_time(time_text) if time_text else (None, None)
    zone = find_zone(zone_text) if zone_text else None
    if in_time and zone and offsets(in_time) != offsets(zone):
        raise UserError(
            f"That `time` is in `{in_time}`, but `timezone` is `{zone}`. Which did you mean? "
            "Run this again with only that one."
        )
    return local_time, zone or in_time


def moment_on(day: date, local_time: time, zone: str) -> datetime:
    """When the zone's clocks show `local_time` on `day`, in UTC."""
    if local_time == END_OF_DAY:
        day, local_time = day + timedelta(days=1), time(0)
    return datetime.combine(day, local_time, tzinfo_of(zone)).astimezone(UTC)


def clock_time(local_time: time) -> str:
    """'18:00', or '24:00' for the end of the day."""
    return "24:00" if local_time == END_OF_DAY else f"{local_time:%H:%M}"


def _from_digits(found: re.Match[str]) -> time:
    hour, minute, half = int(found["hour"]), int(found["minute"] or 0), found["half"]
    if (hour, minute, half) == (24, 0, None):
        return END_OF_DAY
    if half and 1 <= hour <= 12:
        hour = hour % 12 + 12 * (half == "p")
    if hour < 24 and minute < 60 and (not half or (hour >= 12) == (half == "p")):
        return time(hour, minute)
    raise UserError(_UNREADABLE)
