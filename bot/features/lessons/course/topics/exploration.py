from functools import partial

from bot.core.opponents import create
from bot.core.rules import PAPER, ROUNDS, Mix, exploitability
from bot.features.lessons.course.examples import play
from bot.features.lessons.course.lesson import Figure, Formula, Knob, Lesson, Page, Question, Visit
from bot.features.lessons.pictures.plots import stacked_mixes

_FAST = 1


def _mixes_against_rock(exploration: float) -> list[Mix]:
    learner = create("mwu", learning_rate=_FAST, exploration=exploration)
    return [each.mix for each in play(learner, "R" * ROUNDS)]


def _page(visit: Visit) -> Page:
    mixes = _mixes_against_rock(visit.setting / 100)
    last = mixes[-1]
    chart = partial(stacked_mixes, "A fast Learner's odds against rock", mixes)
    return Page(
        Figure(f"Three bands, one a move. Paper ends with {last[PAPER]:.0%} of the height.", chart),
        f"After a game of rocks it throws paper {last[PAPER]:.0%} of the time. "
        f"A well-timed scissors then earns you {exploitability(last):.2f} on average.",
    )


def _formulas() -> tuple[Formula, ...]:
    return (
        Formula(
            "A floor under every move",
            (r"p_i = (1 - γ)\, q_i + \dfrac{γ}{3}", r"\dfrac{γ}{3} ≤ p_i ≤ 1 - \dfrac{2γ}{3}"),
            "*q* is the mix that its weights ask for, and γ is the exploration. Nobody can earn "
            "more than 1 − γ a round against it, and it can earn no more than that either.\n"
            "A learner that saw only its own result would *need* to explore. This one sees your "
            "throw, so it knows how all three moves would have done.",
        ),
    )


def _question() -> Question:
    return Question(
        "With exploration at 30%, you throw rock for ever. How often does it end up "
        "throwing paper?",
        ("70%", "80%", "90%", "100%"),
        f"{_mixes_against_rock(0.3)[-1][PAPER]:.0%}",
        "It follows its weights, which say paper, in 70% of rounds. In the other 30% it picks "
        "at random, and a third of those picks are paper too.",
    )


LESSON = Lesson(
    topic="exploration",
    title="Exploration",
    summary="A little randomness as insurance",
    aliases=("explore", "gamma", "epsilon", "exploration and exploitation"),
    idea="A learner that is sure of itself is predictable. So some of the time the Learner "
    "ignores its weights and throws at random: that is **exploration**. It is insurance. "
    "It wins less when it has read you right, and loses less when you were bluffing.",
    knob=Knob("How often it explores", {0: "0%", 10: "10%", 50: "50%", 100: "100%"}, 10),
    page=_page,
    formulas=_formulas,
    question=_question,
    play="mwu",
)
