"""An equilibrium of one subgame, by the sequence form (Koller, Megiddo and von Stengel, 1996).

A player's *sequence* is their own moves on the way to a node, and is known by its last move. Each
sequence of n moves must be played with a probability of at least εⁿ (Miltersen and Sørensen, 2010).
Every information set is then reached, so play is a best reply even where it never comes as ε → 0.
"""

from collections import defaultdict
from fractions import Fraction

from bot.core.games.matrix_game import SIDES, Strategy
from bot.core.games.trees.lemke import Sparse, lemke
from bot.core.games.trees.tree import Mixes, Pair, Tree

_ONE = Fraction(1)


def equilibrium(tree: Tree, root: int, solved: dict[int, Pair]) -> Mixes:
    """A mix for each (player, information set) from `root` down to the nodes in `solved`."""
    problem = _Problem()
    endings = []
    stack = [(root, _ONE, [problem.sequence(0) for _ in SIDES])]
    sets: dict[tuple[int, int], list[int]] = {}
    while stack:
        index, chance, sequences = stack.pop()
        node, children = tree.nodes[index], tree.children[index]
        if index in solved:
            endings.append((chance, sequences, solved[index]))
        elif node.player in SIDES:
            which = (node.player, node.information_set)
            if which not in sets:
                sets[which] = problem.information_set(sequences[node.player], len(children))
            for child, sequence in zip(children, sets[which], strict=True):
                extended = [sequence if side == node.player else sequences[side] for side in SIDES]
                stack.append((child, chance, extended))
        else:
            for child, probability in zip(children, node.chances, strict=True):
                stack.append((child, chance * probability, sequences))
    for side in SIDES:
        # Each player minimises a positive cost, so that no constraint needs to be an equation.
        ceiling = 1 + max(payoffs[side] for _, _, payoffs in endings)
        for chance, sequences, payoffs in endings:
            problem.add(sequences[side], sequences[1 - side], chance * (ceiling - payoffs[side]))
    weights = problem.weights()
    return {which: _limit([weights[at] for at in moves]) for which, moves in sets.items()}


class _Problem:
    """It has a variable for each sequence's weight above its floor, and for each set's value."""

    def __init__(self) -> None:
        self._matrix: list[Sparse] = []
        self._constants: list[Sparse] = []
        self._lengths: dict[int, int] = {}

    def sequence(self, length: int) -> int:
        self._lengths[variable := self._variable()] = length
        return variable

    def information_set(self, parent: int, moves: int) -> list[int]:
        """Its sequences, whose weights must add up to that of the sequence that leads to it."""
        value = self._variable()
        sequences = [self.sequence(self._lengths[parent] + 1) for _ in range(moves)]
        for sequence in (parent, *sequences):
            sign = -_ONE if sequence == parent else _ONE
            self.add(value, sequence, sign)
            self._matrix[sequence][value] = -sign
        return sequences

    def add(self, row: int, sequence: int, amount: Fraction) -> None:
        """Adds `amount` times the whole weight of `sequence` to a row."""
        self._matrix[row][sequence] += amount
        self._constants[row][self._lengths[sequence]] += amount

    def weights(self) -> list[Sparse]:
        found = lemke(self._matrix, self._constants)
        for sequence, length in self._lengths.items():
            found[sequence][length] = found[sequence].get(length, 0) + _ONE
        return found

    def _variable(self) -> int:
        self._matrix.append(defaultdict(Fraction))
        self._constants.append(defaultdict(Fraction))
        return len(self._matrix) - 1


def _limit(weights: list[Sparse]) -> Strategy:
    """The weights' shares as ε → 0."""
    power = min(power for weight in weights for power, entry in weight.items() if entry)
    leading = [weight.get(power, Fraction(0)) for weight in weights]
    total = sum(leading)
    return tuple(entry / total for entry in leading)
