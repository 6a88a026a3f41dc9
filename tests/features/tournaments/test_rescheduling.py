from datetime import UTC, date, datetime, timedelta

import pytest
from sqlalchemy import select

from bot.db.tables.outbox import posts
from bot.features.tournaments.tables import entries
from tests.features.tournaments.helpers import (
    DAY,
    HOUR,
    board,
    delete_data,
    enter,
    headings,
    open_tournament,
    pinged,
    run_out,
    schedule,
)


def says(post, moment):
    return f"<t:{moment.timestamp():.0f}:F>" in post.text


async def season_days(world):
    found = await world.rows(select(entries.c.season_day).order_by(entries.c.entered_at))
    return [row.season_day for row in found]


async def test_every_post_follows_the_close_and_a_new_reminder_pings(world):
    role = world.guild.create_role("Players", mentionable=True)
    await schedule(world, day="Wednesday", role=role)
    await world.tick((await open_tournament(world)).due_at - world.now)
    await schedule(world, day="Saturday")
    saturday = datetime(2026, 1, 10, 18, tzinfo=UTC)
    assert headings(world) == ["Week 1 is open", "Week 1 has a new deadline"]
    await world.tick(saturday - DAY - world.now)
    assert headings(world)[2:] == ["Last call: week 1"]
    assert all(says(post, saturday) for post in world.posts())
    assert pinged(world.posts()[2])[0] == [role.id]


@pytest.mark.parametrize("command", ["close", "stop"])
async def test_an_early_close_leaves_no_post_that_says_otherwise(world, command):
    await schedule(world)
    await world.tick((await open_tournament(world)).due_at - world.now)
    await world.admin.run(f"tournament-admin {command}")
    await world.tick()
    opening, reminder = world.posts()[:2]
    assert headings(world)[:2] == ["Week 1 has closed", "Week 1 closed"]
    assert says(opening, world.now)
    assert says(reminder, world.now)
    assert ("Play" in opening.buttons) == (command == "close")
    assert len(await world.rows(select(posts))) == (command == "close")


async def test_on_closing_day_the_time_can_be_changed_and_changed_back(world):
    await schedule(world)
    world.now = datetime(2026, 1, 11, 10, tzinfo=UTC)
    for typed, day, hour in [("8pm", 11, 20), ("9am", 18, 9), ("18:00", 11, 18)]:
        world.now += timedelta(minutes=1)
        await schedule(world, time=typed)
        closes_at = datetime(2026, 1, day, hour, tzinfo=UTC)
        assert (await open_tournament(world)).closes_at == closes_at
        assert all(says(post, closes_at) for post in world.posts())
    assert headings(world) == ["Week 1 is open", "Last call: week 1"]


async def test_small_moves_edit_the_last_call_and_only_the_latest_says_it(world):
    await schedule(world)
    await world.tick((await open_tournament(world)).due_at - world.now)
    for typed in ("7pm", "8pm", "11pm", "10pm"):
        await schedule(world, time=typed)
        await world.tick(6 * HOUR)
    assert headings(world) == ["Week 1 is open", "Last call: week 1"]
    for options in ({"day": "Monday"}, {"time": "11pm"}):
        await schedule(world, **options)
        await world.tick(5 * HOUR)
    assert headings(world)[1:] == ["Week 1 has a new deadline", "Last call: week 1"]
    assert all(says(post, datetime(2026, 1, 12, 23, tzinfo=UTC)) for post in world.posts())


async def test_a_new_week_still_lasts_a_day(world):
    await schedule(world)
    await schedule(world, day="Monday")
    assert (await open_tournament(world)).closes_at == world.now + 7 * DAY + 6 * HOUR


async def test_sundays_midnight_is_the_end_of_sunday(world):
    card = await world.admin.run("tournament-admin schedule", time="midnight UTC+5:30")
    week = await open_tournament(world)
    assert week.closes_at == datetime(2026, 1, 11, 18, 30, tzinfo=UTC)
    assert week.season_day == date(2026, 1, 11)
    assert "Every Sunday at 24:00" in card.text
    await run_out(world)
    assert (await open_tournament(world)).closes_at == week.closes_at + 7 * DAY


