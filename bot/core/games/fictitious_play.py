"""Fictitious play (Brown, 1951): each side best-replies to the other's record so far."""

from dataclasses import dataclass
from fractions import Fraction

from bot.core.games.game import COLUMN, ROW, SIDES, Game, Strategy, shares


@dataclass(frozen=True)
class Step:
    """The frequencies after a round. In a constant-sum game, lower ≤ value ≤ upper."""

    row_mix: Strategy
    column_mix: Strategy
    lower: Fraction
    """What the row side earns when its frequencies meet their best reply."""
    upper: Fraction
    """What the row side's best reply earns against the column side's frequencies."""
    cell: tuple[int, int]
    """What was played in this round, as (row, column)."""


def fictitious_play(game: Game, rounds: int, opening: tuple[int, int] = (0, 0)) -> list[Step]:
    """A step for each round, from the cell `opening`. Ties go to the earlier option.

    The frequencies converge in constant-sum games (Robinson, 1951), but need not in others.
    """
    payoffs = [game.payoffs(side) for side in SIDES]
    counts = [[0] * size for size in game.shape]
    totals = [[Fraction(0)] * size for size in game.shape]
    conceded = [Fraction(0)] * game.shape[COLUMN]
    choices = list(opening)
    steps = []
    for played in range(1, rounds + 1):
        for side in SIDES:
            counts[side][choices[side]] += 1
            for option, row in enumerate(payoffs[side]):
                totals[side][option] += row[choices[1 - side]]
        for column, payoff in enumerate(game.row_payoffs[choices[ROW]]):
            conceded[column] += payoff
        cell = choices[ROW], choices[COLUMN]
        choices = [earned.index(max(earned)) for earned in totals]
        lower, upper = conceded[choices[COLUMN]] / played, totals[ROW][choices[ROW]] / played
        steps.append(Step(shares(counts[ROW]), shares(counts[COLUMN]), lower, upper, cell))
    return steps
