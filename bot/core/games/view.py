"""A game from one side's point of view, in floats, for the learning opponents."""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from operator import mul

from bot.core.games.matrix_game import COLUMN, ROW, Equilibrium, MatrixGame, integer_matrix
from bot.core.games.presets import PRESETS
from bot.core.games.solution import equilibria


class View:
    """Tables are indexed [this side's option][the other side's]."""

    def __init__(self, game: MatrixGame, side: int) -> None:
        self.game, self.side = game, side
        exact = game.payoffs(side)
        self.options, self.others = len(exact), len(exact[0])
        self.payoffs: list[list[float]] = [
            [int(payoff) if payoff.denominator == 1 else float(payoff) for payoff in row]
            for row in exact
        ]
        # Best replies are found in integers, because floats miss ties such as 0.1 + 0.2 = 0.3.
        self._integers = integer_matrix(exact)
        best, worst = max(map(max, self._integers)), min(map(min, self._integers))
        self.losses = [
            [(best - each) / (best - worst or 1) for each in row] for row in self._integers
        ]
        """Each payoff on a scale from 0 for this side's best to 1 for its worst."""

    @cached_property
    def equilibrium(self) -> tuple[float, ...]:
        """This side's mix in the equilibrium that uses the most options."""
        return tuple(map(float, most_mixed_equilibrium(self.game)[self.side]))

    def earnings(self, against: Sequence[float]) -> list[float]:
        """What each option earns against a mix, or in total against counts."""
        return [sum(map(mul, row, against)) for row in self.payoffs]

    def expected(self, mix: Sequence[float], against: Sequence[float]) -> float:
        return float(sum(map(mul, mix, self.earnings(against))))

    def best_replies(self, against: Sequence[float]) -> list[int]:
        """Every option that earns most against a mix or counts. Exact for counts."""
        return indices_of_max([sum(map(mul, row, against)) for row in self._integers])

    def even_mix(self, options: Sequence[int]) -> tuple[float, ...]:
        """The frequency of each option in `options`, or the uniform mix if that is empty."""
        among = options or range(self.options)
        return tuple(among.count(option) / len(among) for option in range(self.options))


def indices_of_max(values: Sequence[float]) -> list[int]:
    """The indices of the largest value."""
    most = max(values)
    return [at for at, value in enumerate(values) if value == most]


@lru_cache(256)
def most_mixed_equilibrium(game: MatrixGame) -> Equilibrium:
    """The first of the equilibria that use the most options.

    It is cached because cards ask for it in every round, and an 8×8 game takes up to 0.3 s.
    """
    return max(equilibria(game), key=lambda mixes: sum(map(bool, mixes[ROW] + mixes[COLUMN])))


RPS = View(PRESETS["rock-paper-scissors"], COLUMN)
"""The game is symmetric, so this serves either side."""
