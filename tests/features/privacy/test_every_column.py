"""Every column of every table is exported and erased, or is listed here with the reason why not.

A new column must be given a value by `use_every_column`, or nothing can be shown about it.
"""

from datetime import timedelta

from sqlalchemy import Column, MetaData, Text, text

from bot.app import SCHEMA
from kit.columns import Exports, left_behind, personal_rows, rows_by_table
from kit.databases import open_migrated
from kit.leftovers import columns_holding
from kit.world import World
from tests.features.daily import playing as daily
from tests.features.duels.playing import on_table, pick_both
from tests.features.live.helpers import play_round, started
from tests.features.play.tables import give_up
from tests.features.tournaments.helpers import delete_data
from tests.released.posted import Stage, follow
from tests.released.record import GAME, use_every_table

# Each entry gives a reason, and by table the columns that it covers.
ABOUT_NO_ONE = {
    "A server's settings and tournaments, which `/rps-admin erase` takes": {
        "public_channels": "guild_id channel_id",
        "arena_leagues": "id guild_id channel_id game seed opened_at due_at closed_at played_at "
        "results",
        "daily_channels": "guild_id channel_id since due_at",
        "server_languages": "guild_id language chosen",
        "tournament_channels": "channel_id guild_id weekday local_time zone role_id empty_weeks "
        "leader_posted_at",
        "tournaments": "id channel_id guild_id week season_day name role_id stages opens_at "
        "closes_at zone reminded_for due_at leader_due_at entrants finishers",
    },
    "What a server's teachers set, with no record of which teacher": {
        "homework_assignments": "id guild_id created_at tasks salt title due_at zone typed "
        "postings",
    },
    "Where and when to deliver a card, which is drawn only then": {
        "outbox_posts": "id feature subject_id part channel_id message_id position tried_at "
        "due_at changed editable_at failures_in_a_row failure pictures",
        "outbox_failures": "channel_id feature failure failed_at",
    },
    "Counts under keyed hashes, which expire, as the privacy page describes": {
        "ledgers": "name guild_id secret expires_at",
        "ledger_counts": "ledger digest times",
    },
    "A row names someone only until their erasure is finished": {
        "erasures": "kind subject_id due_at",
    },
}
NOT_EXPORTED = {
    "It identifies a row, or links rows that are exported": {
        "players": "id",
        "arena_dares": "id",
        "arena_entries": "league_id",
        "arena_tries": "dare_id match_id",
        "daily_attempts": "match_id",
        "duels": "id",
        "homework_work": "assignment_id",
        "ladder_rungs": "open_match_id",
        "live_events": "id host_id assignment_id",
        "live_seats": "id event_id",
        "live_plays": "seat_id",
        "tournament_entries": "match_id",
    },
    "The next throw is secret": {"matches": "sealed"},
    "A hash of the table, which is exported": {"matches": "game_key", "homework_work": "game_key"},
    "The state of a card or its timer": {
        "duels": "version due_at",
        "live_events": "card shown controlled_at timed_from closes_at due_at",
    },
    "The whole room's counts or bracket. Each entrant's own matches are exported": {
        "live_events": "record",
    },
    "The whole room's values and moves. Each player's own are exported with their seat": {
        "live_group_rounds": "event_id round hands",
    },
}
NOT_ERASED = {
    "A duel stays in the rival's record, with no id or name, and only the numbers of its table": {
        "duels": "id version status guild_id wins challenger_moves rival_moves winner rated "
        "created_at ended_at game rolls",
    },
    "Kept until the card shows how the duel ended": {"duels": "channel_id message_id due_at"},
    "An event stays in its players' records, with no host, and only the numbers of its table": {
        "live_events": "id guild_id channel_id opened_at experiment length seconds fixed_partners "
        "format status round dealt record timed_from closes_at due_at card shown controlled_at "
        "assignment_id",
    },
    "A group game's values and moves stay, with nothing that says whose they were": {
        "live_group_rounds": "event_id round hands",
    },
}

# Added for the length of the test, to show that it catches a column that is left out.
PLANTED = ("duels.nickname", "lesson_ticks.nickname", "tournaments.nickname")


def listed(reasons):
    by_table = (each for tables in reasons.values() for each in tables.items())
    return {f"{table}.{name}" for table, names in by_table for name in names.split()}


async def use_every_column(stage):
    """Some columns stay null in all that `use_every_table` does, so this plays for those first."""
    world, cat, dan = stage.world, stage.cat, stage.dan
    cat.set_avatar("abc")
    await started(world, [cat, dan], rounds=1, pairing="fixed")
    await play_round(world, {cat: "Rock", dan: "Paper"})
    await cat.run("live class", game="stag-hunt")
    duel = await on_table(cat, dan, game="penalty-kick")
    await pick_both(duel, cat, "Shoot left", dan, "Dive left")
    for person, move in ((cat, "Stay out"), (dan, "Move in")):
        await give_up(person, await person.click(await person.run("play", game="entry"), move))
    await daily.finish_quickly(world.ctx, dan, world.guild.id)
    await dan.play(await dan.click(await dan.run("rps ladder"), "Play"), GAME)
    await dan.play(await dan.run("rps play"), GAME)
    await follow(dan, await dan.run("rps forget"), "forget")
    await world.tick(timedelta(hours=1))
    await use_every_table(stage)


async def with_planted_columns(world):
    schema = MetaData()
    for table in SCHEMA.sorted_tables:
        table.to_metadata(schema)
    for table, name in (each.split(".") for each in PLANTED):
        await world.execute(text(f"ALTER TABLE {table} ADD COLUMN {name} TEXT DEFAULT 'Annie'"))
        schema.tables[table].append_column(Column(name, Text))
    return schema.sorted_tables


async def test_every_column_is_exported_and_erased_or_listed(sqlite_address, worker):
    world = World(sqlite_address, worker, open_migrated, translate_commands=False)
    async with world.running():
        stage = Stage(world)
        await use_every_column(stage)
        people = {person.id: person for person in stage.people.values()}
        tables = await with_planted_columns(world)
        owned = personal_rows(await rows_by_table(world, tables), people)

        impersonal = {str(column) for table in tables if table not in owned for column in table.c}
        exports = Exports(world)
        unexported = {
            str(column)
            for table, rows in owned.items()
            for column in table.columns
            if str(column) not in listed(NOT_EXPORTED) and not await exports.show(column, rows)
        }

        for person in people.values():
            await delete_data(person)
            assert await columns_holding(world, person.id) == set()
            assert await columns_holding(world, repr(person.actor.name)) == set()
        # An option in the tables that people typed.
        assert await columns_holding(world, "Grab") == set()
        unerased = left_behind(owned, await rows_by_table(world, tables))

    assert impersonal - listed(ABOUT_NO_ONE) == {"tournaments.nickname"}
    assert unexported == {"duels.nickname", "lesson_ticks.nickname"}
    assert unerased - listed(NOT_ERASED) == {"duels.nickname"}
    assert listed(ABOUT_NO_ONE) <= impersonal, "It is gone, or its table is now about someone"
    personal = {str(column) for table in owned for column in table.columns}
    assert listed(NOT_EXPORTED) | listed(NOT_ERASED) <= personal, "It is gone"
