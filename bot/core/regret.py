"""Regret: how much better the best single move would have done, in hindsight."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from operator import mul
from typing import Generic, TypeVar

from bot.core.games.view import RPS, View
from bot.core.rounds import Round
from bot.core.rps import Mix

_Number = TypeVar("_Number", float, Fraction)


@dataclass(frozen=True)
class Regret(Generic[_Number]):
    """Totals in payoff units. In rock-paper-scissors, one loss unit of a textbook is two."""

    best_move: int
    best_total: _Number
    earned: _Number

    @property
    def amount(self) -> _Number:
        return self.best_total - self.earned


def regret(mixes: Sequence[Mix], against: Sequence[int], view: View = RPS) -> Regret[float]:
    """The regret of playing `mixes` against the moves `against`, by their expected payoff.

    Here and below, `view` is that of the side whose regret it is.
    """
    counts = [against.count(move) for move in range(view.others)]
    best_move = view.best_replies(counts)[0]
    earned = sum(_earned(mix, move, view) for mix, move in zip(mixes, against, strict=True))
    return Regret(best_move, view.earnings(counts)[best_move], earned)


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
    return Regret(totals.index(max(totals)), max(totals), earned)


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


def hedge_bound(rounds: Sequence[Round], learning_rate: float, exploration: float) -> float:
    """The most regret, in payoff units, that `mwu` can have over rounds of rock-paper-scissors.

    Holds for consecutive rounds at one learning rate and exploration, from any opening weights:
    Hedge's bound (Cesa-Bianchi and Lugosi, 2006, section 2.2), plus the cost of exploring.
    """
    exploring = exploration * len(rounds) / 2
    if exploration == 1:
        return 2 * exploring
    opening = rounds[0].mix[opponent_regret(rounds).best_move]
    share = (opening - exploration / 3) / (1 - exploration)
    if share <= 0:
        return math.inf
    learning = -math.log(share) / learning_rate + learning_rate * len(rounds) / 8
    return 2 * ((1 - exploration) * learning + exploring)
