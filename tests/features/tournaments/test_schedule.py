import zoneinfo
from datetime import UTC, date, datetime, time, timedelta
from importlib.resources import files

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.core.seasons import Season
from bot.features.leaderboard.cards import months
from bot.features.tournaments.rules.schedule import Schedule
from bot.i18n.zones import tzinfo_of


@pytest.mark.parametrize(
    ("zone", "local", "opens", "closes"),
    [
        ("Europe/London", time(18), "2026-03-22 18:00", "2026-03-29 17:00"),
        ("Europe/London", time(18), "2026-10-18 17:00", "2026-10-25 18:00"),
        # Skipped, and then as usual.
        ("America/New_York", time(2, 30), "2026-03-01 07:30", "2026-03-08 07:30"),
        ("America/New_York", time(2, 30), "2026-03-08 07:30", "2026-03-15 06:30"),
        # Repeated: the first, and never the second as well.
        ("America/New_York", time(1, 30), "2026-10-25 05:30", "2026-11-01 05:30"),
        ("America/New_York", time(1, 30), "2026-11-01 05:30", "2026-11-08 06:30"),
        # Just a day away, and just under.
        ("UTC", time(18), "2026-01-03 18:00", "2026-01-04 18:00"),
        ("UTC", time(18), "2026-01-03 18:01", "2026-01-11 18:00"),
    ],
)
def test_sunday_closes(zone, local, opens, closes):
    opens_at, closes_at = (datetime.fromisoformat(f"{each}Z") for each in (opens, closes))
    assert Schedule(6, local, zone).next_close(opens_at) == closes_at


@given(
    st.builds(
        Schedule,
        st.integers(0, 6),
        st.sampled_from([time(0), time(2, 15), time(23, 30)]),
        st.sampled_from(["America/Nuuk", "America/Santiago", "Australia/Lord_Howe", "Asia/Tokyo"]),
    )
)
def test_a_year_has_one_close_a_week_at_the_local_time(schedule):
    close, moved = schedule.next_close(datetime(2026, 1, 1, tzinfo=UTC)), 0
    for _ in range(52):
        last, close = close, schedule.next_close(close)
        assert abs(close - last - timedelta(weeks=1)) <= timedelta(hours=1)
        assert schedule.first_from(close) == close
        local = close.astimezone(tzinfo_of(schedule.zone))
        moved += (local.weekday(), local.time()) != (schedule.weekday, schedule.local_time)
    assert moved <= 1


def test_seasons_are_calendar_quarters():
    season = Season.of(date(2026, 12, 31))
    assert (season.first_day, season.last_day) == (date(2026, 10, 1), date(2026, 12, 31))
    assert Season.of(date(2027, 1, 1)).number == season.number + 1
    assert months(season) == "Oct–Dec 2026"


def test_a_hosts_own_zone_files_are_ignored(tmp_path):
    # On this host, Vancouver has Tokyo's clock.
    (tmp_path / "America").mkdir()
    tokyo = files("tzdata.zoneinfo").joinpath("Asia/Tokyo").read_bytes()
    (tmp_path / "America/Vancouver").write_bytes(tokyo)
    zoneinfo.reset_tzpath([tmp_path])
    zoneinfo.ZoneInfo.clear_cache()
    tzinfo_of.cache_clear()
    try:
        close = Schedule(zone="America/Vancouver").next_close(datetime(2026, 12, 1, tzinfo=UTC))
    finally:
        zoneinfo.reset_tzpath()
    # British Columbia stays on UTC−7 from 2026, which older files do not know.
    assert close == datetime(2026, 12, 7, 1, tzinfo=UTC)
