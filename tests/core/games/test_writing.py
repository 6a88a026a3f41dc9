from dataclasses import replace
from fractions import Fraction
from pathlib import Path

import pytest

from bot.core.games import parse
from bot.core.games.presets import PRESETS
from bot.core.games.writing import as_latex, as_nfg, format_short

MANUAL = Path(__file__).parents[3] / "docs" / "solving.md"


def test_the_manual_lists_every_preset():
    assert all(f"`{key}`" in MANUAL.read_text("utf-8") for key in PRESETS)


@pytest.mark.parametrize(
    ("names", "gambit", "latex"),
    [
        (("Größe", "Cœur"), ("Grosse", "Coeur"), ("Größe", "Cœur")),
        (("λ ≤ 1", "Ω ≠ 2"), ("lambda <= 1", "Omega != 2"), (r"$\lambda$ $\leq$ 1", r"$\Omega$")),
        (("«oui»", "Stag 🦌"), ('"oui"', "Stag"), ("“oui”", "Stag &")),
        (("a\\", "mąka"), ("a/", "maka"), (r"a\textbackslash{}", "maka")),
        (("é", "e"), ("R1", "R2"), ("é", "e")),
        (("Камень", "Paper"), ("R1", "R2"), ("R1", "R2")),
        (("🦌", "🐇"), ("R1", "R2"), ("R1", "R2")),
    ],
)
def test_downloads_use_only_letters_that_their_programs_accept(names, gambit, latex):
    game = replace(PRESETS["chicken"], row_names=names, title=names[0])
    assert as_nfg(game).isascii()
    assert parse(as_nfg(game)).row_names == gambit
    assert all(f"\n{name}" in as_latex(game) for name in latex)
    assert parse(as_latex(game)).row_payoffs == game.row_payoffs


def test_rounded_numbers_are_marked():
    assert format_short(Fraction(-29, 50)) == "−0.58"
    assert format_short(Fraction(1, 3)) == "1/3"
    assert format_short(Fraction(1234567, 7654321)) == "≈0.1613"
    assert format_short(Fraction(10**29 + 1), 5) == "≈1e29"
