"""The simplex method in rounded arithmetic. It only suggests bases, for `linear` to check."""

import random
from collections.abc import Callable, Iterator
from decimal import Context, Decimal, localcontext
from typing import Any

import numpy as np

Basis = tuple[list[int], list[int]]
"""The constraints that are tight, and the variables that may be positive."""

FLOAT_DIGITS = 16
DECIMAL_DIGITS = (114, 342, 1026)
"""Multiples of 19, the digits in one of `decimal`'s machine words."""


def likely_bases(rows: list[list[int]]) -> Iterator[Basis]:
    """Ever more careful guesses at the optimal basis of a `Tableau`'s rows."""
    with np.errstate(all="ignore"):
        basis = _climb(rows, float, FLOAT_DIGITS)
    yield basis
    for digits in DECIMAL_DIGITS:
        with localcontext(Context(prec=digits)):
            basis = _climb(rows, Decimal, digits)
        yield basis


def _climb(rows: list[list[int]], number: Callable[[float], Any], digits: int) -> Basis:
    table = np.array([_scaled(row, number) for row in rows])
    height, width = len(rows) - 1, len(rows[0]) - 1
    noise, nudge = number(10) ** -(digits * 3 // 4), number(10) ** -(digits // 2)
    # Loosening each limit by a different hair breaks the ties on which pivoting would stall.
    rng = random.Random(0)
    table[:-1, -1] += [nudge * number(1 + rng.random()) for _ in range(height)]
    basic, nonbasic = list(range(width, width + height)), list(range(width))
    for _ in range(4 * (height + width)):  # Rounding could make it cycle.
        gaining = np.flatnonzero(table[-1, :-1] < -noise)
        if not gaining.size:
            break
        lengths = 1 + abs(table[:-1, gaining]).sum(axis=0)
        column = gaining[np.argmin(table[-1, gaining] / lengths)]
        blocking = np.flatnonzero(table[:-1, column] > noise)
        if not blocking.size:
            break
        row = blocking[np.argmin(table[blocking, -1] / table[blocking, column])]
        _pivot(table, row, column)
        basic[row], nonbasic[column] = nonbasic[column], basic[row]
    return [at - width for at in nonbasic if at >= width], [at for at in basic if at < width]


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
