from dataclasses import replace
from fractions import Fraction
from random import Random

from bot.core.games import equilibria
from bot.core.games.matrix_game import MatrixGame
from bot.core.games.presets import PRESETS
from bot.core.games.replies import pure_equilibria
from bot.features.lessons.course import openings
from bot.features.lessons.course.lesson import Knob, Lesson, Page, Scene, Turn, Visit
from bot.features.lessons.course.notation import Formula, fraction, text_table
from bot.features.lessons.course.questions import Question
from bot.features.lessons.course.variants import repeated_dilemma, symmetric_game
from bot.i18n import N_, _, ngettext
from bot.screens.words.presets import in_language, preset

_TABLE = "prisoners-dilemma"
_ONCE, _REPEATED, _CHICKEN = range(3)


def _opening(turn: Turn) -> Scene:
    game = preset(_TABLE)
    task = _(
        "You and a partner are questioned apart, and each year in prison counts −1. "
        "You will never meet again. What do you do?"
    )
    choices = openings.pick_one(game.row_names)
    if not turn.state:
        return Scene(task, openings.table_figure(game), choices)
    [row], [(tempting, column)] = turn.state, pure_equilibria(game)
    got = fraction(game.row_payoffs[row][column])
    if row == tempting:
        outcome = _(
            "Your partner reasons as you do, and confesses. You each get **{payoff}**, "
            "when holding out together would have cost only {better}.",
            payoff=got,
            better=fraction(game.row_payoffs[1 - row][1 - column]),
        )
    else:
        outcome = _(
            "Your partner confesses and walks free, and you get **{payoff}**. Confessing "
            "is better in either column.",
            payoff=got,
        )
    return Scene(task, openings.table_figure(game, [(row, column)]), choices, outcome, done=True)


def _game(setting: int) -> MatrixGame:
    if setting == _REPEATED:
        return repeated_dilemma(Fraction(1, 2))
    return PRESETS["chicken" if setting == _CHICKEN else _TABLE]


def _page(visit: Visit) -> Page:
    game = in_language(_game(visit.setting))
    story = _("Both of you confess, although both would be better off holding out.")
    if visit.setting == _REPEATED:
        story = _(
            "A coin decides each time whether you meet again. Betrayal can be punished, "
            "so trust holds too."
        )
    elif visit.setting == _CHICKEN:
        story = _(
            "Swap the 3s and 5s and you have Chicken. A clash is now the worst outcome, "
            "so one of you should give way. But which?"
        )
    count = ngettext(
        "Counting mixes, it has {count} equilibrium.",
        "Counting mixes, it has {count} equilibria.",
        len(equilibria(game)),
    )
    return Page(openings.replies_figure(game), f"{story}\n-# {count}")


def _formulas() -> tuple[Formula, ...]:
    (reward, sucker), (temptation, punishment) = PRESETS[_TABLE].row_payoffs
    return (
        Formula(
            _("What makes a dilemma"),
            (
                "T > R > P > S",
                " > ".join(f"{{{each}}}" for each in (temptation, reward, punishment, sucker)),
            ),
            _(
                "*T* is the temptation to confess alone, *R* the reward if both hold out, *P* "
                "the punishment if both confess, and *S* the sucker's payoff. Confessing "
                "dominates, and *R* > *P* makes that a pity."
            ),
        ),
    )


def _question(random: Random) -> Question:
    low, third, second, high = sorted(random.sample(range(10), 4))
    rows = random.choice(
        [
            ((second, low), (high, third)),
            ((second, third), (high, low)),
            ((high, low), (second, third)),
        ]
    )
    game = replace(symmetric_game(rows), row_names=("A", "B"), column_names=("A", "B"))
    found = pure_equilibria(game)
    kinds = _("A dilemma"), _("Chicken"), _("Coordination")
    kind = 0 if len(found) == 1 else 1 if (0, 1) in found else 2
    reasons = (
        _("So B dominates, yet both would rather have A with A."),
        _("So each wants to do the opposite of the other."),
        _("So each wants to do the same as the other."),
    )
    (a, b), (c, d) = rows
    prompt = _("You pick a row and get the first number. What kind of game is this?")
    working = _(
        "Against A, playing A gets you {a} and B {c}. Against B, they get {b} and {d}.",
        a=a,
        b=b,
        c=c,
        d=d,
    )
    return Question(
        f"{prompt}\n{text_table(game)}", kinds, kinds[kind], f"{working} {reasons[kind]}"
    )


LESSON = Lesson(
    topic="prisoners-dilemma",
    title=N_("Prisoner's dilemma"),
    summary=N_("When self-interest leaves both worse off"),
    # Translators: search terms, between commas; use as many as suit.
    aliases=N_("prisoner, pd, chicken, cooperation"),
    # Translators: search terms, between commas; use as many as suit.
    nearest_to=N_("pareto efficiency, price of anarchy"),
    opening=_opening,
    states=(range(2),),
    idea=N_(
        "Whatever your partner does, confessing shortens your sentence, and the same "
        "goes for them. So an equilibrium need not be good for anyone."
    ),
    # Translators: played once, played repeatedly, or the game of Chicken.
    knob=Knob.of_words(N_("The game"), N_("Once"), N_("Repeat"), N_("Chicken")),
    page=_page,
    formulas=_formulas,
    question=_question,
    table=_game,
)
