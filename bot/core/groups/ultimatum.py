"""The ultimatum game: one offers a split, and a refusal leaves both with nothing."""

from dataclasses import dataclass

from bot.core.engine import Hand
from bot.core.groups.game import Amount, OfferGame


@dataclass(frozen=True)
class Ultimatum(OfferGame):
    """Reply 1 accepts, and reply 0 refuses. With no `veto`, this is the dictator game."""

    endowment: int = 100
    veto: int = 1

    key = "ultimatum"
    settings = {"endowment": (10, 20, 50, 100), "veto": (1, 0)}

    def allows_reply(self, offer: int) -> bool:
        return bool(self.veto)

    def choices(self, seat: int, seen: int | None) -> range:
        return range(2) if seat else range(self.endowment + 1)

    def payoff(self, hand: Hand, seat: int) -> Amount:
        if self.veto and not hand[1]:
            return 0
        return hand[0] if seat else self.endowment - hand[0]

    def benchmark(self, seat: int, seen: int | None) -> float:
        """The least offer that it pays to accept is made, and accepted."""
        return int(bool(seen)) if seat else self.veto
