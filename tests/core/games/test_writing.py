from fractions import Fraction
from pathlib import Path

from bot.core.games.presets import PRESETS
from bot.core.games.writing import format_short

MANUAL = Path(__file__).parents[3] / "docs" / "solving.md"


def test_the_manual_lists_every_preset():
    assert all(f"`{key}`" in MANUAL.read_text("utf-8") for key in PRESETS)


def test_rounded_numbers_are_marked():
    assert format_short(Fraction(-29, 50)) == "−0.58"
    assert format_short(Fraction(1, 3)) == "1/3"
    assert format_short(Fraction(1234567, 7654321)) == "≈0.1613"
    assert format_short(Fraction(10**29 + 1), 5) == "≈1e29"
