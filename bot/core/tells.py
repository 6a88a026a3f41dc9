"""Judges a player after a game: how predictable they were, and their clearest habit, or tell."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bot.core import evidence
from bot.core.habits import AFTER_MOVES, AFTER_RESULTS, Cue
from bot.core.opponents.mindreader.onlooker import top_forecasts
from bot.core.record import EndedGame, joined
from bot.core.rps import MOVES

_SPANS = (1, 3, 10)
"""A tell is sought in this many of the latest games: a new habit needs a short span to stand out,
and a faint one a long span."""
MOST_GAMES = max(_SPANS)

# The significance level for each tell, divided among the spans. Tells overlap, so it is set by
# simulation (`benchmarks/tells.py`): under 5% of random games may report a false tell.
_SIGNIFICANCE = 0.003
_MOSTLY = 0.75
_LOOP_LENGTHS = range(3, 11)
# A loop needs this p-value in the last game alone, or trying so many lengths would add false
# alarms. It allows one slip in a loop of up to six.
_BLATANT = 0.0001


class Kind(Enum):
    """The kinds of tell. Forwards is from rock to paper to scissors, and back to rock."""

    REPEATS = auto()
    CYCLES_FORWARDS = auto()
    CYCLES_BACKWARDS = auto()
    SELDOM_REPEATS = auto()
    ALTERNATES = auto()
    """After two different moves, goes back to the first."""
    USES_ALL_THREE = auto()
    """After two different moves, throws the third."""
    FAVOURS = auto()
    """Throws `move`."""
    AVOIDS = auto()
    """Throws anything but `move`."""
    STAYS = auto()
    """Repeats, `after` a win, a loss or a tie. The next three have the same cues."""
    SHIFTS = auto()
    SHIFTS_FORWARDS = auto()
    SHIFTS_BACKWARDS = auto()
    FOLLOWS = auto()
    """Throws `move`, `after` their own rock, paper or scissors."""
    COPIES = auto()
    """Throws the opponent's last throw."""
    COUNTERS = auto()
    """Throws what beats the opponent's last throw."""
    TRAILS = auto()
    """Throws what loses to the opponent's last throw."""
    LOOPS = auto()
    """Throws the same as `length` rounds before."""


_SIMPLEST = (Kind.REPEATS, Kind.CYCLES_FORWARDS, Kind.CYCLES_BACKWARDS)
_AVOIDANCES = (Kind.SELDOM_REPEATS, Kind.AVOIDS, Kind.SHIFTS)


@dataclass(frozen=True)
class Tell:
    """The player did as `kind` says in `times` of the `out_of` rounds where they could have."""

    kind: Kind
    after: Cue | None
    move: int | None
    times: int
    out_of: int
    games: int
    """How many of the latest games the counts cover."""
    length: int | None = None

    @property
    def by_chance(self) -> float:
        """What `times` averages for a random player."""
        return self.out_of * (2 if self.kind in _AVOIDANCES else 1) / 3


@dataclass(frozen=True)
class Finding:
    called: int
    """How many of the last game's moves were the mind reader's top forecast."""
    out_of: int
    tell: Tell | None

    @property
    def by_chance(self) -> float:
        """What `called` averages for a random player."""
        return self.out_of / 3


class _Candidate(NamedTuple):
    """A possible tell, with the rounds where it could show and those where it did."""

    could: NDArray[np.bool_]
    did: NDArray[np.bool_]
    kind: Kind
    after: Cue | None = None
    move: int | None = None
    length: int | None = None


def find(games: Sequence[EndedGame]) -> Finding:
    """`games` are oldest first, and end with the one just played. Only `MOST_GAMES` are read."""
    *earlier, last = (
        zip(game.opponent_moves, game.player_moves, strict=True) for game in games[-MOST_GAMES:]
    )
    forecasts, moves = top_forecasts(chain(*earlier), last), games[-1].player_moves
    called = sum(forecast == move for forecast, move in zip(forecasts, moves, strict=True))
    return Finding(called, len(moves), find_tell(games))


