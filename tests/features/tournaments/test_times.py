from datetime import UTC, date, datetime, time

import pytest
from babel.dates import get_day_names
from hypothesis import given
from hypothesis import strategies as st

from bot.core.errors import UserError
from bot.i18n.times import END_OF_DAY, clock_time, moment_on, parse_options, parse_time
from bot.i18n.zones import find_zone, suggest_zones

TYPED_TIMES = {
    time(18): "18:00|6pm|6 PM|6 p.m.|18|1800|18h|18.00|18:00:00| 6:00pm |18\uff1a00|6\u202fPM",
    time(18, 30): "6.30 PM|6:30pm|630pm|18h30|18,30|18 30|1830|18:30 Uhr",
    time(6, 5): "6:05|06:05|605|6.05am|0605",
    time(0): "12am|0:00|00",
    END_OF_DAY: "midnight|12 midnight|24:00|2400|24h",
    time(12): "12pm|12:00|Noon|12 noon|12 o'clock",
    time(0, 30): "12:30 AM",
}


@pytest.mark.parametrize(("meant", "texts"), TYPED_TIMES.items())
def test_times_as_people_type_them(meant, texts):
    for text in texts.split("|"):
        assert parse_time(text) == (meant, None), text


@pytest.mark.parametrize(
    ("text", "meant", "zone"),
    [
        ("7pm PST", time(19), "America/Los_Angeles"),
        ("7 p.m. (Eastern Time)", time(19), "America/New_York"),
        ("7 PT", time(7), "America/Los_Angeles"),
        ("7 Amsterdam", time(7), "Europe/Amsterdam"),
        ("18:00UTC", time(18), "UTC"),
        ("18:30 UTC+5:30", time(18, 30), "UTC+05:30"),
        ("midnight in Barcelona, Spain", END_OF_DAY, "Europe/Madrid"),
    ],
)
def test_a_time_may_name_its_zone(text, meant, zone):
    assert parse_options(None, text, None) == (None, meant, zone)


@pytest.mark.parametrize(
    "text", ["", "25:00", "24:01", "6:60", "18am", "0pm", "6:5", "six", "-1", "6-7", "6pm sharpish"]
)
def test_other_times_are_refused(text):
    with pytest.raises(UserError, match="`time`"):
        parse_time(text)


def test_two_zones_are_asked_about_unless_they_agree():
    assert parse_options(None, "7pm EST", "Toronto") == (None, time(19), "America/Toronto")
    assert parse_options(None, None, "Toronto") == (None, None, "America/Toronto")
    with pytest.raises(UserError, match=r"Los_Angeles.*London.*Which"):
        parse_options(None, "7pm PST", "London")
    with pytest.raises(UserError, match="India"):
        parse_options(None, "7pm IST", None)


@pytest.mark.parametrize("language", ["en", "de", "es", "fr", "pt_BR"])
@pytest.mark.parametrize("width", ["wide", "abbreviated", "short"])
def test_every_name_of_a_weekday_is_that_day(language, width):
    for day, name in get_day_names(width, locale=language).items():
        for text in (f"8pm {name}", f"{name} 20:00"):
            if name.lower().rstrip(".") == "do":
                with pytest.raises(UserError, match="Thursday or Sunday"):
                    parse_options(None, text, None)
            elif (language, name) == ("fr", "di") or (language, name) == ("de", "Di."):
                with pytest.raises(UserError, match="Tuesday or Sunday"):
                    parse_options(None, text, None)
            else:
                assert parse_options(None, text, None) == (day, time(20), None), text


@pytest.mark.parametrize(
    ("text", "day", "zone"),
    [
        ("every Tues at 8pm", 1, None),
        ("8 p.m. on Thursdays", 3, None),
        ("8pm (Weds)", 2, None),
        ("Sat, 8pm", 5, None),
        ("8pm, Mon, India", 0, "Asia/Kolkata"),
        ("8pm PST Fri", 4, "America/Los_Angeles"),
        ("lunes a las 20:00", 0, None),
        ("8pm Santo Domingo", None, "America/Santo_Domingo"),
        ("8pm Mar del Plata Sun", 6, "America/Argentina/Buenos_Aires"),
        ("8pm Kansas City, MO", None, "America/Chicago"),
        ("8pm Paris FR", None, "Europe/Paris"),
    ],
)
def test_a_weekday_is_told_from_a_place(text, day, zone):
    assert parse_options(None, text, None) == (day, time(20), zone)


def test_a_weekday_goes_with_any_common_zone():
    for zone in ("PT", "ET", "CT", "MT", "EST", "LA", "UK", "CET", "UTC+2", *suggest_zones("")):
        for day, name in get_day_names("abbreviated", locale="en").items():
            for text in (f"8pm {name} {zone}", f"8pm {zone} {name}"):
                assert parse_options(None, text, None) == (day, time(20), find_zone(zone)), text


def test_two_days_are_asked_about_unless_they_agree():
    assert parse_options("Monday", "8pm Mon", None) == (0, time(20), None)
    assert parse_options("Sunday", "20:00 do", None) == (6, time(20), None)
    assert parse_options(None, "Friday", None) == (4, None, None)
    with pytest.raises(UserError, match="Monday or Tuesday"):
        parse_options(None, "8pm Mon Tue", None)


def test_midnight_is_the_end_of_its_day():
    sunday = date(2026, 3, 29)
    assert moment_on(sunday, END_OF_DAY, "Europe/London") == datetime(2026, 3, 29, 23, tzinfo=UTC)
    assert moment_on(sunday, time(0), "UTC+05:30") == datetime(2026, 3, 28, 18, 30, tzinfo=UTC)
    assert clock_time(END_OF_DAY) == "24:00"


@given(st.times().map(lambda each: each.replace(second=0, microsecond=0)))
def test_any_time_reads_back(meant):
    texts = [clock_time(meant), f"{meant:%I.%M %p}", f"{meant:%H%M}"]
    assert {parse_time(text) for text in texts} == {(meant, None)}


@given(st.text() | st.text("0123456789:. apmhutc+", max_size=10))
def test_any_text_is_read_or_refused(text):
    try:
        found, _ = parse_time(text)
    except UserError:
        return
    assert parse_time(clock_time(found)) == (found, None)


@pytest.mark.parametrize("text", ["Mon", "sun", "Friday"])
def test_a_weekday_is_never_taken_for_a_zone(text):
    with pytest.raises(UserError, match="is a day of the week"):
        parse_options(None, "8pm", text)
    assert parse_options(None, f"8pm {text}!", None) == parse_options(None, f"8pm {text}", None)
