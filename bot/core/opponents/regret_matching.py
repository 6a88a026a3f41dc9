"""Regret matching (Hart and Mas-Colell, 2000)."""

import math
import struct
from operator import mul

from bot.core.errors import N_
from bot.core.games.view import View
from bot.core.opponents.base import TableOpponent
from bot.core.rps import Mix

# A regret below this is rounding error, which must not decide the whole mix.
_NOISE = 1e-12


class RegretMatching(TableOpponent):
    """Plays each option in proportion to its positive regret, or evenly if none has any."""

    name = "regret-matching"
    title = N_("Regret matcher")
    description = table_description = N_("Plays what it most wishes it had played so far")
    # Regrets from many games would outweigh anything that happens in one.
    remembers = False
    counts_only = minimises_regret = True

    def __init__(self, view: View) -> None:
        super().__init__(view)
        self._regrets = [0.0] * view.options
        self._state = f"<{view.options}d"

    def mix(self) -> Mix:
        positive = [regret if regret > _NOISE else 0.0 for regret in self._regrets]
        total = math.fsum(positive)
        return tuple([each / total for each in positive]) if total else self._view.even_mix(())

    def _learn(self, own: int, player: int) -> None:
        # Losses are payoffs on a scale from 0 to 1. They give the same mixes in any units.
        losses = [row[player] for row in self._view.losses]
        expected = math.fsum(map(mul, self.mix(), losses))
        pairs = zip(self._regrets, losses, strict=True)
        self._regrets = [regret + expected - loss for regret, loss in pairs]

    def save(self) -> bytes:
        return struct.pack(self._state, *self._regrets)

    def load(self, state: bytes) -> None:
        self._regrets = list(struct.unpack(self._state, state))