def find_tell(games: Sequence[EndedGame]) -> Tell | None:
    """The clearest tell in the shortest span that has one, with counts from its strongest span."""
    games = games[-MOST_GAMES:]
    spans = sorted({min(span, len(games)) for span in _SPANS})
    candidates = list(_candidates(games))
    marks = np.array([(each.could, each.could & each.did) for each in candidates])
    starts = np.cumsum([0, *(len(game.player_moves) for game in games)])
    by_span = [
        [
            Tell(each.kind, each.after, each.move, times, out_of, span, each.length)
            for each, (out_of, times) in zip(
                candidates, marks[..., starts[-1 - span] :].sum(-1).tolist(), strict=True
            )
        ]
        for span in spans
    ]
    # Keep only the habits that also showed in the last game.
    rows: Iterator[tuple[Tell, ...]] = zip(*by_span, strict=True)
    current = [row for row in rows if _shows(row[0])]
    for index in range(len(spans)):
        real = {
            row[index]: row for row in current if _p_value(row[index]) * len(spans) <= _SIGNIFICANCE
        }
        if real:
            return max(real[max(real, key=_clarity)], key=_strength)
    return None


def _shows(tell: Tell) -> bool:
    return tell.times > tell.by_chance and (not tell.length or _p_value(tell) <= _BLATANT)


def _candidates(games: Sequence[EndedGame]) -> Iterator[_Candidate]:
    """Simpler tells come first, so they win ties. No cue spans two games."""
    moves, results = joined(games)
    numbers = np.concatenate([np.arange(len(game.player_moves)) for game in games])
    every, later = numbers >= 0, numbers >= 1
    last_moves, last_results = np.roll(moves, 1), np.roll(results, 1)
    steps = (moves - last_moves) % 3
    for step, kind in enumerate(_SIMPLEST):
        yield _Candidate(later, steps == step, kind)
    yield _Candidate(later, steps != 0, Kind.SELDOM_REPEATS)
    for move in MOVES:
        yield _Candidate(every, moves == move, Kind.FAVOURS, move=move)
        yield _Candidate(every, moves != move, Kind.AVOIDS, move=move)
    last_steps = np.roll(steps, 1)
    switched = (numbers >= 2) & (last_steps != 0)
    yield _Candidate(switched, steps == 3 - last_steps, Kind.ALTERNATES)
    yield _Candidate(switched, steps == last_steps, Kind.USES_ALL_THREE)
    for lead, kind in enumerate((Kind.COPIES, Kind.COUNTERS, Kind.TRAILS)):
        yield _Candidate(later, (steps + last_results) % 3 == lead, kind)
    for cue, result in zip(AFTER_RESULTS, (1, -1, 0), strict=True):
        cued = later & (last_results == result)
        for step, kind in enumerate((Kind.STAYS, Kind.SHIFTS_FORWARDS, Kind.SHIFTS_BACKWARDS)):
            yield _Candidate(cued, steps == step, kind, cue)
        yield _Candidate(cued, steps != 0, Kind.SHIFTS, cue)
    for last_move, cue in enumerate(AFTER_MOVES):
        cued = later & (last_moves == last_move)
        for move in MOVES:
            yield _Candidate(cued, moves == move, Kind.FOLLOWS, cue, move)
    for length in _LOOP_LENGTHS:
        looped = moves == np.roll(moves, length)
        yield _Candidate(numbers >= length, looped, Kind.LOOPS, length=length)


def _one_in_three(tell: Tell) -> tuple[int, int]:
    """The tell's (successes, trials), restated so that the rate under random play is 1/3."""
    return (tell.out_of - tell.times if tell.kind in _AVOIDANCES else tell.times), tell.out_of


def _strength(tell: Tell) -> float:
    return evidence.log_likelihood_ratio(*_one_in_three(tell)) if tell.times > tell.by_chance else 0


def _p_value(tell: Tell) -> float:
    """The one-sided p-value under random play, or 1 if the count is not above its mean."""
    if tell.times <= tell.by_chance:
        return 1
    return evidence.chance_as_far_from_a_third(*_one_in_three(tell))


def _clarity(tell: Tell) -> tuple[bool, float]:
    """A sort key. Tells overlap (a repeater also has a favourite), so the simplest rank first."""
    return tell.kind in _SIMPLEST and tell.times >= _MOSTLY * tell.out_of, _strength(tell)
