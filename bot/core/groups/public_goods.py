"""Public goods: what is given to the pot is multiplied, and shared by all."""

from dataclasses import dataclass
from fractions import Fraction

from bot.core.engine import Hand
from bot.core.groups.game import Amount, GroupGame


@dataclass(frozen=True)
class PublicGoods(GroupGame):
    seats: int = 4
    endowment: int = 20
    multiplier: Fraction = Fraction(8, 5)

    key = "public-goods"
    settings = {
        "endowment": (10, 20, 50, 100),
        "multiplier": [Fraction(tenths, 10) for tenths in (12, 14, 15, 16, 18, 20, 24, 30, 36, 50)],
    }

    def choices(self, seat: int, seen: int | None) -> range:
        return range(self.endowment + 1)

    def share(self, hand: Hand) -> Fraction:
        return self.multiplier * Fraction(sum(hand), self.seats)

    def payoff(self, hand: Hand, seat: int) -> Amount:
        return self.endowment - hand[seat] + self.share(hand)

    def benchmark(self, seat: int, seen: int | None) -> float | None:
        if self.multiplier == self.seats:
            return None  # A gift comes back exactly, so any amount is a best reply.
        return self.endowment if self.multiplier > self.seats else 0
