"""Parses a typed due time, such as `Friday 6pm`, `tomorrow` or `16 Jan 18:00 London`."""

import re
from contextlib import suppress
from datetime import date, datetime, timedelta
from functools import cache

from babel.dates import get_month_names

from bot.core.errors import UserError
from bot.i18n import N_, dated, languages
from bot.i18n.times import END_OF_DAY, moment_on, parse_time, tidy
from bot.i18n.weekdays import split_weekdays
from bot.i18n.zones import find_zone, folded, offsets, tzinfo_of

_DAY, _HALF_A_YEAR, _YEAR = timedelta(days=1), timedelta(days=183), timedelta(days=366)
_UNREADABLE = N_("I can't read that due time. Try “Friday 6pm” or “16 Jan 18:00”.")

_TODAY = "today|tonight|heute|hoy|aujourd['’]hui|hoje"
_TOMORROW = "tomorrow|morgen|ma[ñn]ana|demain|amanh[ãa]"
_NEAR = re.compile(rf"\b(?:{_TODAY}|(?P<tomorrow>{_TOMORROW}))\b")
_JOINING = re.compile(r"^(?:(?:by|due|on|the|at|am|um|el|le|a las?|à|às)\b ?)+|(?: (?:on|the))+$")
_ORDINAL = r"(?<![\d:.])(?P<day>\d\d?)(?:st|nd|rd|th|er|\.)?"
_YEAR_AFTER = r"(?:,? (?:de )?(?P<year>20[2-9]\d)\b)?"
_DATES = (
    r"\b(?P<year>\d{4})[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?)(?:t(?=\d)|\b)",
    r"\b(?P<day>\d\d?)\.(?P<month>\d\d?)\.(?P<year>\d{4}\b|\d\d\b)?",
    r"\b(?P<day>\d\d?)(?P<either>/)(?P<month>\d\d?)(?:/(?P<year>\d{4}|\d\d))?\b",
    rf"{_ORDINAL} ?(?:of |de )?(?P<month>MONTH)\b\.?{_YEAR_AFTER}",
    rf"\b(?P<month>MONTH)\.? {_ORDINAL}(?![\w:]| [ap]m){_YEAR_AFTER}",
)


def parse_due(text: str, zone_text: str, now: datetime) -> tuple[datetime, str]:
    """The moment and its zone. A zone in `text` is used if `zone_text` is blank or agrees."""
    found, rest = _split_date(tidy(text).rstrip("!"))
    weekdays, rest = split_weekdays(rest)
    rest = _JOINING.sub("", rest.strip(" ,."))
    try:
        clock, own_zone = parse_time(rest) if rest else (END_OF_DAY, None)
    except UserError:
        raise UserError(_UNREADABLE) from None
    zone = find_zone(zone_text) if zone_text.strip() else own_zone
    if zone is None:
        raise UserError(N_("Give a time zone too: a city, such as “London”, or “UTC+5:30”."))
    if own_zone and offsets(own_zone) != offsets(zone):
        clash = N_("The due time says `{one}`, but the zone is `{other}`. Keep only one.")
        raise UserError(clash, one=own_zone, other=zone)

    today = now.astimezone(tzinfo_of(zone)).date()
    if found:
        days = [day for day in _days(found, today) if not weekdays or day.weekday() in weekdays]
    else:
        week = (today + ahead * _DAY for ahead in range(8))
        coming = [day for day in week if moment_on(day, clock, zone) > now][:7]
        days = [day for day in coming if day.weekday() in weekdays]
    if not days:
        raise UserError(N_("I can't find that day in the calendar. Check the date and weekday."))
    if len(days) > 1:
        unclear = N_("That could mean {one} or {other}. Write the month's name, as in “16 Jan”.")
        one, other = (dated(day, "d MMM") for day in days[:2])
        raise UserError(unclear, one=one, other=other)
    if days[0] > today + _YEAR or days[0] < today or moment_on(days[0], clock, zone) <= now:
        raise UserError(N_("The due time must be in the future, and within a year."))
    due = moment_on(days[0], clock, zone)
    # Discord would show 24:00 as the start of the next day, which students misread.
    return due - timedelta(seconds=clock == END_OF_DAY), zone


def _split_date(text: str) -> tuple[re.Match[str] | None, str]:
    months = "|".join(map(re.escape, sorted(_months(), key=len, reverse=True)))
    for pattern in (*(each.replace("MONTH", months) for each in _DATES), _NEAR.pattern):
        if found := re.search(pattern, text):
            return found, tidy(f"{text[: found.start()].rstrip(' ,')} {text[found.end() :]}")
    return None, text


def _days(found: re.Match[str], today: date) -> list[date]:
    """The dates that it could mean. `3/4` is read both ways, since countries differ."""
    fields = found.groupdict()
    if "day" not in fields:
        return [today + _DAY * bool(fields["tomorrow"])]
    day, month = int(fields["day"]), _months().get(fields["month"]) or int(fields["month"])
    year, days = int(fields["year"] or today.year), set()
    for each in [(month, day), (day, month)][: 2 if "either" in fields else 1]:
        with suppress(ValueError):
            meant = date(year + 2000 * (year < 100), *each)
            # A date that has only just passed is a slip, and does not mean next year.
            is_next_year = not fields["year"] and meant < today - _HALF_A_YEAR
            days.add(date(year + 1, *each) if is_next_year else meant)
    return sorted(days)


@cache
def _months() -> dict[str, int]:
    """Each month's number, by its names in every language, with and without their accents."""
    return {
        spelling: number
        for code in ("en", *languages())
        for width in ("wide", "abbreviated")
        for number, name in get_month_names(width, locale=code).items()
        for spelling in (tidy(name).rstrip("."), folded(name))
    }
