"""The trust game: what one sends is multiplied, and the other may return any part of it."""

from dataclasses import dataclass

from bot.core.engine import Hand
from bot.core.groups.game import Amount, OfferGame


@dataclass(frozen=True)
class Trust(OfferGame):
    endowment: int = 100
    multiplier: int = 3

    key = "trust"
    settings = {"endowment": (10, 20, 50, 100), "multiplier": (2, 3, 4, 5, 6)}

    def allows_reply(self, offer: int) -> bool:
        return offer > 0

    def choices(self, seat: int, seen: int | None) -> range:
        return range((self.multiplier * (seen or 0) if seat else self.endowment) + 1)

    def payoff(self, hand: Hand, seat: int) -> Amount:
        sent, returned = hand[0], sum(hand[1:])
        return self.multiplier * sent - returned if seat else self.endowment - sent + returned

    def benchmark(self, seat: int, seen: int | None) -> float:
        return 0
