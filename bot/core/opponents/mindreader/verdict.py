"""Names the habit that cost a player most in one game."""

from collections import Counter

import numpy as np

from bot.core.evidence import chance_as_far_from_a_third
from bot.core.opponents.base import Verdict
from bot.core.opponents.mindreader import history as past
from bot.core.opponents.mindreader.ensemble import Reading
from bot.core.opponents.mindreader.history import OWN, RESULT, UNKNOWN
from bot.core.opponents.mindreader.predictors import FADES, HABITS, Habit

NO_HABIT = Verdict()
CALL_SIZE = 4
"""Bytes for each round of a game: a bit for each of `HABITS`."""

_LEAST_PUSH = 0.001
_LEAST_COST = 4
_SIGNIFICANCE = 0.07
_COST_OF_RESULT = (0, -1, 1)


def calls(reading: Reading, confidence: float, player: int) -> bytes:
    """A bit for each habit that called this round: it moved the forecast to the player's move."""
    _, shares = reading.shares()
    unrotated = slice(0, 3 * len(FADES) * len(HABITS), 3)
    pushes = (shares[unrotated] * reading.votes[-1, unrotated, player]).reshape(len(HABITS), -1)
    return np.packbits(confidence * pushes.sum(1) > _LEAST_PUSH).tobytes()


def costliest_habit(history: bytes, game_calls: bytes) -> Verdict:
    """A verdict on the latest rounds of `history`, for which `game_calls` holds the `calls`.

    A habit's cost is the player's losses minus wins in the rounds where they followed it and it
    was called. It is named only if random play would seldom look so regular.
    """
    called = np.unpackbits(np.frombuffer(game_calls, np.uint8)).reshape(-1, 8 * CALL_SIZE)
    game = history[: len(called)]
    costs = np.take(_COST_OF_RESULT, past.values(game, RESULT))
    before = past.situations(history)[1 : len(game) + 1]
    worst, verdict = _LEAST_COST - 1, NO_HABIT
    # The simplest habits are tried first, so they win ties.
    for index, habit in sorted(enumerate(HABITS), key=lambda pair: _variants(pair[1])):
        if habit.target == OWN:
            continue
        situations, responses = before & habit.mask, past.values(game, habit.target)
        pairs = Counter(zip(situations.tolist(), responses.tolist(), strict=True))
        for (situation, response), times in pairs.items():
            if times <= worst:
                continue
            arose = (situations == situation) & (responses != UNKNOWN)
            cost = int(costs @ (arose & (responses == response) & called[:, index]))
            chances = int(arose.sum())
            if cost <= worst or 3 * times < chances:
                continue
            if chance_as_far_from_a_third(times, chances) * _variants(habit) <= _SIGNIFICANCE:
                tendency = habit.tendency(situation, response, times, chances)
                worst, verdict = cost, Verdict(habit=tendency, cost=cost)
    return verdict


def _variants(habit: Habit) -> int:
    """The number of (situation, response) pairs, to correct for multiple comparisons."""
    return int(3 ** (1 + habit.mask.bit_count() // 2))
