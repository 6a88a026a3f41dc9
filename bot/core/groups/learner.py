"""A no-regret learner for any seat of any group game: Hart and Mas-Colell's regret matching."""

import math
import struct
from collections import defaultdict
from copy import deepcopy
from dataclasses import dataclass, replace
from functools import lru_cache
from random import Random

import numpy as np
from numpy.typing import NDArray

from bot.core.engine import Hand, Plan, play_hand
from bot.core.groups.game import GroupGame

LARGEST_PRACTICE_GROUP = 16
"""A learner for a larger group practises in one of this size."""

# A seat that sees a number has many situations to learn, so they are coarser: what it sees is
# rounded up to tenths of the first seat's range, and it moves in twentieths of its own.
# Stored matches hold plans in these units, so they never change.
BANDS, STEPS = 10, 20
_EXPLORATION = 0.1
# Practice ends after this many payoffs have been compared, which takes about a tenth of a second.
_PRACTICE_PAYOFFS, _MOST_PRACTICE_HANDS = 40_000, 1500
_HEADER = struct.Struct("<4id")

Vector = NDArray[np.float64]


@dataclass
class _Situation:
    regrets: Vector
    played: Vector
    """The sum of its past mixes, in which later ones count for more."""
    visits: int = 0
    earned: float = 0


class Learner:
    """It plays each move in proportion to how much more that move would have earned so far.

    One learner can fill several seats, and then shares what it learns among those of one role.
    """

    def __init__(self, game: GroupGame) -> None:
        self.game = game
        self.compared = 0
        """How many payoffs it has compared."""
        self._situations: dict[tuple[int, int, int], _Situation] = {}

    def mix(self, seat: int, seen: int | None, *, settled: bool = False) -> dict[int, float]:
        """The odds of each move. `settled` gives its average mix, which is what converges."""
        moves, situation = self._situation(seat, seen)
        odds = _shares(situation.played if settled else situation.regrets)
        if self._is_answered(seat) and not settled:
            odds = (1 - _EXPLORATION) * odds + _EXPLORATION / len(moves)
        mix = defaultdict[int, float](float)
        for move, share in zip(moves, odds.tolist(), strict=True):
            mix[move] += share
        return mix

    def choose(self, seat: int, seen: int | None, random: Random, *, settled: bool = False) -> int:
        mix = self.mix(seat, seen, settled=settled)
        return random.choices(list(mix), list(mix.values()))[0]

    def plan(self, seat: int, random: Random) -> Plan:
        """Its move or, for a seat that will see a number, its step in each band."""
        if not (self.game.draws or seat % self.game.roles):
            # Its latest mix is often one move, which would make all its seats act alike.
            return (self.choose(seat, None, random, settled=not self._is_answered(seat)),)
        top, steps = self.game.choices(0, None)[-1], []
        for band in range(BANDS + 1):
            situation = self._learnt(seat, band * top // BANDS)
            odds = _shares(situation.regrets).tolist()
            [at] = random.choices(range(len(odds)), odds)
            steps.append(at * STEPS // (len(odds) - 1))
        return tuple(steps)

    def save(self) -> bytes:
        return b"".join(
            _HEADER.pack(*key, each.visits, each.earned)
            + np.concatenate((each.regrets, each.played), dtype="<f8").tobytes()
            for key, each in self._situations.items()
        )

    def load(self, state: bytes) -> None:
        self._situations, at = {}, 0
        while at < len(state):
            role, band, count, visits, earned = _HEADER.unpack_from(state, at)
            numbers = np.frombuffer(state, "<f8", 2 * count, at + _HEADER.size).copy()
            situation = _Situation(numbers[:count], numbers[count:], visits, earned)
            self._situations[role, band, count] = situation
            at += _HEADER.size + numbers.nbytes

    def average(self, seat: int, seen: int | None) -> float:
        """The mean move of its settled mix."""
        return sum(move * odds for move, odds in self.mix(seat, seen, settled=True).items())

    def observe(self, hand: Hand, seat: int) -> None:
        """Learn from a finished hand, in which it chose this seat's move."""
        game, at = self.game, len(self.game.draws) + seat
        if at >= len(hand):
            return
        seen = game.sees(hand, seat)
        moves, situation = self._situation(seat, seen)
        if self._is_answered(seat):
            # It cannot know the reply to a move that it did not make. Dividing by the odds of the
            # one that it made gives an unbiased estimate for them all.
            odds, paid = self.mix(seat, seen), float(game.payoff(hand, seat))
            surprise = paid - situation.earned / situation.visits if situation.visits else 0
            situation.earned += paid
            earned = [surprise / odds[move] if move == hand[at] else 0 for move in moves]
        else:
            others = ((*hand[:at], move, *hand[at + 1 :]) for move in moves)
            earned = [float(game.payoff(other, seat)) for other in others]
            self.compared += len(moves)
        payoffs, mix = np.array(earned, float), _shares(situation.regrets)
        situation.visits += 1
        situation.played += situation.visits**2 * mix
        situation.regrets += payoffs - mix @ payoffs
        if not self._is_answered(seat):
            # Forgetting negative regret, as regret matching+ does, speeds up exact learning.
            situation.regrets.clip(0, out=situation.regrets)

    def _is_answered(self, seat: int) -> bool:
        return seat < self.game.roles - 1

    def _situation(self, seat: int, seen: int | None) -> tuple[list[int], _Situation]:
        options, situation = self.game.choices(seat, seen), self._learnt(seat, seen)
        count = len(situation.regrets)
        return [move_at(options, at, count - 1) for at in range(count)], situation

    def _learnt(self, seat: int, seen: int | None) -> _Situation:
        count, band = len(self.game.choices(seat, seen)), -1
        if seen is not None:
            count, band = count if count == 2 else STEPS + 1, band_of(self.game, seen)
        elif self._is_answered(seat):
            count = BANDS + 1
        key = seat % self.game.roles, band, count
        if key not in self._situations:
            self._situations[key] = _Situation(np.zeros(count), np.zeros(count))
        return self._situations[key]


def band_of(game: GroupGame, seen: int) -> int:
    return min(BANDS, math.ceil(BANDS * max(0, seen) / game.choices(0, None)[-1]))


def move_at(options: range, step: int, steps: int) -> int:
    return options[round(step * (len(options) - 1) / steps)]


def self_play(learner: Learner, random: Random) -> Hand:
    """Play one hand with the learner in every seat."""
    game = learner.game
    luck = random.getrandbits(16 * (len(game.draws) + 4))

    def choose(seat: int, seen: object, _options: range) -> int:
        return learner.choose(seat, seen if isinstance(seen, int) else None, random)

    return play_hand(game, choose, luck)


def practised(game: GroupGame) -> Learner:
    """A learner that has played against itself. The first call for a game is slow."""
    return deepcopy(_practised(replace(game, seats=min(game.seats, LARGEST_PRACTICE_GROUP))))


@lru_cache(maxsize=128)
def _practised(game: GroupGame) -> Learner:
    learner, random = Learner(game), Random(0)
    for _hand in range(_MOST_PRACTICE_HANDS):
        hand = self_play(learner, random)
        for seat in range(min(game.seats, 3)):
            learner.observe(hand, seat)
        if learner.compared >= _PRACTICE_PAYOFFS:
            break
    return learner


def _shares(weights: Vector) -> Vector:
    positive = np.maximum(weights, 0)
    total = positive.sum()
    return positive / total if total else np.full(len(weights), 1 / len(weights))
