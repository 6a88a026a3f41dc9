from collections import Counter
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.core import luck
from bot.core.fairness import commitment, sealed_text
from bot.core.rounds import draw
from bot.core.rps import MOVES, PAPER, earnings, exploitability, normalised, payoff
from bot.core.table_game import ROCK_PAPER_SCISSORS


def test_payoffs():
    table = [[payoff(move, against) for against in MOVES] for move in MOVES]
    assert table == [[0, -1, 1], [1, 0, -1], [-1, 1, 0]]


@given(st.tuples(*[st.integers(0, 50)] * 3))
def test_earnings_are_expected_payoffs_and_sum_to_zero(counts):
    mix = normalised(counts)
    expected = [sum(mix[other] * payoff(move, other) for other in MOVES) for move in MOVES]
    assert earnings(mix) == pytest.approx(expected)
    assert sum(earnings(mix)) == pytest.approx(0)


def test_exploitability():
    assert exploitability((0.5, 0.3, 0.2)) == earnings((0.5, 0.3, 0.2))[PAPER] == pytest.approx(0.3)


def test_luck_over_twenty_rounds():
    assert luck.spread(20) == pytest.approx(3.65, abs=0.005)
    assert luck.chance_of_at_most(-5, 20) == pytest.approx(0.109, abs=0.0005)
    assert luck.chance_of_at_least(20, 20) == pytest.approx(3**-20)
    assert luck.chance_of_at_least(-20, 20) == 1


@pytest.mark.parametrize("net", [-40, 0, 1, 25, 60])
def test_long_records_use_a_close_approximation(net):
    exact = luck.score_distribution(1001)[net + 1001 :].sum()
    assert luck.chance_of_at_least(net, 1001) == pytest.approx(exact, abs=1e-4)


def test_throws_follow_the_mix():
    random = Random(0)
    counts = Counter(draw((0.7, 0, 0.3), random) for _ in range(5000))
    assert counts[PAPER] == 0
    assert counts[0] / 5000 == pytest.approx(0.7, abs=0.02)


def test_the_sealed_text_keeps_its_format():
    assert (
        sealed_text(ROCK_PAPER_SCISSORS, 42, 7, (PAPER,), b"\x00\xff") == "rpsbot:42:7:paper:00ff"
    )
    assert commitment("abc").startswith("ba7816bf8f01cfea")
