"""The evolutionarily stable mixes of a symmetric game (Maynard Smith and Price, 1973).

A mix x is stable if it is a best reply to itself, and every other best reply y earns less against
y than x does. With payoffs A and z = y − x, that second condition is z·Az < 0.
"""

from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations

from bot.core.games.enumeration import extreme_equilibria
from bot.core.games.matrix_game import COLUMN, ROW, Matrix, MatrixGame, Strategy, from_payoffs
from bot.core.games.replies import earnings
from bot.core.games.welfare import security


@dataclass(frozen=True)
class Population:
    """A mix that is a best reply to itself."""

    mix: Strategy
    best_replies: tuple[int, ...]
    stable: bool


def is_symmetric(game: MatrixGame) -> bool:
    return game.payoffs(ROW) == game.payoffs(COLUMN)


def populations(game: MatrixGame) -> list[Population]:
    """The extreme symmetric equilibria, stable ones first. No other mix can be stable."""
    found = []
    for mix, other in extreme_equilibria(game):
        if mix == other:
            earned = earnings(game, ROW, mix)
            best = tuple(at for at, payoff in enumerate(earned) if payoff == max(earned))
            found.append(Population(mix, best, _is_stable(game.row_payoffs, mix, best)))
    return sorted(found, key=lambda each: not each.stable)


def _is_stable(payoffs: Matrix, mix: Strategy, best: tuple[int, ...]) -> bool:
    # Write z as shares moved from `base` to the other best replies, and −z·Az as a quadratic form.
    base, *others = sorted(best, key=lambda option: not mix[option])

    def gain(i: int, j: int) -> Fraction:
        return payoffs[i][j] - payoffs[i][base] - payoffs[base][j] + payoffs[base][base]

    form = [[-gain(i, j) - gain(j, i) for j in others] for i in others]
    # An option in use can gain or lose share, so completing the square removes its variable.
    for _option in range(sum(map(bool, mix)) - 1):
        (pivot, *top), *rest = form
        if pivot <= 0:
            return False
        form = [[x - row[0] * y / pivot for x, y in zip(row[1:], top, strict=True)] for row in rest]
    # The rest can only gain share, so the form must be strictly copositive. A symmetric matrix is
    # so exactly when each principal submatrix, as a zero-sum game, has a positive value.
    return all(
        security(from_payoffs([form[i][j] for j in part] for i in part), ROW).level > 0
        for size in range(1, len(form) + 1)
        for part in combinations(range(len(form)), size)
    )
