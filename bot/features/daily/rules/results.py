"""Scores, grids and streaks. Scores use the opponent's odds, so its lucky throws do not count."""

from collections.abc import Collection, Sequence
from datetime import date, timedelta
from enum import Enum
from itertools import count, pairwise

from bot.core.gauntlet import habit_share
from bot.core.rounds import Round
from bot.core.rps import UNIFORM, payoff

# Someone who plays every day in their own time zone can skip a UTC day. Discord does not tell us
# a user's time zone, so a streak survives one skipped day.
_LONGEST_GAP = timedelta(days=2)


class Square(Enum):
    """How a move did against the opponent's likeliest throw. Sharing it reveals no throw.

    Each has its own shape, so that a grid can be read without colour.
    """

    BEAT = "🟩"
    TIED = "🟡"
    LOST = "❌"
    BLIND = "🎲"
    """The opponent had nothing to go on yet, so no move was better than another."""


def points(rounds: Sequence[Round]) -> int:
    """The green squares, as a percentage of the rounds in which one could be earned."""
    share = habit_share(rounds)
    return round(100 * share.hits / share.rounds) if share.hits else 0


def grid(rounds: Sequence[Round]) -> list[list[Square]]:
    """A square for each round, in rows of five."""
    squares = [_square(played) for played in rounds]
    return [squares[start : start + 5] for start in range(0, len(squares), 5)]


def streak(finished: Collection[date], today: date) -> int:
    """The number of finished days in the current streak, or 0 if it has been broken."""
    days, later = 0, today
    for day in sorted((day for day in finished if day <= today), reverse=True):
        if later - day > _LONGEST_GAP:
            break
        days, later = days + 1, day
    return days


def unbroken_days(played: Collection[date], last: date) -> int:
    """The days in a row up to `last`. A whole server needs no day's grace for time zones."""
    return next(days for days in count() if last - timedelta(days) not in played)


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
    return (Square.LOST, Square.TIED, Square.BEAT)[payoff(played.player_move, likeliest) + 1]
