from fractions import Fraction
from functools import partial
from random import Random

from bot.core.games.evolution import populations
from bot.core.games.matrix_game import ROW, MatrixGame
from bot.core.games.replies import earnings
from bot.features.lessons.course.lesson import Knob, Lesson, Page, Scene, Turn, Visit
from bot.features.lessons.course.notation import Formula, amount
from bot.features.lessons.course.openings import pick_one, table_figure
from bot.features.lessons.course.questions import Question, number_question
from bot.features.lessons.course.variants import you_and_rival
from bot.i18n import N_, _, percent
from bot.screens.figure import Figure
from bot.screens.pictures import replicator

_PRIZE, _FEW = 4, Fraction(1, 10)


def _table(cost: int, prize: int = _PRIZE) -> MatrixGame:
    rows = (Fraction(prize - cost, 2), prize), (0, Fraction(prize, 2))
    return you_and_rival(_("Hawk and dove"), (_("Hawk"), _("Dove")), rows)


def _opening(turn: Turn) -> Scene:
    task = _(
        "Birds meet over food worth {prize}. Doves share, and give way to hawks. Two hawks fight, "
        "and the loser pays {cost}. Only {few} are hawks. Which would you be?",
        prize=_PRIZE,
        cost=turn.setting,
        few=percent(float(_FEW)),
    )
    game = _table(turn.setting)
    if not turn.state:
        return Scene(task, table_figure(game), pick_one(game.row_names))
    [bird] = turn.state
    earned = earnings(game, ROW, (_FEW, 1 - _FEW))
    outcome = _(
        "You average **{own}**, and the other kind {other}. So hawks spread, and meet more hawks. "
        "Where does it stop?",
        own=amount(earned[bird]),
        other=amount(earned[1 - bird]),
    )
    figure = table_figure(game, [(bird, 0), (bird, 1)])
    return Scene(task, figure, pick_one(game.row_names), outcome, done=True)


def _page(visit: Visit) -> Page:
    game = _table(visit.setting)
    found = populations(game)
    if (hawks := found[0].mix[0]) < 1:
        caption = _(
            "Hawks settle at **{share}** of the birds. Any fewer, and hawks earn more than doves. "
            "Any more, and they earn less.",
            share=hawks,
        )
    else:
        caption = _("A fight costs less than the food is worth, so hawks take over.")
    return Page(
        Figure(caption.replace("*", ""), partial(replicator.dynamics, game, found)), caption
    )


def _formulas() -> tuple[Formula, ...]:
    lines = r"Δx = x\,(u_H - u)", r"x^* = \dfrac{V}{C}"
    words = _(
        "The share *x* of hawks grows by how far their payoff is above the average, *u*. With "
        "food worth *V* and a greater cost *C*, it stops where both kinds earn the same."
    )
    return (Formula(_("Replicator dynamics"), lines, words),)


def _question(random: Random) -> Question:
    prize, cost = sorted(random.sample(range(2, 42, 2), 2))
    hawks = populations(_table(cost, prize))[0].mix[0]
    prompt = _(
        "Food is worth {prize}. Two doves share it, and a hawk takes it from a dove. Of two "
        "hawks, one gets it and the other pays {cost}. What share of hawks is stable?",
        prize=prize,
        cost=cost,
    )
    working = _(
        "Being a hawk gains {gain} against a dove, and loses {loss} against a hawk. These balance "
        "when {share} are hawks.",
        gain=prize // 2,
        loss=(cost - prize) // 2,
        share=hawks,
    )
    mistakes = 1 - hawks, Fraction(prize, prize + cost), hawks / 2, Fraction(1, 2), 1
    return number_question(random, prompt, hawks, mistakes, working)


LESSON = Lesson(
    topic="evolution",
    title=N_("Evolution"),
    summary=N_("Equilibrium with nobody thinking"),
    # Translators: search terms, between commas; use as many as suit.
    aliases=N_(
        "ess, evolutionarily stable strategy, evolutionary stability, evolutionary game theory, "
        "replicator dynamics, hawk dove, hawk and dove"
    ),
    opening=_opening,
    states=(range(2),),
    idea=N_(
        "Whatever earns more than average has more young, and spreads: the **replicator "
        "dynamics**. A mix is **evolutionarily stable** if a few newcomers who play anything else "
        "earn less, and die out. Nobody has to think, yet it is a Nash equilibrium."
    ),
    knob=Knob(N_("Losing a fight costs"), (2, 6, 8, 16), 8),
    page=_page,
    formulas=_formulas,
    question=_question,
    table=_table,
)
