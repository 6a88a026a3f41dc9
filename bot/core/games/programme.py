"""A constant-sum game's linear programme and its dual, as a textbook sets them out."""

from dataclasses import dataclass
from fractions import Fraction

from bot.core.games.matrix_game import ROW, Equilibrium, Matrix, MatrixGame
from bot.core.games.minimax import minimax
from bot.core.games.replies import expected_payoffs


@dataclass(frozen=True)
class Programme:
    """With A for `matrix`, the column side maximises Σy subject to Ay ≤ 1 and y ≥ 0. The dual is
    the row side's: minimise Σx subject to xA ≥ 1 and x ≥ 0."""

    shift: Fraction
    """What was added to the row side's payoffs to make them positive; 0 if they already were."""
    matrix: Matrix
    x: tuple[Fraction, ...]
    y: tuple[Fraction, ...]
    optimum: Fraction
    """Both Σx and Σy."""
    value: Fraction
    """1/optimum - shift."""
    mixes: Equilibrium
    """x and y, each divided by the optimum."""
    unique: bool


def programme(game: MatrixGame) -> Programme | None:
    """None unless the game is constant-sum."""
    if game.constant_sum is None:
        return None
    least = min(map(min, game.row_payoffs))
    shift = Fraction(0) if least > 0 else 1 - least
    matrix = tuple(tuple(payoff + shift for payoff in row) for row in game.row_payoffs)
    solved = minimax(game.row_payoffs)
    value = expected_payoffs(game, solved.equilibrium)[ROW]
    optimum = 1 / (value + shift)
    x, y = (tuple(share * optimum for share in mix) for mix in solved.equilibrium)
    return Programme(shift, matrix, x, y, optimum, value, solved.equilibrium, solved.unique)
