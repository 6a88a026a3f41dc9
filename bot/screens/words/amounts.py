"""Payoffs of any size and odds, written briefly. They are cached, since every click has many."""

import re
from decimal import Context, Decimal
from fractions import Fraction
from functools import lru_cache

from babel.numbers import get_decimal_symbol

from bot.core.games.matrix_game import MatrixGame
from bot.i18n.catalogues import language
from bot.i18n.formats import number, percent

# A table with a payoff outside this range is written with exponents.
_SMALLEST, _LARGEST = Fraction(1, 1000), 10**7
_MOST_PLACES = 6
_SIGNIFICANT = Context(prec=4)


def amount(value: Fraction | int, game: MatrixGame, *, plus: bool = False) -> str:
    """A payoff in `game`, or a total or average of its payoffs.

    The game sets the style, so that a card has only one: '3', '−0.796' and '37,500,000', or for a
    table with very large or very small payoffs, '3', '4.7E6' and '≈1.235E19'.
    With `plus`, a positive amount has a sign too.
    """
    smallest, largest = game.payoff_sizes
    exponents = largest >= _LARGEST or 0 < smallest < _SMALLEST
    return _amount(value, exponents, plus, language())


def share(odds: float) -> str:
    """A whole percentage."""
    return percent(round(odds * 100) / 100)


def figures(text: str) -> str:
    """Numbers that Python has written, with true minus signs and this language's decimal mark."""
    return decimals(text).replace("-", "−")


def decimals(text: str) -> str:
    """As `figures`, for a formula, whose hyphens must stay."""
    return re.sub(r"(?<=\d)\.(?=\d)", get_decimal_symbol(language()), text)


@lru_cache(maxsize=1024)
def _amount(value: Fraction | int, exponents: bool, plus: bool, _locale: str) -> str:
    size, sign = abs(Fraction(value)), "−" if value < 0 else "+" if plus and value else ""
    if exponents and size and not _SMALLEST <= size < 1000:
        rounded = _SIGNIFICANT.divide(size.numerator, size.denominator).normalize()
        return "≈" * (rounded != size) + sign + figures(f"{rounded:E}".replace("+", ""))
    places = _places(size)
    rounded = Decimal(f"{round(size * 10**places)}E-{places}")
    return "≈0" if size and not rounded else sign + number(rounded, places)


def _places(size: Fraction) -> int:
    """As many decimal places as make it exact, or else a few."""
    exact = (places for places in range(_MOST_PLACES + 1) if 10**places % size.denominator == 0)
    return next(exact, 2 if size >= 1 else 3 if size >= Fraction(1, 100) else _MOST_PLACES)
