"""A small LSTM trained on recorded human play (Hochreiter and Schmidhuber, 1997).

From the rounds so far it predicts the next move (its hunch), and gives each expert a starting
weight. `benchmarks/train_mindreader.py` makes `prior.npz` from the
data of Brockbank and Vul (2024), which they released under CC0.
"""

from dataclasses import dataclass
from functools import cache, cached_property
from importlib.resources import files
from typing import IO, Self

import numpy as np

from bot.core.opponents.mindreader import history as past
from bot.core.opponents.mindreader.history import PLAYER, RESULT, SHIFT, UNKNOWN
from bot.core.opponents.mindreader.predictors import Floats

UNITS = 32
SENSES = 21
RECORD_FADE = 0.93
"""How much of an expert's record is kept from round to round, in training as in play."""


def network_input(history: bytes) -> Floats:
    """The network's input: the last round's move, result and shifts, one-hot encoded."""
    seen = np.zeros(SENSES, np.float32)
    if history:
        shift, result, move = (
            past.values(history[:2], field).tolist() for field in (SHIFT, RESULT, PLAYER)
        )
        seen[move[0]] = 0.5
        seen[3 + result[0]] = 1
        if shift[0] != UNKNOWN:
            own_shift = (shift[0] - result[0] + result[1]) % 3
            seen[6 + shift[0]] = seen[9 + own_shift] = seen[12 + 3 * shift[0] + result[0]] = 1
    return seen


@dataclass(frozen=True)
class Prior:
    cell_weights: Floats
    cell_bias: Floats
    head_weights: Floats
    head_bias: Floats
    learning_rate: Floats

    @classmethod
    def read(cls, file: IO[bytes]) -> Self:
        with np.load(file, allow_pickle=False) as arrays:
            return cls(**arrays)

    @cached_property
    def first_memory(self) -> Floats:
        return self.step(np.zeros((2, UNITS), np.float32), b"")

    def step(self, memory: Floats, history: bytes) -> Floats:
        """The network's output and cell state, once it has seen the last round of `history`."""
        output, cell = memory
        gates = (
            self.cell_weights @ np.concatenate([network_input(history), output]) + self.cell_bias
        )
        gates = gates.reshape(4, UNITS)
        input_gate, forget_gate, _, output_gate = 0.5 + 0.5 * np.tanh(gates / 2)
        cell = forget_gate * cell + input_gate * np.tanh(gates[2])
        return np.array([output_gate * np.tanh(cell), cell])

    def advice(self, memory: Floats) -> tuple[Floats, float, Floats]:
        """The log-odds of each shift, the gain on the experts' vote, and their log-weights."""
        head = self.head_weights @ memory[0] + self.head_bias
        return head[:3], 4 * float(np.logaddexp(0, head[3])), head[4:]


@cache
def shipped_prior() -> Prior:
    with files(__package__).joinpath("prior.npz").open("rb") as file:
        return Prior.read(file)
