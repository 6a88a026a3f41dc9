"""What each release stored opens whole."""

import json
import re
import sqlite3
from collections import Counter
from contextlib import closing

from bot.app import SCHEMA
from bot.core.gauntlet import HABITS
from bot.db.migrate import open_database
from bot.features.live.service import reading
from kit.world import World
from tests.released.posted import Stage
from tests.released.record import VERSION, use_every_table
from tests.released.records import RECORDS, every_record, sqlite_copy

# Columns that a migration moves or rewrites. Another test checks that each value arrives.
CHANGED = {
    # The tail was dropped, because it repeated the previous game's mixes.
    "matches": {"verdict", "tail"},
    "live_seats": {"total"},
    "players": {"preferences"},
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


def test_this_version_has_a_record():
    assert VERSION in [record.stem for record in RECORDS]


async def test_the_next_record_will_use_every_table(sqlite_address, worker):
    async with World(sqlite_address, worker, translate_commands=False).running() as world:
        await use_every_table(Stage(world))
        unused = [
            name for name, table in SCHEMA.tables.items() if not await world.rows(table.select())
        ]
    assert unused == [], "Add what fills these to use_every_table in record.py"


async def migrated(record, folder):
    await (await open_database(sqlite_copy(record, folder))).close()
    return contents(folder / "rpsbot.db")


def _tally(rows):
    return Counter(frozenset(row.items()) for row in rows)


@every_record
async def test_every_stored_value_survives_opening(record, tmp_path):
    after = await migrated(record, tmp_path)
    for table, rows in contents(record).items():
        staying = [{key: row[key] for key in row.keys() - CHANGED.get(table, ())} for row in rows]
        if any(staying):
            # Only the release's own columns are compared, so a migration may add others.
            kept = [{key: row[key] for key in staying[0]} for row in after[table]]
            assert _tally(kept) == _tally(staying), table


def _facts_in(sentence):
    """What a recorded verdict of 1.0.0 says. `test_verdicts.py` has those that name a habit."""
    if sentence.startswith("No single habit"):
        return {}
    heading, *lines = sentence.splitlines()
    throws = [("rock", "paper", "scissors").index(line.rpartition(": ")[2]) for line in lines]
    name = re.match(r"\*\*The (\w+)", heading)[1].lower().replace("loyalist", "favourite")
    return {"stage": f"stage-{name}", "rule": throws}


@every_record
async def test_every_verdict_still_says_the_same(record, tmp_path):
    after = {row["id"]: row["verdict"] for row in (await migrated(record, tmp_path))["matches"]}
    for row in contents(record)["matches"]:
        if row["verdict"] is None or row["verdict"].startswith("{"):
            assert after[row["id"]] == row["verdict"]
        else:
            facts = json.loads(after[row["id"]])
            if facts:
                # A rule has three throws, and a verdict names those that its stage uses.
                del facts["rule"][len(HABITS[facts["stage"]].labels) :]
            assert facts == _facts_in(row["verdict"])


@every_record
async def test_only_the_old_default_learning_rate_changes_in_preferences(record, tmp_path):
    after = {row["id"]: row["preferences"] for row in (await migrated(record, tmp_path))["players"]}
    for row in contents(record)["players"]:
        saved = json.loads(row["preferences"])
        if (
            record.stem.startswith(("1.0.", "1.1."))
            and saved.get("mwu", {}).get("learning_rate") == 0.1
        ):
            saved["mwu"]["learning_rate"] = 0.5
        assert json.loads(after[row["id"]]) == saved


async def test_a_live_seats_total_and_open_pick_survive_opening(tmp_path, worker):
    [record] = (each for each in RECORDS if each.stem == "1.1.0")
    before = [seat for seat in contents(record)["live_seats"] if seat["player_id"]]
    assert any(seat["pick"] is not None for seat in before)
    async with World(sqlite_copy(record, tmp_path), worker).running() as world:
        for seat in before:
            view = await reading.private_view(world.ctx, seat["event_id"], seat["player_id"])
            assert view.total == seat["total"]
            assert view.seat.picked_in == (None if seat["pick"] is None else view.event.round)
