"""The predictors. Each finds past situations like the present one, and counts what came next.

Watching the opponent's own moves as a player would, and matching the longest repeated run, come
from Dan Egnor's Iocaine Powder (1999).
"""

from dataclasses import dataclass
from enum import Enum

import numpy as np
from numpy.typing import NDArray

from bot.core.errors import N_
from bot.core.opponents.base import Condition, Tendency
from bot.core.opponents.mindreader import history as past
from bot.core.opponents.mindreader.history import OWN, PLAYER, RESULT, SHIFT

Floats = NDArray[np.floating]

BOTH = PLAYER | OWN
STEP = SHIFT | RESULT
_FIELD_KEYS = {PLAYER: "move", OWN: "throw", SHIFT: "shift", RESULT: "result"}


class Group(Enum):
    """The kinds of predictor, as players see them named."""

    PEOPLE = N_("People in general")
    FAVOURITES = N_("Your favourites")
    SEQUENCES = N_("Your sequences")
    RESULTS = N_("Wins and losses")
    REPLIES = N_("Your replies to it")
    MIRROR = N_("Your read of it")
    ECHOES = N_("Repeated runs")
    RANDOM = N_("Random play")


@dataclass(frozen=True)
class Habit:
    """Counts `target` after the `cue`: the fields that matter in each round, newest first."""

    group: Group
    target: int
    cue: tuple[int, ...]

    @property
    def mask(self) -> int:
        return int.from_bytes(bytes(self.cue), "little")

    def tendency(self, situation: int, response: int, times: int, chances: int) -> Tendency:
        """`situation` is as in `history.situations`."""
        after = list(map(_condition, self.cue, situation.to_bytes(past.DEPTH, "little")))[::-1]
        field = _FIELD_KEYS[self.target]
        return Tendency(after=after, field=field, response=response, times=times, chances=chances)


def _condition(fields: int, played: int) -> Condition:
    if fields and played & fields == fields:  # Every field is unknown: there was no such round.
        return None
    keys = {field: key for field, key in _FIELD_KEYS.items() if fields & field}
    return {key: int(past.values(bytes([played]), field)[0]) for field, key in keys.items()}


@dataclass(frozen=True)
class Echo:
    """Expects the `target` that followed the longest repeated run of `fields`."""

    group: Group
    target: int
    fields: int


def _habits(group: Group, target: int, *cues: tuple[int, ...]) -> tuple[Habit, ...]:
    return tuple(Habit(group, target, cue) for cue in cues)


def _runs(fields: int, longest: int) -> list[tuple[int, ...]]:
    return [(fields,) * length for length in range(1, longest + 1)]


_HABITS_OF = {
    PLAYER: (
        *_habits(Group.FAVOURITES, PLAYER, ()),
        *_habits(Group.SEQUENCES, PLAYER, *_runs(PLAYER, 4), (0, PLAYER)),
        *_habits(Group.REPLIES, PLAYER, *_runs(OWN, 3), *_runs(BOTH, 2), (BOTH, PLAYER)),
    ),
    SHIFT: (
        *_habits(Group.SEQUENCES, SHIFT, (), *_runs(SHIFT, 3)),
        *_habits(Group.RESULTS, SHIFT, *_runs(RESULT, 2), *_runs(STEP, 2), (STEP, RESULT)),
    ),
    OWN: _habits(Group.MIRROR, OWN, (), *_runs(OWN, 3), *_runs(PLAYER, 2), *_runs(BOTH, 2)),
}
HABITS = tuple(habit for habits in _HABITS_OF.values() for habit in habits)
FADES = (0.8, 0.96, 1.0)
"""Each habit is counted three times, with these decay factors per round."""
_ECHOED = (PLAYER, OWN, BOTH)
PREDICTORS: tuple[Habit | Echo, ...] = (
    *(habit for habit in HABITS for _ in FADES),
    *(
        Echo(group, target, fields)
        for fields in _ECHOED
        for group, target in ((Group.ECHOES, PLAYER), (Group.MIRROR, OWN))
    ),
)

_MASKS = {
    target: np.array([[habit.mask] for habit in habits], np.uint32)
    for target, habits in _HABITS_OF.items()
}
# The floor keeps out subnormal numbers, which processors handle slowly.
_FADED = np.power.outer(FADES, np.arange(past.WINDOW)).clip(1e-12).astype(np.float32)[:, None]
_MOVE_COLUMNS = {
    target: np.arange(3, dtype=np.uint8)[:, None] * (target & -target) for target in _HABITS_OF
}
ROTATIONS = np.array([[0, 1, 2], [2, 0, 1], [1, 2, 0]])
"""Indexing by `ROTATIONS[n]` moves each move's entry n steps along rock, paper, scissors."""


def tallies(history: bytes) -> Floats:
    """For each of `PREDICTORS`, its counts of rock, paper and scissors for the coming round."""
    situations = past.situations(history)
    differences = situations[1:] ^ situations[0]
    rounds = np.frombuffer(history, np.uint8)
    blocks = []
    for target, masks in _MASKS.items():
        alike = ((differences & masks) == 0).astype(np.float32)
        thrown = ((rounds & target) == _MOVE_COLUMNS[target]).astype(np.float32)
        followed = _FADED[..., : len(history)] * thrown
        counts = (alike @ followed.reshape(3 * len(FADES), -1).T).reshape(-1, 3)
        blocks.append(counts[:, ROTATIONS[past.last_move(history)]] if target == SHIFT else counts)
    echoes = np.zeros((len(_ECHOED), 2, 3), np.float32)
    for row, fields in enumerate(_ECHOED):
        length, age = past.longest_repeat(history, fields)
        if length:
            echoes[row, 0, history[age] & PLAYER] = echoes[row, 1, (history[age] & OWN) >> 2] = 1
    return np.concatenate([*blocks, echoes.reshape(-1, 3)])


# On rows of three, multiplying by these is several times quicker than summing or indexing.
_TOTAL = np.ones((3, 3), np.float32)
_ALL_ROTATIONS = np.eye(3, dtype=np.float32)[:, ROTATIONS.ravel()]


def cautious_votes(counts: Floats) -> Floats:
    """Each move's frequency minus a third, with add-one (Laplace) smoothing."""
    total = counts @ _TOTAL
    return (counts - total / 3) / (total + 3)


def bold_votes(counts: Floats) -> Floats:
    """Votes scaled to nearly unit length, because a bot acts on even a small lead in counts."""
    total = counts @ _TOTAL
    lean = counts - total / 3
    size: Floats = np.sqrt(1.5 * (lean * lean) @ _TOTAL + 0.05 * total + 0.01)
    return lean / size


def second_guessed(votes: Floats) -> Floats:
    """Make three experts from each predictor: its vote, rotated by zero, one and two moves."""
    return (votes @ _ALL_ROTATIONS).reshape(*votes.shape[:-2], -1, 3)
