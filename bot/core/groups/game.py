"""What every group game has in common.

A hand is chance's draws, if there are any, and then at most one move by each seat, in order.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from fractions import Fraction
from typing import ClassVar

from bot.core.engine import CHANCE, Hand, Payoffs

Amount = int | Fraction

WHOLE_ROOM = 500
"""The group size that puts everyone in one group."""


@dataclass(frozen=True)
class GroupGame:
    """A `Game` in which all seats choose at once. Its fields are the numbers that a host can set.

    A game gives `choices`, `payoff` and `benchmark`. One with chance also gives `draws` and `sees`.
    """

    seats: int

    key: ClassVar[str]
    settings: ClassVar[Mapping[str, Sequence[Amount]]]
    """The values on offer for each field but `seats`."""
    sizes: ClassVar[range] = range(2, 11)
    roles: ClassVar[int] = 1
    """How many different parts there are to play. Seat `n` has role `n % roles`."""

    @property
    def draws(self) -> Sequence[range]:
        """What chance draws from, before anyone moves."""
        return ()

    def choices(self, seat: int, seen: int | None) -> range:
        """The seat's options, given what `sees` shows it."""
        raise NotImplementedError

    def payoff(self, hand: Hand, seat: int) -> Amount:
        raise NotImplementedError

    def benchmark(self, seat: int, seen: int | None) -> float | None:
        """The average move in the textbook's equilibrium, or None if theory singles out none."""
        raise NotImplementedError

    def sees(self, hand: Hand, seat: int) -> int | None:
        """The one number that the seat knows when it moves, if there is one."""
        return None

    def to_act(self, hand: Hand) -> Sequence[int]:
        if len(hand) < len(self.draws):
            return (CHANCE,)
        return () if self.moves(hand) else range(self.seats)

    def options(self, hand: Hand, seat: int) -> range:
        if seat == CHANCE:
            return self.draws[len(hand)]
        return self.choices(seat, self.sees(hand, seat))

    def payoffs(self, hand: Hand) -> Payoffs:
        return tuple(Fraction(self.payoff(hand, seat)) for seat in range(self.seats))

    def moves(self, hand: Hand) -> Hand:
        """The moves so far, by seat."""
        return hand[len(self.draws) :]

    def dumps(self) -> str:
        """The text that `catalog.loads` reads, such as `public-goods 4 20 8/5`."""
        return " ".join([self.key, *(str(getattr(self, each.name)) for each in fields(self))])


@dataclass(frozen=True)
class OfferGame(GroupGame):
    """A game for two, in which the second seat sees the first one's move and may reply."""

    seats: int = 2

    sizes = range(2, 3)
    roles = 2

    def allows_reply(self, offer: int) -> bool:
        raise NotImplementedError

    def sees(self, hand: Hand, seat: int) -> int | None:
        return hand[0] if seat and hand else None

    def to_act(self, hand: Hand) -> Sequence[int]:
        if not hand:
            return (0,)
        return (1,) if len(hand) == 1 and self.allows_reply(hand[0]) else ()


def share_if_best(prize: Amount, scores: Sequence[int], seat: int, best: int) -> Amount:
    """The seat's part of a prize that is shared among those with the best score."""
    return Fraction(prize, scores.count(best)) if scores[seat] == best else 0
