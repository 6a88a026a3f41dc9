"""The game's only equilibrium: a third each, whatever happens."""

from bot.core.errors import N_
from bot.core.opponents.base import Opponent
from bot.core.rules import UNIFORM, Mix


class Nash(Opponent):
    name = "nash"
    title = N_("Nash")
    description = N_("Throws at random, so every player averages a draw")
    learns = False

    def mix(self) -> Mix:
        return UNIFORM

    def _learn(self, own: int, player: int) -> None:
        pass

    def save(self) -> bytes:
        return b""

    def load(self, state: bytes) -> None:
        pass
