"""An opponent that always plays an equilibrium mix: the one that uses the most options."""

import struct

from bot.core.errors import N_
from bot.core.games.view import View
from bot.core.opponents.base import TableOpponent
from bot.core.rps import Mix


class Nash(TableOpponent):
    name = "nash"
    title = N_("Nash")
    description = N_("Sees nothing, and throws at random")
    table_description = N_("Keeps to an equilibrium mix, whatever you do")
    learns = remembers = False

    def __init__(self, view: View) -> None:
        super().__init__(view)
        self._state = f"<{view.options}d"
        self._loaded: Mix = ()

    def mix(self) -> Mix:
        return self._loaded or self._view.equilibrium

    def _learn(self, own: int, player: int) -> None:
        pass

    def save(self) -> bytes:
        """Save the mix, so that the game is solved only once. A uniform mix is saved as empty."""
        mix = self.mix()
        return b"" if len(set(mix)) == 1 else struct.pack(self._state, *mix)

    def load(self, state: bytes) -> None:
        self._loaded = struct.unpack(self._state, state) if state else self._view.even_mix(())