async def test_an_entrants_next_week_counts_after_the_close_is_brought_forward(world):
    world.now = datetime(2027, 1, 6, 12, tzinfo=UTC)
    await schedule(world, day="Tuesday")
    await enter(world, world.ann, 3)
    await schedule(world, day="Sunday")
    await run_out(world)
    await enter(world, world.ann, 4)
    await run_out(world)
    assert await season_days(world) == [date(2027, 1, 10), date(2027, 1, 17)]
    assert board(await world.bob.run("leaderboard")) == ["#1 +7 ann · 2 weeks"]


async def test_an_entry_that_counted_keeps_counting_and_so_does_the_next(world):
    await schedule(world, day="Monday")
    await enter(world, world.ann, 50)
    await run_out(world)
    await enter(world, world.ann, 62)
    card = await world.admin.run("tournament-admin schedule", day="Sunday")
    assert "will not count" not in card.text
    await run_out(world)
    assert board(await world.bob.run("leaderboard")) == ["#1 +112 ann · 2 weeks"]
    await enter(world, world.ann, 1)
    await run_out(world)
    assert board(await world.bob.run("leaderboard")) == ["#1 +113 ann · 3 weeks"]


async def test_moving_closes_to_and_fro_is_no_endless_supply_of_entries(world):
    for _ in range(5):
        await schedule(world, day="Monday")
        await enter(world, world.ann, 1)
        await schedule(world, day="Sunday")
        await world.admin.run("tournament-admin close")
    # Two entries count for this calendar week, and the third counts for the next.
    assert board(await world.bob.run("leaderboard")) == ["#1 +3 ann · 3 weeks"]


async def test_an_admin_is_told_when_a_week_will_not_count_for_some(world):
    await schedule(world)
    assert "will not count" not in (await world.admin.run("tournament-admin close")).text
    await enter(world, world.ann, 3)
    warning = "Week 3 will not count towards the season for 1 player"
    assert warning in (await world.admin.run("tournament-admin close")).text
    assert warning in (await world.admin.run("tournament-admin status")).text
    card = await world.admin.run("tournament-admin schedule", day="Monday")
    assert "will not count" not in card.text
    assert warning in (await world.admin.run("tournament-admin schedule", day="Friday")).text


async def test_past_weeks_keep_their_dates_when_the_zone_changes_or_the_schedule_stops(world):
    await schedule(world, time="9pm", timezone="Atlanta")
    await enter(world, world.ann, 1)
    await run_out(world)
    for command, options in (("stop", {}), ("schedule", {}), ("schedule", {"timezone": "Tokyo"})):
        card = await world.admin.run(f"tournament-admin {command}", **options)
        assert ("America/New York" in card.text) == ((command, options) == ("schedule", {}))
        [file_name] = (await world.admin.run("tournament-admin export")).files
        assert file_name == "week-1-2026-01-11-games.csv"


async def test_a_weekday_in_the_time_sets_the_day(world):
    card = await world.admin.run("tournament-admin schedule", time="8pm Mon")
    assert "Every Monday at 20:00, UTC" in card.text
    card = await world.admin.run("tournament-admin schedule", day="Friday", time="9pm Tue")
    assert "That `time` says Tuesday, but `day` is Friday. Which did you mean?" in card.text
    assert (await open_tournament(world)).closes_at == datetime(2026, 1, 12, 20, tzinfo=UTC)


@pytest.mark.parametrize("deleted", [False, True])
async def test_an_entry_that_did_not_count_starts_to_only_in_a_free_calendar_week(world, deleted):
    other = world.guild.create_text_channel("other")
    await schedule(world)
    await schedule(world, other, day="Saturday")
    await enter(world, world.ann, 3)
    if deleted:
        await delete_data(world.ann)
    world.now += HOUR
    await enter(world, world.ann, 4, channel=other)
    await schedule(world, other, day="Friday")
    assert (await season_days(world))[-1] is None
    await schedule(world, other, day="Monday")
    assert (await season_days(world))[-1] == date(2026, 1, 12)
