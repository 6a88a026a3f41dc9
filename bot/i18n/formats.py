"""How numbers, dates and lists are written in sentences, so that every card writes them alike."""

from collections.abc import Iterable
from datetime import date
from decimal import Decimal, localcontext
from functools import lru_cache
from typing import Literal

from babel import Locale
from babel.dates import format_date
from babel.lists import format_list
from babel.numbers import format_decimal, format_percent

from bot.i18n.catalogues import ENGLISH, _, language

# Babel raises an error for a number with more digits than the decimal context, which has 28.
_MOST_DIGITS = 400


def number(value: float | Decimal, places: int = 0) -> str:
    """'2,000', '−0.25'. For a payoff from someone's table, use `amounts.amount`."""
    with localcontext(prec=_MOST_DIGITS):
        rounded = value if isinstance(value, Decimal) else Decimal(str(round(value, places)))
        digits = format_decimal(abs(rounded), f"#,##0.{'0' * places}", language())
        return "−" + digits if round(rounded, places) < 0 else digits


def signed(value: float, places: int = 0) -> str:
    """'+3', '−0.25', and a bare '0'."""
    return ("+" if round(value, places) > 0 else "") + number(value, places)


def percent(share: float, places: int = 0) -> str:
    return _percent(f"{100 * float(share):.{places}f}", places, language())


# Babel is slow, and every round's picture shows several percentages.
@lru_cache(maxsize=1024)
def _percent(digits: str, places: int, locale: str) -> str:
    pattern = Locale.parse(locale).percent_formats[None].pattern
    return format_percent(Decimal(digits) / 100, pattern.replace("0", "0." + "0" * places), locale)


def chance(probability: float) -> str:
    """A percentage that never rounds the possible to 0% or the uncertain to 100%."""
    if 0 < probability < 0.001:
        return _("under {share}", share=percent(0.001, 1))
    if 0.999 < probability < 1:
        return _("over {share}", share=percent(0.999, 1))
    return percent(probability, int(0 < probability < 0.01 or 0.99 < probability < 1))


def dated(day: date, pattern: str) -> str:
    """By a Unicode date pattern, such as "dd MMM y" for '05 Jan 2026' or "EEEE" for 'Monday'."""
    # British English alone has a four-letter 'Sept'.
    return format_date(day, pattern, "en" if language() == ENGLISH else language())


def listed(words: Iterable[str], style: Literal["standard", "or"] = "standard") -> str:
    """'rock', 'rock and paper', 'rock, paper or scissors'."""
    return format_list(list(words), style, language())
