"""The suite that every opponent in the catalog must pass."""

import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.core.opponents import create
from bot.core.opponents.catalog import OPPONENTS
from bot.features.play.cards.mind import paragraphs

every_opponent = pytest.mark.parametrize("name", OPPONENTS)
rounds = st.lists(st.tuples(st.integers(0, 2), st.integers(0, 2)), max_size=45)


@every_opponent
@given(rounds=rounds)
def test_mix_is_a_distribution_and_looking_changes_nothing(name, rounds):
    watched, unwatched = create(name), create(name)
    for own, player in rounds:
        mix = watched.mix()
        assert len(mix) == 3
        assert min(mix) >= 0
        assert sum(mix) == pytest.approx(1)
        watched.observe(own, player)
        unwatched.observe(own, player)
    assert list(paragraphs(watched.mind()))
    assert watched.mix() == unwatched.mix()
    assert watched.save() == unwatched.save()


@every_opponent
@given(rounds=rounds)
def test_saving_and_loading_between_rounds_changes_nothing(name, rounds):
    kept, reloaded = create(name), create(name)
    for number, (own, player) in enumerate(rounds):
        state, reloaded = reloaded.save(), create(name)
        reloaded.load(state)
        for opponent in (kept, reloaded):
            if number % 20 == 0:
                opponent.begin_game()
            opponent.observe(own, player)
    assert reloaded.mix() == kept.mix()
    assert reloaded.save() == kept.save()
    assert reloaded.verdict() == kept.verdict()


@every_opponent
@pytest.mark.parametrize("move", [-1, 3, 0.5, "rock", None])
def test_refuses_what_is_not_a_move_and_learns_nothing_from_it(name, move):
    opponent = create(name)
    for moves in [(0, move), (move, 0)]:
        with pytest.raises(ValueError, match="A move is"):
            opponent.observe(*moves)
    assert opponent.save() == create(name).save()


@every_opponent
def test_takes_numpy_integers(name):
    plain, typed = create(name), create(name)
    plain.observe(0, 2)
    typed.observe(np.uint8(0), np.uint8(2))
    assert typed.save() == plain.save()


@every_opponent
def test_fits_a_command_choice(name):
    assert len(OPPONENTS[name].description) <= 70
    assert len(OPPONENTS[name].title) <= 16


@pytest.mark.parametrize(
    ("name", "settings", "cause"),
    [
        ("chess", {}, "no opponent 'chess'"),
        ("nash", {"memory": 2}, "choose `opponent: pattern`"),
        ("mwu", {"speed": 2}, "no `speed` setting"),
        ("mwu", {"learning_rate": 0}, "from 0.01 to 5"),
        ("mwu", {"exploration": float("nan")}, "from 0 to 1"),
        ("pattern", {"memory": 2.5}, "whole number"),
    ],
)
def test_create_names_what_does_not_fit(name, settings, cause):
    with pytest.raises(ValueError, match=cause):
        create(name, **settings)


@pytest.mark.processes
def test_the_library_imports_neither_discord_nor_sqlalchemy():
    program = "import sys, bot.core.opponents; print({'discord', 'sqlalchemy'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "set()"
