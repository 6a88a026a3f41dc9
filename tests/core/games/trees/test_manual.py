import doctest
import re
from fractions import Fraction
from pathlib import Path

from bot.core.games import parse_tree, solve_tree
from bot.core.games.trees.presets import TREE_PRESETS
from bot.i18n import _, languages, using_locale
from bot.screens.tree_input import EXAMPLE, OPTION_HINT

MANUAL = Path(__file__).parents[4] / "docs" / "solving.md"


def test_the_manuals_examples_run_and_it_lists_every_preset():
    text = MANUAL.read_text("utf-8")
    outlines = re.findall(r"(?s)```tree\n(.*?)```", text)
    assert [solve_tree(parse_tree(each)).payoffs[0] for each in outlines] == [1, Fraction(1, 3)]
    assert all(f"`{key}`" in text for key in TREE_PRESETS)
    failed, tried = doctest.testfile(str(MANUAL), module_relative=False, encoding="utf-8")
    assert tried > failed == 0


def test_the_examples_that_discord_shows_can_be_typed_in_every_language():
    for locale in languages():
        with using_locale(locale):
            one_line = re.search(r"\w+: \w+ \(.*", _(OPTION_HINT))[0]
            assert parse_tree(one_line) == parse_tree(_(EXAMPLE))
