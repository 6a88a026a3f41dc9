"""Exact numbers and mixes, as lessons write them."""

from collections.abc import Iterable
from fractions import Fraction

from bot.charts.figure import move_titles
from bot.i18n import listed

MOVE_TITLES = tuple(move_titles())


def fraction(number: Fraction | int) -> str:
    """'−4/9', '3'."""
    return str(number).replace("-", "−")


def tex(number: Fraction | int) -> str:
    """The same, for a formula."""
    if number.denominator == 1:
        return str(number)
    return "-" * (number < 0) + rf"\dfrac{{{abs(number.numerator)}}}{{{number.denominator}}}"


def mix_in_words(names: Iterable[str], mix: Iterable[Fraction | float]) -> str:
    """'rock 50%, paper 30% and scissors 20%'."""
    shares = zip(names, mix, strict=True)
    return listed(f"{name.lower()} {float(share):.0%}" for name, share in shares)
