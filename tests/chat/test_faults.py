"""A failing database, chart, worker or saved memory, as a player meets it."""

import os
import sqlite3
from contextlib import closing
from functools import partial

import pytest
from sqlalchemy import make_url, select, text, update

from bot.core.opponents import memory
from bot.core.opponents.catalog import OPPONENTS
from bot.db.tables.play import matches
from kit.databases import SERVER, execute, needs_postgres, open_migrated
from kit.world import World
from tests.features.play.playing import give_up

UNAVAILABLE = "can't get at my records"


@pytest.fixture
async def on_file(sqlite_address, worker):
    async with World(
        sqlite_address, worker, partial(open_migrated, wait_seconds=0.5)
    ).running() as world:
        yield world


def taken(logged_errors):
    words = "\n".join(logged_errors)
    logged_errors.clear()
    return words


async def test_a_locked_database(on_file, sqlite_address, logged_errors):
    card = await on_file.ann.play(await on_file.ann.run("rps play"), "R")
    with closing(sqlite3.connect(make_url(sqlite_address).database)) as other_program:
        other_program.execute("BEGIN IMMEDIATE")
        answer = await on_file.ann.click(card, "Paper")
    assert answer.private
    assert UNAVAILABLE in answer.text
    assert taken(logged_errors) == "The database is unavailable: database is locked"
    assert "You, in order: rock, scissors." in (await on_file.ann.play(card, "S")).alt_texts[0]


async def test_a_full_disk(on_file, logged_errors):
    card = await on_file.ann.play(await on_file.ann.run("rps play"), "R")
    # Migrations leave free pages, which would be room for the next game.
    await execute(on_file.address, "VACUUM")
    # SQLite reports this limit just as it does a full disk.
    await on_file.execute(text("PRAGMA max_page_count = 1"))
    assert UNAVAILABLE in (await on_file.bob.run("rps play", opponent="pattern")).text
    assert taken(logged_errors) == "The database is unavailable: database or disk is full"
    await on_file.execute(text("PRAGMA max_page_count = 1000000"))
    assert "Round 1 of 20" in (await on_file.bob.run("rps play", opponent="pattern")).text
    assert "You, in order: rock, scissors." in (await on_file.ann.play(card, "S")).alt_texts[0]


@needs_postgres
async def test_a_postgres_server_that_stops_taking_writes(world, logged_errors):
    card = await world.ann.play(await world.ann.run("rps play"), "R")
    name = make_url(world.address).database

    async def reconnect(read_only):
        setting = f"default_transaction_read_only = {read_only}"
        await execute(SERVER, f"ALTER DATABASE {name} SET {setting}")
        everyone = f"pg_stat_activity WHERE datname = '{name}'"
        await execute(SERVER, f"SELECT pg_terminate_backend(pid, 5000) FROM {everyone}")

    await reconnect(read_only=True)
    assert UNAVAILABLE in (await world.ann.click(card, "Paper")).text
    assert "read-only" in taken(logged_errors)
    await reconnect(read_only=False)
    assert "You, in order: rock, scissors." in (await world.ann.play(card, "S")).alt_texts[0]


async def test_a_failed_statement_keeps_its_salts_out_of_the_log(on_file, logged_errors):
    card = await on_file.ann.run("rps play")
    refusal = "BEFORE UPDATE ON matches BEGIN SELECT RAISE(ABORT, 'refused'); END"
    await on_file.execute(text(f"CREATE TRIGGER refuse {refusal}"))
    assert "Something went wrong" in (await on_file.ann.click(card, "Rock")).text
    log = taken(logged_errors)
    assert "refused" in log
    assert "[parameters:" not in log


async def test_a_round_chart_that_fails_leaves_words(world, monkeypatch, logged_errors):
    card = await world.ann.run("rps play")
    with monkeypatch.context() as patch:
        patch.setattr("bot.charts.png.compress", None)
        await world.ann.play(card, "R")
    assert not card.files
    assert "Its odds in round 1" in card.text
    assert "failed to draw" in taken(logged_errors)
    assert (await world.ann.play(card, "R")).files


async def test_a_worker_that_dies_drawing_leaves_words(world, worker, monkeypatch, logged_errors):
    card = await world.ann.play(await world.ann.run("rps play"), "RPSR" * 5)
    run = worker.run
    with monkeypatch.context() as patch:
        patch.setattr(worker, "run", lambda asker, *_: run(asker, os._exit, 1))
        review = await world.ann.click(card, "Why?")
    assert review.text
    assert not review.alt_texts
    assert "worker process died" in taken(logged_errors)
    assert (await world.ann.click(card, "Why?")).alt_texts


@pytest.mark.parametrize("name", OPPONENTS)
async def test_a_memory_is_rebuilt_in_steps_just_as_it_was(world, monkeypatch, name):
    monkeypatch.setattr("bot.services.memories._GAMES_PER_BATCH", 2)
    for moves in ("RR", "P", "SP"):
        card = await world.ann.run("rps play", opponent=name, charts=False)
        await give_up(world.ann, await world.ann.play(card, moves))
    card = await world.ann.play(await world.ann.run("rps play"), "S")
    await world.execute(update(matches).values(memory=b"from another version"))
    assert "You\n`SR·" in (await world.ann.play(card, "R")).text
    rows = await world.rows(select(matches).order_by(matches.c.seq))
    games = [memory.PastGame(row.settings, row.moves, row.throws) for row in rows]
    assert rows[-1].memory == memory.replay(name, None, games)
