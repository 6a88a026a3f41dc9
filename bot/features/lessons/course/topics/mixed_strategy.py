from functools import partial

from bot.core.rules import MOVE_NAMES, UNIFORM, best_moves, earnings, exploitability
from bot.features.lessons.course.lesson import Figure, Formula, Knob, Lesson, Page, Question, Visit
from bot.features.lessons.course.notation import MOVE_TITLES, mix_in_words
from bot.features.lessons.pictures.diagrams import spinner_chart
from bot.i18n import listed, signed

_MIXES = {100: (1.0, 0.0, 0.0), 70: (0.7, 0.2, 0.1), 50: (0.5, 0.3, 0.2), 33: UNIFORM}


def _page(visit: Visit) -> Page:
    mix = _MIXES[visit.setting]
    if gain := exploitability(mix):
        best = MOVE_NAMES[best_moves(earnings(mix))[0]]
        outcome = f"An opponent who knows that plays {best}, and gains {gain:.2f} a round."
    else:
        outcome = "Now every reply earns 0: knowing your mix is no help at all."
    alt_text = "Your mix as a spinner, and a bar for what each reply earns against it."
    return Page(
        Figure(alt_text, partial(spinner_chart, mix)),
        f"You throw {mix_in_words(MOVE_NAMES, mix)}. {outcome}",
    )


def _formulas() -> tuple[Formula, ...]:
    rock, paper, scissors = (signed(earned, 1) for earned in earnings(_MIXES[50]))
    return (
        Formula(
            "What a reply earns",
            (r"u(\text{rock}) = s - p", r"u(\text{paper}) = r - s", r"u(\text{scissors}) = p - r"),
            "*r*, *p* and *s* are your chances of rock, paper and scissors. A reply earns its "
            "chance of winning less its chance of losing. Against (0.5, 0.3, 0.2) that is "
            f"{rock}, {paper} and {scissors}. The three always add up to 0.",
        ),
    )


def _question() -> Question:
    earned = earnings((0.5, 0.1, 0.4))
    each = listed(
        f"{name} {signed(gain, 1)}" for name, gain in zip(MOVE_NAMES, earned, strict=True)
    )
    return Question(
        "A friend throws rock 50% of the time, paper 10% and scissors 40%. "
        "Which reply earns you most?",
        MOVE_TITLES,
        MOVE_TITLES[best_moves(earned)[0]],
        f"A round earns: {each}. Paper wins most often, but all those scissors cut it. "
        "Rock almost never loses.",
    )


LESSON = Lesson(
    topic="mixed-strategy",
    title="Mixed strategies",
    summary="Choose the odds, and let chance throw",
    aliases=("mix", "mixing", "pure strategy", "randomising", "best reply", "best response"),
    idea="Always throwing the same thing is a **pure strategy**, and is easily beaten. "
    "In a **mixed strategy** you choose only the odds, and spin afresh each round. "
    "Your opponent may learn the odds, but never the next throw.",
    knob=Knob("Share of rock", {100: "100%", 70: "70%", 50: "50%", 33: "1/3"}, 50),
    page=_page,
    formulas=_formulas,
    question=_question,
    watch=("biased", "frequency"),
)
