"""What each release stored opens whole, and the buttons that it posted still work."""

import json
import shutil
import sqlite3
from contextlib import closing
from datetime import datetime
from pathlib import Path

import pytest

from bot.app import SCHEMA
from kit.world import World
from tests.features.tournaments.helpers import board
from tests.released.record import use_every_table

RECORDS = sorted(Path(__file__).parent.glob("*.sqlite"))
every_release = pytest.mark.parametrize("record", RECORDS, ids=lambda record: record.stem)

# Columns that a migration carries elsewhere. Its own test checks that each value arrives.
MOVED = {
    "tournaments": {"salt"},
    "tournament_channels": {"paused", "post_at", "failures_in_a_row", "failure", "failed_at"},
    "tournament_posts": {"channel_id", "position", "tournament_id", "kind", "tried_at"},
    "tournament_spent_attempts": {"tournament_id", "digest"},
}


def contents(file):
    with closing(sqlite3.connect(f"{file.as_uri()}?immutable=1", uri=True)) as connection:
        connection.row_factory = sqlite3.Row
        tables = connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'")
        names = [name for (name,) in tables if name != "alembic_version"]
        return {name: [*map(dict, connection.execute(f"SELECT * FROM {name}"))] for name in names}


def world_from(record, tmp_path, worker):
    return World(f"sqlite:///{shutil.copy(record, tmp_path / 'rpsbot.db')}", worker)


async def test_the_next_record_will_use_every_table(sqlite_address, worker):
    async with World(sqlite_address, worker).running() as world:
        await use_every_table(world)
        unused = [
            name for name, table in SCHEMA.tables.items() if not await world.rows(table.select())
        ]
    assert unused == []


@every_release
async def test_every_stored_value_survives_opening(record, tmp_path, worker):
    async with world_from(record, tmp_path, worker).running():
        pass
    after = contents(tmp_path / "rpsbot.db")
    for table, rows in contents(record).items():
        staying = [{key: row[key] for key in row.keys() - MOVED.get(table, ())} for row in rows]
        if any(staying):
            assert len(after[table]) == len(rows)
            assert all(any(row.items() <= kept.items() for kept in after[table]) for row in staying)


@every_release
async def test_play_goes_on_from_the_buttons_that_it_posted(record, tmp_path, worker):
    notes = json.loads(record.with_suffix(".json").read_text(encoding="utf-8"))
    buttons, world = notes["buttons"], world_from(record, tmp_path, worker)
    world.now = datetime.fromisoformat(notes["now"])
    async with world.running():
        ann, bob = world.ann, world.bob
        game = await ann.press(await ann.run("help"), buttons["game"])
        assert "Round 5 of 20" in game.text
        assert "Remembers 20 rounds" in (await ann.click(game, "Details")).text
        assert "Round 5 of 20" in (await bob.press(await bob.run("help"), buttons["stage"])).text
        assert "Round 2" in (await bob.press(await bob.run("help"), buttons["duel"])).text

        statistics = (await ann.run("stats")).text
        assert "**5 games:**" in statistics
        assert "**Duels:** won 1, lost 0" in statistics
        assert "ann" in board(await bob.run("leaderboard"))[0]
        assert "before you deleted" in (await world.admin.run("tournament play")).text
        await world.tick()
        assert len(world.posts()) == 1
