from functools import partial

from bot.charts import theme
from bot.core.opponents import create
from bot.core.rules import MOVE_NAMES, MOVES, ROUNDS, Mix
from bot.features.lessons.course.examples import play
from bot.features.lessons.course.lesson import Figure, Formula, Knob, Lesson, Page, Question, Visit
from bot.features.lessons.course.notation import MOVE_TITLES, mix_in_words
from bot.features.lessons.pictures.plots import Axis, Line, line_chart


def _mixes_against_rock(**settings: float) -> list[Mix]:
    """Its mix after no rocks, one rock, and so on to a whole game of them."""
    return [each.mix for each in play(create("mwu", **settings), "R" * (ROUNDS + 1))]


def _page(visit: Visit) -> Page:
    rate = visit.setting / 100
    mixes = _mixes_against_rock(learning_rate=rate)
    lines = [
        Line(MOVE_TITLES[move], colour, [(seen, mix[move]) for seen, mix in enumerate(mixes)])
        for move, colour in zip(MOVES, theme.MOVE_COLOURS, strict=True)
    ]
    axes = Axis("Rocks you have thrown", span=(0, ROUNDS)), Axis("", percent=True, span=(0, 1))
    chart = partial(line_chart, "Its odds against endless rock", *axes, lines)
    return Page(
        Figure("Three lines start at a third. Paper rises, and scissors falls fastest.", chart),
        f"At a rate of {rate:g}, {ROUNDS} rocks take it to {mix_in_words(MOVE_NAMES, mixes[-1])}. "
        "A higher rate learns sooner, but is easier to bait.",
    )


def _formulas() -> tuple[Formula, ...]:
    after_one = ", ".join(f"{odds:.3f}" for odds in _mixes_against_rock()[1])
    return (
        Formula(
            "The update",
            (
                r"w_i ← w_i\, e^{-η\, L_i}",
                r"p_i = (1 - γ)\, \dfrac{w_i}{w_0 + w_1 + w_2} + \dfrac{γ}{3}",
            ),
            "Move *i* has weight *w*. Its loss *L* is 0 if it would have won, ½ for a tie and 1 "
            "for a defeat. η is the learning rate and γ the exploration. With both at 0.1, one "
            f"rock makes its odds *p* = ({after_one}).",
        ),
        Formula(
            "Between games",
            (r"w_i ← \max(w_i,\ w_{\text{max}} / 5)",),
            "Over many games the weights would drift so far apart that no one game could move "
            "them. So as a game starts, this bot lifts any small weight to a fifth of the "
            "largest. Nothing is lifted during a game.",
        ),
    )


def _question() -> Question:
    mix = _mixes_against_rock()[1]
    return Question(
        "A new Learner throws paper, and you throw rock. Which of its moves is now the "
        "**least** likely?",
        MOVE_TITLES,
        MOVE_TITLES[mix.index(min(mix))],
        "Scissors would have lost to your rock, so it shrinks most. What the Learner itself "
        f"threw makes no difference. Its odds are now {mix_in_words(MOVE_NAMES, mix)}.",
    )


LESSON = Lesson(
    topic="mwu",
    title="Multiplicative weights",
    summary="The Learner shrinks whatever would have lost",
    aliases=("hedge", "learner", "learning rate", "exponential weights", "weights", "eta"),
    idea="The **Learner** keeps a weight for each move, and throws in proportion to them. "
    "After a round it shrinks the move that would have lost, and the one that would have tied a "
    "little less. The method is also called **Hedge**.",
    knob=Knob("Learning rate", {3: "0.03", 10: "0.1", 30: "0.3", 100: "1"}, 10),
    page=_page,
    formulas=_formulas,
    question=_question,
    play="mwu",
    watch=("rock", "mwu"),
)
