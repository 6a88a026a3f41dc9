"""Fictitious play (Brown, 1951): each side best-replies to the other's past frequencies."""

from dataclasses import dataclass
from fractions import Fraction

from bot.core.games.matrix_game import (
    COLUMN,
    ROW,
    SIDES,
    MatrixGame,
    Strategy,
    common_denominator,
    integer_matrix,
    normalise,
)


@dataclass(frozen=True)
class Step:
    """The frequencies after a round. In a constant-sum game, lower ≤ value ≤ upper."""

    row_mix: Strategy
    column_mix: Strategy
    lower: Fraction
    """What the row side earns when its frequencies face the column side's best reply."""
    upper: Fraction
    """What the row side's best reply earns against the column side's frequencies."""
    cell: tuple[int, int]
    """What was played in this round, as (row, column)."""


def fictitious_play(game: MatrixGame, rounds: int, opening: tuple[int, int] = (0, 0)) -> list[Step]:
    """A step for each round, from the cell `opening`. Ties go to the earlier option.

    The frequencies converge in constant-sum games (Robinson, 1951), but need not in others.
    """
    # Integers add many times faster than fractions.
    payoffs = [integer_matrix(game.payoffs(side)) for side in SIDES]
    unit = common_denominator(game.row_payoffs)
    counts = [[0] * size for size in game.shape]
    totals = [[0] * size for size in game.shape]
    row_totals_by_column = [0] * game.shape[COLUMN]
    choices = list(opening)
    steps = []
    for played in range(1, rounds + 1):
        for side in SIDES:
            counts[side][choices[side]] += 1
            for option, row in enumerate(payoffs[side]):
                totals[side][option] += row[choices[1 - side]]
        for column, payoff in enumerate(payoffs[ROW][choices[ROW]]):
            row_totals_by_column[column] += payoff
        cell = choices[ROW], choices[COLUMN]
        choices = [earned.index(max(earned)) for earned in totals]
        lower = Fraction(row_totals_by_column[choices[COLUMN]], played * unit)
        upper = Fraction(totals[ROW][choices[ROW]], played * unit)
        steps.append(Step(normalise(counts[ROW]), normalise(counts[COLUMN]), lower, upper, cell))
    return steps
