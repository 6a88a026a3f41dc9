"""The databases that releases stored, and the cards that they posted."""

import json
import shutil
from pathlib import Path

import pytest
from alembic import command
from sqlalchemy import MetaData, create_engine

from bot.db.address import parse_address
from bot.db.migrate import alembic_config, exclusively
from kit.databases import SERVER

FOLDER = Path(__file__).parent
RECORDS = sorted(FOLDER.glob("*.sqlite"))


def notes_of(record):
    return json.loads(record.with_suffix(".json").read_text(encoding="utf-8"))


def _each_of(records):
    return pytest.mark.parametrize("record", records, ids=lambda record: record.stem)


every_record = _each_of(RECORDS)
every_record_with_cards = _each_of([each for each in RECORDS if "cards" in notes_of(each)])


def sqlite_copy(record, folder):
    return f"sqlite:///{shutil.copy(record, folder / 'rpsbot.db')}"


async def unmigrated_copy(record, folder, databases):
    """The address of a copy of the record: on PostgreSQL if the tests have one, or else SQLite."""
    if not SERVER:
        return sqlite_copy(record, folder)
    address = await databases.blank()
    async with exclusively(parse_address(address)) as connection:
        await connection.run_sync(_restore, record)
    return address


def _restore(target, file):
    """Build the release's own tables, and put its rows in them."""
    engine = create_engine(f"sqlite:///{file.as_uri()}?immutable=1&uri=true")
    stored = MetaData()
    with engine.connect() as source:
        stored.reflect(source)
        version = stored.tables["alembic_version"]
        config = alembic_config()
        config.attributes["connection"] = target
        command.upgrade(config, source.scalar(version.select()))
        for table in stored.sorted_tables:
            rows = source.execute(table.select()).mappings().all()
            if rows and table is not version:
                target.execute(table.insert(), rows)
    engine.dispose()
