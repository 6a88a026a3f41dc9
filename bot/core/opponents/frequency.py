"""Counts the player's moves and replies to the counts: fictitious play (Brown, 1951)."""

import struct
from dataclasses import dataclass

from bot.core.errors import N_
from bot.core.games.view import View, indices_of_max
from bot.core.opponents.base import Mind, TableOpponent
from bot.core.rps import Mix

_LOSS_TIE_WIN = [-1, 0, 1]


@dataclass(frozen=True)
class Counts(Mind):
    counts: tuple[int, ...]


class Frequency(TableOpponent):
    name = "frequency"
    title = N_("Counter")
    description = N_("Sees only your commonest throw, and plays what beats it")
    table_description = N_("Plays the best reply to all your choices so far")
    counts_only = True

    def __init__(self, view: View) -> None:
        super().__init__(view)
        self._counts = [0] * view.others
        self._state = f"<{view.others}Q"

    def mix(self) -> Mix:
        view = self._view
        if counters := _counters(view):
            return view.even_mix([counters[move] for move in indices_of_max(self._counts)])
        return view.even_mix(view.best_replies(self._counts))

    def _learn(self, own: int, player: int) -> None:
        self._counts[player] += 1

    def save(self) -> bytes:
        return struct.pack(self._state, *self._counts)

    def load(self, state: bytes) -> None:
        self._counts = list(struct.unpack(self._state, state))

    def mind(self) -> Counts:
        return Counts(tuple(self._counts))


def _counters(view: View) -> list[int]:
    """What beats each move, if the game is rock-paper-scissors under any names, in any order.

    In that game it beats the commonest move, which is not always the best reply to the counts.
    """
    columns = list(zip(*view.payoffs, strict=True))
    if all(sorted(line) == _LOSS_TIE_WIN for line in (*view.payoffs, *columns)):
        return [column.index(1) for column in columns]
    return []
