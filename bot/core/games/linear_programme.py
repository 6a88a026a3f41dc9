"""Solves a linear programme exactly: maximise c·z subject to Mz ≤ b and z ≥ 0.

Exact pivoting alone takes seconds, or minutes with long payoffs, to find the best correlated
equilibrium of an 8×8 game. So an approximate simplex method proposes the optimal basis, which is
then solved and checked exactly (Applegate, Cook, Dash and Espinoza, 2007). If no proposal passes,
exact pivoting finds the optimum. Rounding can cost time, but never gives a wrong answer.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from bot.core.games.approximate_simplex import Basis, candidate_bases
from bot.core.games.lifting import solve_with_transpose
from bot.core.games.simplex import optimise
from bot.core.games.tableau import Tableau

SMALL = 100
"""Programmes with up to this many coefficients go straight to exact pivoting.

The two methods can choose different optima where several tie, so changing this changes answers.
"""


@dataclass(frozen=True)
class Vertex:
    """The optimal solutions of a programme and its dual, as numerators over `denominator`."""

    primal: list[int]
    dual: list[int]
    denominator: int


def maximise(
    objective: Sequence[int], matrix: Sequence[Sequence[int]], limits: Sequence[int]
) -> Vertex:
    """The arguments are c, M and b. No limit may be negative, and the objective must be bounded."""
    start = Tableau.for_programme(objective, matrix, limits)
    if len(objective) * len(limits) > SMALL:
        for basis in candidate_bases(start.rows):
            if vertex := _vertex_if_optimal(start.rows, basis):
                return vertex
    end, width = optimise(start), len(objective)
    return Vertex(end.values()[:width], end.reduced_costs()[width:], end.determinant)


def _vertex_if_optimal(rows: list[list[int]], basis: Basis) -> Vertex | None:
    """Solve for the vertex of `basis` exactly, and return it if it is optimal.

    A basis gives the programme and its dual the same objective value, so it is optimal if both
    solutions are feasible.
    """
    tight, basic = basis
    table = np.array(rows, dtype=object)
    matrix, limits, objective = table[:-1, :-1], table[:-1, -1], -table[-1, :-1]
    solved = solve_with_transpose(matrix[np.ix_(tight, basic)], limits[tight], objective[basic])
    if solved is None:
        return None
    primal, dual = np.zeros_like(objective), np.zeros_like(limits)
    primal[basic], dual[tight], denominator = solved
    primal_slacks = limits * denominator - matrix @ primal
    dual_slacks = dual @ matrix - objective * denominator
    if min(*primal, *dual, *primal_slacks, *dual_slacks) < 0:
        return None
    return Vertex(primal.tolist(), dual.tolist(), denominator)
