"""Recognises a prisoner's dilemma in any layout, and finds its critical discount factor."""

from dataclasses import dataclass
from fractions import Fraction
from itertools import product

from bot.core.games.matrix_game import COLUMN, ROW, MatrixGame


@dataclass(frozen=True)
class DilemmaPayoffs:
    """One side's options and payoffs. In a dilemma, temptation > reward > punishment > sucker."""

    cooperate: int
    defect: int
    temptation: Fraction
    reward: Fraction
    punishment: Fraction
    sucker: Fraction

    @property
    def critical_discount(self) -> Fraction:
        """The least discount factor at which this side keeps cooperating with a grim trigger."""
        return (self.temptation - self.reward) / (self.temptation - self.punishment)


@dataclass(frozen=True)
class Dilemma:
    sides: tuple[DilemmaPayoffs, DilemmaPayoffs]
    """The row side's, then the column side's."""

    @property
    def critical_discount(self) -> Fraction:
        """The least shared discount factor at which two grim triggers are an equilibrium."""
        return max(side.critical_discount for side in self.sides)


def dilemma(game: MatrixGame) -> Dilemma | None:
    """None unless the game is 2×2, and a prisoner's dilemma for both sides."""
    if game.shape != (2, 2):
        return None
    for cell in product(range(2), repeat=2):
        both = _side_payoffs(game, ROW, cell), _side_payoffs(game, COLUMN, cell)
        if all(side.temptation > side.reward > side.punishment > side.sucker for side in both):
            return Dilemma(both)
    return None


def _side_payoffs(game: MatrixGame, side: int, cooperation: tuple[int, ...]) -> DilemmaPayoffs:
    own, other = cooperation[side], cooperation[1 - side]
    cooperating, defecting = game.payoffs(side)[own], game.payoffs(side)[1 - own]
    return DilemmaPayoffs(
        own,
        1 - own,
        defecting[other],
        cooperating[other],
        defecting[1 - other],
        cooperating[1 - other],
    )
