"""What each release stored opens whole."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.app import SCHEMA
from kit.world import World
from tests.released.posted import Stage
from tests.released.record import VERSION, use_every_table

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
    file = shutil.copy(record, tmp_path / "rpsbot.db")
    return World(f"sqlite:///{file}", worker, translate_commands=False)


def test_this_version_has_a_record():
    assert VERSION in [record.stem for record in RECORDS]


async def test_the_next_record_will_use_every_table(sqlite_address, worker):
    async with World(sqlite_address, worker, translate_commands=False).running() as world:
        await use_every_table(Stage(world))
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
