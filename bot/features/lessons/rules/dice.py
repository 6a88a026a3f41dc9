"""Exact odds for a bet on two dice, and for liar's dice."""

from collections import Counter
from collections.abc import Collection, Sequence
from enum import IntEnum
from fractions import Fraction
from functools import cache
from itertools import product
from typing import NamedTuple

FACES = range(1, 7)
_DICE_IN_HAND = 5
ROLLS: int = len(FACES) ** _DICE_IN_HAND


class Rank(IntEnum):
    NOTHING = 0
    PAIR = 1
    TWO_PAIR = 2
    THREE_OF_A_KIND = 3
    STRAIGHT = 4
    FULL_HOUSE = 5
    FOUR_OF_A_KIND = 6
    FIVE_OF_A_KIND = 7


class Hand(NamedTuple):
    """Hands compare by rank, then by the highest of their commonest faces."""

    rank: Rank
    face: int = 1


_RANK_BY_SHAPE: dict[tuple[int, ...], Rank] = {
    (2, 1, 1, 1): Rank.PAIR,
    (2, 2, 1): Rank.TWO_PAIR,
    (3, 1, 1): Rank.THREE_OF_A_KIND,
    (3, 2): Rank.FULL_HOUSE,
    (4, 1): Rank.FOUR_OF_A_KIND,
    (5,): Rank.FIVE_OF_A_KIND,
}


def chance_of_total(totals: Collection[int]) -> Fraction:
    """The chance that two dice add up to one of `totals`."""
    rolls = list(product(FACES, repeat=2))
    return Fraction(sum(sum(roll) in totals for roll in rolls), len(rolls))


def bet_value(chance: Fraction, prize: int, stake: int) -> Fraction:
    """The expected gain from winning `prize` with that chance, and otherwise losing `stake`."""
    return chance * prize - (1 - chance) * stake


def hand(roll: Sequence[int]) -> Hand:
    """The poker hand that five dice make."""
    counts = Counter(roll)
    shape = tuple(sorted(counts.values(), reverse=True))
    unmatched = Rank.STRAIGHT if max(roll) - min(roll) == len(roll) - 1 else Rank.NOTHING
    face = max(counts, key=lambda face: (counts[face], face))
    return Hand(_RANK_BY_SHAPE.get(shape, unmatched), face)


def rolls_at_least(claim: Hand) -> int:
    """How many of the `ROLLS` are as good as `claim`, or better."""
    return sum(count for held, count in _hands().items() if held >= claim)


def doubting_value(claim: Hand) -> Fraction:
    """What doubting earns at a stake of 1, if the roller had to claim this after a fresh roll."""
    return bet_value(1 - Fraction(rolls_at_least(claim), ROLLS), prize=1, stake=1)


def lowest_to_doubt(charge: Fraction) -> Hand:
    """The lowest claim at which doubting is better than paying `charge` to accept."""
    return min(claim for claim in _hands() if doubting_value(claim) > -charge)


@cache
def _hands() -> Counter[Hand]:
    """How many rolls give each hand. It is cached because counting them takes 75 ms."""
    return Counter(map(hand, product(FACES, repeat=_DICE_IN_HAND)))
