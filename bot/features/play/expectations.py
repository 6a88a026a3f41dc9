"""What an opponent was betting on in a played round, read from the odds that it threw by.

Those odds are stored with the round, so the answer is the same however often it is asked for.
"""

from typing import NamedTuple

from bot.core.rounds import Round
from bot.core.rps import MOVES, counter

# Odds this close print as the same percentage, or the next.
_LEVEL = 0.005


class Expectation(NamedTuple):
    moves: tuple[int, ...]
    """The player's moves that its likeliest throws beat: one, two if torn, and none if level."""
    is_firm: bool
    """It staked at least half of its odds on that."""
    gambled: bool
    """The draw gave one of its less likely throws."""


def expectation(played: Round) -> Expectation:
    top = max(played.mix)
    moves = tuple(move for move in MOVES if top - played.mix[counter(move)] < _LEVEL)
    if len(moves) == len(MOVES):
        return Expectation((), is_firm=False, gambled=False)
    return Expectation(moves, top >= 1 / 2, played.opponent_move not in map(counter, moves))
