from functools import partial

from bot.charts.games.spirals import ROUNDS, spirals
from bot.core.games import equilibria, parse
from bot.core.games.fictitious_play import fictitious_play
from bot.core.games.game import ROW
from bot.core.games.presets import PRESETS
from bot.core.games.replies import earnings, expected_payoffs
from bot.core.rules import MOVE_NAMES, best_moves
from bot.features.lessons.course.lesson import Figure, Formula, Knob, Lesson, Page, Question, Visit
from bot.features.lessons.course.notation import MOVE_TITLES, fraction, mix_in_words
from bot.i18n import listed, signed

_TABLE = r"""
    You \ Opponent | Rock    | Paper | Scissors
    Rock           |  0      | -1    | {prize}
    Paper          |  1      |  0    | -1
    Scissors       | -{prize} |  1   |  0
"""


def _page(visit: Visit) -> Page:
    game = parse(_TABLE.format(prize=visit.setting))
    [mixes], last = equilibria(game), fictitious_play(game, ROUNDS)[-1]
    alt_text = "Two paths spiral in on the equilibrium, while two bounds close in on the value."
    return Page(
        Figure(alt_text, partial(spirals, game)),
        f"After {ROUNDS} rounds you have thrown {mix_in_words(MOVE_NAMES, last.row_mix)}. "
        f"The star is the equilibrium: {listed(map(fraction, mixes[ROW]))}. The value, "
        f"{expected_payoffs(game, mixes)[ROW]}, is pinned between {signed(float(last.lower), 2)} "
        f"and {signed(float(last.upper), 2)}.",
    )


def _formulas() -> tuple[Formula, ...]:
    return (
        Formula(
            "The value is always bracketed",
            (r"\min_j\, (x^T A)_j ≤ v ≤ \max_i\, (A y)_i",),
            "*A* is the table, and *x* and *y* are the two sides' frequencies so far. Your record "
            "guarantees you the left side, and theirs holds you to the right side.\n"
            "Brown proposed the method in 1951. Robinson proved, the same year, that the gap "
            "closes in every zero-sum game. In other games it may circle for ever.",
        ),
    )


def _question() -> Question:
    game = PRESETS["rock-paper-scissors"]
    earned = earnings(game, ROW, fictitious_play(game, 2)[-1].column_mix)
    each = listed(
        f"{name} {'+' * (gain > 0)}{fraction(gain)}"
        for name, gain in zip(MOVE_NAMES, earned, strict=True)
    )
    return Question(
        "In the ordinary game your opponent has thrown rock, then paper. "
        "What does fictitious play tell you to throw next?",
        MOVE_TITLES,
        MOVE_TITLES[best_moves(list(map(float, earned)))[0]],
        f"You reply to the whole record, not the last throw. Against half rock and half paper "
        f"the replies earn: {each}.",
    )


LESSON = Lesson(
    topic="fictitious-play",
    title="Fictitious play",
    summary="Find the equilibrium just by playing",
    aliases=("brown", "robinson", "learning in games", "convergence"),
    idea="You can solve a zero-sum game without algebra. In **fictitious play**, each side "
    "keeps playing the best reply to everything the other has done so far. The throws chase "
    "each other round, but their *frequencies* spiral slowly in on an equilibrium.",
    knob=Knob("Rock beats scissors by", {1: "1", 2: "2", 4: "4"}, 1),
    page=_page,
    formulas=_formulas,
    question=_question,
    solve="rock-paper-scissors",
)
