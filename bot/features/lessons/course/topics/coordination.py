from fractions import Fraction
from functools import partial
from random import Random

from bot.charts import theme
from bot.core.games import equilibria
from bot.core.games.matrix_game import COLUMN, ROW, MatrixGame, from_payoffs
from bot.core.games.presets import PRESETS
from bot.core.games.replies import expected_payoffs
from bot.features.lessons.course import openings
from bot.features.lessons.course.lesson import Knob, Lesson, Page, Scene, Turn, Visit
from bot.features.lessons.course.notation import Formula, tex
from bot.features.lessons.course.questions import Question, number_question
from bot.features.lessons.course.variants import with_payoffs
from bot.features.lessons.pictures.plots import Axis, Line, line_chart
from bot.i18n import N_, _
from bot.screens.figure import Figure
from bot.screens.words.presets import preset

_TABLE = "battle-of-the-sexes"
_ROUNDS = 4


def _game(own_liking: int, partners_liking: int) -> MatrixGame:
    payoffs = from_payoffs([(own_liking, 0), (0, 1)], [(1, 0), (0, partners_liking)])
    return with_payoffs(_TABLE, payoffs)


def _table(liking: int) -> MatrixGame:
    return _game(liking, liking)


def _opening(turn: Turn) -> Scene:
    game = preset(_TABLE)
    partner = list(map(float, equilibria(game)[-1][COLUMN]))
    cells = openings.against_mix(turn, lambda _cells: partner, 2)
    task = _(
        "You prefer the opera and your partner the football, but you both want "
        "company. Your phones are dead. Where do you go?"
    )
    moral = _(
        "You met on {count} of {evenings} evenings. One phone call would have settled them all.",
        count=sum(own == other for own, other in cells),
        evenings=_ROUNDS,
    )
    return openings.scene(
        task, openings.table_figure(game, cells[-1:]), game, cells, _ROUNDS, moral
    )


def _page(visit: Visit) -> Page:
    game = _table(visit.setting)
    mixed = (found := equilibria(game))[-1]
    dots = [(float(own[0]), float(other[0])) for own, other in found]
    p, q = dots[-1]
    lines = [
        Line(_("You"), theme.PLAYER, [(0, 0), (0, q), (1, q), (1, 1)], width=7),
        Line(_("Partner"), theme.OPPONENT, [(0, 0), (p, 0), (p, 1), (1, 1)], width=7),
    ]
    across, up = (
        Axis(label, True, (-0.04, 1.04))
        for label in (_("You at the opera"), _("Partner at the opera"))
    )
    chart = partial(line_chart, _("Equilibria, where best replies meet"), across, up, lines, dots)
    return Page(
        Figure(_("Two stepped lines of best replies meet at two corners and in between."), chart),
        _(
            "Both at the opera is an equilibrium, and so is both at the football. In the "
            "third, each picks their favourite {share} of the time, and averages only "
            "{payoff}.",
            share=mixed[ROW][0],
            payoff=expected_payoffs(game, mixed)[ROW],
        ),
    )


def _formulas() -> tuple[Formula, ...]:
    mixed = equilibria(PRESETS[_TABLE])[-1]
    return (
        Formula(
            _("The mixed equilibrium"),
            (
                rf"p = 2(1 - p),\quad p = {tex(mixed[ROW][0])}",
                rf"2q = 1 - q,\quad q = {tex(mixed[COLUMN][0])}",
            ),
            _(
                "You go to the opera with chance *p*, and your partner with chance *q*. The "
                "first line makes your partner indifferent, and the second makes you."
            ),
        ),
    )


def _question(random: Random) -> Question:
    own, partners = random.sample(range(2, 10), 2)
    (p, _rest), (q, _other) = equilibria(_game(own, partners))[-1]
    return number_question(
        random,
        _(
            "Together, the opera pays you {own} and the football pays your partner "
            "{partners}. The other's favourite pays 1, and being apart 0. In the mixed "
            "equilibrium, how often do you pick the opera?",
            own=own,
            partners=partners,
        ),
        p,
        (1 - p, q, 1 - q, Fraction(1, 2), Fraction(own, own + partners)),
        _(
            "Your mix must leave your partner indifferent: {equation}, so p = {answer}. "
            "Your own liking does not come into it.",
            equation=f"p = {partners}(1 − p)",
            answer=p,
        ),
    )


LESSON = Lesson(
    topic="coordination",
    title=N_("Coordination"),
    summary=N_("Several equilibria, and no rule to pick one"),
    # Translators: search terms, between commas; use as many as suit.
    aliases=N_("battle of the sexes, bach or stravinsky, convention, multiple equilibria"),
    # Translators: search terms, between commas; use as many as suit.
    nearest_to=N_(
        "stag hunt, focal point, schelling point, risk dominance, shapley value, cooperative game "
        "theory"
    ),
    opening=_opening,
    states=openings.states(2, _ROUNDS),
    idea=N_(
        "This **battle of the sexes** has three equilibria, and no calculation can "
        "choose among them. You need a conversation, or a custom."
    ),
    knob=Knob(N_("A favourite is worth"), (2, 3, 5, 9), 2),
    page=_page,
    formulas=_formulas,
    question=_question,
    table=_table,
)
