"""The indifference equation of a 2×2 game: the mix against which both options earn the same."""

from dataclasses import dataclass
from fractions import Fraction

from bot.core.games.matrix_game import MatrixGame


@dataclass(frozen=True)
class PayoffLine:
    """What an option earns when the other side plays its first option with probability p."""

    against_first: Fraction
    against_second: Fraction

    @property
    def slope(self) -> Fraction:
        return self.against_first - self.against_second

    def at(self, p: Fraction) -> Fraction:
        return self.against_second + self.slope * p


@dataclass(frozen=True)
class Indifference:
    """Setting two lines equal gives `coefficient`·p = `constant`."""

    lines: tuple[PayoffLine, PayoffLine]

    @property
    def coefficient(self) -> Fraction:
        return self.lines[0].slope - self.lines[1].slope

    @property
    def constant(self) -> Fraction:
        return self.lines[1].against_second - self.lines[0].against_second

    @property
    def root(self) -> Fraction | None:
        """The p that solves the equation, even outside [0, 1]. None if the lines are parallel."""
        return self.constant / self.coefficient if self.coefficient else None

    @property
    def crossing(self) -> Fraction | None:
        """The root, if it is a probability."""
        return self.root if self.root is not None and 0 <= self.root <= 1 else None


def indifference(game: MatrixGame, mixer: int) -> Indifference:
    """The other side's two payoff lines, as `mixer` varies the chance of its first option."""
    first, second = game.payoffs(1 - mixer)
    return Indifference((PayoffLine(*first), PayoffLine(*second)))
