"""The game's only equilibrium: a third each, whatever happens."""

from bot.core.opponents.base import Mind, Opponent
from bot.core.rules import UNIFORM, Mix


class Nash(Opponent):
    name = "nash"
    title = "Nash"
    description = "Throws at random, so every player averages a draw"
    learns = False

    def mix(self) -> Mix:
        return UNIFORM

    def _learn(self, own: int, player: int) -> None:
        pass

    def save(self) -> bytes:
        return b""

    def load(self, state: bytes) -> None:
        pass

    def mind(self) -> Mind:
        return Mind(
            (
                "There is nothing in here. It learns nothing, so there is nothing to use "
                "against it: whatever you throw, you average a draw.",
            )
        )
