"""What puzzles are made of: a cue that the opponent watches, and a twist on how it follows it.

Stored attempts are replayed from these names, so never change a released cue or twist: add one.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import permutations

from bot.core.gauntlet import HABITS
from bot.core.rps import MOVES, payoff

Rule = tuple[int, ...]
"""The opponent's usual throw in each of its cue's situations."""

_Watch = Callable[[bytes, bytes], int | None]

_ONE, _TWO, _THREE = (tuple(permutations(MOVES, size)) for size in (1, 2, 3))
# Where throws are the cue, only the Shadow's three orders are equally easy to find.
_MIRRORED = HABITS["stage-shadow"].rules


@dataclass(frozen=True)
class Cue:
    character: str
    rules: tuple[Rule, ...]
    situation: _Watch
    """From the player's moves and its own throws; None while it has nothing to go on."""


@dataclass(frozen=True)
class Twist:
    odds: tuple[tuple[int, int], tuple[int, int]] = ((10, 1), (10, 1))
    """In each half of the game, the weights of the throw it means to make and of each other one."""
    bluffs: Callable[[Sequence[int]], bool] | None = None
    """From the player's results so far."""


def _loop(*situations: int, each: int = 1) -> _Watch:
    return lambda moves, throws: situations[len(moves) // each % len(situations)]


def _after(rounds: int, watch: _Watch) -> _Watch:
    return lambda moves, throws: watch(moves, throws) if len(moves) >= rounds else None


def _result(moves: bytes, throws: bytes) -> int:
    return 1 - payoff(moves[-1], throws[-1])


def _winner(moves: bytes, throws: bytes) -> int:
    return moves[-1] if payoff(moves[-1], throws[-1]) > 0 else throws[-1]


def _commonest(moves: bytes) -> int | None:
    return max(reversed(moves), key=moves.count, default=None)


CUES = {
    "favourite": Cue("stage-favourite", _ONE, _loop(0)),
    "halves": Cue("stage-turncoat", _TWO, _loop(0, 1, each=10)),
    "thirds": Cue("stage-turncoat", _THREE, _loop(0, 1, 2, each=7)),
    "fives": Cue("stage-turncoat", _TWO, _loop(0, 1, each=5)),
    "swing": Cue("stage-pendulum", _TWO, _loop(0, 1)),
    "pairs": Cue("stage-pendulum", _TWO, _loop(0, 1, each=2)),
    "waltz": Cue("stage-waltzer", _THREE, _loop(0, 1, 2)),
    "skip": Cue("stage-waltzer", _TWO, _loop(0, 0, 1)),
    "march": Cue("stage-drummer", _TWO, _loop(0, 0, 0, 1)),
    "drum": Cue("stage-drummer", _THREE, _loop(0, 1, 0, 2)),
    "doubles": Cue("stage-waltzer", _THREE, _loop(0, 1, 2, each=2)),
    "last": Cue("stage-shadow", _MIRRORED, _after(1, lambda moves, _: moves[-1])),
    "switch": Cue("stage-shadow", _TWO, _after(2, lambda moves, _: int(moves[-1] != moves[-2]))),
    "beaten": Cue("stage-hothead", _TWO, _after(1, lambda *past: min(1, _result(*past)))),
    "result": Cue("stage-hothead", _THREE, _after(1, _result)),
    "winner": Cue("stage-hothead", _MIRRORED, _after(1, _winner)),
    "echo": Cue("stage-echo", _MIRRORED, _after(2, lambda moves, _: moves[-2])),
    "lately": Cue("stage-scout", _MIRRORED, lambda moves, _: _commonest(moves[-5:])),
    "overall": Cue("stage-bookkeeper", _MIRRORED, lambda moves, _: _commonest(moves)),
}

# The odds never depend on the player, so a puzzle offers everyone the same.
TWISTS = {
    "steady": Twist(((18, 1), (18, 1))),
    "restless": Twist(((6, 1), (6, 1))),
    "tiring": Twist(((1, 0), (4, 1))),
    "waking": Twist(((4, 1), (1, 0))),
    "finale": Twist(bluffs=lambda results: len(results) >= 15),
    "fifth": Twist(bluffs=lambda results: len(results) % 5 == 4),
    "cornered": Twist(bluffs=lambda results: sum(results) >= 4),
    "stung": Twist(bluffs=lambda results: 1 in results[-1:] and results.count(1) % 3 == 0),
}
