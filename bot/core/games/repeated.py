"""A symmetric prisoner's dilemma, repeated. Its first option cooperates and its second defects.

The grim trigger cooperates until the other side defects, and then defects for ever
(Friedman, 1971).
"""

from dataclasses import replace
from fractions import Fraction

from bot.core.games.matrix_game import MatrixGame


def grim_or_defect(dilemma: MatrixGame, again: Fraction) -> MatrixGame:
    """Expected totals of the grim trigger and of always defecting. `again` is the chance, after
    each round, of another."""
    (reward, sucker), (temptation, punishment) = dilemma.row_payoffs
    later_rounds = again / (1 - again)
    later_punishment = later_rounds * punishment
    totals = (
        (reward + later_rounds * reward, sucker + later_punishment),
        (temptation + later_punishment, punishment + later_punishment),
    )
    return replace(dilemma, row_payoffs=totals, column_payoffs=tuple(zip(*totals, strict=True)))


def critical_discount(dilemma: MatrixGame) -> Fraction:
    """The lowest chance of another round at which two grim triggers are an equilibrium."""
    (reward, _), (temptation, punishment) = dilemma.row_payoffs
    return (temptation - reward) / (temptation - punishment)
