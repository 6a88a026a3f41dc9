from datetime import timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.core.errors import UserError
from bot.i18n.zones import find_zone, offsets, suggest_zones

TYPED_ZONES = {
    "UTC": "utc|GMT|Etc/UTC|UTC+0|Coordinated Universal Time",
    "UTC+05:30": "UTC+5:30|gmt +0530|+5.5|(UTC+05:30)",
    "UTC-05:00": "UTC-5|GMT−05:00",
    "Europe/London": "europe/london|London|UK time|Manchester|Edinburgh, Scotland",
    "America/New_York": " new york |America/New York|EST|Eastern Time|Eastern Standard Time|"
    "New York, NY|NYC, USA|"
    "Atlanta|Atlanta GA|Atlanta, Georgia, USA|Portland, Maine|Boston|Washington DC",
    "America/Chicago": "Paris, Texas|Texas|Saint Louis, MO|Central time zone",
    "America/Sao_Paulo": "São Paulo|Rio de Janeiro",
    "America/Puerto_Rico": "San Juan, Puerto Rico",
    "Europe/Madrid": "Barcelona|Barcelona, Spain|barcelona spain|Spain",
    "America/Caracas": "Barcelona, Venezuela",
    "Europe/Berlin": "München|Cologne|Germany|Central European Summer Time",
    "Asia/Kolkata": "Mumbai|Bangalore|India Standard Time",
    "America/Toronto": "London, Ontario|London ON|London Ontario Canada|Ontario|Montreal, Quebec",
    "America/Edmonton": "Calgary, AB|Alberta",
    "Australia/Perth": "Perth, WA|Perth, Western Australia",
    "Europe/Amsterdam": "Amsterdam, Netherlands",
    "America/Jamaica": "Jamaica",
    "Asia/Tokyo": "JST|東京",
    "Asia/Seoul": "KST|Korean Standard Time",
}


@pytest.mark.parametrize(("zone", "texts"), TYPED_ZONES.items())
def test_zones_as_people_type_them(zone, texts):
    for text in texts.split("|"):
        assert find_zone(text) == zone, text
        assert find_zone(suggest_zones(text)[0]) == zone, text


@pytest.mark.parametrize(
    ("typed", "options"),
    [
        ("San Juan", "Puerto Rico.*Argentina"),
        ("IST", "mean `[^`]*India`.*Israel"),
        ("Birmingham", "United Kingdom.*Alabama"),
        ("Australia", "Sydney.*Perth"),
        ("Etc/GMT+2", r"UTC\+02:00.*UTC-02:00"),
    ],
)
def test_a_name_with_two_meanings_is_asked_about(typed, options):
    with pytest.raises(UserError, match=f"more than one.*{options}"):
        find_zone(typed)


@pytest.mark.parametrize(
    "typed", ["UTC+15", "Narnia", "Tokyo, France", "../etc/passwd", "?", "a" * 6000]
)
def test_other_zones_are_refused(typed):
    with pytest.raises(UserError, match="city"):
        find_zone(typed)


def test_suggestions_follow_the_typing():
    assert suggest_zones("IST")[0].endswith("India")
    assert suggest_zones("atla")[0] == "Atlanta, Georgia"
    assert suggest_zones("London, Can")[0] == "London, Canada"


def test_an_offset_never_changes():
    assert set(offsets(find_zone("UTC-3:30"))) == {-timedelta(hours=3, minutes=30)}


@given(st.text() | st.text("aeilnorst ,", max_size=4))
def test_whatever_is_suggested_is_accepted(typed):
    suggested = suggest_zones(typed)
    assert len(suggested) <= 25
    for label in suggested:
        assert len(label) <= 100
        assert None not in offsets(find_zone(label))
