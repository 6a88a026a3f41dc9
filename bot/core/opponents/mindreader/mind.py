"""Explains the next throw, using the same weights and counts that produced it."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from bot.core.opponents.base import Mind, Tendency
from bot.core.opponents.mindreader import history as past
from bot.core.opponents.mindreader.ensemble import Reading
from bot.core.opponents.mindreader.history import OWN, SHIFT, UNKNOWN
from bot.core.opponents.mindreader.predictors import FADES, PREDICTORS, Echo, Group, Habit

_GROUPS = [PREDICTORS[expert // 3].group for expert in range(3 * len(PREDICTORS))]
_MOST_NAMED = 3
_LEAST_NAMED_SHARE = 0.05
_FAINTEST_SIGHTING = 0.1


class Count(NamedTuple):
    tendency: Tendency
    is_whole: bool
    """True if the count covers every occurrence, and false if old ones were left out."""


class Repeat(NamedTuple):
    """The last `length` rounds, compared on `fields`, came up before, and `move` followed."""

    fields: int
    length: int
    move: int


class Clue(NamedTuple):
    """The evidence used by the expert with the largest share in a group."""

    group: Group
    evidence: Count | Repeat
    is_about_itself: bool
    is_second_guess: bool
    expected: int


@dataclass(frozen=True)
class Reasons(Mind):
    hunch: int
    shares: dict[Group, float]
    """The largest first."""
    clues: list[Clue]


def group_shares(reading: Reading, confidence: float) -> dict[Group, float]:
    """Each group's share in the coming throw. They sum to 1."""
    hunch, experts = reading.shares()
    shares = dict.fromkeys(Group, 0.0)
    shares |= {Group.PEOPLE: confidence * hunch, Group.RANDOM: 1 - confidence}
    for group, share in zip(_GROUPS, experts.tolist(), strict=True):
        shares[group] += confidence * share
    return shares


def explain(reading: Reading, confidence: float, history: bytes) -> Reasons:
    shares = dict(sorted(group_shares(reading, confidence).items(), key=lambda pair: -pair[1]))
    named = [group for group in shares if group in _GROUPS and shares[group] >= _LEAST_NAMED_SHARE]
    _, experts = reading.shares()
    clues = [
        _clue(int(np.argmax(experts * [group is other for other in _GROUPS])), history)
        for group in named[:_MOST_NAMED]
    ]
    return Reasons(int(reading.hunch.argmax()), shares, clues)


def _clue(expert: int, history: bytes) -> Clue:
    index, turn = divmod(expert, 3)
    predictor = PREDICTORS[index]
    evidence: Count | Repeat
    if isinstance(predictor, Echo):
        length, age = past.longest_repeat(history, predictor.fields)
        move = int(past.values(history, predictor.target)[age])
        evidence = Repeat(predictor.fields, length, move)
    else:
        evidence = _count(predictor, FADES[index % len(FADES)], history)
        start = past.last_move(history) if predictor.target == SHIFT else 0
        move = start + evidence.tendency["response"]
    return Clue(predictor.group, evidence, predictor.target == OWN, turn > 0, (move + turn) % 3)


def _count(habit: Habit, fade: float, history: bytes) -> Count:
    situations = past.situations(history) & habit.mask
    responses = past.values(history, habit.target)
    ages = np.flatnonzero((situations[1:] == situations[0]) & (responses != UNKNOWN))
    weights = fade ** (ages - ages[0])
    favourite = int(np.bincount(responses[ages], weights).argmax())
    weighing = responses[ages[weights >= _FAINTEST_SIGHTING]].tolist()
    return Count(
        habit.tendency(int(situations[0]), favourite, weighing.count(favourite), len(weighing)),
        is_whole=len(weighing) == len(ages) and len(history) < past.WINDOW,
    )
