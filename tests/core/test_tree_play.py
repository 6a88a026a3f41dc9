"""Trees on the engine, the learner, and two learners against each other."""

from collections import Counter
from fractions import Fraction
from random import Random
from statistics import median

import pytest

from bot.core import poker
from bot.core.engine import OPPONENT, PLAYER, play_hand
from bot.core.games.trees.counterfactual import Evaluator, as_odds
from bot.core.games.trees.presets import TREE_PRESETS
from bot.core.games.trees.reading import parse_tree
from bot.core.opponents.trees import TreeLearner, TreeNash
from bot.core.poker import Habit
from bot.core.stored_games import load_game
from bot.core.tree_autoplay import DEFAULT_LEARNING_RATE, self_play
from bot.core.tree_game import solved_tree, why_not_playable
from kit.trees import random_efg, regrets


def play(game, opponent, mixes, random, hands=20):
    """`mixes` are the person's, for each of their information sets."""
    played = []
    opponent.begin_game()
    for _ in range(hands):
        plan = opponent.plan(random)

        def choose(seat, seen, options, plan=plan):
            if seat == OPPONENT:
                return game.planned_move(plan, seat, seen)
            return random.choices(options, mixes[game.tree.nodes[seen].information_set])[0]

        played.append(play_hand(game, choose, random.getrandbits(128)))
        opponent.observe_hand(played[-1])
    return played


def with_habit(game, habit, odds):
    mixes = as_odds(game.equilibrium[game.side])
    [spot] = (each for each in poker.spots(game, PLAYER) if each.habit is habit)
    mixes[spot.information_set] = [odds if move == spot.move else 1 - odds for move in (0, 1)]
    return mixes


def its_odds(game, opponent, habit):
    [spot] = (each for each in poker.spots(game, OPPONENT) if each.habit is habit)
    return opponent.mix()[spot.place]


@pytest.mark.parametrize(
    ("key", "side"), [("stripped-down-poker", 0), ("kuhn-poker", 0), ("kuhn-poker", 1)]
)
def test_in_twenty_hands_it_stops_calling_the_honest_and_calls_the_bluffer(key, side):
    game, ends = solved_tree(TREE_PRESETS[key], side), {0: [], 1: []}
    start = its_odds(game, TreeLearner(game), Habit.CALL)
    for seed in range(40):
        for bluffs, found in ends.items():
            learner = TreeLearner(game)
            play(game, learner, with_habit(game, Habit.BLUFF, bluffs), Random(seed))
            found.append(its_odds(game, learner, Habit.CALL))
    print(f"{key} {side}: {start:.1%}, then {median(ends[0]):.1%} or {median(ends[1]):.1%}")
    assert median(ends[0]) < start / 2
    assert 1 - median(ends[1]) < (1 - start) / 2


def test_it_never_learns_to_call_someone_who_never_bets():
    game = solved_tree(TREE_PRESETS["kuhn-poker"], 0)
    for seed in range(10):
        learner = TreeLearner(game)
        play(game, learner, [[1, 0]] * 6, Random(seed))
        assert its_odds(game, learner, Habit.CALL) == pytest.approx(1 / 3)


def test_it_bluffs_someone_who_folds_and_notices_when_they_change():
    game = solved_tree(TREE_PRESETS["stripped-down-poker"], 1)
    learner, random = TreeLearner(game), Random(1)
    play(game, learner, with_habit(game, Habit.CALL, 0), random, hands=200)
    assert its_odds(game, learner, Habit.BLUFF) > 0.99
    for _game in range(3):
        play(game, learner, with_habit(game, Habit.CALL, 1), random)
    assert its_odds(game, learner, Habit.BLUFF) < 0.1


def test_chance_deals_each_branch_its_exact_share():
    game = solved_tree(TREE_PRESETS["beer-quiche"], 0)
    hands = (play_hand(game, lambda *_: None, luck) for luck in range(10))
    dealt = Counter(game.tree.history(game.node(hand)) for hand in hands)
    assert dealt == {("Strong",): 9, ("Weak",): 1}


def test_random_trees_are_stored_whole_and_both_opponents_play_them():
    random, tried = Random(5), 0
    while tried < 25:
        tree = parse_tree(random_efg(random, 25))
        if why_not_playable(tree):
            continue
        tried += 1
        game = solved_tree(tree, tried % 2)
        back = load_game(game.dumps())
        assert (back.tree, back.equilibrium, back.key) == (tree, game.equilibrium, game.key)
        even = [[1] * len(mix) for mix in game.equilibrium[game.side]]
        for opponent in (TreeNash(back), TreeLearner(back)):
            play(back, opponent, even, random)
            assert sum(opponent.mix()) == pytest.approx(len(game.equilibrium[1 - game.side]))
        mixes = tuple(
            tuple((Fraction(1, len(mix)),) * len(mix) for mix in own) for own in game.equilibrium
        )
        best = [Evaluator(tree, side).best_reply(as_odds(mixes[1 - side])) for side in (0, 1)]
        gains = [most - paid for most, paid in zip(best, tree.values(mixes)[0], strict=True)]
        assert gains == pytest.approx(regrets(tree, mixes, everywhere=False))


def test_two_learners_find_the_equilibrium_of_kuhn_poker():
    points = self_play(TREE_PRESETS["kuhn-poker"], 1000, 1, DEFAULT_LEARNING_RATE)
    assert points[0].exploitability > 0.3
    assert points[-1].exploitability < 0.01
    second = points[-1].averages[1]
    # The jack bets after a check, and the queen calls a bet.
    assert [second[0][1], second[3][1]] == pytest.approx([1 / 3, 1 / 3], abs=0.03)
