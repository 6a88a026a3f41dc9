"""Iterated elimination of strictly dominated options, whether by another option or by a mix.

An option is either dominated or a best reply to some belief about the other side, never both
(Pearce, 1984). One linear programme finds the mix or the belief.
"""

from dataclasses import dataclass
from fractions import Fraction
from operator import eq, gt, mul

from bot.core.games.linear_programme import maximise
from bot.core.games.matrix_game import (
    COLUMN,
    ROW,
    SIDES,
    MatrixGame,
    Strategy,
    integer_matrix,
    normalise,
)

Options = tuple[int, ...]
Weights = dict[int, int]
"""A mix before it is scaled to sum to 1: a positive weight for each option that it uses."""
_Rows = dict[int, list[int]]
"""The payoffs of each of a side's remaining options, against the other side's remaining ones."""


@dataclass(frozen=True)
class Removal:
    """One step. Options keep the indices that they have in the whole table."""

    side: int
    option: int
    by: Options
    """The option that dominates it, or the options of a mix when no single one does."""
    mix: Strategy
    """The chance of each of `by`, chosen to maximise the smallest margin over `option`."""
    against: Options
    """The other side's options that are still in play."""
    worse: tuple[Fraction, ...]
    """What `option` earns against each of those."""
    better: tuple[Fraction, ...]
    """What the mix earns against each of those."""


@dataclass(frozen=True)
class Elimination:
    steps: tuple[Removal, ...]
    rows: Options
    """The rows that survive."""
    columns: Options
    """The columns that survive."""


def undominated(game: MatrixGame) -> tuple[Options, Options]:
    """The indices of the rows, and of the columns, that survive iterated strict dominance.

    An option that only a mix of others dominates is removed too.
    """
    found = eliminate(game)
    return found.rows, found.columns


def eliminate(game: MatrixGame) -> Elimination:
    """Remove one option at a time, trying mixes only when no single option dominates."""
    integers = [integer_matrix(game.payoffs(side)) for side in SIDES]
    left = [list(range(size)) for size in game.shape]
    steps = []
    while found := _find_dominated(integers, left):
        side, option, weights = found
        payoffs, against = game.payoffs(side), tuple(left[1 - side])
        mix = normalise(list(weights.values()))
        worse = tuple(payoffs[option][at] for at in against)
        better = tuple(
            Fraction(sum(payoffs[own][at] * weights[own] for own in weights), sum(weights.values()))
            for at in against
        )
        steps.append(Removal(side, option, tuple(weights), mix, against, worse, better))
        left[side].remove(option)
    return Elimination(tuple(steps), tuple(left[ROW]), tuple(left[COLUMN]))


def _find_dominated(
    payoffs: list[list[list[int]]], left: list[list[int]]
) -> tuple[int, int, Weights] | None:
    """The next step among the options `left`, as (side, dominated option, dominating mix)."""
    for search in (_dominated_by_option, _dominated_by_mix):
        for side in SIDES:
            rows = {own: [payoffs[side][own][at] for at in left[1 - side]] for own in left[side]}
            if found := search(rows):
                return side, *found
    return None


def _dominated_by_option(rows: _Rows) -> tuple[int, Weights] | None:
    for option, own in rows.items():
        for rival, other in rows.items():
            if all(map(gt, other, own)):
                return option, {rival: 1}
    return None


def _dominated_by_mix(rows: _Rows) -> tuple[int, Weights] | None:
    # A best reply to any belief is undominated, so it needs no linear programme of its own.
    best = [max(column) for column in zip(*rows.values(), strict=True)]
    best_replies = {option for option, own in rows.items() if any(map(eq, own, best))}
    for option in rows:
        if option not in best_replies:
            mix, belief = _solve_margin_game(rows, option)
            earned = {each: sum(map(mul, own, belief)) for each, own in rows.items()}
            most = max(earned.values())
            if earned[option] < most:
                return option, mix
            best_replies |= {each for each in rows if earned[each] == most}
    return None


def _solve_margin_game(rows: _Rows, option: int) -> tuple[Weights, list[int]]:
    """Solve the zero-sum game whose payoffs are the other options' margins over `option`.

    Return the mix with the largest guaranteed margin, and the belief that most favours `option`.
    """
    own, rivals = rows[option], [each for each in rows if each != option]
    margins = [[a - b for a, b in zip(rows[rival], own, strict=True)] for rival in rivals]
    shift = 1 + 2 * max(abs(margin) for row in margins for margin in row)
    matrix = [[margin + shift for margin in row] for row in margins]
    best = maximise([1] * len(own), matrix, [shift] * len(rivals))
    mix = {rival: weight for rival, weight in zip(rivals, best.dual, strict=True) if weight}
    return mix, best.primal
