"""A first-price auction of something that is worth the same to all, who each see an estimate."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from bot.core.engine import Hand
from bot.core.groups.game import Amount, GroupGame, share_if_best

TOP_VALUE = 100


@dataclass(frozen=True)
class CommonValue(GroupGame):
    """A hand is the value, each seat's error, and then each seat's bid."""

    seats: int = 3
    error: int = 10

    key = "common-value"
    settings = {"error": (5, 10, 15, 20)}

    @property
    def draws(self) -> Sequence[range]:
        return [range(TOP_VALUE + 1), *[range(-self.error, self.error + 1)] * self.seats]

    def sees(self, hand: Hand, seat: int) -> int:
        return hand[0] + hand[1 + seat]

    def choices(self, seat: int, seen: int | None) -> range:
        return range(TOP_VALUE + 1)

    def payoff(self, hand: Hand, seat: int) -> Amount:
        bids = self.moves(hand)
        return share_if_best(hand[0] - bids[seat], bids, seat, max(bids))

    def benchmark(self, seat: int, seen: int | None) -> float:
        """The estimate less the greatest error: a little more if it is low, and less if high.

        This is the equilibrium for continuous values, except that near the top value, where that
        has no closed form, a parabola stands in for it.
        """
        lowest, width = (seen or 0) - self.error, 2 * self.error
        if lowest < 0:
            return (lowest + width) / (self.seats + 1)
        low, high = math.exp(-self.seats * lowest / width), max(0, 1 + (lowest - TOP_VALUE) / width)
        return lowest + width / (self.seats + 1) * (low - high**2)
