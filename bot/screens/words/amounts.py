"""Writes payoffs of any size, and odds, briefly and in the reader's language."""

import re
from decimal import Context, Decimal
from fractions import Fraction
from functools import lru_cache
from itertools import count
from typing import NamedTuple

from babel.numbers import get_decimal_symbol

from bot.core.games.matrix_game import MatrixGame
from bot.core.stored_games import StoredGame
from bot.i18n.catalogues import language
from bot.i18n.formats import number, percent

# A table with a payoff outside this range is written with exponents.
_SMALLEST, _LARGEST = Fraction(1, 1000), 10**7
_MOST_PLACES, _SIGNIFICANT_DIGITS = 6, 4


class _Style(NamedTuple):
    exponents: bool
    extra_digits: int
    """How many more digits than usual it takes to tell the table's payoffs apart."""


def amount(value: Fraction | int, game: MatrixGame | StoredGame, *, plus: bool = False) -> str:
    """A payoff in `game`, or a total of its payoffs.

    The game sets the style, so that a card has only one: '3', '−0.796' and '37,500,000', or for a
    table with very large or very small payoffs, '3', '4.7E6' and '≈1.235E19'.
    There are always enough digits for different payoffs to look different.
    With `plus`, a positive amount has a sign too.
    """
    return _amount(value, _style(game.distinct_payoffs), plus, language())


def average(value: Fraction, game: MatrixGame | StoredGame) -> str:
    """An amount a round. It is rounded even where more places would make it exact."""
    style = _style(game.distinct_payoffs)
    return amount(
        value if style.exponents else round(value, _few(abs(value), style)) or value, game
    )


def share(odds: float) -> str:
    """A whole percentage."""
    return percent(round(odds * 100) / 100)


def figures(text: str) -> str:
    """Numbers that Python has written, with true minus signs and this language's decimal mark."""
    return decimals(text).replace("-", "−")


def decimals(text: str) -> str:
    """A formula with this language's decimal mark. Its hyphens stay as they are."""
    return re.sub(r"(?<=\d)\.(?=\d)", get_decimal_symbol(language()), text)


# These two are cached because every click writes dozens of amounts.
@lru_cache(maxsize=256)
def _style(payoffs: frozenset[Fraction]) -> _Style:
    """The briefest style in which no two of `payoffs` round to the same number."""

    def briefest(exponents: bool) -> _Style:
        styles = (_Style(exponents, extra_digits) for extra_digits in count())
        return next(s for s in styles if len({_rounded(p, s) for p in payoffs}) == len(payoffs))

    sizes = [abs(payoff) for payoff in payoffs if payoff]
    has_tiny, largest = any(size < _SMALLEST for size in sizes), max(sizes, default=0)
    if has_tiny or largest >= _LARGEST:
        style = briefest(exponents=True)
        # An exponent saves nothing if every digit has to be written anyway.
        if has_tiny or largest >= 10 ** (_SIGNIFICANT_DIGITS + style.extra_digits):
            return style
    return briefest(exponents=False)


@lru_cache(maxsize=1024)
def _amount(value: Fraction | int, style: _Style, plus: bool, _locale: str) -> str:
    size, sign = abs(Fraction(value)), "−" if value < 0 else "+" if plus and value else ""
    rounded = _rounded(size, style)
    if _has_exponent(size, style):
        return "≈" * (rounded != size) + sign + figures(f"{rounded:E}".replace("+", ""))
    return "≈0" if size and not rounded else sign + number(rounded, _places(size, style))


def _has_exponent(size: Fraction, style: _Style) -> bool:
    return style.exponents and size != 0 and not _SMALLEST <= size < 1000


def _rounded(value: Fraction, style: _Style) -> Decimal:
    if _has_exponent(abs(value), style):
        context = Context(prec=_SIGNIFICANT_DIGITS + style.extra_digits)
        return context.divide(value.numerator, value.denominator).normalize(context)
    places = _places(abs(value), style)
    return Decimal(f"{round(value * 10**places)}E-{places}")


def _places(size: Fraction, style: _Style) -> int:
    """The number of decimal places that makes `size` exact, or a few if that takes too many."""
    few = _few(size, style)
    tried = range(max(few, _MOST_PLACES) + 1)
    return next((places for places in tried if 10**places % size.denominator == 0), few)


def _few(size: Fraction, style: _Style) -> int:
    return style.extra_digits + (
        2 if size >= 1 else 3 if size >= Fraction(1, 100) else _MOST_PLACES
    )
