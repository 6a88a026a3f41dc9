from fractions import Fraction

import pytest

from bot.features.solve.report import percentage


@pytest.mark.parametrize(
    ("share", "text"),
    [
        ("0", "0%"),
        ("1", "100%"),
        ("1/2", "50%"),
        ("23/60", "38.3%"),
        ("1e-400", "under 0.1%"),
        ("0." + "9" * 30, "over 99.9%"),
    ],
)
def test_percentages(share, text):
    assert percentage(Fraction(share)) == text
