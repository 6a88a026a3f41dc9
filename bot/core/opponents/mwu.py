"""Multiplicative weights with exploration: Hedge (Freund and Schapire, 1997)."""

import math
import struct
from dataclasses import dataclass
from functools import reduce
from operator import add

from bot.core.errors import N_
from bot.core.games.view import View
from bot.core.opponents.base import Mind, Setting, TableOpponent
from bot.core.rps import ROUNDS, Mix

# Each game starts with every weight at least a fifth of the largest. Otherwise the weights drift
# so far apart that a whole game makes no visible difference.
_LOWEST_OPENING_LOG_WEIGHT = math.log(1 / 5)


@dataclass(frozen=True)
class Weights(Mind):
    weights: list[float]
    kept_after_loss: float
    kept_after_tie: float
    exploration: float


class MultiplicativeWeights(TableOpponent):
    name = "mwu"
    title = N_("Learner")
    description = N_("Sees your favourite throws, but not their order")
    table_description = N_("Leans towards whatever would have paid it best")
    settings = (Setting("learning_rate", 0.1, 0.01, 5), Setting("exploration", 0.1, 0, 1))
    counts_only = True
    minimises_regret = has_regret_bound = True

    def __init__(self, view: View, learning_rate: float, exploration: float) -> None:
        super().__init__(view)
        self._learning_rate = learning_rate
        self._exploration = exploration
        # The weights would underflow, so we keep their logarithms, with the largest at 0.
        self._log_weights = [0.0] * view.options
        self._state = f"<{view.options}d"

    @classmethod
    def quick_settings(cls, view: View) -> dict[str, float]:
        """The rate with the lowest bound on regret over one game."""
        return {"learning_rate": round(math.sqrt(8 * math.log(max(view.options, 2)) / ROUNDS), 2)}

    def mix(self) -> Mix:
        weights = self._weights()
        # Python 3.12 changed how `sum` rounds, and a replay must give exactly the stored mix.
        total = reduce(add, weights)
        kept, spread = 1 - self._exploration, self._exploration / len(weights)
        return tuple([kept * (weight / total) + spread for weight in weights])

    def _learn(self, own: int, player: int) -> None:
        logs = [
            log - self._learning_rate * self._view.losses[option][player]
            for option, log in enumerate(self._log_weights)
        ]
        largest = max(logs)
        self._log_weights = [log - largest for log in logs]

    def begin_game(self) -> None:
        self._log_weights = [max(log, _LOWEST_OPENING_LOG_WEIGHT) for log in self._log_weights]

    def save(self) -> bytes:
        return struct.pack(self._state, *self._log_weights)

    def load(self, state: bytes) -> None:
        self._log_weights = list(struct.unpack(self._state, state))

    def mind(self) -> Weights:
        rate = self._learning_rate
        return Weights(self._weights(), math.exp(-rate), math.exp(-rate / 2), self._exploration)

    def _weights(self) -> list[float]:
        return [math.exp(log) for log in self._log_weights]
