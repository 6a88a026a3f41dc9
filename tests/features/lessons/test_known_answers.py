"""The numbers that the lessons put in front of a reader."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.core.opponents import create
from bot.core.rps import earnings
from bot.features.lessons.course import pages
from bot.features.lessons.course.examples import play
from bot.features.lessons.pictures.formula import in_plain_text

CAPTIONS = [
    ("reasoning-about-others", 3, "about 22, and so picks **15**"),
    ("public-goods", 16, "only 0.40 back. So nobody gives, though all would get 32"),
    ("public-goods", 50, "1.25 back. Now giving pays"),
    ("oligopoly", 0, "You make 20 and they make 20. The price is 20, and you earn **400**"),
    ("oligopoly", 2, "You make 30 and they make 15"),
    ("auctions", 0, "bid **30**"),
    ("auctions", 1, "bid **60**"),
    ("auctions", 2, "Bid **50**"),
    ("evolution", 8, "settle at **1/2**"),
    ("evolution", 2, "hawks take over"),
    ("credible-threats", -1, "so you move in"),
    ("credible-threats", 2, "the threat is credible"),
    ("bargaining", 0, "**10**, so you keep **90**"),
    ("bluffing", 1, "**1/3** of your queens. They call **2/3** of the time, and you average 1/3"),
    ("signalling", 0, "100% of the time, so a beer drinker is strong with chance **90%**"),
    ("signalling", 1, "beer 0% of the time, so a beer drinker is strong with chance **100%**"),
    ("signalling", 2, "25% of the time, so a beer drinker is strong with chance **50%**"),
    ("regret-to-poker", 1000, "**33%** of jacks, and the equilibrium is 1/3"),
    ("payoffs", 0, "rock 0, paper −1 and scissors +1"),
    ("mixed-strategy", 50, "plays paper, and gains 0.30"),
    ("mixed-strategy", 33, "Every reply earns 0"),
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
    ("penalty-kicks", 0, "Left 38% and Right 62%, and scores 79.6%"),
    ("penalty-kicks", 1, "Left 31%, Centre 19% and Right 50%, and scores 81.6%"),
    (
        "penalty-kicks",
        2,
        "Centre 0% and Right 62%, and scores 79.6%. The centre would score only 60%",
    ),
    ("fictitious-play", 2, "equilibrium: 1/4, 1/2 and 1/4. The value, 0, is pinned between −"),
    ("dominance", 55, "**neither dominates**. Run 7/13"),
    ("dominance", 75, "weakly dominates"),
    ("dominance", 80, "strictly dominates"),
    ("game-balance", -1, "Archers 100%"),
    ("game-balance", 2, "Knights 25%, Archers 25% and Footmen 50%"),
    ("prisoners-dilemma", 0, "1 equilibrium"),
    ("prisoners-dilemma", 2, "3 equilibria"),
    ("repeated-games", 0, "**still pays**"),
    ("repeated-games", 1, "**still pays**"),
    ("repeated-games", 2, "is an **equilibrium**"),
    ("repeated-games", 3, "is an **equilibrium**"),
    ("correlated", 50, "**−1.25**, against −1.67"),
    ("correlated", 80, "**not** an equilibrium"),
    ("coordination", 2, "2/3 of the time, and averages only 2/3"),
    ("car-dealers", 1, "rival at mile 5, mile 1 gets you 30%"),
    ("car-dealers", 5, "50%. Whoever moves now loses"),
    ("liars-dice", 0, "**Two pair**"),
    ("liars-dice", 60, "**Pair of 3s**"),
    ("decision-trees", 3, "−1, 0 or +1, and takes the highest. The top is worth +1"),
]

FORMULAS = {
    "mindreader": ["holds 11, and starts at 5"],
    "fairness": ["see *c* before you throw"],
    "nash": ["r = p = s = 1/3", "σ = 3.65", "10.9% of 20-round games on −5 or worse"],
    "exploitability": ["max(-0.1, 0.3, -0.2) = 0.3"],
    "mwu": ["rock 0.333, paper 0.348 and scissors 0.318"],
    "exploration": ["exploring 10% of the time costs 0.03 a round for ever"],
    "regret": ["14.11 in payoffs but 7.05 in losses, inside the bound of 12.99"],
    "expected-utility": ["8/36 × 5 - 28/36 × 2 = -4/9"],
    "zero-sum": ["a_(ij)\n= -1"],
    "minimax": [
        "5y_1 + y_2 ≤ 1\n2y_1 + 3y_2 ≤ 1",
        "(0, 0) → (1/5, 0) → (2/13, 3/13)",
        "5x_1 + 2x_2 ≥ 1\nx_1 + 3x_2 ≥ 1",
        "(1/13, 4/13)",
        "p = (1/5, 4/5), q = (2/5, 3/5)\nv - 2 = 13/5 - 2 = 3/5",
    ],
    "penalty-kicks": ["p = 23/60", "q = 5/12, v = 191/240"],
    "dominance": ["p = 7/13, q = 9/13\nv = 167/260"],
    "prisoners-dilemma": ["0 > -1 > -3 > -5"],
    "repeated-games": ["= 1/3"],
    "correlated": ["pays −5/4 each"],
    "decision-trees": ["255,168 games through 5,478 positions, and the value at the top is 0"],
    "coordination": ["p = 2/3", "q = 1/3"],
    "liars-dice": ["7,776 rolls, 7,296 are a pair or better, 3,696 two pair or better, and 1,896"],
}


@pytest.mark.parametrize(("topic", "setting", "words"), CAPTIONS)
def test_captions(topic, setting, words):
    assert words in pages.page(topic, setting, ()).caption


@pytest.mark.parametrize("topic", FORMULAS)
def test_formulas(topic):
    text = "\n".join(f"{in_plain_text(each.lines)} {each.words}" for each in pages.formulas(topic))
    assert [words for words in FORMULAS[topic] if words not in text] == []


def test_bidding_your_estimate_loses_money():
    assert "Bid 60 −0.9" in pages.page("auctions", 2, ()).figure.alt_text


def test_more_practice_leaves_the_poker_learners_less_to_exploit():
    captions = (pages.page("regret-to-poker", rounds, ()).caption for rounds in (1, 10, 100, 1000))
    edges = [float(caption.split("**")[3]) for caption in captions]
    assert edges == sorted(edges, reverse=True)
    assert edges[0] > 0.2
    assert edges[-1] < 0.005


@given(st.text("RPS", min_size=1, max_size=30), st.floats(0, 1))
def test_exploration_keeps_every_move_and_every_reply_within_its_limits(letters, exploration):
    for played in play(create("mwu", learning_rate=5, exploration=exploration), letters):
        assert min(played.mix) >= exploration / 3 - 1e-12
        assert max(map(abs, earnings(played.mix))) <= 1 - exploration + 1e-12
