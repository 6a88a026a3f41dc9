"""The simplex method in floating point. It only proposes bases, which are then checked exactly.

Floats serve for most tables. Decimals take over where payoffs differ too much in size for floats.
"""

import random
from collections.abc import Callable, Iterator
from decimal import Context, Decimal, localcontext
from typing import Any

import numpy as np

Basis = tuple[list[int], list[int]]
"""The constraints that are tight, and the variables that are basic."""

FLOAT_DIGITS = 16
DECIMAL_DIGITS = (114, 228, 456, 912)
"""Multiples of 19, the digits in one of `decimal`'s machine words."""


def candidate_bases(rows: list[list[int]]) -> Iterator[Basis]:
    """Propose an optimal basis for a `Tableau`'s rows at each precision, starting from the last."""
    with np.errstate(all="ignore"):
        basis = _ApproximateTableau(rows, float, FLOAT_DIGITS).improve(([], []))
    yield basis
    for digits in DECIMAL_DIGITS:
        with localcontext(Context(prec=digits)):
            basis = _ApproximateTableau(rows, Decimal, digits).improve(basis)
        yield basis


class _ApproximateTableau:
    def __init__(self, rows: list[list[int]], number: Callable[[float], Any], digits: int) -> None:
        self._table = np.array([_scaled(row, number) for row in rows])
        height, width = len(rows) - 1, len(rows[0]) - 1
        self._basic, self._nonbasic = list(range(width, width + height)), list(range(width))
        self._tolerance = number(10) ** -(digits * 3 // 4)
        rng, epsilon = random.Random(0), number(10) ** -(digits * 2 // 3)
        self._perturbations = np.array(
            [epsilon * number(1 + rng.random()) for _ in range(height + width)]
        )

    def improve(self, start: Basis) -> Basis:
        self._pivot_to(start)
        for _ in ("primal", "dual"):
            self._optimise_perturbed()
            self._transpose_to_dual()
        width = len(self._nonbasic)
        tight = [at - width for at in self._nonbasic if at >= width]
        return tight, [at for at in self._basic if at < width]

    def _pivot_to(self, basis: Basis) -> None:
        rows, columns = map(list, basis)
        while rows:
            sizes = abs(self._table[np.ix_(rows, columns)])
            row, column = divmod(int(np.argmax(sizes)), len(columns))
            if not sizes[row, column] > self._tolerance:
                return
            self._exchange(rows.pop(row), columns.pop(column))

    def _optimise_perturbed(self) -> None:
        """Run the simplex method with the limits perturbed, so that the basis is feasible and no
        ratios tie. The true limits stay in the table, for the run on the dual to satisfy.
        """
        height, width = len(self._basic), len(self._nonbasic)
        perturbed = abs(self._table[:, -1])
        perturbed[:-1] += self._perturbations[:height]
        table = self._table = np.column_stack([self._table, perturbed])
        for _ in range(4 * (height + width)):  # Rounding could make it cycle.
            improving = np.flatnonzero(table[-1, :width] < -self._tolerance)
            if not improving.size:
                break
            lengths = 1 + abs(table[:-1, improving]).sum(axis=0)
            column = improving[np.argmin(table[-1, improving] / lengths)]
            blocking = np.flatnonzero(table[:-1, column] > self._tolerance)
            if not blocking.size:
                break
            row = blocking[np.argmin(table[blocking, -1] / table[blocking, column])]
            self._exchange(row, column)
        self._table = table[:, :-1]

    def _transpose_to_dual(self) -> None:
        self._table = self._table.T.copy()
        self._table[:-1, :-1] *= -1
        self._basic, self._nonbasic = self._nonbasic, self._basic

    def _exchange(self, row: int, column: int) -> None:
        _pivot(self._table, row, column)
        self._basic[row], self._nonbasic[column] = self._nonbasic[column], self._basic[row]


def _scaled(row: list[int], number: Callable[[float], Any]) -> list[Any]:
    largest = number(max(map(abs, row)) or 1)
    return [number(entry) / largest for entry in row]


def _pivot(table: np.ndarray, row: int, column: int) -> None:
    pivot, factors = table[row, column], table[:, column].copy()
    table[:, column] *= 0
    table[row, column] += 1
    table[row] /= pivot
    factors[row] = 0
    rows, columns = np.flatnonzero(factors), np.flatnonzero(table[row])
    table[np.ix_(rows, columns)] -= np.outer(factors[rows], table[row, columns])
