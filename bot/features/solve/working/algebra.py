"""Sums and equations, written as by hand."""

import re
from collections.abc import Iterable
from fractions import Fraction

from bot.core.games.indifference import Indifference, PayoffLine
from bot.core.games.writing import format_exact

_PHONE_LINE = 20


def solving(equation: Indifference, p: str) -> list[str]:
    """The steps that solve an indifference equation for `p`, without repeated lines."""
    left, right = (gathered(line, p) for line in equation.lines)
    steps = [f"{left} = {right}" if len(left + right) < _PHONE_LINE else f"{left}\n  = {right}"]
    if equation.root is not None:
        sign = 1 if equation.coefficient > 0 else -1
        term, constant = (
            linear([(sign * equation.coefficient, p)]),
            format_exact(sign * equation.constant),
        )
        if {term, constant} != {left, right}:
            steps.append(f"{term} = {constant}")
        if term != p:
            steps.append(f"{p} = {equation.root}")
    return steps


def set_equal(equation: Indifference, p: str) -> list[str]:
    first, second = (weighted(line, p) for line in equation.lines)
    return [first, f"  = {second}", *solving(equation, p)]


def weighted(line: PayoffLine, p: str) -> str:
    """'3p - 1(1-p)', with every payoff written out."""
    return _sum([(line.against_first, p), (line.against_second, f"(1-{p})")])


def gathered(line: PayoffLine, p: str) -> str:
    return linear([(line.against_second, ""), (line.slope, p)])


def linear(terms: Iterable[tuple[Fraction, str]]) -> str:
    """A linear expression, leaving out terms of 0 and coefficients of 1."""
    return re.sub(r"(?<![\d/.])1(?=[^\W\d]|\()", "", _sum(each for each in terms if each[0])) or "0"


def _sum(terms: Iterable[tuple[Fraction, str]]) -> str:
    text = " ".join(f"{'-' if x < 0 else '+'} {_times(abs(x), term)}" for x, term in terms)
    return re.sub(r"^\+ |^(-) ", r"\1", text)


def _times(factor: Fraction, term: str) -> str:
    text = format_exact(factor)
    return f"({text}){term}" if "/" in text and term else f"{text}{term}"
