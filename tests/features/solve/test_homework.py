import numpy as np

from bot.core.games import parse
from bot.screens.pictures.replicator import growth
from tests.features.solve.test_solve import fields

COURNOT = "u1 = q1(a-q1-q2); u2 = q2(a-q1-q2); a = 12; q1, q2 = 0..12"


async def test_formulas_are_solved_and_can_be_edited_as_typed(world):
    card = await world.ann.run("solve", table=COURNOT)
    assert "**q1** · 4 · payoff 16" in card.text
    assert fields(await world.ann.click(card, "Edit")) == {"table": COURNOT}
    await world.ann.choose(card, "elimination")
    assert "leaves a 3×3 table" in card.text
    await world.ann.choose(card, "downloads")
    assert "4 | (32, 0) | (28, 7)" in card.files["solution.txt"].decode()


async def test_a_table_that_stays_large_says_what_was_not_searched(world):
    cycle = "u1 = 1 if x-y = 1 or y-x = 8 else 0; u2 = 1 if y-x = 1 or x-y = 8 else 0; 0..8"
    card = await world.ann.run("solve", table=cycle)
    assert "No pure equilibrium" in card.text
    assert "did not search for mixed equilibria. Elimination leaves 9×9" in card.text
    for option in card.menus[0]["options"]:
        await world.ann.choose(card, option["value"])
        assert card.text.startswith(f"### {option['label']}")


def test_hawks_spread_only_while_they_are_under_half():
    mixes = np.array([[0.25, 0.75], [0.5, 0.5], [0.75, 0.25]])
    speeds = growth(parse("(-2,-2) (4,0) / (0,4) (2,2)"), mixes)
    assert np.allclose(speeds[:, 0], [1 / 32, 0, -1 / 32])
