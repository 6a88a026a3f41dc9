import asyncio
import csv
import io
import json
from base64 import b64decode
from datetime import timedelta
from zipfile import ZipFile

import pytest
from sqlalchemy import func, select

from bot.app import SCHEMA, STORES
from bot.db.tables.play import matches, players
from bot.features.duels.service import remembered
from bot.features.play import service as play
from bot.features.privacy import service
from bot.services import erasures
from kit.leftovers import columns_holding, cut_off
from kit.past_games import WON, game, store
from tests.features.daily import playing as daily
from tests.features.duels.playing import beat
from tests.features.play.playing import give_up


async def exported(person):
    card = await person.run("privacy export")
    assert card.private
    return json.loads(card.files["rpsbot.json"]), rounds_in(card.files["rpsbot-rounds.csv"])


def rounds_in(content):
    assert content.startswith(b"\xef\xbb\xbf")
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))


async def give_up_after(person, moves):
    await give_up(person, await person.play(await person.run("rps play"), moves))


async def everything(world):
    return {table.name: await world.rows(select(table)) for table in SCHEMA.sorted_tables}


async def test_the_export_holds_every_stored_column_and_no_one_elses_games(world):
    await give_up_after(world.ann, "RPS")
    await give_up_after(world.bob, "SS")
    document, rounds = await exported(world.ann)
    [row] = await world.rows(select(matches).filter_by(player_id=world.ann.id))
    [stored] = document["games"]
    assert set(document["player"]) == set(players.c.keys())
    # Rock-paper-scissors leaves these null. Other games export `table`, `side` or `steps`.
    unused = {"game", "game_key", "steps"}
    assert not any(getattr(row, column) for column in unused)
    assert set(matches.c.keys()) - set(stored) == {"player_id", "sealed", *unused}
    assert (stored["id"], stored["moves"]) == (str(row.id), "RPS")
    assert "".join(stored["salts"]) == row.salts.hex()
    assert b64decode(stored["memory"]) == row.memory
    assert [each["player"] for each in rounds] == ["rock", "paper", "scissors"]
    assert rounds[0]["started_utc"] == "2026-01-05 12:00:00"


async def test_the_export_keeps_an_open_games_secrets(world):
    await give_up_after(world.ann, "RR")
    await world.ann.play(await world.ann.run("rps play"), "P")
    document, rounds = await exported(world.ann)
    [row] = await world.rows(select(matches).filter_by(status="open"))
    assert row.sealed[-16:].hex() not in json.dumps(document)
    assert not any({"memory", "sealed"} & set(each) for each in document["games"])
    playing = document["games"][-1]
    assert [len(playing[key]) for key in ("throws", "mixes", "salts")] == [1, 1, 1]
    assert len(rounds) == 3


async def test_a_stage_gives_up_its_rule_only_once_it_has_ended(world):
    stage = {"kind": "stage", "settings": {"favourite": 2}}
    ended = game("R", "P", opponent="cycle", **stage)
    playing = game("S", "P", opponent="lopsided", status="open", memory=b"counts", **stage)
    await store(world, world.ann, ended, playing)
    document, rounds = await exported(world.ann)
    ended, playing = document["games"]
    assert (ended["opponent"], ended["settings"]) == ("cycle", {"favourite": 2})
    assert not {"opponent", "settings", "mixes", "tail", "memory", "verdict"} & set(playing)
    assert "lopsided" not in f"{document}{rounds}"
    assert rounds[0]["opponent_p_rock"]
    assert list(rounds[1].values())[3:] == ["", "1", "scissors", "paper", "win", "1", "", "", ""]


async def test_a_long_history_comes_zipped_and_in_parts(world, monkeypatch):
    monkeypatch.setattr(service, "_GAMES_IN_A_PART", 1000)
    await store(world, world.ann, *[game(*WON)] * 1001)
    card = await world.ann.run("privacy export")
    [rest] = [each for each in world.followups if "rpsbot-2.json" in each.files]
    with ZipFile(io.BytesIO(card.files["rpsbot-1.zip"])) as zipped:
        assert len(json.loads(zipped.read("rpsbot-1.json"))["games"]) == 1000
        assert len(rounds_in(zipped.read("rpsbot-1-rounds.csv"))) == 20_000
    assert rest.private
    assert {each["game"] for each in rounds_in(rest.files["rpsbot-2-rounds.csv"])} == {"1001"}


@pytest.mark.parametrize("games", [8, 9, 17])
async def test_no_answer_of_an_export_needs_over_five_follow_ups(world, monkeypatch, games):
    monkeypatch.setattr(service, "_GAMES_IN_A_PART", 2)
    await store(world, world.ann, *[game(*WON)] * games)
    ann = (await world.elsewhere()).ann
    cards = [await ann.run("privacy export"), *world.followups]
    while "Send the rest" in cards[-1].buttons:
        assert len(world.followups) < 5
        cards += [await ann.click(cards[-1], "Send the rest"), *world.followups]
    assert len(world.followups) < 5
    parts = [json.loads(card.files[f"rpsbot-{n}.json"]) for n, card in enumerate(cards, 1)]
    assert [each["seq"] for part in parts for each in part["games"]] == [*range(1, games + 1)]
    assert all(part["games"] for part in parts)


