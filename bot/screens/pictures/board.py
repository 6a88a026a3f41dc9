"""What the picture of a game shows, whichever game it is."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bot.core.engine import Hand
from bot.core.rps import Mix


class Seat(NamedTuple):
    """One side. Its label is drawn, so it is never a person's name: fonts lack many scripts."""

    label: str
    face: str


@dataclass(frozen=True)
class Board:
    seats: tuple[Seat, Seat]
    hands: Sequence[Hand]
    above: str
    """The words above the score."""
    below: str
    outcome: int
    """Who is ringed as the winner of the last hand, or of the game: +1 for the left seat."""
    mixes: Sequence[Mix] | None = None
    """The right seat's odds in each round, or None to keep them secret."""
    is_final: bool = False

    def moves(self, seat: int) -> list[int]:
        return [hand[seat] for hand in self.hands]
