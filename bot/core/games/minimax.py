"""Solves a constant-sum game as one linear programme (Dantzig, 1951).

With the row side's payoffs A made positive, the column side maximises Σy subject to Ay ≤ 1 and
y ≥ 0. Scaled to sum to 1, the solution is its mix, and the dual solution is the row side's.
"""

from dataclasses import dataclass

from bot.core.games.matrix_game import Equilibrium, Matrix, normalise
from bot.core.games.simplex import optimise
from bot.core.games.tableau import Tableau


@dataclass(frozen=True)
class Optimum:
    equilibrium: Equilibrium
    unique: bool
    """If false, there are infinitely many equilibria."""


def minimax(row_payoffs: Matrix) -> Optimum:
    """An extreme equilibrium of the zero-sum game with these payoffs for the row side."""
    tableau = optimise(Tableau.for_game(row_payoffs))
    values, costs = tableau.values(), tableau.reduced_costs()
    width = len(row_payoffs[0])
    # Some optimum has a positive value or reduced cost for every variable (Goldman and Tucker,
    # 1956). If this one does not, there must be another.
    unique = all(value or cost for value, cost in zip(values, costs, strict=True))
    return Optimum((normalise(costs[width:]), normalise(values[:width])), unique)
