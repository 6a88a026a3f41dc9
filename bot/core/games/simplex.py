"""A constant-sum game as one linear programme (Dantzig, 1951).

With the row side's payoffs A made positive, the column side maximises Σy subject to Ay ≤ 1 and
y ≥ 0. Scaled to sum to 1, the answer is its mix, and the dual's answer is the row side's.
"""

from dataclasses import dataclass
from fractions import Fraction

from bot.core.games.game import Equilibrium, Matrix, shares
from bot.core.games.tableau import Tableau


@dataclass(frozen=True)
class Optimum:
    equilibrium: Equilibrium
    unique: bool
    """If not, there are infinitely many equilibria."""


def minimax(row_payoffs: Matrix) -> Optimum:
    """An extreme equilibrium of the game in which the row side's gain is the other's loss."""
    tableau = optimal(Tableau.at_origin(row_payoffs))
    values, costs = tableau.values(), tableau.reduced_costs()
    width = len(row_payoffs[0])
    # Some optimum has a positive value or cost for every variable (Goldman and Tucker, 1956),
    # so if this one does not, it is not the only one.
    unique = all(value or cost for value, cost in zip(values, costs, strict=True))
    return Optimum((shares(costs[width:]), shares(values[:width])), unique)


def optimal(tableau: Tableau) -> Tableau:
    """The simplex method, from a feasible tableau whose objective is bounded."""
    while (column := _steepest_edge(tableau)) is not None:
        tableau = tableau.pivoted(tableau.leaving_row(column), column)
    return tableau


def _steepest_edge(tableau: Tableau) -> int | None:
    """The column that gains most for the distance moved, or None at the optimum.

    Taking the largest coefficient instead needs exponentially many pivots on Klee-Minty tables.
    """
    *rows, costs = tableau.rows

    def slope(column: int) -> Fraction:
        return Fraction(-costs[column], tableau.determinant + sum(abs(row[column]) for row in rows))

    return max((at for at, cost in enumerate(costs[:-1]) if cost < 0), key=slope, default=None)
