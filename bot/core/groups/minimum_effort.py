"""Minimum effort: a group is paid for its least effort, and each pays for their own."""

from dataclasses import dataclass

from bot.core.engine import Hand
from bot.core.groups.game import Amount, GroupGame

BASE, REWARD = 60, 20


@dataclass(frozen=True)
class MinimumEffort(GroupGame):
    seats: int = 4
    cost: int = 10

    key = "minimum-effort"
    settings = {"cost": (1, 2, 5, 10, 15, 18)}
    sizes = range(2, 17)

    def choices(self, seat: int, seen: int | None) -> range:
        return range(1, 8)

    def payoff(self, hand: Hand, seat: int) -> Amount:
        return BASE + REWARD * min(hand) - self.cost * hand[seat]

    def benchmark(self, seat: int, seen: int | None) -> None:
        """Any common effort is an equilibrium."""
