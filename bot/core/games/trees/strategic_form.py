"""The reduced strategic form of a tree or of a subgame, and its Nash equilibria."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import product

from bot.core.errors import UserError
from bot.core.games.matrix_game import SIDES, MatrixGame, Strategy, from_payoffs
from bot.core.games.solution import Solution, solve
from bot.core.games.trees.tree import Mixes, Pair, Tree

MAX_PLANS = 32

Plan = dict[int, int]
"""A pure strategy: a move for each information set that the player's own moves do not rule out."""


@dataclass(frozen=True)
class StrategicForm:
    tree: Tree
    plans: Sequence[Sequence[Plan]]
    payoffs: Sequence[Sequence[Sequence[Fraction]]]
    """Indexed [player][the first player's plan][the second's]."""

    @property
    def table(self) -> MatrixGame | None:
        """None if it is past the table solver's limits."""
        try:
            return from_payoffs(*self.payoffs)
        except UserError:
            return None

    def equilibria(self) -> Solution:
        """Past the table solver's limits, only the pure ones."""
        if table := self.table:
            return solve(table)
        (first, second), (rows, columns) = self.payoffs, map(len, self.plans)
        best_down, best_across = list(map(max, zip(*first, strict=True))), list(map(max, second))
        found = tuple(
            (pure(row, rows), pure(column, columns))
            for row, column in product(range(rows), range(columns))
            if (first[row][column], second[row][column]) == (best_down[column], best_across[row])
        )
        return Solution(found, infinite=False, complete=False)

    def behaviour(self, equilibrium: Sequence[Strategy]) -> Mixes:
        """The same play as a mix at each information set that it can reach (Kuhn, 1953)."""
        weights: dict[tuple[int, int], list[Fraction]] = {}
        for side in SIDES:
            for plan, weight in zip(self.plans[side], equilibrium[side], strict=True):
                for number, move in plan.items() if weight else ():
                    moves = self.tree.nodes[self.tree.information_sets[side][number][0]].moves
                    weights.setdefault((side, number), [Fraction(0)] * len(moves))[move] += weight
        return {at: tuple(each / sum(mix) for each in mix) for at, mix in weights.items()}


def pure(move: int, moves: int) -> Strategy:
    return tuple(Fraction(each == move) for each in range(moves))


def strategic_form(
    tree: Tree, root: int = 0, solved: Mapping[int, Pair] | None = None
) -> StrategicForm | None:
    """From `root` down to the endings or the nodes in `solved`. None past `MAX_PLANS` a side."""
    plans: list[list[Plan]] = [[{}], [{}]]
    endings = []
    stack: list[tuple[int, Fraction, list[Plan]]] = [(root, Fraction(1), [{}, {}])]
    while stack:
        at, chance, made = stack.pop()
        node = tree.nodes[at]
        if not node.moves or (solved and at in solved):
            endings.append((chance, made, (solved or {}).get(at, node.payoffs)))
            continue
        if (side := node.player) in SIDES:
            choices = [{node.information_set: move} for move in range(len(node.moves))]
            plans[side] = [
                plan | choice
                for plan in plans[side]
                for choice in (choices if _lacks(plan, made[side], node.information_set) else [{}])
            ]
            if len(plans[side]) > MAX_PLANS:
                return None
        for move, child in reversed(list(enumerate(tree.children[at]))):
            after = [made[each] | choices[move] if each == side else made[each] for each in SIDES]
            stack.append((child, chance * node.chances[move] if node.chances else chance, after))
    payoffs = [[[Fraction(0)] * len(plans[1]) for _ in plans[0]] for _ in SIDES]
    for chance, made, pair in endings:
        rows, columns = (
            [at for at, plan in enumerate(plans[side]) if made[side].items() <= plan.items()]
            for side in SIDES
        )
        for side, row, column in product(SIDES, rows, columns):
            payoffs[side][row][column] += chance * pair[side]
    return StrategicForm(tree, plans, payoffs)


def _lacks(plan: Plan, made: Plan, information_set: int) -> bool:
    """Whether a plan leads to a set, by the moves in `made`, and has no move there yet."""
    return information_set not in plan and made.items() <= plan.items()
