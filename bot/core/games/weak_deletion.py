"""Iterated deletion of options that another option weakly dominates, in every order."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import permutations

from bot.core.games.matrix_game import SIDES, MatrixGame, integer_matrix

MOST_TABLES = 3000
"""How many partly reduced tables are searched. No table up to 5×6 has so many."""

_Left = tuple[int, ...]
"""Each side's remaining options, as a bit set."""
_Rivals = dict[tuple[int, int], list[tuple[int, int, int]]]
"""For each (side, option): every rival, with bit sets of where it does better and where worse."""


@dataclass(frozen=True)
class Deletion:
    side: int
    option: int
    by: int


@dataclass(frozen=True)
class Ending:
    """A table in which nothing is dominated, and one order of deletions that leads to it."""

    steps: tuple[Deletion, ...]
    left: tuple[tuple[int, ...], ...]
    """Each side's surviving options."""


def weak_endings(game: MatrixGame) -> tuple[list[Ending], bool]:
    """The different ends of deleting one option at a time, and whether every order was tried."""
    rivals = _rivals(game)
    start = tuple((1 << size) - 1 for size in game.shape)
    waiting: deque[tuple[_Left, tuple[Deletion, ...]]] = deque([(start, ())])
    seen, endings, deeper = {start}, [], True
    for _table in range(MOST_TABLES):
        if not waiting:
            break
        # Follow one order to its end, then go back to the earliest choice, so that even a search
        # that is cut short has tried very different orders.
        left, steps = waiting.pop() if deeper else waiting.popleft()
        deletions, deeper = list(_deletions(rivals, left)), False
        if not deletions:
            kept = (tuple(at for at in range(game.shape[s]) if left[s] >> at & 1) for s in SIDES)
            endings.append(Ending(steps, tuple(kept)))
        for step in reversed(deletions):
            after = tuple(left[side] ^ ((side == step.side) << step.option) for side in SIDES)
            if after not in seen:
                seen.add(after)
                waiting.append((after, (*steps, step)))
                deeper = True
    return endings, not waiting


def _rivals(game: MatrixGame) -> _Rivals:
    found: _Rivals = {}
    for side in SIDES:
        rows = enumerate(integer_matrix(game.payoffs(side)))
        for (option, own), (rival, other) in permutations(rows, 2):
            better = sum(1 << at for at, payoff in enumerate(own) if other[at] > payoff)
            worse = sum(1 << at for at, payoff in enumerate(own) if other[at] < payoff)
            found.setdefault((side, option), []).append((rival, better, worse))
    return found


def _deletions(rivals: _Rivals, left: _Left) -> Iterator[Deletion]:
    for (side, option), others in rivals.items():
        own, against = left[side], left[1 - side]
        for rival, better, worse in others if own >> option & 1 else ():
            if not worse & against and better & against and own >> rival & 1:
                yield Deletion(side, option, rival)
                break
