"""The numbers that the lessons put in front of a reader."""

import re
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.core.opponents import create
from bot.core.rules import earnings
from bot.features.lessons.course import pages
from bot.features.lessons.course.catalog import LESSONS
from bot.features.lessons.course.examples import play
from bot.features.lessons.course.practice import problem
from bot.features.lessons.pictures.formula import in_plain_text

CAPTIONS = [
    ("payoffs", 0, "0 against rock, −1 against paper and +1 against scissors"),
    ("mixed-strategy", 50, "plays paper, and gains 0.30"),
    ("mixed-strategy", 33, "every reply earns 0"),
    ("exploitability", 1, "paper wins **0.30**"),
    ("frequency", 6, "6 wins in a row"),
    ("mwu", 10, "rock 25%, paper 63% and scissors 11%"),
    ("exploration", 10, "paper 93% of the time. A well-timed scissors then earns you 0.90"),
    ("expected-utility", 5, "8 win 5 and 28 lose 2. That averages **−4/9**"),
    ("expected-utility", 7, "a fair bet"),
    ("zero-sum", 1, "adds up to 1"),
    ("zero-sum", 2, "**not** zero-sum"),
    ("minimax", 20, "at least +0.6. No mix guarantees more"),
    ("minimax", 80, "at least −0.6. You can do better"),
    ("penalty-kicks", 0, "left 38% and right 62%, and scores 79.6%"),
    ("penalty-kicks", 1, "left 31%, centre 19% and right 50%, and scores 81.6%"),
    (
        "penalty-kicks",
        2,
        "centre 0% and right 62%, and scores 79.6%. The centre would score only 60%",
    ),
    ("fictitious-play", 2, "equilibrium: 1/4, 1/2 and 1/4. The value, 0, is pinned between −"),
    ("dominance", 55, "**neither dominates**. Run 7/13"),
    ("dominance", 75, "weakly dominates"),
    ("dominance", 80, "strictly dominates"),
    ("game-balance", -1, "archers 100%"),
    ("game-balance", 2, "knights 25%, archers 25% and footmen 50%"),
    ("prisoners-dilemma", 0, "1 equilibrium"),
    ("prisoners-dilemma", 2, "3 equilibria"),
    ("coordination", 2, "2/3 of the time, and averages only 2/3"),
    ("car-dealers", 1, "rival at mile 5, mile 1 gets you 30%"),
    ("car-dealers", 5, "50%. Now whoever moves loses"),
    ("liars-dice", 0, "**two pair**"),
    ("liars-dice", 60, "**pair of 3s**"),
    ("decision-trees", 3, "−1, 0 or +1, and takes the highest. The top is worth +1"),
]

FORMULAS = {
    "mixed-strategy": ["−0.1, +0.3 and −0.2"],
    "nash": ["r = p = s = 1/3", "σ = 3.65", "10.9% of 20-round games on −5 or worse"],
    "exploitability": ["max(-0.1, 0.3, -0.2) = 0.3"],
    "mwu": ["(0.333, 0.348, 0.318)"],
    "regret": ["14.11 in payoffs but 7.05 in losses, inside the bound of 12.99"],
    "expected-utility": ["8/36 × 5 - 28/36 × 2 = -4/9"],
    "zero-sum": ["a_(ij) = -1"],
    "minimax": [
        "5y_1 + y_2 ≤ 1\n2y_1 + 3y_2 ≤ 1",
        "(0, 0) → (1/5, 0) → (2/13, 3/13)",
        "5x_1 + 2x_2 ≥ 1\nx_1 + 3x_2 ≥ 1",
        "(1/13, 4/13)",
        "p = (1/5, 4/5), q = (2/5, 3/5)\nvalue = 13/5 - 2 = 3/5",
    ],
    "penalty-kicks": ["p = 23/60", "q = 5/12, value = 191/240"],
    "dominance": ["run = 7/13, guard the run = 9/13\nvalue = 167/260"],
    "prisoners-dilemma": ["0 > -1 > -3 > -5", "= 1/3"],
    "coordination": ["p = 2/3", "q = 1/3"],
    "liars-dice": ["7,776 rolls, 7,296 are a pair or better, 3,696 two pair or better, and 1,896"],
}

