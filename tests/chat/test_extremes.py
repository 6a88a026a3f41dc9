"""The longest names and the largest numbers. Every card rendered is held to Discord's limits."""

from random import Random

import pytest
from sqlalchemy import update

from bot.features.tournaments.tables import entries, tournaments
from tests.features.duels.playing import accepted, throw_both
from tests.features.play.playing import look, why_page
from tests.features.tournaments.helpers import board, crowd, enter, run_out, schedule

SIGNS = "*_~`|<>[]#:-\\*_~" * 2


async def test_boards_and_results_full_of_the_longest_names(world):
    await schedule(world)
    await world.execute(update(tournaments).values(week=9999))
    await crowd(world, [100, 99] + [98] * 1000)
    await enter(world, world.ann, -99, rounds=99)
    await world.execute(update(entries).values(name=SIGNS))
    await run_out(world)

    [results] = [post for post in world.posts() if "Week 9999: results" in post.text]
    assert "995 others" in results.text
    standings = await world.ann.click(results, "Standings")
    assert len(board(standings)) == 11
    assert len(board(await world.ann.run("leaderboard"))) == 10
    assert "Week 9999" in (await world.ann.run("tournament history")).text
    assert "1,003 players" in (await world.admin.run("tournament-admin export")).text


@pytest.mark.parametrize("size", [2, 3])
async def test_a_shared_table_named_in_markdown_signs(world, size):
    random = Random(size)
    names = ["*" * 31 + letter for letter in "abcd"[:size]]
    rows = [[name, *(str(random.randrange(10**30)) for _ in names)] for name in names]
    heading = [f"{names[0]} \\ {names[1]}", *names]
    table = "\n".join(["# " + "*" * 80, *map("\t".join, [heading, *rows])])
    card = await world.ann.run("solve", file=("signs.tsv", table.encode()))
    card = await world.ann.click(card, "Use table 1")
    assert f"{size}×{size}" in (await world.ann.click(card, "Share")).text


async def test_the_longest_memory_shows_only_part_of_its_table(world):
    card = await world.ann.run("rps play", opponent="pattern", memory=5, charts=False)
    await world.ann.play(card, "RPSSPR")
    assert "243 rows" in (await look(world.ann, card)).text


async def test_the_fastest_learner_is_explained(world):
    options = {"learning_rate": 5.0, "exploration": 0.0, "charts": False}
    card = await world.ann.play(await world.ann.run("rps play", **options), "R" * 19 + "S")
    assert "would have scored +18" in (await why_page(world.ann, card, "Its regret")).text


async def test_the_longest_settings_fit_a_buttons_id(world):
    settings = {"learning_rate": 0.012345678901234567, "exploration": 1.2345678901234567e-100}
    await world.ann.run("rps play", opponent="nash", charts=False)
    clash = await world.ann.run("rps play", opponent="mwu", fresh=True, private=True, **settings)
    card = await world.ann.click(clash, "Switch")
    assert "learning rate 0.0123457" in (await world.ann.click(card, "Details")).text
    await world.ann.play(card, "R" * 20)
    shared = await world.ann.click(await world.ann.click(card, "Share"), "With it")
    await world.bob.play(await world.bob.run("rps play"), "R")
    assert "Switch" in (await world.bob.click(shared, "Try to beat it")).buttons


async def test_the_longest_duel_between_the_longest_names(world):
    first, second = world.person(SIGNS), world.person(SIGNS[::-1])
    card = await accepted(first, second, wins=10)
    await throw_both(card, first, "R" * 9 + "P" * 10, second, "P" * 9 + "R" * 10)
    assert "Duel won 10–9" in card.text
    assert len(board(await first.run("leaderboard"))) == 2


async def test_the_most_public_channels(world):
    channels = [world.guild.create_text_channel(f"room-{number}") for number in range(25)]
    card = await world.admin.choose(await world.admin.run("rps-admin channels"), *channels)
    assert card.text.count("<#") == 25
    assert "a few others" in (await world.ann.run("duel")).text
