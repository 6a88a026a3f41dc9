"""Counts what followed each run of the player's moves: a Markov predictor."""

from dataclasses import dataclass
from itertools import product

import numpy as np

from bot.core.errors import N_
from bot.core.opponents.base import Mind, Opponent, Setting
from bot.core.rules import MOVES, Mix, best_moves, earnings, even_mix

# Every depth is counted, so that a change of `memory` loses nothing.
_DEEPEST = 5
_RUNS = [run for depth in range(1, _DEEPEST + 1) for run in product(MOVES, repeat=depth)]
_ROW_OF = {run: row for row, run in enumerate(_RUNS)}

_Run = tuple[int, ...]


@dataclass(frozen=True)
class Runs(Mind):
    length: int
    followers: dict[_Run, list[int]]
    current: _Run | None


class Pattern(Opponent):
    name = "pattern"
    title = N_("Pattern spotter")
    description = N_("Learns what you throw after your last few moves")
    settings = (Setting("memory", 2, 1, _DEEPEST),)

    def __init__(self, memory: int) -> None:
        self._memory = memory
        self._counts = np.zeros((len(_RUNS), 3), dtype="<u4")
        self._recent: _Run = ()

    def mix(self) -> Mix:
        run = self._current_run()
        return even_mix(best_moves(earnings(self.followers(run))) if run else MOVES)

    def _learn(self, own: int, player: int) -> None:
        for start in range(len(self._recent)):
            self._counts[_ROW_OF[self._recent[start:]], player] += 1
        self._recent = (*self._recent, player)[-_DEEPEST:]

    def save(self) -> bytes:
        return self._counts.tobytes() + bytes(self._recent)

    def load(self, state: bytes) -> None:
        size = self._counts.nbytes
        self._counts = np.frombuffer(state[:size], dtype="<u4").reshape(-1, 3).copy()
        self._recent = tuple(state[size:])

    def mind(self) -> Runs:
        followers = {run: self.followers(run) for run in product(MOVES, repeat=self._memory)}
        return Runs(self._memory, followers, self._current_run())

    def _current_run(self) -> _Run | None:
        return self._recent[-self._memory :] if len(self._recent) >= self._memory else None

    def followers(self, run: _Run) -> list[int]:
        """How often each move came next after `run`."""
        return [int(count) for count in self._counts[_ROW_OF[run]]]
