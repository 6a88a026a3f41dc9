"""Which move an opponent expected from the player in a round, inferred from its mix.

The mix is stored with the round, so redrawing a card gives the same answer.
"""

from typing import NamedTuple

from bot.core.rounds import Round
from bot.core.rps import MOVES, counter

# Probabilities this close differ by at most one point when shown as percentages.
_EQUAL_WITHIN = 0.005


class Expectation(NamedTuple):
    moves: tuple[int, ...]
    """The player's moves that its likeliest moves beat. Empty if its mix was uniform."""
    is_firm: bool
    """Its likeliest move had a probability of at least a half."""
    gambled: bool
    """The move that it drew was not one of its likeliest."""


def expectation(played: Round) -> Expectation:
    top = max(played.mix)
    moves = tuple(move for move in MOVES if top - played.mix[counter(move)] < _EQUAL_WITHIN)
    if len(moves) == len(MOVES):
        return Expectation((), is_firm=False, gambled=False)
    return Expectation(moves, top >= 1 / 2, played.opponent_move not in map(counter, moves))
