import random
from fractions import Fraction
from itertools import product

from bot.core.games import parse_tree, solve_tree
from bot.core.games.trees import analysis
from bot.core.games.trees.presets import TREE_PRESETS
from bot.core.games.trees.strategic_form import pure, strategic_form
from kit.trees import random_efg, regrets


def perfect(tree):
    return analysis.subgame_perfect(tree, solve_tree(tree).strategies)


def threats(tree):
    return analysis.threats(strategic_form(tree), perfect(tree).profiles)


def test_beer_and_quiche_has_two_pooling_families():
    found = perfect(TREE_PRESETS["beer-quiche"])
    assert found.infinite
    # The sender's two chances of beer, then the rival's of a duel after beer and after quiche.
    assert {tuple(mix[0] for plan in each for mix in plan) for each in found.profiles} == {
        (1, 1, 0, 1),
        (1, 1, 0, 0.5),
        (0, 0, 1, 0),
        (0, 0, 0.5, 0),
    }


def test_an_outside_option_leaves_each_equilibrium_of_the_subgame_and_no_empty_threat():
    tree = parse_tree(
        "A: out (2, 2), in; in > A: x, y; x > B (s): x (3, 1), y (0, 0); "
        "in > y > B (s): x (0, 0), y (1, 3)"
    )
    found = perfect(tree)
    assert (len(found.profiles), found.infinite, threats(tree)) == (3, False, [])


def test_staying_out_rests_on_a_threat_to_fight():
    [threat] = threats(TREE_PRESETS["entry"])
    assert (threat.profile, threat.sets) == ((((1, 0),), ((1, 0),)), [(2,)])
    assert threats(TREE_PRESETS["centipede"]) == []


def test_a_bet_is_a_bluff_one_time_in_four():
    tree = TREE_PRESETS["stripped-down-poker"]
    profile, [facing] = solve_tree(tree).strategies, tree.information_sets[1]
    belief = analysis.beliefs(tree, profile, facing)
    assert belief == (Fraction(3, 4), Fraction(1, 4))
    assert analysis.worth(tree, tree.values(profile), facing, belief) == (-1, -1)


def test_kuhn_poker_is_too_large_to_search():
    assert perfect(TREE_PRESETS["kuhn-poker"]) is None


def test_listed_equilibria_and_threats_agree_with_a_search_of_every_pure_profile():
    counted = 0
    for seed in range(120):
        tree = parse_tree(random_efg(random.Random(seed), 16, spread=30))
        found = perfect(tree)
        if not found or not strategic_form(tree):
            continue
        assert not any(any(regrets(tree, profile)) for profile in found.profiles)
        paths = {tuple(tree.reach(profile)) for profile in found.profiles}
        for threat in threats(tree):
            assert not any(regrets(tree, threat.profile, everywhere=False))
            assert any(regrets(tree, threat.profile))
            counted += 1
        plans = (
            product(*([pure(at, len(mix)) for at in range(len(mix))] for mix in plan))
            for plan in found.profiles[0]
        )
        for profile in product(*plans):
            assert any(regrets(tree, profile)) or tuple(tree.reach(profile)) in paths, seed
    assert counted > 10
