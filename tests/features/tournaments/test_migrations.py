"""Migrations of 1.0.0's tournament posts and seasons, run on edited copies of its database."""

import json
import shutil
import sqlite3
from contextlib import closing
from datetime import date, datetime, timedelta
from functools import partial
from pathlib import Path
from random import Random

import pytest
from sqlalchemy import select

from bot.features.tournaments.service import seasons
from bot.features.tournaments.tables import entries, season_totals, tournaments
from kit.world import World
from tests.features.tournaments.helpers import HOUR, channel_requests, headings, open_tournament
from tests.features.tournaments.test_seasons import HIDDEN, PEOPLE, check, season_from

RECORD = Path(__file__).parents[2] / "released" / "1.0.0.sqlite"


@pytest.fixture
def upgraded(tmp_path, worker):
    """A world that opens 1.0.0's database, after some SQL has been run on it."""

    def upgraded(script):
        file = shutil.copy(RECORD, tmp_path / "rpsbot.db")
        with closing(sqlite3.connect(file)) as connection:
            connection.executescript(script)
        world = World(f"sqlite:///{file}", worker)
        notes = json.loads(RECORD.with_suffix(".json").read_text(encoding="utf-8"))
        world.now = datetime.fromisoformat(notes["now"])
        return world.running()

    return upgraded


async def test_a_pause_and_its_queue_are_carried_over(upgraded):
    async with upgraded(
        "UPDATE tournament_channels SET paused = 1, failed_at = post_at, post_at = NULL, "
        "failures_in_a_row = 1, failure = 'no_permission'"
    ) as world:
        await world.tick(HOUR)
        assert world.posts() == []
        card = await world.admin.run("tournament-admin status")
        assert "I lacked a permission" in card.text
        await world.admin.click(card, "Resume")
        await world.tick()
        assert headings(world) == ["Last call: week 2"]


async def test_an_old_opening_is_neither_searched_for_nor_sent_again(upgraded):
    async with upgraded("DELETE FROM tournament_posts") as world:
        await world.admin.run("tournament-admin schedule", day="Wednesday")
        await world.tick()
        assert [each.path for each in channel_requests(world) if "messages" in each.path] == []


async def test_tournaments_take_their_channels_zone_and_keep_their_reminder(upgraded):
    async with upgraded("UPDATE tournament_channels SET zone = 'Asia/Tokyo'") as world:
        assert set(await world.rows(select(tournaments.c.zone))) == {("Asia/Tokyo",)}
        week = await open_tournament(world)
        assert week.reminded_for == week.closes_at


async def test_season_days_left_behind_by_a_rescheduling_are_repaired(upgraded):
    query = select(entries.c.season_day).order_by(entries.c.tournament_id, entries.c.player_id)
    async with upgraded("") as world:
        right = await world.rows(query)
    assert {row.season_day for row in right} == {date(2026, 1, 11), date(2026, 1, 18)}
    # Week 1's entries lie in week 2, and so have kept week 2's from counting.
    async with upgraded(
        "UPDATE tournament_entries SET season_day = "
        "CASE season_day WHEN '2026-01-11' THEN '2026-01-13' END"
    ) as world:
        assert await world.rows(query) == right


async def test_season_totals_are_worked_out_from_the_old_weeks(upgraded):
    random = Random(1)
    script = [
        f"INSERT INTO players (id, hidden, preferences) VALUES ({key}, {key in HIDDEN}, '{{}}')"
        for key in PEOPLE
    ]
    for week in range(10, 22):
        day = date(2025, 8, 3) + timedelta(weeks=week - 10)
        copied = "channel_id, guild_id, stages, opens_at, closes_at"
        script.append(
            f"INSERT INTO tournaments (id, week, season_day, {copied}) "
            f"SELECT {week}, {week}, '{day}', {copied} FROM tournaments LIMIT 1"
        )
        for key in random.sample(PEOPLE, 30):
            rounds, place = random.choice([(100, 1)] * 5 + [(99, 1), (100, "NULL")])
            script.append(
                "INSERT INTO tournament_entries (tournament_id, guild_id, entered_at, season_day, "
                "player_id, name, rounds, score, stage_scores, removed, place) "
                f"SELECT id, guild_id, opens_at, season_day, {key}, 'p{key}', {rounds}, "
                f"{random.randint(-9, 30)}, '[]', 0, {place} FROM tournaments WHERE id = {week}"
            )
    async with upgraded(";".join(["BEGIN", *script, "COMMIT"])) as world:
        stored = await world.rows(select(entries))
        *added, _recorded = await seasons.with_players(world.ctx, stored[0].guild_id)
        assert [season.first_day for season in added] == [date(2025, 7, 1), date(2025, 10, 1)]
        for season in added:
            read = partial(seasons.board, world.ctx, stored[0].guild_id, season)
            await check(read, season_from(stored, season), random)
        # Later weeks are added to these, so they must be in order.
        for total in await world.rows(select(season_totals)):
            assert (sum(total[-5:]), [*total[-5:]]) == (total.score, sorted(total[-5:])[::-1])
