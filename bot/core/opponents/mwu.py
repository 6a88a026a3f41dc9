"""Multiplicative weights with exploration: Hedge (Freund and Schapire, 1997)."""

import math
import struct
from dataclasses import dataclass

from bot.core.errors import N_
from bot.core.opponents.base import Mind, Opponent, Setting
from bot.core.rules import MOVES, Mix, normalised, payoff

# Left alone, old weights drift so far apart that a whole game cannot move them.
_LOWEST_OPENING_LOG_WEIGHT = math.log(1 / 5)
_STATE = struct.Struct("<3d")


@dataclass(frozen=True)
class Weights(Mind):
    weights: list[float]
    kept_after_loss: float
    kept_after_tie: float
    exploration: float


class MultiplicativeWeights(Opponent):
    name = "mwu"
    title = N_("Learner")
    description = N_("Leans towards the moves that would have beaten you")
    settings = (Setting("learning_rate", 0.1, 0.01, 5), Setting("exploration", 0.1, 0, 1))
    counts_only = True
    has_regret_bound = True

    def __init__(self, learning_rate: float, exploration: float) -> None:
        self._learning_rate = learning_rate
        self._exploration = exploration
        # Logarithms with the largest at 0, since the weights themselves underflow.
        self._log_weights = [0.0, 0.0, 0.0]

    def mix(self) -> Mix:
        rock, paper, scissors = (
            (1 - self._exploration) * share + self._exploration / 3
            for share in normalised(self._weights())
        )
        return (rock, paper, scissors)

    def _learn(self, own: int, player: int) -> None:
        losses = [(1 - payoff(move, player)) / 2 for move in MOVES]
        logs = [self._log_weights[move] - self._learning_rate * losses[move] for move in MOVES]
        largest = max(logs)
        self._log_weights = [log - largest for log in logs]

    def begin_game(self) -> None:
        self._log_weights = [max(log, _LOWEST_OPENING_LOG_WEIGHT) for log in self._log_weights]

    def save(self) -> bytes:
        return _STATE.pack(*self._log_weights)

    def load(self, state: bytes) -> None:
        self._log_weights = list(_STATE.unpack(state))

    def mind(self) -> Weights:
        rate = self._learning_rate
        return Weights(self._weights(), math.exp(-rate), math.exp(-rate / 2), self._exploration)

    def _weights(self) -> list[float]:
        return [math.exp(log) for log in self._log_weights]
