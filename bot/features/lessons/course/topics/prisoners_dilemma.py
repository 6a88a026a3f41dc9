from dataclasses import replace
from fractions import Fraction
from functools import partial

from bot.charts.games.table import payoff_table
from bot.core.games import equilibria
from bot.core.games.dominance import dominated_options
from bot.core.games.game import ROW, Game
from bot.core.games.presets import PRESETS
from bot.core.games.repeated import grim_or_defect, least_patience
from bot.core.games.replies import pure_equilibria
from bot.features.lessons.course.lesson import Figure, Formula, Knob, Lesson, Page, Question, Visit
from bot.features.lessons.course.notation import fraction, tex
from bot.i18n import ngettext

_DILEMMA = PRESETS["prisoners-dilemma"]
_ONCE, _REPEATED, _CHICKEN = range(3)


def _variant(setting: int) -> tuple[Game, str]:
    if setting == _REPEATED:
        plans = ("Trust till betrayed", "Always confess")
        game = replace(
            grim_or_defect(_DILEMMA, Fraction(1, 2)), row_names=plans, column_names=plans
        )
        return game, (
            "After each round a coin decides whether you meet again, and these are the average "
            "totals. Betrayal can now be punished, so mutual trust holds too."
        )
    if setting == _CHICKEN:
        return PRESETS["chicken"], (
            "Swap the 3s and 5s and you have Chicken. A clash is now the worst outcome, so one of "
            "you should give way. But which? You could also both mix."
        )
    return _DILEMMA, "Both of you confess, although you would both be better off holding out."


def _page(visit: Visit) -> Page:
    game, story = _variant(visit.setting)
    cells = "; ".join(
        f"{game.row_names[row]} with {game.column_names[column]}"
        for row, column in pure_equilibria(game)
    )
    count = ngettext("{count} equilibrium", "{count} equilibria", len(equilibria(game)))
    return Page(
        Figure(
            f"The table, with best replies. Pure equilibria: {cells}.", partial(payoff_table, game)
        ),
        f"{story}\n-# Counting mixes, it has {count}.",
    )


def _formulas() -> tuple[Formula, ...]:
    (reward, sucker), (temptation, punishment) = _DILEMMA.row_payoffs
    return (
        Formula(
            "What makes a dilemma",
            (
                "T > R > P > S",
                " > ".join(f"{{{each}}}" for each in (temptation, reward, punishment, sucker)),
            ),
            "*T* is the temptation to confess alone, *R* the reward if both hold out, *P* the "
            "punishment if both confess, and *S* the sucker's payoff. *T* > *R* and *P* > *S* make "
            "confessing dominant, and *R* > *P* makes that a pity.",
        ),
        Formula(
            "When trust can last",
            (rf"δ ≥ \dfrac{{T - R}}{{T - P}} = {tex(least_patience(_DILEMMA))}",),
            "δ is the chance of meeting again. Suppose your partner holds out until betrayed, "
            "and then confesses for ever. Betrayal gains *T* − *R* once, and costs *R* − *P* in "
            "every later round. Talking first, and promises that bind, can also help.",
        ),
    )


def _question() -> Question:
    [dominated] = dominated_options(_DILEMMA, ROW)
    (reward, _), (temptation, _) = _DILEMMA.row_payoffs
    return Question(
        "You play just once, and you know for certain that your partner will hold out. "
        "What gets you the shortest sentence?",
        _DILEMMA.row_names,
        _DILEMMA.row_names[dominated.by],
        f"Confessing pays {fraction(temptation)} rather than {fraction(reward)}. The trouble is "
        "not doubt about your partner: confessing is better whatever they do.",
    )


LESSON = Lesson(
    topic="prisoners-dilemma",
    title="Prisoner's dilemma",
    summary="When self-interest leaves both worse off",
    aliases=(
        "prisoner",
        "pd",
        "chicken",
        "hawk dove",
        "cooperation",
        "repeated games",
        "grim trigger",
    ),
    idea="You and a partner are questioned apart, and each year in prison counts −1. Whatever "
    "your partner does, confessing shortens your sentence. The same goes for them. So an "
    "equilibrium need not be good for anyone.",
    knob=Knob("The game", {_ONCE: "Once", _REPEATED: "Repeat", _CHICKEN: "Chicken"}, _ONCE),
    page=_page,
    formulas=_formulas,
    question=_question,
    solve="prisoners-dilemma",
)
