"""Significance tests and thresholds, for telling a habit or a good score from chance."""

import math
from itertools import takewhile

# The chance of each kind of false alarm in one viewing. Together they come to 5%.
HABIT_ALARMS, TREND_ALARMS, LUCK_ALARMS = 0.03, 0.01, 0.01

_NEGLIGIBLE = 1e-15


def chance_as_far_from_a_third(count: int, total: int) -> float:
    """The exact binomial tail from `count` outwards, on its side of a third of `total`."""

    def exactly(hits: int) -> float:
        ways = math.lgamma(total + 1) - math.lgamma(hits + 1) - math.lgamma(total - hits + 1)
        return math.exp(ways + (total - hits) * math.log(2) - total * math.log(3))

    outwards = range(count, total + 1) if 3 * count >= total else range(count, -1, -1)
    return sum(takewhile(lambda chance: chance > _NEGLIGIBLE, map(exactly, outwards)))


def log_likelihood_ratio(count: int, total: int) -> float:
    """The log-likelihood ratio against a rate of 1/3. It ranks results whose p-values underflow."""
    sides = ((count, total / 3), (total - count, 2 * total / 3))
    return sum(seen * math.log(seen / expected) for seen, expected in sides if seen)


def chance_of_gap(first: int, second: int, each: int) -> float:
    """The two-sided p-value of this difference in successes between two runs of `each` trials.

    The pooled two-proportion z-test, with Yates's continuity correction.
    """
    gap = abs(first - second) - 1
    if gap <= 0:
        return 1.0
    rate = (first + second) / (2 * each)
    return math.erfc(gap / math.sqrt(4 * each * rate * (1 - rate)))
