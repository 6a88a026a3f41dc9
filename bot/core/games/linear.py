"""Linear programmes in integers, solved exactly: maximise c·z subject to Mz ≤ b and z ≥ 0.

Exact pivots on long numbers are slow. So the optimal basis is first sought in rounded arithmetic,
and then solved and checked exactly (Applegate, Cook, Dash and Espinoza, 2007). Rounding can cost
time, but cannot change an answer.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from bot.core.games.lifting import solve_both_ways
from bot.core.games.rounded import likely_bases
from bot.core.games.simplex import optimal
from bot.core.games.tableau import Tableau

SMALL = 100
"""With up to this many coefficients, exact pivots are quicker than guessing."""


@dataclass(frozen=True)
class Vertex:
    """An optimum and the dual's, both as numerators over `denominator`."""

    primal: list[int]
    dual: list[int]
    denominator: int


def maximise(
    gains: Sequence[int], matrix: Sequence[Sequence[int]], limits: Sequence[int]
) -> Vertex:
    """No limit may be negative, and the objective must be bounded."""
    height, width = len(limits), len(gains)
    rows = [[*row, limit] for row, limit in zip(matrix, limits, strict=True)]
    rows.append([*(-gain for gain in gains), 0])
    if height * width > SMALL:
        for tight, used in likely_bases(rows):
            if vertex := _if_optimal(rows, tight, used):
                return vertex
    end = optimal(Tableau(rows, list(range(width, width + height)), list(range(width))))
    return Vertex(end.values()[:width], end.reduced_costs()[width:], end.determinant)


def _if_optimal(rows: list[list[int]], tight: list[int], used: list[int]) -> Vertex | None:
    """The vertex where the `used` variables meet the `tight` constraints, if it is an optimum.

    A basis gives the programme and its dual the same objective, so it is enough that both are
    feasible.
    """
    table = np.array(rows, dtype=object)
    matrix, limits, gains = table[:-1, :-1], table[:-1, -1], -table[-1, :-1]
    solved = solve_both_ways(matrix[np.ix_(tight, used)], limits[tight], gains[used])
    if solved is None:
        return None
    primal, dual = np.zeros_like(gains), np.zeros_like(limits)
    primal[used], dual[tight], denominator = solved
    spare = (
        primal,
        dual,
        limits * denominator - matrix @ primal,
        dual @ matrix - gains * denominator,
    )
    if min(map(min, spare)) < 0:
        return None
    return Vertex(primal.tolist(), dual.tolist(), denominator)
