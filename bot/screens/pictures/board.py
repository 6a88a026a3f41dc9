"""What the picture of a game shows, whichever game it is."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bot.core.engine import Hand
from bot.core.rps import Mix


class Seat(NamedTuple):
    """One player. A person's name must go through `drawn_name` to be a label."""

    label: str
    face: str


@dataclass(frozen=True)
class Board:
    seats: tuple[Seat, Seat]
    hands: Sequence[Hand]
    above: str
    """The caption above the score."""
    below: str
    outcome: int
    """Who won the last hand or the game: +1 for the left seat, −1 for the right, 0 for neither."""
    mixes: Sequence[Mix] | None = None
    """The right seat's odds in each round, or None to keep them secret."""
    is_final: bool = False

    def moves(self, seat: int) -> list[int]:
        return [hand[seat] for hand in self.hands]
