"""Correlated equilibria (Aumann, 1974): a mediator draws a cell at random, and recommends to each
side only its own option."""

from dataclasses import dataclass
from fractions import Fraction
from itertools import permutations, product

from bot.core.errors import N_, UserError
from bot.core.games.linear_programme import maximise
from bot.core.games.matrix_game import (
    COLUMN,
    MAX_GENERAL_OPTIONS,
    ROW,
    SIDES,
    Matrix,
    MatrixGame,
    integer_matrix,
    normalise,
)
from bot.core.games.minimax import minimax
from bot.core.games.replies import earnings


@dataclass(frozen=True)
class Recommendation:
    """A recommendation to play `option`. The side obeys, because no other option earns more."""

    side: int
    option: int
    chance: Fraction
    belief: tuple[Fraction, ...]
    """The chance of each of the other side's options, given this recommendation."""
    earnings: tuple[Fraction, ...]
    """What each of its own options earns against that belief."""


@dataclass(frozen=True)
class Correlated:
    chances: Matrix
    payoffs: tuple[Fraction, Fraction]
    recommendations: tuple[Recommendation, ...]
    """For each option that is ever recommended, the row side's first."""


def best_correlated(game: MatrixGame) -> Matrix:
    """A correlated equilibrium with the highest total payoff: each cell's chance, [row][column].

    Raises `ValueError` for a table larger than 8×8.
    """
    rows, columns = game.shape
    if max(rows, columns) > MAX_GENERAL_OPTIONS:
        raise UserError(
            N_(
                "This table is {rows}×{columns}, and the limit for a correlated equilibrium is "
                "{limit}×{limit}."
            ),
            rows=rows,
            columns=columns,
            limit=MAX_GENERAL_OPTIONS,
        )
    if game.constant_sum is not None:  # Every total is the same, so any equilibrium is best.
        row_mix, column_mix = minimax(game.row_payoffs).equilibrium
        return tuple(tuple(p * q for q in column_mix) for p in row_mix)
    cells = list(product(range(rows), range(columns)))
    both = integer_matrix(game.row_payoffs + game.column_payoffs)
    totals = [both[row][column] + both[rows + row][column] for row, column in cells]
    # With every total positive, the chances at the optimum sum to 1 rather than to less.
    shift = 1 + max(totals) - 2 * min(totals)
    constraints = [row for side in SIDES for row in _incentive_constraints(game, side, cells)]
    best = maximise(
        [total + shift for total in totals],
        [*constraints, [1] * len(cells)],
        [0] * len(constraints) + [1],
    )
    chances = normalise(best.primal)
    return tuple(chances[start : start + columns] for start in range(0, len(cells), columns))


def correlated(game: MatrixGame) -> Correlated:
    """`best_correlated`, with its payoffs and the check that nobody gains by deviating."""
    chances = best_correlated(game)
    weights = integer_matrix(chances)
    total = sum(map(sum, weights))
    recommendations, payoffs = [], [Fraction(0), Fraction(0)]
    for side in SIDES:
        for option, joint in enumerate(weights if side == ROW else zip(*weights, strict=True)):
            if any(joint):
                chance, belief = Fraction(sum(joint), total), normalise(joint)
                recommendations.append(
                    Recommendation(side, option, chance, belief, earnings(game, side, belief))
                )
                payoffs[side] += chance * recommendations[-1].earnings[option]
    return Correlated(chances, (payoffs[ROW], payoffs[COLUMN]), tuple(recommendations))


def _incentive_constraints(
    game: MatrixGame, side: int, cells: list[tuple[int, int]]
) -> list[list[int]]:
    """One row for each deviation from a recommendation: what `side` gains by it in each cell."""
    payoffs = integer_matrix(game.payoffs(side))
    return [
        [
            payoffs[played][cell[1 - side]] - payoffs[recommended][cell[1 - side]]
            if cell[side] == recommended
            else 0
            for cell in cells
        ]
        for recommended, played in permutations(range(len(payoffs)), 2)
    ]
