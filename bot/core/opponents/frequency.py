"""Counts the player's moves and beats the commonest."""

import struct

from bot.core.opponents.base import Mind, Opponent
from bot.core.rules import MOVE_NAMES, Mix, best_moves, counter, even_mix

_STATE = struct.Struct("<3Q")


class Frequency(Opponent):
    name = "frequency"
    title = "Counter"
    description = "Throws whatever beats your commonest move"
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

    def mind(self) -> Mind:
        rows = zip(MOVE_NAMES, self._counts, strict=True)
        return Mind(
            ("It counts your moves and throws what beats the commonest, splitting ties evenly.",),
            (("Your move", "Times"), *((name, f"{count:,}") for name, count in rows)),
        )
