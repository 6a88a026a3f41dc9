"""Correlated equilibria (Aumann, 1974): a cell is drawn, and each side is told only its part."""

from dataclasses import dataclass
from fractions import Fraction
from itertools import permutations, product

from bot.core.errors import N_, UserError
from bot.core.games.game import (
    COLUMN,
    MAX_GENERAL_OPTIONS,
    ROW,
    SIDES,
    Game,
    Matrix,
    shares,
    whole_numbers,
)
from bot.core.games.linear import maximise
from bot.core.games.replies import earnings
from bot.core.games.simplex import minimax


@dataclass(frozen=True)
class Advice:
    """Why a side that is told to play `option` does so: none of `earnings` beats that one's."""

    side: int
    option: int
    chance: Fraction
    belief: tuple[Fraction, ...]
    """The chance of each of the other side's options, given this advice."""
    earnings: tuple[Fraction, ...]
    """What each of its own options earns against that belief."""


@dataclass(frozen=True)
class Correlated:
    chances: Matrix
    payoffs: tuple[Fraction, Fraction]
    advice: tuple[Advice, ...]
    """For each option that is ever advised, the row side's first."""


def best_correlated(game: Game) -> Matrix:
    """A correlated equilibrium with the highest total payoff: each cell's chance, [row][column].

    Raises `ValueError` for a table larger than 8×8.
    """
    rows, columns = game.shape
    if max(rows, columns) > MAX_GENERAL_OPTIONS:
        raise UserError(
            N_(
                "This table is {rows}×{columns}, and the limit for a correlated equilibrium is "
                "{limit}×{limit}."
            ),
            rows=rows,
            columns=columns,
            limit=MAX_GENERAL_OPTIONS,
        )
    if game.constant_sum is not None:  # Every total is the same, so any equilibrium is best.
        row_mix, column_mix = minimax(game.row_payoffs).equilibrium
        return tuple(tuple(p * q for q in column_mix) for p in row_mix)
    cells = list(product(range(rows), range(columns)))
    both = whole_numbers(game.row_payoffs + game.column_payoffs)
    totals = [both[row][column] + both[rows + row][column] for row, column in cells]
    # With every total positive, the optimum uses all the probability that it is allowed.
    shift = 1 + max(totals) - 2 * min(totals)
    temptations = _temptations(game, ROW, cells) + _temptations(game, COLUMN, cells)
    best = maximise(
        [total + shift for total in totals],
        [*temptations, [1] * len(cells)],
        [0] * len(temptations) + [1],
    )
    chances = shares(best.primal)
    return tuple(chances[start : start + columns] for start in range(0, len(cells), columns))


def correlated(game: Game) -> Correlated:
    """`best_correlated`, with what it pays and the check that nobody gains by disobeying."""
    chances = best_correlated(game)
    weights = whole_numbers(chances)
    total = sum(map(sum, weights))
    advice, payoffs = [], [Fraction(0), Fraction(0)]
    for side in SIDES:
        for option, told in enumerate(weights if side == ROW else zip(*weights, strict=True)):
            if any(told):
                chance, belief = Fraction(sum(told), total), shares(told)
                advice.append(Advice(side, option, chance, belief, earnings(game, side, belief)))
                payoffs[side] += chance * advice[-1].earnings[option]
    return Correlated(chances, (payoffs[ROW], payoffs[COLUMN]), tuple(advice))


def _temptations(game: Game, side: int, cells: list[tuple[int, int]]) -> list[list[int]]:
    """For each way to disobey, what `side` would gain by it in each cell."""
    payoffs = whole_numbers(game.payoffs(side))
    return [
        [
            payoffs[instead][cell[1 - side]] - payoffs[told][cell[1 - side]]
            if cell[side] == told
            else 0
            for cell in cells
        ]
        for told, instead in permutations(range(len(payoffs)), 2)
    ]
