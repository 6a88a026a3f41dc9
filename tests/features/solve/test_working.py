import random
import re
from fractions import Fraction

import pytest

from bot.core.games import parse
from bot.core.games.matrix_game import from_payoffs
from bot.features.solve.cards.controls import SHOW
from bot.features.solve.working.catalog import TOPICS, topics_for
from bot.features.solve.working.sections import Maths
from tests.features.solve.test_solve import random_table

GIBBONS = "(1,0) (1,2) (0,1) / (0,3) (0,1) (2,0)"
DILEMMA = "(3,3) (0,5) / (5,0) (1,1)"
CHICKEN = "(6,6) (2,7) / (7,2) (0,0)"
SHAPLEY = "(1,0) (0,1) (0,0) / (0,0) (1,0) (0,1) / (0,1) (0,0) (1,0)"
SYMMETRIC_SHAPLEY = "(0,0) (2,1) (1,2) / (1,2) (0,0) (2,1) / (2,1) (1,2) (0,0)"


def words(card):
    return card.text.replace("\\", "")


@pytest.mark.parametrize(
    ("topic", "table", "expected"),
    [
        ("check", "3 -1 / 0 1", ["R1: 2/5 × 3 + 3/5 × (−1) = 3/5 (in use)", "There are none"]),
        ("check", DILEMMA, ["R1: 0\n• R2: 1 (in use)", "• R2 with C2"]),
        (
            "equations",
            "3 -1 / 0 1",
            ["3q − 1(1−q)\n  = 0q + 1(1−q)\n−1 + 4q = 1 − q\n5q = 2\nq = 2/5"],
        ),
        ("equations", "(4,4) (0,3) / (3,0) (3,3)", ["3(1−p)\n4p = 3\np = 3/4"]),
        ("equations", "1 2 / 3 4", ["C1 always earns more"]),
        ("equations", "2 1 / 5 3", ["C2 always earns more"]),
        ("equations", "1 1 / 2 2", ["always earn the same"]),
        ("curves", CHICKEN, ["q < 2/3: R1 (p = 1)", "q > 2/3: R2 (p = 0)", "p = 2/3, q = 2/3"]),
        ("curves", DILEMMA, ["Any q: R2 (p = 0)"]),
        (
            "elimination",
            GIBBONS,
            ["Only R1 with C2", "1, for Column: C3", "2, for Row: R2", "3, for Column: C1"],
        ),
        (
            "elimination",
            "(3,0) (0,1) / (0,1) (3,0) / (1,0) (1,0)",
            ["mix 1/2 R1 + 1/2 R2", "C1: 1/2 × 3 + 1/2 × 0 = 3/2 > 1"],
        ),
        (
            "elimination",
            "(1,1) (0,0) / (0,0) (0,0)",
            ["No option is strictly", "R2 is weakly dominated by R1"],
        ),
        (
            "graph",
            "2 3 11 / 7 5 2",
            [
                "C2 and C3 cross",
                "11p = 3\np = 3/11",
                "= 49/11",
                "q = 9/11",
                "play 9/11 C2 + 2/11 C3",
            ],
        ),
        (
            "graph",
            "2 7 / 3 5 / 11 2",
            ["upper envelope", "q = 5/14", "is 73/14", "9/14 R1 + 5/14 R3"],
        ),
        ("graph", "4 5 / 1 2", ["at one end", "p = 1\nv = 4"]),
        ("graph", "4 0 1 / 0 4 1", ["1/4 ≤ p ≤ 3/4"]),
        (
            "programme",
            "0 -1 1 / 1 0 -1 / -1 1 0",
            [
                "Add 2",
                "2y₁ + y₂ + 3y₃ ≤ 1",
                "2x₁ + 3x₂ + x₃ ≥ 1",
                "y = (1/6, 1/6, 1/6)",
                "v = V − 2 = 0",
            ],
        ),
        (
            "security",
            "(2,1) (0,0) / (0,0) (1,2)",
            ["sure of 2/3", "mix 1/3 R1 + 2/3 R2", "mix 2/3 C1 + 1/3 C2"],
        ),
        (
            "pareto",
            DILEMMA,
            ["3 cells", "R2 with C2 (1, 1; an equilibrium) is beaten by R1 with C1"],
        ),
        (
            "correlated",
            CHICKEN,
            ["total is 21/2", "equilibrium is 28/3", "R1 with C1: 1/2", "= 21/4"],
        ),
        (
            "patience",
            DILEMMA,
            ["Either side", "3/(1−δ) ≥ 5 + δ/(1−δ)\n3 ≥ 5(1−δ) + δ\n4δ ≥ 2\nδ ≥ 1/2"],
        ),
        ("patience", "(3,3) (0,9) / (5,0) (1,1)", ["at least 3/4", "δ ≥ 1/2", "higher bound"]),
        (
            "weak",
            "(1,1) (0,0) / (1,1) (2,1) / (0,0) (2,1)",
            ["The order matters", "C2 dominates C1\nWhat is left pays (2, 1)", "pays (1, 1)"],
        ),
        ("weak", DILEMMA, ["does not matter", "pays (1, 1)"]),
        ("evolution", "(-2,-2) (4,0) / (0,4) (2,2)", ["Stable: 1/2 R1 + 1/2 R2", "R1: −1 > −2"]),
        ("evolution", "0 -1 1 / 1 0 -1 / -1 1 0", ["No mix is", "R3: 0 = 0"]),
        ("fictitious", SHAPLEY, ["It never settles"]),
        ("fictitious", SYMMETRIC_SHAPLEY, ["It never settles", "open at R1 with C2"]),
        ("fictitious", DILEMMA, ["settles on R2 with C2", "Rounds 2 to 1,000: R2 with C2"]),
        ("fictitious", "3 -1 / 0 1", ["Robinson", "the value between"]),
    ],
)
def test_known_working(topic, table, expected):
    game = parse(table)
    assert topic in topics_for(game)
    text = TOPICS[topic].work(game).text
    for each in expected:
        assert each in text


