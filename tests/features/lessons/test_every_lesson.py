"""What every lesson must do. A new one is picked up from the catalog."""

import pickle
import pkgutil

import pytest

from bot.core.autoplay import Plan, run
from bot.core.opponents.catalog import OPPONENTS
from bot.core.rounds import Round
from bot.core.rps import PAPER, ROCK, SCISSORS, UNIFORM
from bot.features.lessons.cards.navigation import Bookmark, View
from bot.features.lessons.course import pages, topics
from bot.features.lessons.course.catalog import CHAPTERS, LESSONS
from bot.features.lessons.course.search import search
from bot.features.lessons.pictures.formula import fitting_size, in_plain_text

every_lesson = pytest.mark.parametrize("lesson", LESSONS.values(), ids=LESSONS)


def test_every_file_is_listed_under_its_own_topic():
    files = {module.name.replace("_", "-") for module in pkgutil.iter_modules(topics.__path__)}
    assert files == set(LESSONS)
    assert not files & set(CHAPTERS)


@every_lesson
def test_each_setting_has_its_own_figure_and_a_short_caption(lesson):
    shown = [pages.page(lesson.topic, setting, ()) for setting in lesson.knob.settings]
    assert lesson.knob.start in lesson.knob.settings
    assert 2 <= len(shown) <= 4
    assert len({pickle.dumps(page.figure.draw) for page in shown}) == len(shown)
    assert len({page.caption for page in shown}) == len(shown)
    assert max(len(page.caption) for page in shown) <= 220
    assert len(lesson.idea) <= 300


@every_lesson
def test_its_formulas_typeset_large_enough_for_a_phone_and_read_as_plain_text(lesson):
    assert lesson.formulas()
    for formula in lesson.formulas():
        assert fitting_size(formula.lines) >= 44
        assert not any(markup in in_plain_text(formula.lines) for markup in ("\\", "frac", "text"))


@every_lesson
def test_its_demonstrations_exist(lesson):
    assert lesson.opponent in (None, *OPPONENTS)
    for setting in lesson.knob.settings if lesson.table else ():
        assert max(lesson.table(setting).shape) <= 5
    if lesson.watch:
        assert run(Plan(*lesson.watch, rounds=2))


@every_lesson
def test_each_of_its_names_finds_it_first(lesson):
    for name in (lesson.topic, lesson.title, *lesson.aliases.split(",")):
        assert search(name)[0] == (lesson, True), name
    for name in filter(None, lesson.nearest_to.split(",")):
        assert search(name)[0] == (lesson, False), name


@every_lesson
def test_its_longest_id_fits(lesson):
    state = tuple(max(each[0], each[-1], key=lambda end: len(str(end))) for each in lesson.states)
    for setting in lesson.knob.settings:
        assert len(Bookmark(lesson, setting, 2**63 - 1).id(View.OPENING, state)) <= 100


@pytest.mark.parametrize(
    ("typed", "topic"),
    [
        ("Nash", "nash"),
        ("  PRISONER’S   dilemma ", "prisoners-dilemma"),
        ("prisoners dilema", "prisoners-dilemma"),
        ("mixed nash equilibrium", "nash"),
        ("Hedge", "mwu"),
        ("what is a mixed strategy?", "mixed-strategy"),
        ("zero_sum", "zero-sum"),
        ("zerosum", "zero-sum"),
        ("minmax", "minimax"),
        ("Équilibrium", "nash"),
        ("tic tac toe", "decision-trees"),
        ("tree", "decision-trees"),
        ("liar", "liars-dice"),
        ("Tit-for-Tat", "repeated-games"),
        ("matching pennies", "penalty-kicks"),
        ("the prisoner's dilemma game", "prisoners-dilemma"),
    ],
)
def test_topics_match_as_people_type_them(typed, topic):
    assert search(typed)[0] == (LESSONS[topic], True)


