"""Whether fictitious play converges. A finite run cannot show that, so each verdict is proved.

The proofs use one fact: a side leaves an option only for one that would have earned strictly more
in the round just played (Monderer and Sela, 1997).
"""

from dataclasses import dataclass
from enum import Enum, auto
from fractions import Fraction
from itertools import groupby, product

from bot.core.games.fictitious_play import Step, fictitious_play
from bot.core.games.matrix_game import COLUMN, ROW, SIDES, MatrixGame
from bot.core.games.replies import earnings, expected_payoffs
from bot.core.games.solution import solve

Cell = tuple[int, int]


class Verdict(Enum):
    LOCKED = auto()
    """The last cell is a pure equilibrium, and will be played for ever."""
    CONSTANT_SUM = auto()
    """The frequencies approach the equilibria, as the game is constant-sum (Robinson, 1951)."""
    TWO_BY_TWO = auto()
    """They approach the equilibria, as the game is 2×2 with no tied replies (Miyasawa, 1961)."""
    NEVER = auto()
    """They never approach an equilibrium: every reachable cell pays more than any of them."""
    UNKNOWN = auto()
    """None of those proofs applies. `gains` says how near this run came to an equilibrium."""


@dataclass(frozen=True)
class Convergence:
    verdict: Verdict
    steps: tuple[Step, ...]
    runs: tuple[tuple[Cell, int], ...]
    """Each cell in the order played, with the rounds that it lasted. The last run is cut short."""
    gains: tuple[Fraction, Fraction]
    """What each side would gain by deviating from its frequencies. Both are 0 at an equilibrium."""
    reachable: tuple[Cell, ...]
    """The cells that play can still reach."""


def convergence(game: MatrixGame, rounds: int = 1000, opening: Cell = (0, 0)) -> Convergence:
    """Run fictitious play for `rounds` (at least 1), and prove whether it converges if possible."""
    steps = tuple(fictitious_play(game, rounds, opening))
    runs = tuple((cell, len(list(run))) for cell, run in groupby(step.cell for step in steps))
    mixes = steps[-1].row_mix, steps[-1].column_mix
    paid = expected_payoffs(game, mixes)
    row_gain, column_gain = (max(earnings(game, s, mixes[1 - s])) - paid[s] for s in SIDES)
    reachable = _reachable(game, steps[-1].cell)
    return Convergence(_verdict(game, reachable), steps, runs, (row_gain, column_gain), reachable)


def _reachable(game: MatrixGame, start: Cell) -> tuple[Cell, ...]:
    payoffs = [game.payoffs(side) for side in SIDES]

    def choices(side: int, own: int, other: int) -> list[int]:
        earned = [row[other] for row in payoffs[side]]
        return [at for at, payoff in enumerate(earned) if at == own or payoff > earned[own]]

    seen, stack = {start}, [start]
    while stack:
        row, column = stack.pop()
        new = set(product(choices(ROW, row, column), choices(COLUMN, column, row))) - seen
        seen |= new
        stack += new
    return tuple(sorted(seen))


def _verdict(game: MatrixGame, reachable: tuple[Cell, ...]) -> Verdict:
    if len(reachable) == 1:
        return Verdict.LOCKED
    if game.constant_sum is not None:
        return Verdict.CONSTANT_SUM
    if game.shape == (2, 2) and not any(
        first == second for side in SIDES for first, second in zip(*game.payoffs(side), strict=True)
    ):
        return Verdict.TWO_BY_TWO
    return Verdict.NEVER if _outearns_equilibria(game, reachable) else Verdict.UNKNOWN


def _outearns_equilibria(game: MatrixGame, reachable: tuple[Cell, ...]) -> bool:
    """A side's best reply to the frequencies earns, in the limit, at least its average payoff so
    far (Monderer, Samet and Sela, 1997). So an equilibrium that they approach pays that much too.
    """
    tables = game.row_payoffs, game.column_payoffs
    row_range, column_range = (max(map(max, table)) - min(map(min, table)) for table in tables)

    def total(row_payoff: Fraction, column_payoff: Fraction) -> Fraction:
        """The sum with each payoff scaled by its side's range, so that units do not matter."""
        return row_payoff * column_range + column_payoff * row_range

    least = min(total(*(table[row][column] for table in tables)) for row, column in reachable)
    found = solve(game)
    totals = (total(*expected_payoffs(game, mixes)) for mixes in found.equilibria)
    return not found.unsearched and max(totals) < least
