"""Finds a time zone from a place, a zone's name or an offset, however it is typed.

A zone is kept as text: its name in the time zone database, or a fixed offset such as `UTC+05:30`.
`places.tsv.gz` is an extract of GeoNames (https://www.geonames.org, CC BY 4.0) and Unicode CLDR,
made by `scripts/places.py`.
"""

import gzip
import re
import unicodedata
from bisect import bisect_left
from datetime import UTC, datetime, timedelta, tzinfo
from functools import cache
from importlib.resources import files
from typing import NamedTuple
from zoneinfo import ZoneInfo

from bot.core.errors import UserError
from bot.i18n import _, listed

_REGIONS = "Africa America Antarctica Arctic Asia Atlantic Australia Europe Indian Pacific"
_OFFSET = re.compile(
    r"(?:utc|gmt)?(?P<sign>[-+])(?P<hours>[0-9]{1,2})"
    r"(?:[:.,h]?(?P<minutes>00|30|45)|[.,](?P<half>5))?"
)
_LONGEST_NAME = 100
_MOST_SUGGESTIONS = 25
# A place is ignored if another of the same name is this many times larger: London is in England.
_POPULATION_RATIO = 10

# Ambiguous names that have a customary meaning. "EST" and the like mean the region's zone,
# including its daylight saving time. These zones are also suggested before anything is typed.
_ALIASES = {
    "UTC": "GMT, Etc/UTC, Etc/GMT, Z, Zulu, Universal, Coordinated Universal, Greenwich Mean",
    "America/New_York": "EST, EDT, ET, Eastern, US/Eastern, NYC, Washington",
    "America/Chicago": "CST, CDT, CT, Central, US/Central",
    "America/Denver": "MST, MDT, MT, Mountain, US/Mountain",
    "America/Los_Angeles": "PST, PDT, PT, Pacific, US/Pacific, LA, San Francisco",
    "America/Sao_Paulo": "BRT, Brasilia",
    "Europe/London": "BST, British, UK, Manchester",
    "Europe/Berlin": "CET, CEST, Central European, Frankfurt",
    "Europe/Madrid": "Barcelona",
    "Europe/Athens": "EET, EEST, Eastern European",
    "Asia/Kolkata": "India, Calcutta",
    "Asia/Shanghai": "China",
    "Asia/Tokyo": "Japan",
    "Australia/Sydney": "AEST, AEDT",
    "Pacific/Auckland": "Wellington",
}


class PlaceName(NamedTuple):
    """A row of `places.tsv.gz`: one name of a city, or of a larger area, which has no `regions`."""

    key: str
    label: str
    zone: str
    people: int
    regions: str


def find_zone(text: str) -> str:
    """The zone that `text` names. Raises `UserError` if it names none, or could mean two."""
    meanings = _meanings(text)
    if len(meanings) == 1:
        return meanings[0].zone
    if meanings:
        fault = _("That `timezone` could mean more than one.")
        close = [place.label for place in meanings[:5]]
    else:
        fault = _(
            "I don't know that `timezone`. Type a large city near you, such as `London`, or an "
            "offset, such as `UTC+5:30`."
        )
        close = suggest_zones(text)[:3]
    question = _("Did you mean {options}?", options=listed((f"`{c}`" for c in close), "or"))
    raise UserError(f"{fault} {question}" if close else fault)


def suggest_zones(text: str) -> list[str]:
    """Suggest names that `find_zone` accepts: the meanings of `text`, then its completions."""
    typed = folded(text[:_LONGEST_NAME])
    if not typed:
        return list(_ALIASES)
    city, _comma, region = map(folded, text[:_LONGEST_NAME].partition(","))
    places = _starting(city) if city else []
    places.sort(
        key=lambda each: (f" {region}" not in f" {each.regions}", not each.regions, -each.people)
    )
    labels = [
        *(place.label for place in _meanings(text)),
        *(place.label for place in places if place.people or len(typed) > 3),
        *(zone for name, zone in (_aliases() | _database()).items() if typed in name),
    ]
    return list(dict.fromkeys(labels))[:_MOST_SUGGESTIONS]


def is_place_name(text: str) -> bool:
    """Whether `text` is the whole name of a city, country or zone, with no region after it."""
    return bool(_named(folded(text)))


@cache
def tzinfo_of(zone: str) -> tzinfo:
    """The rules of a zone that `find_zone` returned."""
    if zone.startswith(("UTC+", "UTC-")):
        return datetime.strptime(zone, "UTC%z").tzinfo or UTC
    # `ZoneInfo(zone)` would prefer the system's files, which may be out of date.
    with files("tzdata.zoneinfo").joinpath(zone).open("rb") as file:
        return ZoneInfo.from_file(file, zone)


