"""What each release stored is migrated on PostgreSQL just as it is on SQLite."""

import shutil
import sqlite3
from contextlib import closing

from bot.db.migrate import open_database
from kit.databases import contents, needs_postgres
from tests.released.records import every_record, unmigrated_copy

# No record has a forgotten game or an unusual zone, and migrations 0016 and 0017 act on those.
_RARE_CASES = """
UPDATE matches SET remembered = 0 WHERE opponent = 'mwu';
UPDATE tournament_channels SET zone = 'Asia/Tokyo';
"""


@needs_postgres
@every_record
async def test_postgres_ends_with_the_same_rows(record, tmp_path, databases):
    file = shutil.copy(record, tmp_path / "rpsbot.db")
    with closing(sqlite3.connect(file)) as connection:
        connection.executescript(_RARE_CASES)
    server = await unmigrated_copy(file, tmp_path, databases)
    for address in (server, f"sqlite:///{file}"):
        await (await open_database(address)).close()
    migrated = await contents(server)
    assert migrated == await contents(f"sqlite:///{file}")
    assert migrated["outbox_posts"]
    assert migrated["ledger_counts"]
    if record.stem.startswith(("1.0.", "1.1.")):
        assert any(match.remembered_until for match in migrated["matches"])
        assert {tournament.zone for tournament in migrated["tournaments"]} == {"Asia/Tokyo"}
