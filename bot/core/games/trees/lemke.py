"""Lemke's method (1965) for a linear complementarity problem, in exact arithmetic.

It finds z ≥ 0 such that w = q + Mz ≥ 0 and z·w = 0. Here q is a polynomial in an infinitesimal ε,
and so is z. A tree's M is nearly all zeros, so a row keeps only its other entries, as integers.
"""

import math
from collections.abc import Sequence
from fractions import Fraction

Sparse = dict[int, Fraction]
"""A row of M by column, or a polynomial by power of ε."""
_Row = dict[int, int]


def lemke(matrix: Sequence[Sparse], constants: Sequence[Sparse]) -> list[Sparse]:
    """The solution z. The method must be known to end on this problem."""
    size = len(matrix)
    # Columns are q's powers, then w, then z, then the artificial variable. Breaking ties in that
    # order is the lexicographic rule, so no basis comes twice.
    first_w = 1 + max(power for constant in constants for power in constant)
    first_z, artificial = first_w + size, first_w + 2 * size
    rows = []
    for index, constant in enumerate(constants):
        row = constant | {first_z + column: -entry for column, entry in matrix[index].items()}
        row[first_w + index] = Fraction(1)
        if next((constant[power] for power in sorted(constant) if constant[power]), 0) < 0:
            row[artificial] = Fraction(-1)
        scale = math.lcm(*(entry.denominator for entry in row.values()))
        rows.append({column: int(entry * scale) for column, entry in row.items() if entry})

    basic, entering = list(range(first_w, first_z)), artificial
    candidates = [at for at, row in enumerate(rows) if artificial in row]
    while candidates:
        at = _least_ratio(rows, candidates, entering)
        _pivot(rows, at, entering)
        leaving, basic[at] = basic[at], entering
        if leaving == artificial:
            break
        entering = leaving + size if leaving < first_z else leaving - size
        candidates = [at for at, row in enumerate(rows) if row.get(entering, 0) > 0]
    if artificial in basic:
        raise ArithmeticError("Lemke's method ended on a ray")

    solution: list[Sparse] = [{} for _ in matrix]
    for variable, found in zip(basic, rows, strict=True):
        if variable >= first_z:
            solution[variable - first_z] = {
                power: Fraction(entry, found[variable])
                for power, entry in found.items()
                if power < first_w
            }
    return solution


def _least_ratio(rows: list[_Row], tied: list[int], entering: int) -> int:
    column = 0
    while len(tied) > 1:
        least = tied[:1]
        for at in tied[1:]:
            row, best = rows[at], rows[least[0]]
            excess = row.get(column, 0) * abs(best[entering])
            excess -= best.get(column, 0) * abs(row[entering])
            if excess < 0:
                least = [at]
            elif excess == 0:
                least.append(at)
        tied, column = least, column + 1
    return tied[0]


def _pivot(rows: list[_Row], at: int, entering: int) -> None:
    if rows[at][entering] < 0:
        rows[at] = {column: -entry for column, entry in rows[at].items()}
    pivot_row = rows[at] = _reduced(rows[at])
    for index, row in enumerate(rows):
        if index != at and entering in row:
            common = math.gcd(pivot_row[entering], row[entering])
            scale, factor = pivot_row[entering] // common, row[entering] // common
            new = row if scale == 1 else {column: entry * scale for column, entry in row.items()}
            for column, entry in pivot_row.items():
                if difference := new.get(column, 0) - factor * entry:
                    new[column] = difference
                else:
                    del new[column]
            rows[index] = new if scale == 1 else _reduced(new)


def _reduced(row: _Row) -> _Row:
    common = math.gcd(*row.values())
    return row if common == 1 else {column: entry // common for column, entry in row.items()}
