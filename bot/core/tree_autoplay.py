"""Two learners play a zero-sum tree: counterfactual regret minimisation, with Hedge."""

from random import Random
from typing import NamedTuple

from bot.core.games.matrix_game import SIDES
from bot.core.games.trees.counterfactual import Evaluator, Odds, hedge_mix, shares
from bot.core.games.trees.tree import Tree

DEFAULT_LEARNING_RATE = 4.0
_MOST_POINTS = 200


class Point(NamedTuple):
    round: int
    averages: tuple[Odds, Odds]
    """Each player's average play so far, which is what converges."""
    exploitability: float
    """What a best reply gains a hand beyond the game's value, averaged over the two sides."""


def self_play(tree: Tree, rounds: int, seed: int, learning_rate: float) -> list[Point]:
    """Both start from random odds. In a round, each in turn learns from every possible deal."""
    random, evaluators = Random(seed), [Evaluator(tree, side) for side in SIDES]
    firsts = [[members[0] for members in sets] for sets in tree.information_sets]
    logs = [[[random.random() for _ in tree.children[at]] for at in own] for own in firsts]
    sums = [[[0.0] * len(row) for row in own] for own in logs]
    marks = {round(rounds ** (step / _MOST_POINTS)) for step in range(_MOST_POINTS + 1)}
    points = []
    for number in range(1, rounds + 1):
        for side, evaluator in enumerate(evaluators):
            own, other = (list(map(hedge_mix, logs[each])) for each in (side, 1 - side))
            reach: list[float] = []
            for at, (_reach, values) in enumerate(evaluator.move_values(own, other)):
                # The average counts a situation by how likely its own moves were to lead there.
                last = tree.last_moves[firsts[side][at]][side]
                reach.append(reach[last[0]] * own[last[0]][last[1]] if last else 1.0)
                for move, value in enumerate(values):
                    sums[side][at][move] += reach[at] * own[at][move]
                    logs[side][at][move] += learning_rate * value / evaluator.spread
        if number in marks:
            first, second = (list(map(shares, own)) for own in sums)
            gains = evaluators[0].best_reply(second) + evaluators[1].best_reply(first)
            points.append(Point(number, (first, second), gains / 2))
    return points
