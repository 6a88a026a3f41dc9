"""Payoffs of any size and odds, written briefly. They are cached, since every click has many."""

import re
from fractions import Fraction
from functools import cache, lru_cache

from babel.numbers import format_scientific, get_decimal_symbol

from bot.i18n.catalogues import language
from bot.i18n.formats import number, percent


def amount(value: Fraction | float) -> str:
    """'3', '−0.796', '15.92', '1.2E9'."""
    return _amount(float(value), language())


def share(odds: float) -> str:
    """A whole percentage."""
    return _share(round(odds * 100), language())


def figures(text: str) -> str:
    """Numbers that Python has written, with true minus signs and this language's decimal mark."""
    return decimals(text).replace("-", "−")


def decimals(text: str) -> str:
    """As `figures`, for a formula, whose hyphens must stay."""
    return re.sub(r"(?<=\d)\.(?=\d)", get_decimal_symbol(language()), text)


@cache
def _share(hundredths: int, _locale: str) -> str:
    return percent(hundredths / 100)


@lru_cache(maxsize=1024)
def _amount(value: float, locale: str) -> str:
    if value and not 0.001 <= abs(value) < 10**7:
        return format_scientific(value, "0.##E0", locale).replace("-", "−")
    most = 2 if abs(value) >= 1 else 3
    rounded = round(value, most)
    return number(value, next(n for n in range(most + 1) if round(value, n) == rounded))
