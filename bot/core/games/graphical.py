"""The graphical method for constant-sum games, and the best-reply curves of a 2×2 game."""

from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations, pairwise

from bot.core.games.indifference import Indifference, PayoffLine, indifference
from bot.core.games.matrix_game import COLUMN, ROW, MatrixGame, Strategy
from bot.core.games.minimax import minimax

Point = tuple[Fraction, Fraction]
ENDS = Fraction(0), Fraction(1)


@dataclass(frozen=True)
class Graph:
    """The row side's payoff, against the chance p that `mixer` plays its first option."""

    mixer: int
    lines: tuple[PayoffLine, ...]
    """One for each of the other side's options."""
    envelope: tuple[Point, ...]
    """Its corners as (p, payoff), from p = 0 to 1. The row side maximises the lower
    envelope, and the column side minimises the upper one."""
    optimum: tuple[Fraction, Fraction]
    """The least and the greatest optimal p, which differ only where the envelope is flat."""
    value: Fraction
    active: tuple[int, ...]
    """The lines that are at the value for every optimal p."""
    reply: Strategy
    """An optimal mix for the other side. It uses only active options."""


def graphical(game: MatrixGame) -> Graph | None:
    """None unless the game is constant-sum and a side has two options. Rows are tried first."""
    if game.constant_sum is None or 2 not in game.shape:
        return None
    mixer = game.shape.index(2)
    ends = zip(*game.row_payoffs, strict=True) if mixer == ROW else game.row_payoffs
    lines = tuple(PayoffLine(*pair) for pair in ends)
    worst, best = (min, max) if mixer == ROW else (max, min)
    crossings = {Indifference(pair).crossing for pair in combinations(lines, 2)}
    chances = sorted({*ENDS, *(p for p in crossings if p is not None)})
    envelope = _corners([(p, worst(line.at(p) for line in lines)) for p in chances])
    value = best(payoff for _, payoff in envelope)
    optimal = [p for p, payoff in envelope if payoff == value]
    active = tuple(at for at, line in enumerate(lines) if all(line.at(p) == value for p in optimal))
    reply = minimax(game.row_payoffs).equilibrium[1 - mixer]
    return Graph(mixer, lines, envelope, (optimal[0], optimal[-1]), value, active, reply)


def _corners(points: list[Point]) -> tuple[Point, ...]:
    slopes = [(y1 - y0) / (x1 - x0) for (x0, y0), (x1, y1) in pairwise(points)]
    bends = (points[at] for at in range(1, len(slopes)) if slopes[at - 1] != slopes[at])
    return (points[0], *bends, points[-1])


@dataclass(frozen=True)
class ReplyCurve:
    """One side's best replies, as points (p, q): the chances of the first row and first column."""

    path: tuple[Point, ...]
    """The corners of the curve, in order. Empty if the side is `always_indifferent`."""
    switch: Fraction | None
    """The one chance of the other side's first option at which any reply is best, if any."""
    always_indifferent: bool
    """Its best replies fill the whole square."""


def reply_curves(game: MatrixGame) -> tuple[ReplyCurve, ReplyCurve] | None:
    """The row side's and the column side's, which meet at the equilibria. None unless 2×2."""
    return (_curve(game, ROW), _curve(game, COLUMN)) if game.shape == (2, 2) else None


def _curve(game: MatrixGame, side: int) -> ReplyCurve:
    equation = indifference(game, 1 - side)
    first, second = equation.lines
    if first == second:
        return ReplyCurve((), None, always_indifferent=True)
    switch = equation.crossing
    if switch is None:
        own = Fraction(first.against_first > second.against_first)
        path = [(own, other) for other in ENDS]
    else:
        before, after = ENDS if first.slope > second.slope else ENDS[::-1]
        path = [(before, ENDS[0]), (before, switch), (after, switch), (after, ENDS[1])]
    points = ((own, other) if side == ROW else (other, own) for own, other in path)
    return ReplyCurve(tuple(dict.fromkeys(points)), switch, always_indifferent=False)
