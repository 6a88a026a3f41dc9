"""A second-price auction with private values: the highest bidder pays the next highest bid."""

from dataclasses import dataclass

from bot.core.engine import Hand
from bot.core.groups.first_price import FirstPrice


@dataclass(frozen=True)
class SecondPrice(FirstPrice):
    key = "second-price"

    def price(self, bids: Hand) -> int:
        return sorted(bids)[-2]

    def benchmark(self, seat: int, seen: int | None) -> float:
        return seen or 0
