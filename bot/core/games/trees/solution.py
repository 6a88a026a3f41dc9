"""A subgame-perfect equilibrium, found by solving the smallest subgames first."""

from dataclasses import dataclass
from fractions import Fraction

from bot.core.games.matrix_game import SIDES
from bot.core.games.trees import sequence_form
from bot.core.games.trees.tree import Mixes, Pair, Profile, Tree, expected


@dataclass(frozen=True)
class TreeSolution:
    payoffs: Pair
    strategies: Profile
    """For each player, a mix for each of their information sets, in the order of the text."""


def solve_tree(tree: Tree) -> TreeSolution:
    """One subgame-perfect equilibrium, in exact fractions.

    Even at an information set that is never reached, the player makes a best reply to some belief.
    """
    mixes: Mixes = {}
    solved = {at: node.payoffs for at, node in enumerate(tree.nodes) if not node.moves}
    for root in reversed(tree.subgames):
        node, children = tree.nodes[root], tree.children[root]
        if not tree.is_one_turn(root):
            mixes |= sequence_form.equilibrium(tree, root, solved)
        elif node.player in SIDES:
            best = max(children, key=lambda child: solved[child][node.player])
            mixes[node.player, node.information_set] = tuple(Fraction(c == best) for c in children)
        for at in reversed(tree.subtree(root)):
            if at not in solved:
                below = tree.nodes[at]
                mix = below.chances or mixes[below.player, below.information_set]
                solved[at] = expected(mix, [solved[child] for child in tree.children[at]])
    strategies = tuple(
        tuple(mixes[side, number] for number in range(len(tree.information_sets[side])))
        for side in SIDES
    )
    return TreeSolution(solved[0], strategies)
