"""Finds a player's statistically significant habits."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bot.core import evidence
from bot.core.record import EndedGame, joined
from bot.core.rps import MOVES

FEWEST_FOR_TREND = 100
_MOST_FOR_TREND = 2000


class Cue(Enum):
    """What has just happened in the same game."""

    NOTHING = auto()
    ROCK = auto()
    PAPER = auto()
    SCISSORS = auto()
    ANY_ROUND = auto()
    WIN = auto()
    LOSS = auto()
    TIE = auto()


AFTER_MOVES = (Cue.ROCK, Cue.PAPER, Cue.SCISSORS)
AFTER_RESULTS = (Cue.WIN, Cue.LOSS, Cue.TIE)
STEP_CUES = (Cue.ANY_ROUND, *AFTER_RESULTS)
"""A choice after these is a step from the last move: 0 repeats it, 1 beats it, 2 loses to it.
After the others it is the move itself."""

# Bonferroni's correction: each choice after each cue could be too common or too rare.
_HABIT_THRESHOLD = evidence.HABIT_ALARMS / (len(Cue) * len(MOVES) * 2)


class Habit(NamedTuple):
    """A choice made too often after a cue, or too rarely, for chance."""

    cue: Cue
    choice: int
    times: int
    out_of: int

    @property
    def avoided(self) -> bool:
        return 3 * self.times < self.out_of


class Trend(NamedTuple):
    """A predictor's right guesses in the latest `each` rounds, and in the `each` before them."""

    earlier: int
    latest: int
    each: int

    @property
    def is_real(self) -> bool:
        return evidence.chance_of_gap(self.earlier, self.latest, self.each) <= evidence.TREND_ALARMS


@dataclass(frozen=True)
class Habits:
    counts: dict[Cue, list[int]]
    """How often each choice followed each cue."""
    strongest: Habit | None
    trend: Trend | None
    """None with fewer than `FEWEST_FOR_TREND` rounds."""

    @property
    def rounds(self) -> int:
        return sum(self.counts[Cue.NOTHING])


class _Rounds(NamedTuple):
    moves: NDArray[np.int8]
    last_moves: NDArray[np.int8]
    last_results: NDArray[np.int8]
    follows_on: NDArray[np.bool_]
    """False in a game's first round, where the two fields above mean nothing."""

    def part(self, which: slice) -> "_Rounds":
        return _Rounds._make(column[which] for column in self)

    def by_cue(self) -> Iterator[tuple[Cue, NDArray[np.intp], NDArray[np.int8]]]:
        """Each cue, the rounds that follow it, and the choices made in them."""
        yield Cue.NOTHING, np.arange(len(self.moves)), self.moves
        steps = (self.moves - self.last_moves) % 3
        happened = {
            **{cue: self.last_moves == move for move, cue in enumerate(AFTER_MOVES)},
            Cue.ANY_ROUND: self.follows_on,
            Cue.WIN: self.last_results == 1,
            Cue.LOSS: self.last_results == -1,
            Cue.TIE: self.last_results == 0,
        }
        for cue, where in happened.items():
            rounds = np.flatnonzero(where & self.follows_on)
            yield cue, rounds, (steps if cue in STEP_CUES else self.moves)[rounds]


def find_habits(games: Sequence[EndedGame]) -> Habits:
    """`games` are oldest first, and there is at least one."""
    moves, results = joined(games)
    follows_on = np.ones(len(moves), bool)
    follows_on[np.cumsum([0, *(len(game.player_moves) for game in games[:-1])])] = False
    rounds = _Rounds(moves, np.roll(moves, 1), np.roll(results, 1), follows_on)
    counts = {cue: np.bincount(made, minlength=3).tolist() for cue, _, made in rounds.by_cue()}
    return Habits(counts, _strongest(counts), _trend(rounds))


def _strongest(counts: dict[Cue, list[int]]) -> Habit | None:
    found = (
        Habit(cue, choice, times, sum(row))
        for cue, row in counts.items()
        for choice, times in enumerate(row)
        if evidence.chance_as_far_from_a_third(times, sum(row)) <= _HABIT_THRESHOLD
    )
    return max(
        found,
        key=lambda habit: evidence.log_likelihood_ratio(habit.times, habit.out_of),
        default=None,
    )


def _trend(rounds: _Rounds) -> Trend | None:
    if len(rounds.moves) < FEWEST_FOR_TREND:
        return None
    each = min(len(rounds.moves), _MOST_FOR_TREND) // 2
    # The predictor starts blank in both halves, or its learning would look like a trend.
    earlier, latest = rounds.part(slice(-2 * each, -each)), rounds.part(slice(-each, None))
    return Trend(_right_guesses(earlier), _right_guesses(latest), each)


def _right_guesses(rounds: _Rounds) -> int:
    """Each cue votes for the choices that have followed it so far, and the most votes win."""
    votes = np.zeros((len(rounds.moves), 3))
    for cue, where, choices in rounds.by_cue():
        made = np.eye(3)[choices]
        so_far = made.cumsum(axis=0) - made
        origin = rounds.last_moves[where, None] if cue in STEP_CUES else 0
        # Scaled like a z-score, so that a rare cue counts for as much as its evidence.
        weight = 1 / np.sqrt(np.arange(1, len(where) + 1))[:, None]
        votes[where[:, None], (origin + np.arange(3)) % 3] += so_far * weight
    return int((votes.argmax(axis=1) == rounds.moves).sum())