ANSWERS = {
    "payoffs": ("+1", "−1, +1, +1 and 0"),
    "mixed-strategy": ("Rock", "rock +0.3, paper +0.1"),
    "nash": ("0", ""),
    "exploitability": ("0", "27 of 30"),
    "frequency": ("Paper", "+0.01 a round and rock would earn +0.18"),
    "pattern": ("Rock", "rock +18, paper +1 and scissors −19"),
    "mwu": ("Scissors", "paper 35% and scissors 32%"),
    "exploration": ("80%", ""),
    "regret": ("3", "Paper every round"),
    "mindreader": ("Rock", "you will throw scissors"),
    "fairness": ("3", "power 128"),
    "expected-utility": ("10", "1/6"),
    "zero-sum": ("Even cut", "−1 beats −10"),
    "minimax": ("3/5", ""),
    "penalty-kicks": ("Less", "from 38% to 35%"),
    "fictitious-play": ("Paper", "rock −1/2, paper +1/2 and scissors 0"),
    "dominance": ("Pass", "55% of the time and a pass 75%"),
    "game-balance": ("Knights", "knights 60%"),
    "prisoners-dilemma": ("Confess", "0 rather than −1"),
    "coordination": ("4/9", "2/3 × 1/3"),
    "car-dealers": ("Mile 3", "Mile 3 gets 75%"),
    "liars-dice": ("76%", "+0.51"),
    "decision-trees": ("A draw", "255,168 games, which pass through 5,478"),
}


@pytest.mark.parametrize(("topic", "setting", "words"), CAPTIONS)
def test_captions(topic, setting, words):
    assert words in pages.page(topic, setting, ()).caption


@pytest.mark.parametrize("topic", FORMULAS)
def test_formulas(topic):
    text = "\n".join(f"{in_plain_text(each.lines)} {each.words}" for each in pages.formulas(topic))
    assert [words for words in FORMULAS[topic] if words not in text] == []


@pytest.mark.parametrize("topic", LESSONS)
def test_answers(topic):
    question, (answer, words) = pages.question(topic, 0), ANSWERS[topic]
    assert question.answer == answer
    assert words in question.working


@given(st.text("RPS", min_size=1, max_size=30), st.floats(0, 1))
def test_exploration_keeps_every_move_and_every_reply_within_its_limits(letters, exploration):
    for played in play(create("mwu", learning_rate=5, exploration=exploration), letters):
        assert min(played.mix) >= exploration / 3 - 1e-12
        assert max(map(abs, earnings(played.mix))) <= 1 - exploration + 1e-12


@given(st.integers(1, 10**6))
def test_a_practice_answer_is_the_one_choice_with_the_best_worst_case(seed):
    question = problem(seed)
    a, b, c, d = map(int, re.findall(r"-?\d+", question.prompt.replace("−", "-")))

    def worst(p):
        return min(a * p + c * (1 - p), b * p + d * (1 - p))

    p = Fraction(question.answer)
    rivals = {*map(Fraction, question.choices), *(Fraction(n, 60) for n in range(61))} - {p}
    assert all(worst(rival) < worst(p) for rival in rivals)
    assert question.answer in question.choices
    assert len(set(question.choices)) == 4
    assert re.search(rf"value, {worst(p)}\.|3\. {worst(p)} is", question.working.replace("−", "-"))


def test_a_seed_keeps_its_problem():
    saddle, mixed = problem(1), problem(2)
    assert (saddle.answer, mixed.answer) == ("1", "11/24")
    assert "worst cases are 7 and −4" in saddle.working


def test_practice_varies_and_sometimes_has_a_saddle_point():
    problems = [problem(seed) for seed in range(1, 51)]
    assert len({each.prompt for each in problems}) == 50
    assert 3 <= sum("saddle point" in each.working for each in problems) <= 20
