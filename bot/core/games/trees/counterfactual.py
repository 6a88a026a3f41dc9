"""What each move of a tree is worth against given play, in floating point, for learners."""

import math
from collections.abc import Sequence
from functools import cache
from operator import mul

from bot.core.games.matrix_game import SIDES, Strategy
from bot.core.games.trees.tree import Tree

Odds = Sequence[Sequence[float]]
"""One player's mix at each of their information sets."""


def as_odds(mixes: Sequence[Strategy]) -> list[list[float]]:
    return [list(map(float, mix)) for mix in mixes]


class Evaluator:
    """Values for one player of a tree. Each method takes their odds or the other player's."""

    def __init__(self, tree: Tree, side: int) -> None:
        self._tree, self._side = tree, side
        self._chances = [list(map(float, node.chances)) for node in tree.nodes]
        self._payoffs = [float(node.payoffs[side]) for node in tree.nodes]
        self._turns = [at for at, node in enumerate(tree.nodes) if node.moves]
        endings = [self._payoffs[at] for at, node in enumerate(tree.nodes) if not node.moves]
        self.spread = max(endings) - min(endings) or 1.0
        """The range of the player's payoffs."""

    def move_values(self, own: Odds, other: Odds) -> list[tuple[float, list[float]]]:
        """For each information set, how likely the others make it, and its counterfactual values.

        A move's counterfactual value is what it earns there, multiplied by that likelihood.
        """
        children, mixes = self._tree.children, self._mixes(own, other)
        reach, values = self._reach(mixes), self._payoffs.copy()
        for at in reversed(self._turns):
            values[at] = sum(map(mul, mixes[at], map(values.__getitem__, children[at])))
        return [
            (
                sum(reach[at] for at in members),
                [
                    sum(reach[at] * values[children[at][move]] for at in members)
                    for move in range(len(mix))
                ],
            )
            for members, mix in zip(self._tree.information_sets[self._side], own, strict=True)
        ]

    def best_reply(self, other: Odds) -> float:
        """The most that the player can expect against `other`."""
        tree, sets = self._tree, self._tree.information_sets[self._side]
        mixes = self._mixes([()] * len(sets), other)
        reach = self._reach(mixes)

        @cache
        def best_move(number: int) -> int:
            return max(
                range(len(tree.children[sets[number][0]])),
                key=lambda move: sum(
                    reach[at] * value(tree.children[at][move]) for at in sets[number]
                ),
            )

        @cache
        def value(at: int) -> float:
            node, children = tree.nodes[at], tree.children[at]
            if node.player == self._side:
                return value(children[best_move(node.information_set)])
            return sum(map(mul, mixes[at], map(value, children))) if children else self._payoffs[at]

        return value(0)

    def _mixes(self, own: Odds, other: Odds) -> list[Sequence[float]]:
        odds = (other, own) if self._side else (own, other)
        return [
            odds[node.player][node.information_set] if node.player in SIDES else chances
            for node, chances in zip(self._tree.nodes, self._chances, strict=True)
        ]

    def _reach(self, mixes: Odds) -> list[float]:
        """The probability of each node, if the player always moves towards it."""
        reach = [1.0] * len(mixes)
        for at in self._turns:
            is_own = self._tree.nodes[at].player == self._side
            for move, child in enumerate(self._tree.children[at]):
                reach[child] = reach[at] if is_own else reach[at] * mixes[at][move]
        return reach


def hedge_mix(log_weights: Sequence[float]) -> list[float]:
    largest = max(log_weights)
    return shares([math.exp(log - largest) for log in log_weights])


def shares(weights: Sequence[float]) -> list[float]:
    total = math.fsum(weights)
    return [weight / total for weight in weights]
