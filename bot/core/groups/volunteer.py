"""The volunteer's dilemma: all gain if anyone volunteers, and each volunteer pays."""

from dataclasses import dataclass

from bot.core.engine import Hand
from bot.core.groups.game import Amount, GroupGame

BENEFIT = 100


@dataclass(frozen=True)
class Volunteer(GroupGame):
    """Move 1 volunteers, and move 0 does not."""

    seats: int = 3
    cost: int = 40

    key = "volunteer"
    settings = {"cost": range(10, 100, 10)}
    sizes = range(2, 17)

    def choices(self, seat: int, seen: int | None) -> range:
        return range(2)

    def payoff(self, hand: Hand, seat: int) -> Amount:
        return BENEFIT * any(hand) - self.cost * hand[seat]

    def benchmark(self, seat: int, seen: int | None) -> float:
        """The symmetric equilibrium, in which no other volunteers with odds of cost / benefit."""
        return float(1 - (self.cost / BENEFIT) ** (1 / (self.seats - 1)))
