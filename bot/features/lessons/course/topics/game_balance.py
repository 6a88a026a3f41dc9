from functools import partial

from bot.core.games import equilibria
from bot.core.games.game import Strategy, from_payoffs
from bot.features.lessons.course.lesson import Figure, Formula, Knob, Lesson, Page, Question, Visit
from bot.features.lessons.course.notation import mix_in_words
from bot.features.lessons.pictures.diagrams import counters_chart

_UNITS = ("Knights", "Archers", "Footmen")


def _best_mix(knights: int, archers: int, footmen: int) -> Strategy:
    """Each argument is what that unit wins against the next one round."""
    table = [(0, knights, -footmen), (-knights, 0, archers), (footmen, -archers, 0)]
    [(mix, _)] = equilibria(from_payoffs(table))
    return mix


def _page(visit: Visit) -> Page:
    wins = (visit.setting, 1, 1)
    mix = _best_mix(*wins)
    if max(mix) == 1:
        moral = "The cycle is broken. Nothing beats archers, so nobody builds anything else."
    elif len(set(mix)) == 1:
        moral = "This is rock-paper-scissors in armour."
    else:
        moral = "Stronger knights bring out more of their *counter*, not more knights."
    chart = partial(counters_chart, _UNITS, list(map(float, mix)), wins)
    return Page(
        Figure("Three units sized by their use, with arrows from winners to losers.", chart),
        f"The best mix is {mix_in_words(_UNITS, mix)}. {moral}",
    )


def _formulas() -> tuple[Formula, ...]:
    return (
        Formula(
            "Any cycle of three",
            (r"\text{knights} : \text{archers} : \text{footmen}", "= a : f : k"),
            "Knights beat archers by *k*, archers beat footmen by *a*, and footmen beat knights "
            "by *f*. Each unit's share follows the one fight that it is *not* in.\n"
            "Counters are not a designer's only cure for a dominant option. Cost, rarity, hidden "
            "information and payoffs that shift during play can all bring back a real choice.",
        ),
    )


def _question() -> Question:
    mix = _best_mix(1, 3, 1)
    return Question(
        "Every fight is won by 1. Then a patch makes archers beat footmen by 3. "
        "Which unit do good players now build most?",
        _UNITS,
        _UNITS[mix.index(max(mix))],
        f"The best mix becomes {mix_in_words(_UNITS, mix)}. The threat of archers scares off "
        "footmen, and rewards the unit that beats archers.",
    )


LESSON = Lesson(
    topic="game-balance",
    title="Game balance",
    summary="Why designers build cycles of counters",
    aliases=("balance", "game design", "counters", "degenerate strategy", "lizard spock"),
    idea="A dominant strategy makes a game dull, because everyone picks the same thing. "
    "So designers give everything a **counter**: knights ride down archers, archers shoot "
    "footmen, and footmen's pikes stop knights. Then good players have to mix.",
    knob=Knob("Knights against archers", {-1: "−1", 1: "+1", 2: "+2", 4: "+4"}, 1),
    page=_page,
    formulas=_formulas,
    question=_question,
    solve="lizard-spock",
)
