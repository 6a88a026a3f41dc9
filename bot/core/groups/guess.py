"""Guess two thirds of the average, also called the beauty contest."""

from dataclasses import dataclass
from fractions import Fraction

from bot.core.engine import Hand
from bot.core.groups.game import WHOLE_ROOM, Amount, GroupGame, share_if_best

PRIZE = 100


@dataclass(frozen=True)
class Guess(GroupGame):
    seats: int = WHOLE_ROOM
    fraction: Fraction = Fraction(2, 3)

    key = "guess"
    settings = {"fraction": [*map(Fraction, ("1/4", "1/3", "1/2", "2/3", "3/4", "9/10"))]}
    sizes = range(2, WHOLE_ROOM + 1)

    def choices(self, seat: int, seen: int | None) -> range:
        return range(101)

    def target(self, hand: Hand) -> Fraction:
        return self.fraction * sum(hand) / len(hand)

    def payoff(self, hand: Hand, seat: int) -> Amount:
        # Distances are scaled to whole numbers, which are much quicker than fractions.
        target, scale = self.fraction.numerator * sum(hand), self.fraction.denominator * len(hand)
        distances = [abs(guess * scale - target) for guess in hand]
        return share_if_best(PRIZE, distances, seat, min(distances))

    def benchmark(self, seat: int, seen: int | None) -> float:
        return 0
