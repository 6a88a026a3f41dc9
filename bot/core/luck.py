"""The score distribution of a random player, who wins, ties and loses a third of rounds each."""

import math
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

FEWEST_FOR_A_MIX = 10
"""A smaller sample looks uneven even if it is random, so no card judges it as a mix."""

# Beyond this the normal curve is within 0.0001 of the exact sum, which gets slow.
_LONGEST_EXACT = 1000


# A thousand rounds take 7 ms, which would otherwise hold up the event loop at every use.
@lru_cache(maxsize=32)
def score_distribution(rounds: int) -> NDArray[np.float64]:
    """The chance of each net score, from `-rounds` to `rounds`."""
    chances = np.ones(1)
    for _ in range(rounds):
        chances = np.convolve(chances, np.full(3, 1 / 3))
    chances.flags.writeable = False
    return chances


def spread(rounds: int) -> float:
    """The standard deviation of the net score."""
    return math.sqrt(2 * rounds / 3)


def chance_of_at_least(net: int, rounds: int) -> float:
    if net <= -rounds:
        return 1.0
    if rounds > _LONGEST_EXACT:
        return math.erfc((net - 0.5) / spread(rounds) / math.sqrt(2)) / 2
    return min(1.0, float(score_distribution(rounds)[net + rounds :].sum()))


def chance_of_at_most(net: int, rounds: int) -> float:
    return chance_of_at_least(-net, rounds)
