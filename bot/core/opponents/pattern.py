"""A Markov predictor: it counts which move followed each sequence of the player's moves."""

from collections import Counter
from dataclasses import dataclass
from functools import lru_cache
from itertools import product

import numpy as np

from bot.core.errors import N_
from bot.core.games.view import View
from bot.core.opponents.base import Mind, Setting, TableOpponent
from bot.core.rps import Mix

# Every depth is counted, so that a change of `memory` loses nothing.
_DEEPEST = 5
_CELLS = [moves * sum(moves**depth for depth in range(1, _DEEPEST + 1)) for moves in range(4)]
_COUNT = np.dtype("<u4")

_Run = tuple[int, ...]


@dataclass(frozen=True)
class Runs(Mind):
    length: int
    followers: dict[_Run, list[int]]
    current: _Run | None


class _DenseCounts:
    """An array of all the counts, for games with up to three moves."""

    def __init__(self, moves: int) -> None:
        self.counts = np.zeros(_CELLS[moves], _COUNT)

    def save(self) -> bytes:
        return self.counts.tobytes()

    def load(self, state: bytes) -> bytes:
        """Load the counts from the start of `state`, and return the rest of it."""
        self.counts = np.frombuffer(state, _COUNT, len(self.counts)).copy()
        return state[self.counts.nbytes :]


class _SparseCounts:
    """Only the counts above zero: five moves have 19,525 cells, and a game fills under 100."""

    def __init__(self) -> None:
        self.counts = Counter[int]()

    def save(self) -> bytes:
        return np.array([len(self.counts), *self.counts, *self.counts.values()], _COUNT).tobytes()

    def load(self, state: bytes) -> bytes:
        size = int(np.frombuffer(state, _COUNT, 1)[0])
        numbers = np.frombuffer(state, _COUNT, 1 + 2 * size)
        cells, counts = numbers[1:].reshape(2, size).tolist()
        self.counts = Counter(dict(zip(cells, counts, strict=True)))
        return state[numbers.nbytes :]


class Pattern(TableOpponent):
    name = "pattern"
    title = N_("Pattern spotter")
    description = N_("Sees the order of your throws, so it catches loops")
    table_description = N_("Learns what you choose next, and plays the best reply")
    settings = (Setting("memory", 2, 1, _DEEPEST),)

    def __init__(self, view: View, memory: int) -> None:
        super().__init__(view)
        self._memory = memory
        self._cells = _DenseCounts(view.others) if view.others < len(_CELLS) else _SparseCounts()
        self._recent: _Run = ()

    @classmethod
    def quick_settings(cls, view: View) -> dict[str, float]:
        return {"memory": 1}

    def mix(self) -> Mix:
        run = self._current_run()
        return self._view.even_mix(self._view.best_replies(self.followers(run)) if run else ())

    def _learn(self, own: int, player: int) -> None:
        for first in _first_cells(self._recent, self._view.others):
            self._cells.counts[first + player] += 1
        self._recent = (*self._recent, player)[-_DEEPEST:]

    def save(self) -> bytes:
        return self._cells.save() + bytes(self._recent)

    def load(self, state: bytes) -> None:
        self._recent = tuple(self._cells.load(state))

    def mind(self) -> Runs:
        runs = product(range(self._view.others), repeat=self._memory)
        return Runs(self._memory, {run: self.followers(run) for run in runs}, self._current_run())

    def _current_run(self) -> _Run | None:
        return self._recent[-self._memory :] if len(self._recent) >= self._memory else None

    def followers(self, run: _Run) -> list[int]:
        """How often each move came next after `run`."""
        first, counts = _first_cells(run, self._view.others)[0], self._cells.counts
        return [int(counts[first + move]) for move in range(self._view.others)]


@lru_cache(maxsize=1024)
def _first_cells(run: _Run, moves: int) -> tuple[int, ...]:
    """The index of the first count of `run`, and of each shorter run that it ends with.

    Runs are sorted by length, then by their moves.
    """
    if not run:
        return ()
    row = 0
    for move in run:
        row = row * moves + move + 1
    return ((row - 1) * moves, *_first_cells(run[1:], moves))
