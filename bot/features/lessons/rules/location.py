"""Two sellers on one road, whose customers go to the nearer (Hotelling, 1929)."""

from collections.abc import Sequence
from fractions import Fraction

from bot.core.games.matrix_game import MatrixGame, from_payoffs


def market_share(own: Fraction, rival: Fraction) -> Fraction:
    """Customers are spread evenly from 0 to 1. Two sellers at the same point get half each."""
    if own == rival:
        return Fraction(1, 2)
    border = (own + rival) / 2
    return border if own < rival else 1 - border


def location_game(places: Sequence[Fraction]) -> MatrixGame:
    shares = [[market_share(own, rival) for rival in places] for own in places]
    return from_payoffs(shares, [[1 - share for share in row] for row in shares])
