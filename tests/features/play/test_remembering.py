"""What opponents remember, forget and rebuild."""

from random import Random

import pytest
from sqlalchemy import select, update

from bot.core.opponents import memory
from bot.core.opponents.catalog import OPPONENTS, complete_settings
from bot.core.opponents.mindreader import MindReader
from bot.db.tables.play import matches
from bot.features.play import service
from kit.leftovers import cut_off
from kit.past_games import WON, game, random_game, store
from tests.features.play.playing import give_up, look


async def short_game(person, moves, *place, **options):
    card = await person.play(await person.run("rps play", *place, **options), moves)
    return await give_up(person, card)


async def odds(person, **options):
    mind = await look(person, await person.run("rps play", **options))
    return mind.text.splitlines()[2].strip("*")


async def test_remembers_each_player_across_games_servers_and_restarts(world):
    await short_game(world.ann, "RRR", opponent="frequency")
    await world.restart()
    assert await odds(world.bob, opponent="frequency") == "rock 33%, paper 33%, scissors 33%"
    card = await world.ann.run_in_dm("rps play")
    assert "I remember 3 rounds" in card.text
    assert await odds(world.ann) == "rock 0%, paper 100%, scissors 0%"


async def test_a_fresh_game_neither_uses_nor_changes_the_memory(world):
    await short_game(world.ann, "R", opponent="frequency")
    assert await odds(world.ann, fresh=True) == "rock 33%, paper 33%, scissors 33%"
    await short_game(world.ann, "SSS")
    assert await odds(world.ann) == "rock 0%, paper 100%, scissors 0%"


async def test_a_new_setting_keeps_what_was_learnt_and_weights_reopen_at_a_fifth(world):
    await short_game(world.ann, "RRR", learning_rate=5.0)
    opening = await odds(world.ann, learning_rate=0.01, exploration=0.0)
    assert opening == "rock 14%, paper 71%, scissors 14%"


async def test_forget_asks_first_then_wipes_one_memory_and_keeps_the_history(world):
    await short_game(world.ann, "RR", opponent="mwu")
    await world.ann.play(await world.ann.run("rps play", opponent="frequency"), "RRR")
    await world.ann.click(await world.ann.run("rps forget"), "Cancel")
    assert "Round 4" in (await world.ann.run("rps play")).text

    question = await world.ann.run("rps forget", opponent="frequency")
    assert question.private
    assert "open game has ended" in (await world.ann.click(question, "Forget")).text
    rows = await world.rows(select(matches).order_by(matches.c.seq))
    assert [(len(row.moves), row.memory is None) for row in rows] == [(2, False), (3, True)]
    assert await odds(world.ann) == "rock 33%, paper 33%, scissors 33%"


async def test_forget_with_no_opponent_wipes_them_all(world):
    for opponent in ("mwu", "pattern"):
        await short_game(world.ann, "RR", opponent=opponent)
    await world.ann.click(await world.ann.run("rps forget"), "Forget")
    assert await world.rows(select(matches.c.remembered, matches.c.memory)) == [(False, None)] * 2


@pytest.mark.parametrize("opponent", OPPONENTS)
@pytest.mark.parametrize("damage", [None, b"", b"not a memory"])
async def test_a_damaged_memory_is_rebuilt_exactly(world, opponent, damage):
    await short_game(world.ann, "SS", opponent=opponent)
    await world.ann.click(await world.ann.run("rps forget"), "Forget")
    await short_game(world.ann, "RPR")
    await world.execute(update(matches).values(memory=damage))
    card = await world.ann.play(await world.ann.run("rps play"), "P")
    await world.execute(update(matches).values(memory=damage))
    await world.ann.play(card, "S")

    _forgotten, *rows = await world.rows(select(matches).order_by(matches.c.seq))
    games = [memory.PastGame(row.settings, row.moves, row.throws) for row in rows]
    assert [len(game.player_moves) for game in games] == [3, 2]
    assert rows[-1].memory == memory.replay(opponent, None, games)


@pytest.mark.parametrize(("opponent", "first_game"), [("mindreader", 27), ("pattern", 0)])
async def test_only_the_mind_reader_is_rebuilt_from_its_latest_rounds(
    world, monkeypatch, opponent, first_game
):
    monkeypatch.setattr(MindReader, "rebuilt_from", 30)
    random, settings = Random(1), complete_settings(opponent, {})
    same = {"opponent": opponent, "settings": settings, "fresh": False, "remembered": True}
    past = [random_game(random, rounds_before=20 * number, **same) for number in range(30)]
    await store(world, world.ann, *past)
    assert "I remember 600 rounds" in (await world.ann.run("rps play", opponent=opponent)).text

    [rebuilt] = await world.rows(select(matches.c.memory).filter_by(seq=30))
    games = [memory.PastGame(settings, each["moves"], each["throws"]) for each in past]
    assert rebuilt.memory == memory.replay(opponent, None, games[first_game:])


async def test_only_the_latest_game_keeps_a_copy_of_the_memory(world):
    for fresh in (False, False, True):
        await short_game(world.ann, "R", fresh=fresh)
    rows = await world.rows(select(matches.c.memory).order_by(matches.c.seq))
    assert [row.memory is not None for row in rows] == [False, True, False]


async def test_forget_reaches_every_game_of_a_long_history(world):
    await store(world, world.ann, *[game(*WON, fresh=False, remembered=True)] * 250)
    await store(world, world.bob, game(*WON, fresh=False, remembered=True))
    await world.ann.click(await world.ann.run("rps forget"), "Forget")
    still = select(matches.c.player_id).filter_by(remembered=True)
    assert await world.rows(still) == [(world.bob.id,)]


async def test_a_forget_that_is_cut_off_forgets_nothing(world, monkeypatch):
    monkeypatch.setattr("bot.services.stores._ROWS_PER_WRITE", 1)
    for moves in ("RR", "P", "S"):
        await short_game(world.ann, moves, opponent="frequency")
    await cut_off(monkeypatch, service.forget(world.ctx, world.ann.id, None))
    assert len(await world.rows(select(matches).filter_by(remembered=False))) == 1
    await world.execute(update(matches).values(memory=None))
    assert await odds(world.ann) == "rock 0%, paper 100%, scissors 0%"
    latest = select(matches.c.memory).order_by(matches.c.seq.desc())
    whole = memory.replay("frequency", None, [memory.PastGame({}, [0, 0, 1, 2], [0] * 4)])
    assert (await world.rows(latest))[0].memory == whole
