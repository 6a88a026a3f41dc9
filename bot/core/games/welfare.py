"""Security levels (maximin payoffs) and Pareto efficiency."""

from dataclasses import dataclass
from fractions import Fraction
from itertools import product
from operator import mul

from bot.core.games.matrix_game import MatrixGame, Strategy
from bot.core.games.minimax import minimax


@dataclass(frozen=True)
class Security:
    level: Fraction
    """The most that the side can be sure of on average, whatever the other does."""
    mix: Strategy
    earnings: tuple[Fraction, ...]
    """What the mix earns against each of the other side's options. The least is `level`."""
    threat: Strategy
    """The other side's mix against which no option earns more than `level`."""
    worst_cases: tuple[Fraction, ...]
    """The least that each option can earn. The greatest is the level without mixing."""


def security(game: MatrixGame, side: int) -> Security:
    """A side's security level and maximin mix, which is pure unless mixing guarantees more."""
    payoffs = game.payoffs(side)
    mix, threat = minimax(payoffs).equilibrium
    earnings = tuple(
        sum(map(mul, column, mix), Fraction(0)) for column in zip(*payoffs, strict=True)
    )
    level, worst_cases = min(earnings), tuple(map(min, payoffs))
    if level in worst_cases:
        safest = worst_cases.index(level)
        mix = tuple(Fraction(option == safest) for option in range(len(payoffs)))
        earnings = payoffs[safest]
    return Security(level, mix, earnings, threat, worst_cases)


@dataclass(frozen=True)
class Pareto:
    """Cells are (row, column), in reading order."""

    efficient: tuple[tuple[int, int], ...]
    """No other cell pays one side more without paying the other less."""
    improvements: tuple[tuple[tuple[int, int], tuple[int, int]], ...]
    """Each other cell, paired with an efficient one that is better."""


def pareto(game: MatrixGame) -> Pareto:
    rows, columns = game.shape
    pairs = {
        (row, column): (game.row_payoffs[row][column], game.column_payoffs[row][column])
        for row, column in product(range(rows), range(columns))
    }
    efficient, improvements = [], []
    # In falling order of row payoff, compare each cell with the best column payoff so far.
    ranked = sorted(pairs, key=pairs.__getitem__, reverse=True)
    best = ranked[0]
    for cell in ranked:
        if pairs[cell] == pairs[best] or pairs[cell][1] > pairs[best][1]:
            best = cell
            efficient.append(cell)
        else:
            improvements.append((cell, best))
    return Pareto(tuple(sorted(efficient)), tuple(sorted(improvements)))
