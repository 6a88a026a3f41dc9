"""A game's equilibria, by whichever method suits its size."""

from dataclasses import dataclass

from bot.core.games.enumeration import extreme_equilibria
from bot.core.games.matrix_game import MAX_GENERAL_OPTIONS, Equilibrium, MatrixGame
from bot.core.games.minimax import minimax


@dataclass(frozen=True)
class Solution:
    equilibria: tuple[Equilibrium, ...]
    infinite: bool
    """Whether the game has infinitely many equilibria."""
    complete: bool
    """Whether `equilibria` holds every extreme one."""


def solve(game: MatrixGame) -> Solution:
    if max(game.shape) > MAX_GENERAL_OPTIONS:
        optimum = minimax(game.row_payoffs)
        return Solution((optimum.equilibrium,), not optimum.unique, complete=optimum.unique)
    found = extreme_equilibria(game)
    # Where two equilibria share one side's mix, every convex combination of them is another.
    infinite = any(len(set(mixes)) < len(found) for mixes in zip(*found, strict=True))
    return Solution(tuple(found), infinite, complete=True)


def equilibria(game: MatrixGame) -> list[Equilibrium]:
    """Nash equilibria as (row mix, column mix), each mix a tuple of fractions.

    Up to 8×8 these are all the extreme equilibria, pure ones first. A larger constant-sum table
    gives one.
    """
    return list(solve(game).equilibria)
