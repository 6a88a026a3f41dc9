import math
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.core.opponents import create
from bot.core.regret import hedge_bound, opponent_regret, player_regret, regrets
from bot.core.rounds import Round, play_round, seal
from bot.core.rps import PAPER, ROCK, SCISSORS, UNIFORM

moves = st.lists(st.integers(0, 2), min_size=1, max_size=20)


def played(opponent, moves):
    random = Random(0)
    return [play_round(opponent, seal(opponent, random), move) for move in moves]


def test_twenty_rocks_in_both_units():
    rounds = played(create("mwu", exploration=0), [ROCK] * 20)
    regret = opponent_regret(rounds)
    assert (regret.best_move, regret.best_total) == (PAPER, 20)
    assert regret.amount == pytest.approx(14.1087, abs=1e-4)
    textbook_bound_in_loss_units = math.log(3) / 0.1 + 0.1 * 20
    assert textbook_bound_in_loss_units == pytest.approx(12.986, abs=1e-3)
    assert regret.amount / 2 == pytest.approx(7.0544, abs=1e-4)
    assert hedge_bound(rounds, 0.1, 0) == pytest.approx(2 * (math.log(3) / 0.1 + 0.1 * 20 / 8))


def test_a_persons_regret_uses_the_moves_they_threw():
    pairs = [(ROCK, PAPER), (SCISSORS, PAPER), (PAPER, PAPER), (ROCK, ROCK)]
    regret = player_regret([Round(move, throw, UNIFORM, b"") for move, throw in pairs])
    assert (regret.best_move, regret.best_total, regret.amount) == (SCISSORS, 2, 2)


@given(moves, moves, st.floats(0.01, 5), st.floats(0, 1))
def test_the_bound_holds_for_a_remembered_opponent(before, game, learning_rate, exploration):
    opponent = create("mwu", learning_rate=learning_rate, exploration=exploration)
    played(opponent, before)
    opponent.begin_game()
    rounds = played(opponent, game)
    bound = hedge_bound(rounds, learning_rate, exploration)
    assert opponent_regret(rounds).amount <= bound + 1e-9


@given(moves)
def test_running_regret_is_the_regret_of_each_prefix(game):
    rounds = played(create("mwu", learning_rate=1), game)
    prefixes = [opponent_regret(rounds[: end + 1]).amount for end in range(len(rounds))]
    assert list(regrets([each.mix for each in rounds], game)) == pytest.approx(prefixes, abs=1e-9)
