"""A first-price auction with private values: the highest bidder pays their own bid."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.core.engine import Hand
from bot.core.groups.game import Amount, GroupGame, share_if_best


@dataclass(frozen=True)
class FirstPrice(GroupGame):
    """A hand is each seat's value, and then each seat's bid."""

    seats: int = 3
    top_value: int = 100

    key = "first-price"
    settings = {"top_value": (20, 50, 100, 200, 1000)}

    @property
    def draws(self) -> Sequence[range]:
        return [range(self.top_value + 1)] * self.seats

    def sees(self, hand: Hand, seat: int) -> int:
        return hand[seat]

    def choices(self, seat: int, seen: int | None) -> range:
        return range(self.top_value + 1)

    def price(self, bids: Hand) -> int:
        return max(bids)

    def payoff(self, hand: Hand, seat: int) -> Amount:
        bids = self.moves(hand)
        return share_if_best(hand[seat] - self.price(bids), bids, seat, max(bids))

    def benchmark(self, seat: int, seen: int | None) -> float:
        return (seen or 0) * (self.seats - 1) / self.seats
