"""A simplex tableau in integers, for maximising c·z subject to Mz ≤ b and z ≥ 0.

This is integer pivoting (Edmonds, 1967; Bareiss, 1968). Every entry is stored multiplied by the
basis's determinant, so each division in a pivot is exact and no fraction is ever reduced.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from bot.core.games.matrix_game import Matrix, integer_matrix


@dataclass(frozen=True)
class Tableau:
    """Variables are numbered with M's columns first, then one slack for each of its rows.

    `rows` has a row for each basic variable and a last one for the objective.
    Each row has an entry for each non-basic variable and a last one for its value.
    """

    rows: list[list[int]]
    basic: list[int]
    nonbasic: list[int]
    determinant: int = 1

    @classmethod
    def for_programme(
        cls, objective: Sequence[int], matrix: Sequence[Sequence[int]], limits: Sequence[int]
    ) -> Self:
        """The tableau at z = 0 for c, M and b. It is feasible if no limit is negative."""
        rows = [[*row, limit] for row, limit in zip(matrix, limits, strict=True)]
        rows.append([*(-coefficient for coefficient in objective), 0])
        width = len(objective)
        return cls(rows, list(range(width, width + len(limits))), list(range(width)))

    @classmethod
    def for_game(cls, payoffs: Matrix) -> Self:
        """The tableau for a game: maximise Σz subject to Mz ≤ 1.

        M is `payoffs` scaled and shifted to positive integers, which changes no equilibrium.
        """
        matrix = integer_matrix(payoffs)
        shift = 1 - min(map(min, matrix))
        positive = [[entry + shift for entry in row] for row in matrix]
        return cls.for_programme([1] * len(matrix[0]), positive, [1] * len(matrix))

    def values(self) -> list[int]:
        """Every variable's value, times the determinant."""
        return self._by_variable(self.basic, [row[-1] for row in self.rows[:-1]])

    def reduced_costs(self) -> list[int]:
        """Every variable's reduced cost, times the determinant. The slacks give the dual."""
        return self._by_variable(self.nonbasic, self.rows[-1][:-1])

    def leaving_row(self, column: int) -> int:
        """The ratio test, with ties broken lexicographically (Dantzig, Orden and Wolfe, 1955).

        This acts as a tiny perturbation of the limits, so pivoting never cycles.
        """
        tied = [index for index, row in enumerate(self.rows[:-1]) if row[column] > 0]
        tied = self._least_ratios(tied, [row[-1] for row in self.rows], column)
        slack = len(self.nonbasic)
        while len(tied) > 1:
            tied = self._least_ratios(tied, self._column_of(slack), column)
            slack += 1
        return tied[0]

    def pivoted(self, row: int, column: int) -> Self:
        """A new tableau in which `column`'s variable enters the basis and `row`'s leaves it."""
        pivot_row = self.rows[row]
        pivot = pivot_row[column]
        rows = []
        for index, old in enumerate(self.rows):
            if index == row:
                new = old.copy()
                new[column] = self.determinant
            else:
                factor = old[column]
                new = [
                    (entry * pivot - factor * above) // self.determinant
                    for entry, above in zip(old, pivot_row, strict=True)
                ]
                new[column] = -factor
            rows.append(new)
        basic, nonbasic = self.basic.copy(), self.nonbasic.copy()
        basic[row], nonbasic[column] = nonbasic[column], basic[row]
        return type(self)(rows, basic, nonbasic, pivot)

    def _by_variable(self, variables: list[int], entries: list[int]) -> list[int]:
        known = dict(zip(variables, entries, strict=True))
        return [known.get(variable, 0) for variable in range(len(self.basic + self.nonbasic))]

    def _column_of(self, variable: int) -> list[int]:
        if variable in self.basic:
            return [self.determinant * (basic == variable) for basic in self.basic]
        column = self.nonbasic.index(variable)
        return [row[column] for row in self.rows]

    def _least_ratios(self, rows: list[int], numerators: list[int], column: int) -> list[int]:
        least = rows[:1]
        for row in rows[1:]:
            excess = (
                numerators[row] * self.rows[least[0]][column]
                - numerators[least[0]] * self.rows[row][column]
            )
            if excess < 0:
                least = [row]
            elif excess == 0:
                least.append(row)
        return least
