import math
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.core.evidence import chance_as_far_from_a_third
from bot.core.habits import Cue, find_habits
from bot.core.record import EndedGame
from kit.habits import LENGTHS, power, random_games, repeater_games, told


def game(moves, throws=None):
    return EndedGame("nash", *(bytes(map("RPS".index, each)) for each in (moves, throws or moves)))


@given(st.integers(0, 80), st.integers(0, 80))
def test_the_tail_is_the_exact_binomial(count, others):
    total = count + others
    side = range(count, total + 1) if 3 * count >= total else range(count + 1)
    exact = sum(math.comb(total, hits) * 2 ** (total - hits) for hits in side) / 3**total
    assert chance_as_far_from_a_third(count, total) == pytest.approx(exact, abs=1e-12)


def test_each_cue_counts_what_followed_it():
    counts = find_habits([game("RRPR", "SPPR")]).counts
    assert counts == {
        Cue.NOTHING: [3, 1, 0],
        Cue.ROCK: [1, 1, 0],
        Cue.PAPER: [1, 0, 0],
        Cue.SCISSORS: [0, 0, 0],
        Cue.ANY_ROUND: [1, 1, 1],
        Cue.WIN: [1, 0, 0],
        Cue.LOSS: [0, 1, 0],
        Cue.TIE: [0, 0, 1],
    }


def test_nothing_is_counted_from_one_game_into_the_next():
    habits = find_habits([game(letter) for letter in "RPS" * 100])
    assert habits.strongest is None
    assert sum(map(sum, habits.counts.values())) == 300
    assert habits.trend.latest < 60


@pytest.mark.parametrize(
    ("moves", "copies", "habit"),
    [
        ("R" * 20, 1, (Cue.NOTHING, 0, 20, 20)),
        ("R" * 20, 5000, (Cue.NOTHING, 0, 100_000, 100_000)),
        ("RPS" * 6, 1, (Cue.ANY_ROUND, 1, 17, 17)),
        ("RPSRSPR", 10, (Cue.ANY_ROUND, 0, 0, 60)),
    ],
)
def test_the_plainest_description_of_a_habit_wins(moves, copies, habit):
    assert find_habits([game(moves)] * copies).strongest == habit


@pytest.mark.parametrize("rounds", LENGTHS)
def test_at_most_one_random_player_in_twenty_is_told_of_anything(rounds):
    assert told(lambda random: random_games(random, rounds), 500).anything <= 0.05


def test_a_player_who_repeats_a_winning_move_is_found_out_by_200_rounds():
    assert power("mwu", 100) >= 0.9


def test_a_trend_needs_a_change_in_the_player():
    random = Random(0)
    habitual, fresh = [game("RPS" * 6 + "RP")] * 10, random_games(random, 200)
    better, worse = find_habits(habitual + fresh).trend, find_habits(fresh + habitual).trend
    assert (better.is_real, better.latest < better.earlier) == (True, True)
    assert (worse.is_real, worse.latest > worse.earlier) == (True, True)
    assert find_habits(habitual[:4]).trend is None
    assert told(lambda random: repeater_games(random, 200, "nash", 0.9), 100).trend <= 0.05