COURSE_TERMS = {
    "payoffs": ("normal form", "strategic form", "payoff matrix"),
    "mixed-strategy": ("best response", "pure strategy"),
    "nash": ("Nash equilibrium", "NE", "PSNE"),
    "exploitability": ("exploitable",),
    "frequency": ("frequency analysis",),
    "pattern": ("Markov chain",),
    "mwu": ("multiplicative weights", "exponential weights"),
    "exploration": ("epsilon",),
    "regret": ("no-regret learning", "external regret"),
    "mindreader": ("expert advice",),
    "fairness": ("provably fair",),
    "expected-utility": ("expected value", "expected payoff"),
    "zero-sum": ("saddle point", "constant-sum game"),
    "minimax": ("minimax theorem", "maximin", "linear programming"),
    "penalty-kicks": ("indifference", "matching pennies"),
    "fictitious-play": ("learning in games",),
    "dominance": (
        "iterated deletion",
        "IESDS",
        "strictly dominated strategy",
        "weakly dominated",
        "iterated elimination of dominated strategies",
        "dominant strategy",
    ),
    "game-balance": ("game design",),
    "car-dealers": ("Hotelling", "median voter theorem"),
    "liars-dice": ("liar's dice",),
    "prisoners-dilemma": ("chicken", "PD"),
    "repeated-games": ("grim trigger", "discount factor"),
    "coordination": ("battle of the sexes", "coordination game"),
    "correlated": ("correlated equilibrium",),
    "reasoning-about-others": (
        "level-k",
        "level k reasoning",
        "beauty contest",
        "p-beauty contest",
        "common knowledge",
    ),
    "public-goods": ("free rider", "free-riding", "public good", "the free rider problem"),
    "oligopoly": (
        "Cournot",
        "Cournot duopoly",
        "Bertrand",
        "Stackelberg",
        "Cournot-Nash equilibrium",
        "cartel",
    ),
    "auctions": (
        "winner's curse",
        "Vickrey",
        "second price auction",
        "Bayesian Nash equilibrium",
        "BNE",
        "bayes nash equilibrium",
        "revenue equivalence theorem",
    ),
    "evolution": ("ESS", "evolutionary stable strategy", "replicator", "hawk-dove"),
    "decision-trees": ("backward induction", "backwards induction", "extensive form"),
    "credible-threats": (
        "SPNE",
        "SPE",
        "subgame perfect",
        "what is a Subgame-perfect Nash equilibrium?",
        "incredible threat",
        "entry deterrence",
    ),
    "bargaining": ("ultimatum", "Rubinstein bargaining", "alternating offers"),
    "bluffing": ("bluff", "poker", "information sets"),
    "signalling": (
        "perfect Bayesian",
        "PBE",
        "signaling games",
        "pooling",
        "separating equilibrium",
        "Bayes rule",
    ),
    "regret-to-poker": ("CFR", "counterfactual regret", "Kuhn poker", "regret matching"),
}


@every_lesson
def test_a_courses_usual_terms_find_it(lesson):
    missed = [term for term in COURSE_TERMS[lesson.topic] if search(term)[:1] != [(lesson, True)]]
    assert missed == []


def test_every_menu_fits():
    assert max(len(CHAPTERS), *(len(chapter.lessons) for chapter in CHAPTERS.values())) <= 25


@pytest.mark.parametrize(
    ("typed", "topic"),
    [
        ("sequential equilibrium", "signalling"),
        ("what is a trembling-hand perfect equilibrium?", "nash"),
        ("mechanism design", "auctions"),
        ("strong Nash equilibrium", "nash"),
        ("Wardrop equilibrium", "nash"),
    ],
)
def test_what_is_not_covered_is_never_passed_off_as_a_lesson(typed, topic):
    found = search(typed)
    assert found[0] == (LESSONS[topic], False)
    assert not any(each.covered for each in found)


@pytest.mark.parametrize("typed", ["quantum", "???", "象棋", "x" * 6000])
def test_nonsense_matches_nothing(typed):
    assert search(typed) == []


@pytest.mark.parametrize(
    ("topic", "setting", "pairs", "words"),
    [
        (
            "nash",
            1,
            [(ROCK, ROCK)],
            "0 in 1 round. Nash play averages 0, and does that or better in 67%",
        ),
        ("nash", 25, [(PAPER, ROCK)] * 20, "+500 in 500 rounds"),
        ("regret", 0, [(PAPER, ROCK), (ROCK, SCISSORS)], "regret is **−1**. Below 0"),
        ("regret", 1, [(ROCK, ROCK)], "regret is **1.0**"),
        ("exploitability", 0, [(ROCK, ROCK), (PAPER, ROCK), (SCISSORS, ROCK)] * 4, "it is **0**"),
        ("exploitability", 0, [(ROCK, ROCK)], "10 throws to judge a mix"),
    ],
)
def test_a_readers_game_can_be_extreme(topic, setting, pairs, words):
    rounds = tuple(Round(move, throw, UNIFORM, b"") for move, throw in pairs)
    assert words in pages.page(topic, setting, rounds).caption
    assert pages.picture(topic, setting, rounds).startswith(b"\x89PNG")
