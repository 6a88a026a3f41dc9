"""How an attempt went, judged by the opponent's odds and never by what it happened to throw."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from enum import Enum
from itertools import pairwise

from bot.core.rounds import Round
from bot.core.rps import UNIFORM, earnings, payoff

# Playing on consecutive local days can skip one UTC day, and Discord tells us no one's zone.
_LONGEST_GAP = timedelta(days=2)


class Square(Enum):
    """How a move met the opponent's likeliest throw. It names no throw, so it spoils no rule."""

    BEAT = "🟩"
    TIED = "🟨"
    LOST = "🟥"
    BLIND = "⬜"
    """The opponent had nothing to go on yet, so no move was better than another."""


@dataclass(frozen=True)
class Score:
    taken: float
    """The net score that the player's moves were worth."""
    offered: float
    """What the best moves were worth."""

    @property
    def points(self) -> int:
        """Out of 100."""
        return round(100 * self.taken / self.offered) if self.taken > 0 else 0


def score(rounds: Sequence[Round]) -> Score:
    return Score(
        taken=sum(earnings(played.mix)[played.move] for played in rounds),
        offered=sum(max(earnings(played.mix)) for played in rounds),
    )


def grid(rounds: Sequence[Round]) -> list[list[Square]]:
    """A square for each round, in rows of five."""
    squares = [_square(played) for played in rounds]
    return [squares[start : start + 5] for start in range(0, len(squares), 5)]


def streak(finished: Collection[date], today: date) -> int:
    """The number of finished days in the run that is still alive today."""
    days, later = 0, today
    for day in sorted((day for day in finished if day <= today), reverse=True):
        if later - day > _LONGEST_GAP:
            break
        days, later = days + 1, day
    return days


def longest_streak(finished: Collection[date]) -> int:
    longest = days = 0
    for earlier, day in pairwise([date.min, *sorted(finished)]):
        days = days + 1 if day - earlier <= _LONGEST_GAP else 1
        longest = max(longest, days)
    return longest


def _square(played: Round) -> Square:
    if played.mix == UNIFORM:
        return Square.BLIND
    likeliest = played.mix.index(max(played.mix))
    return (Square.LOST, Square.TIED, Square.BEAT)[payoff(played.move, likeliest) + 1]
