"""A game's equilibria, by whichever method suits its size."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from bot.core.games.elimination import undominated
from bot.core.games.enumeration import extreme_equilibria
from bot.core.games.matrix_game import (
    MAX_GENERAL_OPTIONS,
    Equilibrium,
    MatrixGame,
    Strategy,
    from_payoffs,
)
from bot.core.games.minimax import minimax
from bot.core.games.replies import pure_equilibria


@dataclass(frozen=True)
class Solution:
    equilibria: tuple[Equilibrium, ...]
    infinite: bool
    """Whether the game is known to have infinitely many equilibria."""
    complete: bool
    """Whether `equilibria` holds every extreme one."""
    unsearched: tuple[int, int] | None = None
    """The shape that survives elimination, if it is too large to search for mixed equilibria."""


def solve(game: MatrixGame) -> Solution:
    if max(game.shape) <= MAX_GENERAL_OPTIONS or game.constant_sum is not None:
        return _solve_directly(game)
    # Removing strictly dominated options neither loses an equilibrium nor adds one.
    rows, columns = undominated(game)
    tables = game.row_payoffs, game.column_payoffs
    rest = from_payoffs(*([[table[r][c] for c in columns] for r in rows] for table in tables))
    found, (height, width) = _solve_directly(rest), game.shape
    widened = ((_mix(rows, x, height), _mix(columns, y, width)) for x, y in found.equilibria)
    return replace(found, equilibria=tuple(widened))


def equilibria(game: MatrixGame) -> list[Equilibrium]:
    """Nash equilibria as (row mix, column mix), each mix a tuple of fractions.

    Up to 8×8 these are all the extreme equilibria, pure ones first. A larger constant-sum table
    gives one. Any other is first reduced by iterated strict dominance, and gives only its pure
    equilibria, which may be none, if what survives is still too large.
    """
    return list(solve(game).equilibria)


def _solve_directly(game: MatrixGame) -> Solution:
    if max(game.shape) <= MAX_GENERAL_OPTIONS:
        found = extreme_equilibria(game)
        # Where two equilibria share one side's mix, every convex combination of them is another.
        infinite = any(len(set(mixes)) < len(found) for mixes in zip(*found, strict=True))
        return Solution(tuple(found), infinite, complete=True)
    if game.constant_sum is not None:
        optimum = minimax(game.row_payoffs)
        return Solution((optimum.equilibrium,), not optimum.unique, complete=optimum.unique)
    (height, width), always = game.shape, (Fraction(1),)
    pure = ((_mix([r], always, height), _mix([c], always, width)) for r, c in pure_equilibria(game))
    return Solution(tuple(pure), infinite=False, complete=False, unsearched=game.shape)


def _mix(options: Sequence[int], shares: Strategy, size: int) -> Strategy:
    """The mix of `size` options that gives `shares` to `options`, and nothing to the rest."""
    given = dict(zip(options, shares, strict=True))
    return tuple(given.get(option, Fraction(0)) for option in range(size))