def offsets(zone: str) -> tuple[timedelta | None, ...]:
    """The zone's UTC offsets in January and July. Zones with equal offsets count as the same."""
    rules = tzinfo_of(zone)
    return tuple(datetime(2026, month, 15, tzinfo=rules).utcoffset() for month in (1, 7))


def folded(text: str) -> str:
    """Normalise a name by removing case, accents, spaces and punctuation."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKD", text).casefold())


def bare_name(text: str) -> str:
    """Normalise a name as `folded` does, and remove an ending such as 'Standard Time'."""
    return re.sub(r"(?<=.)(standard|daylight(savings?)?|summer)?time(zone)?$", "", folded(text))


def _meanings(text: str) -> list[PlaceName]:
    """The places that `text` could mean, likeliest first, with one for each distinct time zone."""
    if len(text) > _LONGEST_NAME:
        return []
    if fixed := _fixed_offsets(text):
        return [PlaceName("", zone, zone, 0, "") for zone in fixed]
    for key in (folded(text), bare_name(text)):
        places = _named(key)
        zone = _aliases().get(key)
        # A city that a zone is named after means that zone, unless a larger city has its name.
        if not zone and (own := _database().get(key)):
            if not places or offsets(places[0].zone) == offsets(own):
                zone = own
            else:
                places.append(PlaceName(key, own, own, places[0].people, ""))
        if zone:
            return [PlaceName(key, zone, zone, 0, "")]
        if places:
            # An abbreviation stays ambiguous even if one of its zones has far more people.
            is_abbreviation = len(key) <= 4 and key.endswith("t") and not places[0].regions
            return _one_per_zone(places, keep_small=is_abbreviation)
    return _one_per_zone(_in_region(text), keep_small=False)


def _fixed_offsets(text: str) -> list[str]:
    tidy = re.sub(r"[\s()]", "", unicodedata.normalize("NFKC", text).lower())
    tidy = re.sub("[−–]", "-", tidy)
    found = _OFFSET.fullmatch(tidy.removeprefix("etc/"))
    if not found or int(found["hours"]) > 14:
        return []
    minutes = found["minutes"] or ("30" if found["half"] else "00")
    size = f"{int(found['hours']):02}:{minutes}"
    if size == "00:00":
        return ["UTC"]
    # The database's "Etc/GMT+2" is two hours west, which few who type it expect.
    signs = "+-" if tidy.startswith("etc/") else found["sign"]
    return [f"UTC{sign}{size}" for sign in signs]


def _in_region(text: str) -> list[PlaceName]:
    """The cities that fit a name and then a region, as in 'Portland, Maine' or 'Austin TX USA'."""
    key = folded(text)
    return [
        place
        for cut in range(len(key) - 2, 0, -1)
        for place in _named(key[:cut])
        if re.fullmatch(f"({place.regions.replace(' ', '|')}){{1,2}}", key[cut:])
        and any(folded(text[: gap.start()]) == place.key for gap in re.finditer(r"\W", text))
    ]


def _one_per_zone(places: list[PlaceName], keep_small: bool) -> list[PlaceName]:
    largest: dict[object, PlaceName] = {}
    for place in places:
        if keep_small or place.people * _POPULATION_RATIO >= places[0].people:
            largest.setdefault(offsets(place.zone), place)
    return list(largest.values())


def _named(key: str) -> list[PlaceName]:
    return sorted(_starting(key + "\t"), key=lambda place: -place.people)


def _starting(prefix: str) -> list[PlaceName]:
    table = _table()
    start = prefix.encode()
    rows = table[bisect_left(table, start) : bisect_left(table, start + b"\xff")]
    cells = (row.decode().split("\t") for row in rows)
    return [PlaceName(key, label, zone, int(n), regions) for key, label, zone, n, regions in cells]


@cache
def _table() -> list[bytes]:
    # The rows are sorted and searched as bytes, since parsing them all would block the event loop.
    return gzip.decompress(files(__package__).joinpath("places.tsv.gz").read_bytes()).split(b"\n")


@cache
def _database() -> dict[str, str]:
    """Map the tz database's zone names, and the city names within them, to their zones."""
    known = files("tzdata").joinpath("zones").read_text(encoding="utf-8").split()
    zones = [zone for zone in known if "/" in zone and not zone.startswith("Etc/")]
    places = [zone for zone in zones if zone.partition("/")[0] in _REGIONS.split()]
    cities = {folded(zone.rpartition("/")[2]): zone for zone in places}
    return cities | {folded(zone): zone for zone in zones}


def _aliases() -> dict[str, str]:
    return {
        folded(name): zone for zone, names in _ALIASES.items() for name in (zone, *names.split(","))
    }
