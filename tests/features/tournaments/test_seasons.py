"""Compares the boards with a simple reference implementation, over seeded random weeks."""

import asyncio
from collections import defaultdict
from functools import partial
from random import Random

import pytest
from sqlalchemy import event, insert, select

from bot.core.seasons import Season
from bot.db.tables.play import players
from bot.features.duels.service import ratings as duel_ratings
from bot.features.duels.tables import ratings
from bot.features.privacy.service import erase
from bot.features.tournaments.service import admin, play, seasons, standings
from bot.features.tournaments.tables import entries
from bot.services.rankings import PAGE_LINES, Line
from tests.features.tournaments.helpers import DAY, board, enter, run_out, schedule

PEOPLE = range(1000, 1034)
HIDDEN = PEOPLE[::5]


def ranked(people):
    """From (merit, score, played) by id, to (place, score, played) by id, in the board's order."""
    merits = [merit for merit, *_ in people.values()]
    places = {key: 1 + sum(other > own[0] for other in merits) for key, own in people.items()}
    in_order = sorted(people, key=lambda key: (places[key], key))
    return {key: (places[key], *people[key][1:]) for key in in_order}


def season_from(rows, season):
    weeks = defaultdict(list)
    for row in rows:
        counts = row.place and row.rounds == 100 and row.season_day
        if counts and Season.of(row.season_day) == season:
            weeks[row.player_id].append(max(row.score, 0))
    best = {key: sorted(scores)[-5:] for key, scores in weeks.items()}
    return ranked({key: (sum(scores), sum(scores), len(scores)) for key, scores in best.items()})


async def check(read, expected, random):
    """Every page, and one beyond each end, each for a viewer who may not be on the board."""
    last = max(len(expected) - 1, 0) // PAGE_LINES
    for asked in range(-1, last + 2):
        viewer, page = random.choice(PEOPLE), min(max(asked, 0), last)
        lines = {
            key: Line(
                place, None if key in HIDDEN and key != viewer else f"p{key}", *rest, key == viewer
            )
            for key, (place, *rest) in expected.items()
        }
        found = await read(viewer, asked)
        assert list(found.lines) == [*lines.values()][page * PAGE_LINES :][:PAGE_LINES]
        assert (found.own, found.page, found.players) == (lines.get(viewer), page, len(lines))


async def add(world, table, rows):
    async with world.ctx.db.write() as connection:
        await connection.execute(insert(table), rows)


@pytest.fixture
async def people(world):
    await add(world, players, [{"id": key, "hidden": key in HIDDEN} for key in PEOPLE])
    return [{"player_id": key, "guild_id": world.guild.id, "name": f"p{key}"} for key in PEOPLE]


@pytest.mark.parametrize("scores", [range(-2, 3), range(-100, 101)])
async def test_weeks_and_seasons_match_the_reference(world, people, scores):
    ctx, guild_id, random = world.ctx, world.guild.id, Random(1)
    world.now += 14 * DAY
    week = (await admin.schedule(ctx, guild_id, world.channel.id)).open

    async def read_week(viewer, page):
        return (await standings.standings(ctx, guild_id, week.id, viewer, page))[1]

    for number in range(13):
        rows = [
            person
            | {"tournament_id": week.id, "entered_at": world.now, "score": random.choice(scores)}
            | {"rounds": random.choice([100] * 6 + [0, 99]), "removed": random.random() < 0.1}
            | {"season_day": week.season_day if random.random() < 0.9 else None}
            for person in random.sample(people, random.randint(20, len(people)))
        ]
        await add(world, entries, rows)
        places = ranked(
            {
                row["player_id"]: (
                    (row["rounds"] == 100, row["score"]),
                    row["score"],
                    row["rounds"],
                )
                for row in rows
                if not row["removed"]
            }
        )
        if number % 6 == 0:
            await check(read_week, places, random)
        world.now = week.closes_at
        _closed, following = await admin.close(ctx, world.channel.id)
        if number % 6 == 0:
            # Everyone else keeps the place that they had at the close.
            gone = next(iter(places))
            await erase(ctx, world.client.stores, gone)
            people = [person for person in people if person["player_id"] != gone]
            del places[gone]
            await check(read_week, places, random)
        week = following

    stored, played = await world.rows(select(entries)), await seasons.with_players(ctx, guild_id)
    assert played == [Season.of(world.now - 90 * DAY), Season.of(world.now)]
    for season in played:
        await check(
            partial(seasons.board, ctx, guild_id, season), season_from(stored, season), random
        )


async def test_duel_ratings_match_the_reference(world, people):
    random, expected = Random(1), {}
    for person in people:
        rating, met = 500 * random.randint(-2, 5), random.randint(1, 5)
        person.update(mu=0, sigma=1, rating=rating, rivals_met=met)
        merit = (met >= duel_ratings.RIVALS_TO_BE_RANKED, rating)
        expected[person["player_id"]] = (merit, rating, met)
    await add(world, ratings, people)
    await check(partial(duel_ratings.board, world.ctx, world.guild.id), ranked(expected), random)


async def test_the_season_shows_the_name_of_the_latest_entry(world):
    await schedule(world)
    await enter(world, world.ann, 9)
    await run_out(world)
    await play.start(world.ctx, world.ann.id, "anna", world.guild.id, world.channel.id)
    assert board(await world.bob.run("leaderboard")) == ["#1 +9 anna · 1 week"]


async def test_a_rush_for_boards_leaves_connections_for_games(world):
    pool, held = world.ctx.db._reader.sync_engine.pool, []
    event.listen(pool, "checkout", lambda *_: held.append(pool.checkedout()))
    await asyncio.gather(*(duel_ratings.board(world.ctx, world.guild.id, 1, 0) for _ in range(24)))
    assert max(held) == 2