async def test_asking_stores_nothing_and_hiding_needs_no_game(world):
    await world.ann.run("stats")
    assert "Nothing is stored" in (await world.ann.run("privacy export")).text
    assert await columns_holding(world, world.ann.id) == set()
    await world.ann.run("privacy hide")
    document, rounds = await exported(world.ann)
    assert (document["player"]["hidden"], document["games"], rounds) == (True, [], [])


async def test_delete_leaves_no_trace_and_leaves_other_people_whole(world):
    await give_up_after(world.bob, "SP")
    without_ann = await everything(world)
    await give_up_after(world.ann, "RP")
    playing = await world.ann.play(await world.ann.run("rps play"), "R")
    await world.ann.run("privacy hide")

    await world.ann.click(await world.ann.run("privacy delete"), "Cancel")
    assert await columns_holding(world, world.ann.id) >= {"players.id", "matches.player_id"}

    card = await world.ann.click(await world.ann.run("privacy delete"), "Delete everything")
    assert card.private
    assert await columns_holding(world, world.ann.id) == set()
    assert await everything(world) == without_ann
    assert "no longer exists" in (await world.ann.click(playing, "Rock")).text
    assert "I don't know you yet" in (await world.ann.click(card, "Play")).text


async def test_someone_who_was_only_challenged_can_export_and_delete_that(world):
    await world.bob.run("duel", user=world.ann.actor)
    document, _ = await exported(world.ann)
    assert [duel["side"] for duel in document["duels"]] == ["rival"]
    await world.ann.click(await world.ann.run("privacy delete"), "Delete everything")
    assert await columns_holding(world, world.ann.id) == set()
    assert "duels.challenger_id" in await columns_holding(world, world.bob.id)


async def test_delete_keeps_a_rivals_side_of_a_rated_duel(world):
    await beat(world.ann, world.bob)
    before, _ = await exported(world.bob)
    assert "ratings.player_id" in await columns_holding(world, world.ann.id)
    await world.ann.click(await world.ann.run("privacy delete"), "Delete everything")
    assert await columns_holding(world, world.ann.id) == set()
    assert (await exported(world.bob))[0] == before


async def test_a_delete_that_is_cut_short_is_finished_by_itself(world, monkeypatch):
    await give_up_after(world.bob, "SP")
    await daily.finish_quickly(world.ctx, world.ann, world.guild.id)
    await store(world, world.ann, *[game(*WON)] * 150)
    await cut_off(monkeypatch, service.erase(world.ctx, STORES, world.ann.id))
    assert len(await world.rows(select(matches.c.id).filter_by(player_id=world.ann.id))) == 51

    await world.restart()
    assert "games" not in (await world.bob.run("stats", user=world.ann.actor)).text
    meanwhile = await world.ann.play(await world.ann.run("rps play"), "R")
    await world.tick(timedelta(seconds=15))
    assert await columns_holding(world, world.ann.id) == set()
    assert await world.rows(select(matches.c.player_id)) == [(world.bob.id,)]
    assert "no longer exists" in (await world.ann.click(meanwhile, "Rock")).text
    assert "before you deleted" in (await world.ann.run("rps daily")).text


async def test_no_timer_takes_over_a_delete_that_is_only_slow(world, monkeypatch):
    monkeypatch.setattr(erasures, "_RENEWAL_SECONDS", 0.001)
    async with erasures.under_way(world.ctx, "person", world.ann.id), asyncio.timeout(30):
        world.now += timedelta(minutes=1)
        while (await erasures.unfinished(world.ctx, "person"))[0][1] <= world.now:
            pass
    await give_up_after(world.ann, "RP")
    await world.tick(timedelta(minutes=1))
    assert await world.rows(select(matches.c.player_id)) == [(world.ann.id,)]


async def test_their_own_game_goes_on_until_the_delete_ends(world, monkeypatch, caplog):
    await give_up_after(world.ann, "RP")
    await store(world, world.ann, *[game(*WON)] * 150)
    await cut_off(monkeypatch, service.erase(world.ctx, STORES, world.ann.id))
    card = await world.ann.play(await world.ann.run("rps play"), "R")
    assert "Remembers 2 rounds" in (await world.ann.click(card, "Details")).text
    assert "rebuilding" not in caplog.text


async def test_someone_else_throws_in_the_middle_of_a_long_delete(world):
    await store(world, world.ann, *[game(*WON)] * 1000)
    playing = await play.start(
        world.ctx, world.bob.id, play.Request(), guild_id=None, may_be_public=True
    )
    anns = select(func.count()).where(matches.c.player_id == world.ann.id)
    erasing = asyncio.create_task(service.erase(world.ctx, STORES, world.ann.id))
    while await world.rows(anns) == [(1000,)]:
        pass
    await play.act(world.ctx, world.bob.id, playing.id, 1, 0)
    assert await world.rows(anns) != [(0,)]
    await erasing
    assert await world.rows(anns) == [(0,)]


async def test_duels_blanked_a_few_at_a_time_all_stay_counted(world, monkeypatch):
    monkeypatch.setattr("bot.features.duels.service.privacy._DUELS_A_WRITE", 1)
    for _ in range(2):
        await beat(world.ann, world.bob)
    await service.erase(world.ctx, STORES, world.ann.id)
    assert await columns_holding(world, world.ann.id) == set()
    async with world.ctx.db.read() as connection:
        pair = [world.ann.id, world.bob.id]
        assert await remembered.rated_duels(connection, world.guild.id, pair, world.now) == 2
