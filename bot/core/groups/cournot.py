"""Cournot competition: firms choose quantities, and the price falls with the total."""

from dataclasses import dataclass

from bot.core.engine import Hand
from bot.core.groups.game import Amount, GroupGame


@dataclass(frozen=True)
class Cournot(GroupGame):
    seats: int = 2
    demand: int = 60
    cost: int = 0

    key = "cournot"
    settings = {"demand": (30, 60, 90, 120), "cost": (0, 6, 12, 18, 24)}

    def choices(self, seat: int, seen: int | None) -> range:
        return range(self.demand + 1)

    def price(self, hand: Hand) -> int:
        return max(0, self.demand - sum(hand))

    def payoff(self, hand: Hand, seat: int) -> Amount:
        return (self.price(hand) - self.cost) * hand[seat]

    def benchmark(self, seat: int, seen: int | None) -> float:
        return (self.demand - self.cost) / (self.seats + 1)
