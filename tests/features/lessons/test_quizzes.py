"""Each generated question is solved again here, from nothing but the words of its prompt."""

import re
from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from bot.features.lessons.course import pages
from bot.features.lessons.course.catalog import CHAPTERS, LESSONS
from bot.features.lessons.rules import tictactoe

MOVES = ("rock", "paper", "scissors")
WINS = ((0, -1, 1), (1, 0, -1), (-1, 1, 0))


def numbers(text):
    return [
        Fraction(each)
        for each in re.findall(
            r"-?\d+(?:[./]\d+)?", re.sub(r"(?<=\d),(?=\d)", "", text).replace("−", "-")
        )
    ]


def moves(text):
    return [MOVES.index(each) for each in re.findall("|".join(MOVES), text)]


def best(values, names=("Rock", "Paper", "Scissors")):
    values = list(values)
    assert values.count(max(values)) == 1
    return names[values.index(max(values))]


def gains(counts, table=WINS):
    return [sum(win * count for win, count in zip(row, counts, strict=True)) for row in table]


def tally(thrown):
    return [thrown.count(move) for move in range(3)]


def score(thrown):
    return sum(WINS[own][other] for own, other in zip(thrown[:4], thrown[4:], strict=True))


def rows(n):
    return n[:3], n[3:6], n[6:]


def nash(n, text):
    own, other = n[::2], n[1::2]
    [cell] = [at for at in range(4) if own[at] > own[at ^ 2] and other[at] > other[at ^ 1]]
    return ("Top, Left", "Top, Right", "Bottom, Left", "Bottom, Right")[cell]


def dominated(n, text):
    named = dict(zip("ABC", rows(n), strict=True))
    [name] = {a for a, b in product(named, named) if all(map(Fraction.__lt__, named[a], named[b]))}
    return name


def kind(n, text):
    a, b, c, d = n[::2]
    return "Coordination" if a > c else "Chicken" if b > d else "A dilemma"


def doubting(n, text):
    true, rolls, stake = n[-3:]
    return round(stake * (1 - 2 * true / rolls), 2)


def light(n, text):
    polite, meek, crash, both, one = n
    lead = one * (crash - meek) - both * polite
    return "Swerve" if lead > 0 else "Drive on" if lead else "Either"


def bet(n, text):
    first, second, prize, stake = n
    wins = 12 - abs(first - 7) - abs(second - 7)
    return (wins * prize - (36 - wins) * stake) / 36


def minimax(n, text):
    a, b, c, d = n
    crossing = [(d - c) / (a - b - c + d)] if a - b - c + d else []
    mixes = [Fraction(0), Fraction(1), *(p for p in crossing if 0 < p < 1)]
    return best((min(a * p + c * (1 - p), b * p + d * (1 - p)) for p in mixes), mixes)


def tree(n, text):
    board = "".join(text.split("```")[1].split())
    return ("A draw", "X wins", "O wins")[tictactoe.value(board)]


SOLVERS = {
    "payoffs": lambda n, text: score(moves(text)),
    "mixed-strategy": lambda n, text: best(gains(n)),
    "nash": nash,
    "exploitability": lambda n, text: max(gains(n)) / 100,
    "frequency": lambda n, text: best(n, ("Paper", "Scissors", "Rock")),
    "pattern": lambda n, text: best(gains(n)),
    "mwu": lambda n, text: best(gains(tally(moves(text)))),
    "exploration": lambda n, text: 100 - 2 * n[0] / 3,
    "regret": lambda n, text: max(gains(tally(moves(text)[4:]))) - score(moves(text)),
    "mindreader": lambda n, text: best(
        gains(n, [[row[vote] for vote in moves(text)] for row in WINS])
    ),
    "fairness": lambda n, text: 3 * 2 ** n[0],
    "expected-utility": bet,
    "zero-sum": lambda n, text: min(map(max, zip(*rows(n), strict=True))),
    "minimax": minimax,
    "penalty-kicks": lambda n, text: (n[3] - n[2]) / (n[0] - n[1] - n[2] + n[3]),
    "fictitious-play": lambda n, text: best(gains(n[2:], ((0, -1, n[0]), WINS[1], (-n[0], 1, 0)))),
    "dominance": dominated,
    "game-balance": lambda n, text: best(n, ("Footmen", "Knights", "Archers")),
    "car-dealers": lambda n, text: abs(100 * (n[1] > n[2]) - 50 * (n[1] + n[2]) / n[0]),
    "liars-dice": doubting,
    "decision-trees": tree,
    "prisoners-dilemma": kind,
    "repeated-games": lambda n, text: (n[1] - n[0]) / (n[1] - n[2]),
    "coordination": lambda n, text: n[1] / (n[1] + 1),
    "correlated": light,
    "reasoning-about-others": lambda n, text: int(n[2] * n[0] ** n[3] + Fraction(1, 2)),
    "public-goods": lambda n, text: n[1] - n[2] + (n[2] + n[3]) * n[4] / n[0],
    "oligopoly": lambda n, text: (n[1] - n[2]) / (n[0] + 1),
    "auctions": lambda n, text: n[3] if "second" in text else n[3] * (n[0] - 1) / n[0],
    "evolution": lambda n, text: n[0] / n[1],
    "credible-threats": lambda n, text: max(n[0], n[1] if n[2] > n[4] else n[3]),
    "bargaining": lambda n, text: n[0] - n[1] + n[2],
    "bluffing": lambda n, text: n[0] / (n[0] + n[1]),
    "signalling": lambda n, text: n[0] / (n[0] + n[1] * n[2]),
    "regret-to-poker": lambda n, text: max(0, n[1]) / sum(each for each in n if each > 0),
}


@pytest.mark.parametrize("topic", LESSONS)
def test_a_quiz_varies_and_has_one_right_choice(topic):
    questions = [pages.question(topic, seed) for seed in range(1, 41)]
    for question in questions:
        expected = SOLVERS[topic](numbers(question.prompt), question.prompt)
        given = question.answer if isinstance(expected, str) else numbers(question.answer)[0]
        assert given == expected, question
        assert question.answer in question.choices
        assert 3 <= len(set(question.choices)) == len(question.choices) <= 4
    assert len({question.prompt for question in questions}) >= 15
    assert len({question.choices.index(question.answer) for question in questions}) >= 2
    assert pages.question(topic, 1).prompt == questions[0].prompt


@pytest.mark.parametrize(
    "topic", [each.topic for key in ("groups", "turns") for each in CHAPTERS[key].lessons[-5:]]
)
def test_a_class_gets_different_questions_and_no_button_is_usually_right(topic):
    questions = [pages.question(topic, seed) for seed in range(1, 151)]
    assert len({question.prompt for question in questions}) >= 90
    assert min(len(question.choices) for question in questions) >= 3
    places = Counter(question.choices.index(question.answer) for question in questions)
    assert max(places.values()) <= 75


def test_a_minimax_problem_shows_its_working():
    saddle, mixed = pages.question("minimax", 1), pages.question("minimax", 2)
    assert (saddle.answer, mixed.answer) == ("1", "11/24")
    assert "worst cases are 7 and −4" in saddle.working
    assert "so p = 11/24" in mixed.working
