"""Counterfactual regret minimisation (Zinkevich and others, 2007), on a zero-sum tree."""

from collections.abc import Sequence

from bot.core.games.matrix_game import SIDES
from bot.core.games.trees.tree import Tree

BySet = list[list[list[float]]]
"""A number for each player, information set and move."""


def matched(regrets: Sequence[float]) -> list[float]:
    """Odds in proportion to the positive regrets, or even odds if there are none."""
    total = sum(max(0, regret) for regret in regrets)
    return [max(0, regret) / total if total else 1 / len(regrets) for regret in regrets]


def train(tree: Tree, rounds: int) -> BySet:
    """Both players' average plans. In each round they take turns to learn from every deal."""
    regrets, played = _zeros(tree), _zeros(tree)
    for _round in range(rounds):
        for side in SIDES:
            plans = _plans(regrets)
            _value, worth, reach = _walk(tree, plans, side)
            for at, mix in enumerate(plans[side]):
                average = sum(odds * each for odds, each in zip(mix, worth[at], strict=True))
                for move, odds in enumerate(mix):
                    regrets[side][at][move] += worth[at][move] - average
                    played[side][at][move] += reach[at] * odds
    return _plans(played)


def exploitability(tree: Tree, plans: BySet) -> float:
    """What a best reply wins a hand, averaged over the two seats."""
    won = 0.0
    for side in SIDES:
        replied = list(plans)
        # Each pass settles at least one more set, from the end of the game backwards.
        for _pass in plans[side]:
            replied[side] = [
                [float(move == each.index(max(each))) for move in range(len(each))]
                for each in _walk(tree, replied, side)[1]
            ]
        won += _walk(tree, replied, side)[0]
    return won / 2


def _zeros(tree: Tree) -> BySet:
    return [[[0.0] * len(tree.children[at]) for at, *_ in sets] for sets in tree.information_sets]


def _plans(weights: BySet) -> BySet:
    return [list(map(matched, sets)) for sets in weights]


def _walk(tree: Tree, plans: BySet, side: int) -> tuple[float, list[list[float]], list[float]]:
    """A side's payoff, its moves' counterfactual values, and its own odds of reaching each set."""
    worth, reach = _zeros(tree)[side], [0.0] * len(plans[side])

    def visit(at: int, own: float, others: float) -> float:
        node, total = tree.nodes[at], 0.0
        if not node.moves:
            return float(node.payoffs[side])
        mix = list(map(float, node.chances)) or plans[node.player][node.information_set]
        for move, (odds, child) in enumerate(zip(mix, tree.children[at], strict=True)):
            if node.player == side:
                value = visit(child, own * odds, others)
                worth[node.information_set][move] += others * value
                reach[node.information_set] = own
            else:
                value = visit(child, own, others * odds)
            total += odds * value
        return total

    return visit(0, 1, 1), worth, reach
