"""Labels can be read on the narrowest phone."""

import pytest
from matplotlib.text import Text

from bot.charts import theme
from bot.charts.sprites import text
from bot.core.autoplay import Plan
from bot.core.games.trees.presets import TREE_PRESETS
from bot.features.autoplay.pictures import run_chart
from bot.features.autoplay.report import report
from bot.features.lessons.pictures.plots import Bar, bar_chart, luck_chart
from bot.i18n import using_locale
from bot.screens.pictures.score import running_score
from bot.screens.pictures.tree import draw_tree
from bot.screens.words.presets import tree_in_language


@pytest.fixture
def sizes(monkeypatch):
    """The size of each label that is drawn."""
    found, draw = {}, Text.draw

    def noting(label, renderer):
        found[label.get_text()] = label.get_fontsize()
        draw(label, renderer)

    monkeypatch.setattr(Text, "draw", noting)
    return found


def test_plots_with_room_have_large_print(sizes):
    plan = Plan("mwu", "mwu")
    run_chart(plan, report(plan)[0])
    running_score([1, -1] * 10, "Score")
    luck_chart(20, 5, "You")
    bar_chart("Throws", [Bar("Lizard", 9, "9 times", theme.PLAYER)], (0, 20))
    for label in ("Bound", "100", "Round", "15", "Wins minus losses", "Lizard", "9 times"):
        assert sizes[label] == theme.LARGE, label


def test_a_trees_key_cuts_no_name_while_all_fit_together(sizes):
    with using_locale("de"):
        draw_tree(tree_in_language(TREE_PRESETS["stripped-down-poker"]))
    assert "Gegenspieler" in sizes


def test_the_hook_of_a_jack_is_drawn_whole():
    left, _top, right, _bottom = theme.font(95, True).getbbox("J")
    assert text("J", 95, theme.TEXT, theme.PANEL).shape[1] >= right - left
