"""Everything that a solved table's card shows. Slow, so for the worker; nothing is stored."""

from dataclasses import dataclass
from fractions import Fraction

from bot.charts.games.labels import drawable
from bot.core.games.dominance import Dominated, dominated_options
from bot.core.games.game import SIDES, Game, Strategy
from bot.core.games.given import Table
from bot.core.games.replies import earnings, pure_equilibria
from bot.core.games.solution import solve
from bot.features.solve.report import how_many, report


@dataclass(frozen=True)
class Play:
    """One side's part in an equilibrium."""

    mix: Strategy
    earnings: tuple[Fraction, ...]
    """What each option earns against the other side's mix. The most is this side's payoff."""


@dataclass(frozen=True)
class Solved:
    game: Game
    table: str
    """The game as text to edit."""
    pictured: Game
    """The game under the names that its pictures use."""
    how_many: tuple[str, str]
    count: int
    first: list[list[Play]]
    """The first few of the `count` equilibria, each by side."""
    pure: list[tuple[int, int]]
    dominated: list[tuple[int, Dominated]]
    report: str


def solve_table(table: Table) -> Solved:
    game = table.game
    solution = solve(game)
    shown = 4 if max(game.shape) <= 4 else 2
    return Solved(
        game,
        table.text,
        drawable(game),
        how_many(solution),
        len(solution.equilibria),
        [
            [Play(mixes[side], earnings(game, side, mixes[1 - side])) for side in SIDES]
            for mixes in solution.equilibria[:shown]
        ],
        pure_equilibria(game),
        [(side, found) for side in SIDES for found in dominated_options(game, side)],
        report(game, solution),
    )
