"""Bertrand competition: firms choose prices, and the lowest sells the one unit."""

from dataclasses import dataclass

from bot.core.engine import Hand
from bot.core.groups.game import Amount, GroupGame, share_if_best


@dataclass(frozen=True)
class Bertrand(GroupGame):
    seats: int = 2
    cost: int = 0

    key = "bertrand"
    settings = {"cost": range(0, 60, 10)}

    def choices(self, seat: int, seen: int | None) -> range:
        return range(101)

    def payoff(self, hand: Hand, seat: int) -> Amount:
        return share_if_best(hand[seat] - self.cost, hand, seat, min(hand))

    def benchmark(self, seat: int, seen: int | None) -> float:
        return self.cost
