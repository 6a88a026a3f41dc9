"""Counts the player's moves and beats the commonest."""

import struct
from dataclasses import dataclass

from bot.core.errors import N_
from bot.core.opponents.base import Mind, Opponent
from bot.core.rules import Mix, best_moves, counter, even_mix

_STATE = struct.Struct("<3Q")


@dataclass(frozen=True)
class Counts(Mind):
    counts: tuple[int, ...]


class Frequency(Opponent):
    name = "frequency"
    title = N_("Counter")
    description = N_("Throws whatever beats your commonest move")
    counts_only = True

    def __init__(self) -> None:
        self._counts = [0, 0, 0]

    def mix(self) -> Mix:
        return even_mix([counter(move) for move in best_moves(self._counts)])

    def _learn(self, own: int, player: int) -> None:
        self._counts[player] += 1

    def save(self) -> bytes:
        return _STATE.pack(*self._counts)

    def load(self, state: bytes) -> None:
        self._counts = list(_STATE.unpack(state))

    def mind(self) -> Counts:
        return Counts(tuple(self._counts))
