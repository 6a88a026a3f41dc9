"""Multiplicative weights with exploration: Hedge (Freund and Schapire, 1997)."""

import math
import struct

from bot.core.opponents.base import Mind, Opponent, Setting
from bot.core.rules import MOVE_NAMES, MOVES, Mix, normalised, payoff

# Left alone, old weights drift so far apart that a whole game cannot move them.
_LOWEST_OPENING_LOG_WEIGHT = math.log(1 / 5)
_STATE = struct.Struct("<3d")


class MultiplicativeWeights(Opponent):
    name = "mwu"
    title = "Learner"
    description = "Leans towards the moves that would have beaten you"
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

    def mind(self) -> Mind:
        rows = zip(MOVE_NAMES, self._weights(), strict=True)
        return Mind(
            (
                "It keeps a weight for each of its moves. After a round, a move that would "
                f"have lost keeps {math.exp(-self._learning_rate):.1%} of its weight, and one "
                f"that would have tied keeps {math.exp(-self._learning_rate / 2):.1%}.",
                f"It throws by these weights {1 - self._exploration:.0%} of the time, "
                "and otherwise at random. The heaviest is shown as 1.",
            ),
            (("Its move", "Weight"), *((name, f"{weight:.3f}") for name, weight in rows)),
        )

    def _weights(self) -> list[float]:
        return [math.exp(log) for log in self._log_weights]
