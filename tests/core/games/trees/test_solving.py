import random
from fractions import Fraction

import pytest

from bot.core.games import parse_tree, solve_tree
from bot.core.games.trees.presets import TREE_PRESETS
from kit.trees import random_efg, regrets

THIRD = Fraction(1, 3)


@pytest.mark.parametrize(
    ("key", "payoffs"),
    [
        ("kuhn-poker", "-1/18 1/18"),
        ("stripped-down-poker", "1/3 -1/3"),
        ("entry", "1 1"),
        ("centipede", "4 1"),
        ("stackelberg", "18 9"),
        ("beer-quiche", "29/10 9/10"),
    ],
)
def test_presets_have_their_known_payoffs(key, payoffs):
    solution = solve_tree(TREE_PRESETS[key])
    assert solution.payoffs == tuple(map(Fraction, payoffs.split()))
    assert not any(regrets(TREE_PRESETS[key], solution.strategies))


def test_kuhn_poker_is_played_as_kuhn_found():
    first, second = solve_tree(TREE_PRESETS["kuhn-poker"]).strategies
    bluff = first[0][1]
    assert [mix[1] for mix in first] == [bluff, 0, 3 * bluff, 0, bluff + THIRD, 1]
    assert [mix[1] for mix in second] == [THIRD, 0, 0, THIRD, 1, 1]


def test_strategies_come_in_the_order_of_the_text():
    tree = parse_tree("A: x, y; y > B: a (0, 1), b (0, 0); x > B: c (1, 0), d (1, 1), e (1, 0)")
    assert solve_tree(tree).strategies == (((1, 0),), ((1, 0), (0, 1, 0)))


def test_a_set_that_is_never_reached_gets_no_dominated_move():
    tree = parse_tree(
        "A: out (9,0), x, y; x > B (in): bad (0,0), good (1,1); y > B (in): bad (0,0), good (1,2)"
    )
    assert solve_tree(tree).strategies == (((1, 0, 0),), ((0, 1),))


def test_the_check_notices_a_threat_that_is_not_credible():
    tree, threat = TREE_PRESETS["entry"], (((1, 0),), ((1, 0),))
    assert not any(regrets(tree, threat, everywhere=False))
    assert max(regrets(tree, threat)) == 2


@pytest.mark.parametrize(("size", "spread", "count"), [(15, 1, 150), (60, 3, 60), (500, 50, 2)])
def test_nobody_gains_by_a_best_reply_in_any_subgame(size, spread, count):
    for seed in range(count):
        tree = parse_tree(random_efg(random.Random(seed), size, spread=spread))
        solution = solve_tree(tree)
        assert all(sum(mix) == 1 and min(mix) >= 0 for plan in solution.strategies for mix in plan)
        assert not any(regrets(tree, solution.strategies)), seed
        assert solution.payoffs == tree.values(solution.strategies)[0]


def test_a_tree_may_be_as_deep_as_it_is_large():
    tree = parse_tree("A: x\n" + "x > B: x\n" * 497 + "x > A: x (1, 2)")
    assert (len(tree.nodes), solve_tree(tree).payoffs) == (500, (1, 2))
