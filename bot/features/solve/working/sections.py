"""The parts of a worked solution, and helpers that write them. Cards escape this plain text."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from bot.core.games.writing import format_exact
from bot.i18n import _
from bot.screens.figure import Figure
from bot.screens.words.amounts import figures


class Maths(str):
    """Lines of equations. They contain no typed names, so they are safe in a code block."""


@dataclass(frozen=True)
class Section:
    heading: str
    parts: Sequence[str]
    """Sentences and `Maths`. Empty ones are skipped."""

    @property
    def text(self) -> str:
        return "\n".join(filter(None, [self.heading, *self.parts]))


@dataclass(frozen=True)
class Working:
    finding: str
    """The conclusion, in a short sentence."""
    sections: Sequence[Section]
    chart: Figure | None = None

    @property
    def text(self) -> str:
        return "\n\n".join([self.finding, *(section.text for section in self.sections)]) + "\n"


def maths(*lines: str) -> Maths:
    return Maths("\n".join(lines).replace("-", "−"))


def result(number: Fraction) -> str:
    """A computed number, as a fraction."""
    return str(number).replace("-", "−")


def rounded_if_long(number: Fraction) -> str:
    """A number for a conclusion. The steps below it give the exact value."""
    text = result(number)
    return text if len(text) <= 20 else figures(f"≈{float(number):.4g}")


def payoff(number: Fraction) -> str:
    """A payoff from the table, written as it is usually typed."""
    return format_exact(number).replace("-", "−")


def average(mix: Sequence[Fraction], payoffs: Sequence[Fraction], total: Fraction) -> str:
    """'2/5 × 3 + 3/5 × (−1) = 3/5', or only the total where the sum would be trivial or long."""
    used = [(share, each) for share, each in zip(mix, payoffs, strict=True) if share]
    if len(used) == 1:
        return payoff(total)
    if len(used) > 4:
        return result(total)
    terms = (f"{share} × {f'({payoff(x)})' if x < 0 else payoff(x)}" for share, x in used)
    return f"{' + '.join(terms)} = {result(total)}"


def item(label: str, value: object) -> str:
    # Translators: an entry in a list, such as "Rock: 1/3".
    return "• " + _("{label}: {value}", label=label, value=value)
