"""The simplex method in exact integer arithmetic: maximise c·z subject to Mz ≤ b and z ≥ 0."""

from fractions import Fraction

from bot.core.games.tableau import Tableau


def optimise(tableau: Tableau) -> Tableau:
    """Pivot from a feasible tableau to an optimal one. The objective must be bounded."""
    while (column := _steepest_edge(tableau)) is not None:
        tableau = tableau.pivoted(tableau.leaving_row(column), column)
    return tableau


def _steepest_edge(tableau: Tableau) -> int | None:
    """The entering column that gains most per unit of distance, or None at the optimum.

    Taking the largest coefficient instead needs exponentially many pivots on Klee-Minty tables.
    """
    *rows, costs = tableau.rows

    def slope(column: int) -> Fraction:
        return Fraction(-costs[column], tableau.determinant + sum(abs(row[column]) for row in rows))

    return max((at for at, cost in enumerate(costs[:-1]) if cost < 0), key=slope, default=None)
