"""Copying from a SQLite file: to PostgreSQL where a server is named, and else to another file."""

import sqlite3
from contextlib import closing

import pytest
from sqlalchemy import JSON, Column, Integer, MetaData, Table

from bot.app import SCHEMA
from bot.core.errors import SetupError
from bot.db import copying
from bot.db.address import parse_address, sqlite_file
from bot.db.copying import copy_database, count_rows
from bot.db.migrate import exclusively, open_database
from kit.databases import contents, execute, fill

TABLES = SCHEMA.sorted_tables


@pytest.fixture
async def source(sqlite_address):
    db = await open_database(sqlite_address)
    yield db
    await db.close()


async def test_every_row_of_every_table_arrives_and_can_come_back(
    source, sqlite_address, databases, tmp_path, monkeypatch
):
    monkeypatch.setattr(copying, "_BATCH", 4)
    original, target, steps = await fill(sqlite_address, rows=10), await databases.blank(), []
    await copy_database(source, parse_address(target), TABLES, steps.append)
    assert await contents(target) == original
    assert sum(steps) == 2 * await count_rows(source, TABLES) == 2 * 10 * len(original)

    copy, home = await open_database(target), f"sqlite:///{tmp_path / 'home.db'}"
    await copy_database(copy, parse_address(home), TABLES, steps.append)
    await copy.close()
    assert await contents(home) == original


async def test_counters_go_on_and_the_two_kinds_of_null_stay_apart(source, sqlite_address, address):
    tables = MetaData()
    Table("notes", tables, Column("id", Integer, primary_key=True), Column("body", JSON))
    for each in (sqlite_address, address):
        async with exclusively(parse_address(each)) as connection:
            await connection.run_sync(tables.create_all)
    await execute(sqlite_address, "INSERT INTO notes VALUES (1, 'null'), (7, NULL)")

    await copy_database(source, parse_address(address), tables.sorted_tables, lambda _rows: None)
    await execute(address, "INSERT INTO notes (body) VALUES (NULL)")
    assert await execute(address, "SELECT id FROM notes WHERE body IS NULL") == [(7,), (8,)]


async def test_a_target_with_rows_is_refused(source, sqlite_address, address):
    await fill(sqlite_address)
    await execute(address, "INSERT INTO public_channels VALUES (50, 60)")
    before = await contents(address)
    with pytest.raises(SetupError, match="already has rows in public_channels"):
        await copy_database(source, parse_address(address), TABLES, lambda _rows: None)
    assert await contents(address) == before


async def test_a_change_during_the_copy_is_noticed_and_nothing_is_kept(
    source, sqlite_address, address
):
    def play(_rows):
        with closing(sqlite3.connect(sqlite_file(source.url))) as connection, connection:
            connection.execute("UPDATE matches SET moves = 'RRRR' WHERE id = 1")

    await fill(sqlite_address)
    with pytest.raises(SetupError, match=r"copy of matches differs.*stop the bot"):
        await copy_database(source, parse_address(address), TABLES, play)
    assert not any((await contents(address)).values())
