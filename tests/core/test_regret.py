import math
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.core.games.matrix_game import from_payoffs
from bot.core.games.view import RPS, View
from bot.core.opponents import create, create_for
from bot.core.regret import (
    hedge_bounds,
    opponent_regret,
    player_regret,
    regret,
    regrets,
    useful_bound,
)
from bot.core.rounds import Round, play_round, seal
from bot.core.rps import PAPER, ROCK, SCISSORS, UNIFORM

moves = st.lists(st.integers(0, 2), min_size=1, max_size=20)


def played(opponent, moves):
    random = Random(0)
    return [play_round(opponent, seal(opponent, random), move) for move in moves]


def test_twenty_rocks_in_both_units():
    rounds = played(create("mwu", exploration=0), [ROCK] * 20)
    found = opponent_regret(rounds)
    assert (found.best_move, found.best_total) == (PAPER, 20)
    assert found.amount == pytest.approx(14.1087, abs=1e-4)
    textbook_bound_in_loss_units = math.log(3) / 0.1 + 0.1 * 20
    assert textbook_bound_in_loss_units == pytest.approx(12.986, abs=1e-3)
    assert found.amount / 2 == pytest.approx(7.0544, abs=1e-4)
    assert hedge_bounds(20, 1 / 3, RPS, 0.1, 0) == pytest.approx(
        2 * (math.log(3) / 0.1 + 0.1 * 20 / 8)
    )


def test_a_persons_regret_uses_the_moves_they_threw():
    pairs = [(ROCK, PAPER), (SCISSORS, PAPER), (PAPER, PAPER), (ROCK, ROCK)]
    found = player_regret([Round(move, throw, UNIFORM, b"") for move, throw in pairs])
    assert (found.best_move, found.best_total, found.amount) == (SCISSORS, 2, 2)


tables = st.lists(st.lists(st.integers(-9, 9), min_size=3, max_size=3), min_size=2, max_size=5)


@given(tables, moves, moves, st.floats(0.01, 5), st.floats(0, 1))
def test_the_bound_holds_for_a_remembered_opponent_on_any_table(
    table, before, game, learning_rate, exploration
):
    matrix = from_payoffs(table, table)
    settings = {"learning_rate": learning_rate, "exploration": exploration}
    opponent, view = create_for(matrix, "mwu", "row", **settings), View(matrix, 0)
    played(opponent, before)
    opponent.begin_game()
    mixes = [each.mix for each in played(opponent, game)]
    bound = useful_bound("mwu", settings, mixes, game, view)
    assert bound is None or regret(mixes, game, view).amount <= bound + 1e-9


@pytest.mark.parametrize(("rate", "bound"), [(0.1, None), (0.5, 8.205), (5, None)])
def test_a_bound_is_given_only_if_it_beats_playing_at_random(rate, bound):
    settings = {"learning_rate": rate, "exploration": 0.1}
    mixes = [each.mix for each in played(create("mwu", **settings), [ROCK] * 20)]
    assert useful_bound("mwu", settings, mixes, [ROCK] * 20) == pytest.approx(bound, abs=1e-3)
    assert useful_bound("frequency", {}, mixes, [ROCK] * 20) is None


def test_five_rocks_move_a_quick_learner():
    assert played(create("mwu", learning_rate=0.5), [ROCK] * 6)[-1].mix[PAPER] == pytest.approx(
        0.691, abs=5e-4
    )


@given(moves)
def test_running_regret_is_the_regret_of_each_prefix(game):
    rounds = played(create("mwu", learning_rate=1), game)
    prefixes = [opponent_regret(rounds[: end + 1]).amount for end in range(len(rounds))]
    assert list(regrets([each.mix for each in rounds], game)) == pytest.approx(prefixes, abs=1e-9)
