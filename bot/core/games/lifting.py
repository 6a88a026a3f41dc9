"""Square systems of integer equations, solved exactly by p-adic lifting (Dixon, 1982).

Gaussian elimination works throughout on numbers as long as the answer. Lifting works on short ones,
and finds the answer one digit at a time in base `PRIME`. That is over ten times faster for the
largest correlated equilibria.
"""

import math

import numpy as np

PRIME = 2**127 - 1


def solve_with_transpose(
    matrix: np.ndarray, primal_rhs: np.ndarray, dual_rhs: np.ndarray
) -> tuple[np.ndarray, np.ndarray, int] | None:
    """Return integers (x, y, d) with d > 0, matrix @ x = d·primal_rhs and y @ matrix = d·dual_rhs.

    Return None if the matrix is singular modulo `PRIME`.
    """
    inverse = _inverse(matrix)
    if inverse is None:
        return None
    # Hadamard's bound on every determinant in Cramer's rule.
    squares = math.prod((matrix * matrix).sum(axis=1) + primal_rhs * primal_rhs) * (
        1 + dual_rhs @ dual_rhs
    )
    bound = math.isqrt(squares) + 1
    digits = (2 * bound * bound).bit_length() // (PRIME.bit_length() - 1) + 1
    modulus = PRIME**digits
    residues = np.concatenate(
        [_lift(matrix, inverse, primal_rhs, digits), _lift(matrix.T, inverse.T, dual_rhs, digits)]
    )
    denominator = 1
    for residue in residues:
        denominator *= _denominator(residue * denominator % modulus, modulus, bound)
    numerators = (residues * denominator + bound) % modulus - bound
    return numerators[: len(matrix)], numerators[len(matrix) :], denominator


def _inverse(matrix: np.ndarray) -> np.ndarray | None:
    """The inverse modulo `PRIME`, by Gauss-Jordan elimination."""
    size = len(matrix)
    table = np.hstack([matrix, np.identity(size, dtype=object)])
    for at in range(size):
        table[:, at] %= PRIME
        candidates = at + np.flatnonzero(table[at:, at])
        if not candidates.size:
            return None
        table[[at, candidates[0]]] = table[[candidates[0], at]]
        pivot_row = table[at] * pow(table[at, at], -1, PRIME) % PRIME
        rows, columns = np.flatnonzero(table[:, at]), np.flatnonzero(pivot_row)
        table[np.ix_(rows, columns)] -= np.outer(table[rows, at], pivot_row[columns])
        table[at] = pivot_row
    return np.asarray(table[:, size:] % PRIME)


def _lift(matrix: np.ndarray, inverse: np.ndarray, residual: np.ndarray, digits: int) -> np.ndarray:
    """The last `digits` digits of the x for which matrix @ x = residual."""
    answer, place = np.zeros_like(residual), 1
    for _ in range(digits):
        digit = inverse @ residual % PRIME
        residual = (residual - matrix @ digit) // PRIME
        answer += digit * place
        place *= PRIME
    return answer


def _denominator(residue: int, modulus: int, bound: int) -> int:
    """Rational reconstruction (Wang, 1981): the denominator of the only fraction that is congruent
    to `residue` and has both terms within `bound`."""
    previous, factor = 0, 1
    while residue > bound:
        quotient, remainder = divmod(modulus, residue)
        modulus, residue = residue, remainder
        previous, factor = factor, previous - quotient * factor
    return abs(factor)
