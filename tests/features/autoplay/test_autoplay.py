import csv
import io
import re

import pytest
from sqlalchemy import select

from bot.app import SCHEMA
from bot.chat.links import AUTOPLAY


def rounds_of(card):
    return list(csv.DictReader(io.StringIO(card.files["rounds.csv"].decode("utf-8-sig"))))


async def test_the_printed_seed_repeats_the_run_and_nothing_is_stored(world):
    options = {"player": "biased", "opponent": "mwu", "then": "pattern", "rounds": 31}
    options |= {"learning_rate": 0.7, "memory": 1}
    card = await world.ann.run("rps autoplay", **options)
    assert card.private
    assert card.alt_texts
    seed = int(re.search(r"seed:(\d+)", card.text)[1])
    rounds = rounds_of(card)
    assert [row["opponent_name"] for row in rounds] == ["mwu"] * 15 + ["pattern"] * 16
    assert rounds_of(await world.bob.run("rps autoplay", seed=seed, **options)) == rounds

    await world.restart()
    shared = await world.ann.click(card, "Share")
    assert not shared.private
    assert shared.text.splitlines()[2:] == card.text.splitlines()[1:]
    assert rounds_of(await world.ann.click(card, "New seed")) != rounds
    for table in SCHEMA.sorted_tables:
        assert await world.rows(select(table)) == []


async def test_the_longest_options_fit_a_button(world):
    options = {"player": "table-reader", "opponent": "frequency", "then": "mwu", "seed": 2**32 - 1}
    settings = {"learning_rate": 0.0123456789123, "exploration": 1.23456789e-100}
    card = await world.ann.run("rps autoplay", rounds=10_000, **options, **settings)
    assert len(rounds_of(card)) == 10_000
    assert "learning_rate:0.0123457 exploration:1.23457e-100" in card.text


async def test_an_option_that_fits_neither_opponent_is_explained(world):
    note = await world.ann.run("rps autoplay", player="rock", opponent="nash", memory=3)
    assert "no `memory` setting" in note.text


async def test_a_lesson_can_start_one(world):
    card = await world.ann.press(await world.ann.run("rps play"), AUTOPLAY("cycler", "pattern"))
    assert card.private
    assert "Cycler vs Pattern spotter" in card.text


async def test_namesakes_are_lettered(world):
    card = await world.ann.run("rps autoplay", player="mwu", opponent="mwu", then="mwu", rounds=40)
    assert "### Learner A vs Learner B, then Learner C" in card.text
    assert not re.search("Learner(?! [ABC])", card.text + card.alt_texts[0])
    assert [row["opponent_name"] for row in rounds_of(card)] == ["mwu B"] * 20 + ["mwu C"] * 20


async def test_a_mix_plays_a_table_and_the_csv_follows_it(world):
    options = {"player": "mix", "opponent": "nash", "game": "penalty-kick", "rounds": 4}
    card = await world.ann.run("rps autoplay", mix="100% 0%", **options)
    assert "-# Shoot left 100%, Shoot right 0%" in card.text
    assert "game:penalty-kick mix:100/0" in card.text
    assert "The nearest equilibrium pays 0.796 and 0.204." in card.text
    assert card.alt_texts
    first = rounds_of(card)[0]
    assert (first["player"], first["opponent_p_dive_left"]) == ("Shoot left", "0.416667")
    assert first["player_payoff"] == {"Dive left": "0.58", "Dive right": "0.95"}[first["opponent"]]
    assert "Shoot left 100% (38%)" in (await world.ann.click(card, "Share")).text
    assert "game:penalty-kick mix:100/0" in (await world.ann.click(card, "New seed")).text


async def test_five_options_and_a_second_opponent_are_drawn(world):
    options = {"player": "cycler", "opponent": "mwu", "then": "pattern", "game": "lizard-spock"}
    card = await world.ann.run("rps autoplay", **options)
    assert card.alt_texts
    assert [row["player"] for row in rounds_of(card)[3:6]] == ["Lizard", "Spock", "Rock"]


async def test_the_csv_keeps_its_columns_and_adds_the_players_odds(world):
    card = await world.ann.run("rps autoplay", player="biased", opponent="mwu", rounds=2)
    first = rounds_of(card)[0]
    assert " ".join(first) == (
        "round player opponent result score opponent_p_rock opponent_p_paper opponent_p_scissors "
        "opponent_name player_p_rock player_p_paper player_p_scissors"
    )
    assert list(first.values())[-3:] == ["0.5", "0.3", "0.2"]


async def test_what_is_regret_uses_the_run(world):
    options = {"player": "rock", "opponent": "mwu", "rounds": 20, "exploration": 0.0}
    card = await world.ann.click(await world.ann.run("rps autoplay", **options), "What is regret?")
    assert "Learner's regret: 14.11" in card.text
    assert "**Paper** every round, would have scored +20" in card.text
    assert card.alt_texts


@pytest.mark.parametrize(
    "table",
    [
        "3 -1 / 0 1",
        "0.00003 -0.00001 / 0 0.00001",
        "30000000000000000000000000 -1 / 0 10000000000000000000000000",
        "0 0 / 0 0",
        "Me \\ It | @everyone | $x^{$ / =cmd() | 1 | -1 / 石头 | -1 | 1",
    ],
)
async def test_a_typed_table_survives_every_button(world, table):
    card = await world.ann.run("rps autoplay", player="mwu", opponent="mwu", table=table, rounds=30)
    assert card.alt_texts
    assert "@everyone" not in card.text.partition("```")[0]
    rounds = rounds_of(card)
    assert (await world.ann.click(card, "What is regret?")).alt_texts
    shared = await world.ann.click(card, "Share")
    assert shared.text.splitlines()[2:] == card.text.splitlines()[1:]
    again = rounds_of(await world.ann.click(card, "New seed"))
    assert again != rounds
    assert again[0].keys() == rounds[0].keys()
    assert "Give up" in (await world.bob.click(shared, "Play it yourself")).buttons


async def test_a_typed_table_that_is_unclear_is_asked_about(world):
    options = {"player": "mix", "mix": "20/80", "opponent": "mwu", "then": "pattern", "seed": 7}
    card = await world.ann.run("rps autoplay", table="5,2 1,3 / 2,1 4,6", **options)
    card = await world.ann.click(card, "Use table 1")
    assert "mix:20/80 rounds:100 seed:7" in card.text
    both = await world.ann.run("rps autoplay", table="1 2 / 3 4", game="chicken", **options)
    assert "not both" in both.text


@pytest.mark.parametrize("player", ["rock", "regret-matching"])
async def test_regret_matching_can_be_watched_and_then_played(world, player):
    card = await world.ann.run("rps autoplay", player=player, opponent="regret-matching")
    assert card.alt_texts
    assert "keeps it under" not in card.text
    assert "Regret matcher" in (await world.ann.click(card, "Play it yourself")).text


async def test_two_learners_run_long_enough_to_circle_unless_rounds_are_given(world):
    learners = {"player": "mwu", "opponent": "mwu"}
    assert len(rounds_of(await world.ann.run("rps autoplay", **learners))) == 1000
    assert len(rounds_of(await world.ann.run("rps autoplay", **learners, rounds=100))) == 100
