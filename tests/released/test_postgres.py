"""What each release stored is migrated on PostgreSQL just as it is on SQLite."""

import shutil

from alembic import command
from sqlalchemy import MetaData, create_engine

from bot.db.address import parse_address
from bot.db.migrate import alembic_config, exclusively, open_database
from kit.databases import contents, needs_postgres
from tests.released.test_databases import every_release


def restore(target, file):
    """Build the release's own tables, and put its rows in them."""
    engine, stored = create_engine(f"sqlite:///{file}"), MetaData()
    with engine.connect() as source:
        stored.reflect(source)
        version = stored.tables["alembic_version"]
        config = alembic_config()
        config.attributes["connection"] = target
        command.upgrade(config, source.scalar(version.select()))
        for table in stored.sorted_tables:
            if table is not version:
                target.execute(table.insert(), [*source.execute(table.select()).mappings()])
    engine.dispose()


@needs_postgres
@every_release
async def test_postgres_ends_with_the_same_rows(record, tmp_path, databases):
    file, server = shutil.copy(record, tmp_path / "rpsbot.db"), await databases.blank()
    async with exclusively(parse_address(server)) as connection:
        await connection.run_sync(restore, file)
    for address in (server, f"sqlite:///{file}"):
        await (await open_database(address)).close()
    migrated = await contents(server)
    assert migrated == await contents(f"sqlite:///{file}")
    assert migrated["outbox_posts"]
    assert migrated["ledger_counts"]
