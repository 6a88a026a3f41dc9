import io
from dataclasses import replace

import pytest
from PIL import Image, ImageColor

from bot.charts import theme
from bot.core.games import parse
from bot.core.games.presets import PRESETS
from bot.features.solve.pictures import payoff_lines
from bot.screens.pictures.labels import drawable
from bot.screens.pictures.payoff_table import payoff_table
from bot.screens.pictures.spirals import spirals


def highlights(png):
    colours = Image.open(io.BytesIO(png)).convert("RGB").getcolors(2**24)
    return {colour: count for count, colour in colours}.get(ImageColor.getrgb(theme.HIGHLIGHT), 0)


def test_each_pure_equilibrium_is_outlined():
    keys = ("no-pure-equilibrium", "prisoners-dilemma", "chicken")
    legend, one, two = (highlights(payoff_table(PRESETS[key])) for key in keys)
    assert one > 2 * legend
    assert two - legend == pytest.approx(2 * (one - legend), rel=0.1)


def test_only_lines_that_cross_are_marked():
    assert highlights(payoff_lines(PRESETS["two-by-two"])) > 0
    assert highlights(payoff_lines(PRESETS["prisoners-dilemma"])) == 0


@pytest.mark.parametrize("name", ["石头", "שלום", "पत्थर", "🪨"])
def test_names_that_cannot_be_drawn_become_numbers(name):
    game = parse(f"{name} \\ B | Gauche | Δεξιά\n{name} | 1 | 2\nB | 3 | 4")
    numbered = replace(game, row_names=("R1", "R2"), sides=("Row", "Column"))
    assert drawable(game) == numbered
    assert payoff_table(game) == payoff_table(numbered)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(("chart", "size"), [(payoff_table, 8), (payoff_lines, 2), (spirals, 3)])
@pytest.mark.parametrize("payoff", ["0", "1e29"])
def test_awkward_names_and_numbers_still_draw(chart, size, payoff):
    names = (r"$\oops{$", "W" * 32, "_x", *"abcde")[:size]
    game = parse(("0 " * size + "\n") * (size - 1) + f"{payoff} " * size)
    game = replace(game, row_names=names, column_names=names, sides=names[:2])
    assert Image.open(io.BytesIO(chart(game))).width == theme.WIDTH
