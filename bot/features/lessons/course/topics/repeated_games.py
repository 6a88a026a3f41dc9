from fractions import Fraction
from random import Random

from bot.core.games.matrix_game import MatrixGame
from bot.core.games.presets import PRESETS
from bot.core.games.repeated import critical_discount
from bot.core.games.replies import pure_equilibria
from bot.core.opponents import create_for
from bot.features.lessons.course import openings
from bot.features.lessons.course.lesson import Knob, Lesson, Page, Scene, Turn, Visit
from bot.features.lessons.course.notation import Formula, fraction, tex
from bot.features.lessons.course.questions import Question, number_question
from bot.features.lessons.course.variants import repeated_dilemma, symmetric_game, with_payoffs
from bot.i18n import N_, _, percent
from bot.screens.words.presets import in_language, preset

_TABLE = "prisoners-dilemma"
_ROUNDS, _FINE = 6, 3
_TALK, _RARELY, _OFTEN, _CONTRACT = range(4)
_AGAIN = {_RARELY: Fraction(1, 5), _OFTEN: Fraction(4, 5)}


def _opening(turn: Turn) -> Scene:
    game = preset(_TABLE)
    cells = openings.against(turn, create_for(game, "tit-for-tat"))
    (reward, _sucker), (_temptation, punishment) = game.row_payoffs
    task = _(
        "The same dilemma, but you keep meeting the same partner, who remembers. Can "
        "you work out their rule?"
    )
    moral = _(
        "They played **tit for tat**: hold out first, then copy you. Trust throughout "
        "scores {trust}, and a feud throughout {feud}.",
        trust=fraction(_ROUNDS * reward),
        feud=fraction(_ROUNDS * punishment),
    )
    return openings.scene(
        task, openings.table_figure(game, cells[-1:]), game, cells, _ROUNDS, moral
    )


def _game(setting: int) -> MatrixGame:
    if setting in _AGAIN:
        return repeated_dilemma(_AGAIN[setting])
    loyal, disloyal = PRESETS[_TABLE].row_payoffs
    fine = _FINE if setting == _CONTRACT else 0
    rows = loyal, tuple(each - fine for each in disloyal)
    return with_payoffs(_TABLE, symmetric_game(rows))


def _page(visit: Visit) -> Page:
    game = in_language(_game(visit.setting))
    if visit.setting == _TALK:
        story = _("You both promise to hold out. Talk can build trust, but it changes no payoff.")
    elif visit.setting == _CONTRACT:
        story = _(
            "You both commit to a fine of {fine} for confessing. Tying your own hands "
            "changes the table.",
            fine=_FINE,
        )
    else:
        story = _(
            "After each round, the chance of another is {odds}. These are the average totals.",
            odds=percent(float(_AGAIN[visit.setting])),
        )
    holds = (0, 0) in pure_equilibria(game)
    verdict = _("Mutual trust is an **equilibrium**.") if holds else _("Betrayal **still pays**.")
    return Page(openings.replies_figure(game), f"{story} {verdict}")


def _formulas() -> tuple[Formula, ...]:
    return (
        Formula(
            _("When trust can last"),
            (
                r"T - R ≤ \dfrac{δ}{1 - δ}\, (R - P)",
                rf"δ ≥ \dfrac{{T - R}}{{T - P}} = {tex(critical_discount(PRESETS[_TABLE]))}",
            ),
            _(
                "δ is the chance of meeting again. Against a **grim trigger**, who never "
                "forgives, betrayal gains *T* − *R* once and costs *R* − *P* in every later "
                "round. A known last round unravels this: betray in that one, so also in the "
                "one before."
            ),
        ),
    )


def _question(random: Random) -> Question:
    punishment, reward, temptation = sorted(random.sample(range(1, 11), 3))
    rows = (reward, 0), (temptation, punishment)
    patience = critical_discount(symmetric_game(rows))
    return number_question(
        random,
        _(
            "Mutual trust pays {reward} a round, betrayal {temptation}, and a feud "
            "{punishment}. Your partner never forgives. What is the least chance of "
            "meeting again at which trust holds?",
            reward=reward,
            temptation=temptation,
            punishment=punishment,
        ),
        patience,
        (
            1 - patience,
            Fraction(reward, temptation),
            Fraction(punishment, reward),
            Fraction(temptation - reward, temptation),
            Fraction(1, 2),
            1,
        ),
        _(
            "Betrayal gains {gain} once, and costs {cost} in every later round. They "
            "balance at {sum}.",
            gain=temptation - reward,
            cost=reward - punishment,
            sum=f"({temptation} − {reward}) / ({temptation} − {punishment}) = {patience}",
        ),
    )


LESSON = Lesson(
    topic="repeated-games",
    title=N_("Repeated games"),
    summary=N_("How a future, a word or a contract builds trust"),
    # Translators: search terms, between commas; use as many as suit.
    aliases=N_(
        "tit for tat, grim trigger, repeated prisoner's dilemma, iterated prisoner's "
        "dilemma, discount factor, communication, cheap talk, commitment device, "
        "trust"
    ),
    # Translators: search terms, between commas; use as many as suit.
    nearest_to=N_("folk theorem, stochastic games"),
    opening=_opening,
    states=openings.states(2, _ROUNDS),
    idea=N_(
        "There are three ways out of a dilemma. **Repetition** lets betrayal be "
        "punished, if the future matters enough. **Communication** lets you agree on "
        "a plan. **Commitment** makes breaking it costly."
    ),
    knob=Knob.of_words(
        N_("The way out"), N_("Talk"), N_("Meet rarely"), N_("Meet often"), N_("Contract")
    ),
    page=_page,
    formulas=_formulas,
    question=_question,
    table=_game,
)
