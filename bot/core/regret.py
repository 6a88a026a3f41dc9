"""Regret: how much better the best single move would have done, in hindsight."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from operator import mul
from typing import Generic, TypeVar

import numpy as np

from bot.core.games.matrix_game import MatrixGame
from bot.core.games.view import RPS, View
from bot.core.opponents.catalog import EVERYONE
from bot.core.rounds import Round
from bot.core.rps import Mix

_Number = TypeVar("_Number", float, Fraction)
_Rounds = TypeVar("_Rounds", float, np.ndarray)


@dataclass(frozen=True)
class Regret(Generic[_Number]):
    """Totals in payoff units. In rock-paper-scissors, one loss unit of a textbook is two."""

    best_move: int
    totals: Sequence[_Number]
    """What each move would have earned, played in every round."""
    earned: _Number

    @property
    def best_total(self) -> _Number:
        return self.totals[self.best_move]

    @property
    def amount(self) -> _Number:
        return self.best_total - self.earned


@dataclass(frozen=True)
class Hindsight:
    """One side's regret in a game, with the bound on it if there is one worth showing."""

    game: MatrixGame
    side: int
    regret: Regret[float] | Regret[Fraction]
    bound: float | None = None


def regret(mixes: Sequence[Mix], against: Sequence[int], view: View = RPS) -> Regret[float]:
    """The regret of playing `mixes` against the moves `against`, by their expected payoff.

    Here and below, `view` is that of the side whose regret it is.
    """
    counts = [against.count(move) for move in range(view.others)]
    best_move = view.best_replies(counts)[0]
    earned = sum(_earned(mix, move, view) for mix, move in zip(mixes, against, strict=True))
    return Regret(best_move, view.earnings(counts), earned)


def regret_of_moves(own: Sequence[int], against: Sequence[int], view: View = RPS) -> Regret[float]:
    """The regret of a person, whose mixes are unknown. Each move counts as a pure strategy."""
    return regret([view.even_mix([move]) for move in own], against, view)


def opponent_regret(rounds: Sequence[Round], view: View = RPS) -> Regret[float]:
    return regret(
        [played.mix for played in rounds], [played.player_move for played in rounds], view
    )


def player_regret(rounds: Sequence[Round], view: View = RPS) -> Regret[float]:
    moves = [played.player_move for played in rounds]
    return regret_of_moves(moves, [played.opponent_move for played in rounds], view)


def exact_regret(mixes: Sequence[Mix], against: Sequence[int], view: View) -> Regret[Fraction]:
    """Like `regret`, for a typed table whose payoffs a float may not hold. It is much slower."""
    payoffs = view.game.payoffs(view.side)
    totals = [sum((row[move] for move in against), Fraction(0)) for row in payoffs]
    earned = Fraction(0)
    for mix, move in zip(mixes, against, strict=True):
        # This recovers odds such as 1/3, so that equilibrium play has no regret from rounding.
        shares = [Fraction(share).limit_denominator(10**12) for share in mix]
        earned += sum(map(mul, shares, (row[move] for row in payoffs))) / sum(shares, Fraction(0))
    return Regret(totals.index(max(totals)), totals, earned)


def exact_regret_of_moves(
    own: Sequence[int], against: Sequence[int], view: View
) -> Regret[Fraction]:
    return exact_regret([view.even_mix([move]) for move in own], against, view)


def regrets(mixes: Sequence[Mix], against: Sequence[int], view: View = RPS) -> Iterator[float]:
    """The regret after each round."""
    counts, earned = [0] * view.others, 0.0
    for mix, move in zip(mixes, against, strict=True):
        counts[move] += 1
        earned += _earned(mix, move, view)
        yield max(view.earnings(counts)) - earned


def _earned(mix: Mix, against: int, view: View) -> float:
    return sum(share * row[against] for share, row in zip(mix, view.payoffs, strict=True))


def hedge_bounds(
    rounds: _Rounds, share: float, view: View, learning_rate: float, exploration: float
) -> _Rounds:
    """The most regret, in payoff units, that `mwu` can have after each number of rounds.

    `share` is the part of its opening weights that was on the best move in hindsight. This is
    Hedge's bound (Cesa-Bianchi and Lugosi, 2006, section 2.2), plus the cost of exploring.
    """
    span = float(max(map(max, view.payoffs)) - min(map(min, view.payoffs)))
    learning = span * (-math.log(share) / learning_rate + learning_rate * rounds / 8)
    bound: _Rounds = (1 - exploration) * learning + exploration * _worst_of_random_play(
        view
    ) * rounds
    return bound


def useful_bound(
    name: str,
    settings: Mapping[str, float],
    mixes: Sequence[Mix],
    against: Sequence[int],
    view: View = RPS,
) -> float | None:
    """The bound on the regret of an opponent that played these consecutive rounds.

    None if it has no bound, or if playing at random would guarantee as much.
    """
    if not (name in EVERYONE and EVERYONE[name].has_regret_bound) or settings["exploration"] == 1:
        return None
    exploration, opening = settings["exploration"], mixes[0][regret(mixes, against, view).best_move]
    share = (opening - exploration / view.options) / (1 - exploration)
    if share <= 0:
        return None
    bound = hedge_bounds(float(len(mixes)), share, view, settings["learning_rate"], exploration)
    return bound if bound < _worst_of_random_play(view) * len(mixes) else None


def _worst_of_random_play(view: View) -> float:
    """The most regret that one round of the uniform mix can add."""
    columns = zip(*view.payoffs, strict=True)
    return float(max(max(each) - sum(each) / len(each) for each in columns))