def test_an_unproved_run_is_not_said_never_to_settle():
    working = TOPICS["fictitious"].work(parse("(3,0) (0,1) (0,0) / (0,1) (2,0) (0,0)"))
    assert "can't prove" in working.finding
    assert "never" not in working.text


def value_of(side, letter, at):
    """One side of a printed equation, worked out by Python."""
    text = re.sub(r"(?<=[\d)])(?=[(pq])", "*", side.replace("−", "-"))
    text = re.sub(r"[\d.]+", lambda number: f"F('{number[0]}')", text)
    return eval(text, {"F": Fraction, letter: at})


def test_every_equation_is_printed_once_and_holds_at_its_solution():
    rng, solved = random.Random(0), 0
    for _ in range(300):
        shape, scale = rng.choice([(2, 2), (2, 2), (2, 4), (3, 2)]), rng.choice([1, 1, 2, 3])
        tables = [
            [
                [Fraction(rng.randint(-3, 3), scale) for _ in range(shape[1])]
                for _ in range(shape[0])
            ]
            for _ in range(rng.choice([1, 2]))
        ]
        game = from_payoffs(*tables)
        for topic in {"equations", "graph"} & set(topics_for(game)):
            parts = [part for each in TOPICS[topic].work(game).sections for part in each.parts]
            for block in (part for part in parts if isinstance(part, Maths)):
                steps = [
                    step for step in block.replace("\n  =", " =").split("\n") if "v" not in step
                ]
                sides = [frozenset(step.split(" = ")) for step in steps]
                assert len(set(sides)) == len(sides), block
                if root := re.fullmatch(r"([pq]) = ([−\d./]+)", steps[-1]):
                    at = Fraction(root[2].replace("−", "-"))
                    for both in sides:
                        assert len({value_of(side, root[1], at) for side in both}) == 1, block
                    solved += 1
    assert solved > 200


@pytest.mark.parametrize(
    ("table", "offered"),
    [
        (
            DILEMMA,
            "check equations curves elimination weak security pareto correlated evolution patience",
        ),
        ("2 3 11 / 7 5 2", "check elimination graph programme security"),
        (SYMMETRIC_SHAPLEY, "check elimination security pareto correlated evolution"),
        (SHAPLEY, "check elimination security pareto correlated"),
    ],
)
async def test_the_menu_offers_what_fits_and_every_choice_opens(world, table, offered):
    card = await world.ann.run("solve", table=table)
    answer = card.text
    options = {option["value"]: option["label"] for option in card.menus[0]["options"]}
    assert list(options) == [*offered.split(), "fictitious", "downloads"]
    await world.restart()
    for topic, title in options.items():
        await world.ann.choose(card, topic)
        assert card.text.startswith(f"### {title}")
    await world.ann.click(card, "The answer")
    assert card.text == answer


async def test_the_working_of_a_shared_card_is_private_and_leaves_it_alone(world):
    shared = await world.ann.click(await world.ann.run("solve", table=GIBBONS), "Share")
    card = await world.bob.choose(shared, "elimination")
    assert card.private
    assert "Step 3, for Column: C1" in words(card)
    assert "struck out" in card.alt_texts[0]
    assert "Shared by ann" in shared.text
    assert "does not fit" in (await world.bob.press(card, SHOW("patience", 0, ""))).text


async def test_long_working_has_pages_and_a_file(world):
    table = " / ".join(" ".join(f"({row},{column})" for column in range(8)) for row in range(8))
    card = await world.ann.choose(await world.ann.run("solve", table=table), "elimination")
    assert card.files["working.txt"].decode().count(" goes\n") == 14
    seen = words(card)
    while "Next" in card.buttons:
        seen += words(await world.ann.click(card, "Next"))
    assert re.findall(r"Step (\d+)", seen) == [str(step) for step in range(1, 15)]
    assert "Step 14" not in (await world.ann.click(card, "Previous")).text


@pytest.mark.parametrize(("size", "pairs"), [(2, True), (4, True), (9, True), (12, False)])
async def test_the_longest_names_and_numbers_fit_every_card(world, size, pairs):
    table = random_table(size, digits=30, pairs=pairs, name="*🪨" * 15)
    card = await world.ann.run("solve", file=("long.tsv", table.encode()))
    for option in card.menus[0]["options"]:
        await world.ann.choose(card, option["value"])
        assert card.text.startswith(f"### {option['label']}")
        assert len(card.text.encode("utf-16-le")) <= 2 * 4000
        assert "*🪨" not in card.text.replace("\\*", "")
        if "too long for a card" in card.text:
            assert "working.txt" in card.files
