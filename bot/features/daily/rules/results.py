"""How an attempt went, judged by the opponent's odds and never by what it happened to throw."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from enum import Enum

from bot.core.engine import Round
from bot.core.rules import UNIFORM, earnings, payoff

_DAY = timedelta(days=1)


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
    """Days in a row up to today, or up to yesterday while today's puzzle still waits."""
    last = today if today in finished else today - _DAY
    days = 0
    while last - days * _DAY in finished:
        days += 1
    return days


def longest_streak(finished: Collection[date]) -> int:
    ends = (day for day in finished if day + _DAY not in finished)
    return max((streak(finished, end) for end in ends), default=0)


def _square(played: Round) -> Square:
    if played.mix == UNIFORM:
        return Square.BLIND
    likeliest = played.mix.index(max(played.mix))
    return (Square.LOST, Square.TIED, Square.BEAT)[payoff(played.move, likeliest) + 1]
