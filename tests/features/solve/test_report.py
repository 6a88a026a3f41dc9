from fractions import Fraction

import pytest

from bot.core.games import parse
from bot.core.games.game import COLUMN, ROW
from bot.core.games.presets import PRESETS
from bot.features.solve.report import percentage, working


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


def test_the_working_step_by_step():
    _, steps, upshot = working(PRESETS["two-by-two"], COLUMN)
    assert steps == ["3q − 1(1−q)", "  = 0q + 1(1−q)", "−1 + 4q = 1 − q", "5q = 2", "q = 2/5"]
    assert "40%" in upshot


@pytest.mark.parametrize(
    ("table", "upshot"),
    [
        ("1 2 / 3 4", "C1 always earns more"),
        ("2 1 / 5 3", "C2 always earns more"),
        ("1 1 / 2 2", "always earn the same"),
    ],
)
def test_the_working_when_the_lines_do_not_cross(table, upshot):
    assert upshot in working(parse(table), ROW)[-1]
