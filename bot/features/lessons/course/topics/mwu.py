from functools import partial
from random import Random

from bot.charts import theme
from bot.core.opponents import create
from bot.core.rps import MOVES, ROUNDS, Mix, payoff
from bot.features.lessons.course import openings
from bot.features.lessons.course.examples import play
from bot.features.lessons.course.lesson import Knob, Lesson, Page, Scene, Turn, Visit
from bot.features.lessons.course.notation import Formula, as_decimal, by_move, shares, throws
from bot.features.lessons.course.questions import Question, move_question, one_best
from bot.features.lessons.pictures.plots import Axis, Line, line_chart
from bot.i18n import N_, _, number, percent
from bot.screens.figure import Figure
from bot.screens.words.moves import move_title

_ROUNDS = 6


def _mixes_against_rock(**settings: float) -> list[Mix]:
    """Its mix after no rocks, one rock, and so on to a whole game of them."""
    return [each.mix for each in play(create("mwu", **settings), "R" * (ROUNDS + 1))]


def _opening(turn: Turn) -> Scene:
    learner = create("mwu", learning_rate=1)
    cells = openings.against(turn, learner)
    task = _(
        "The bars show what a fast Learner will probably throw. Trick it: repeat one move, then "
        "beat whatever it starts to favour."
    )
    figure = openings.moves_figure(_("Its odds for the next throw"), learner.mix(), percent, (0, 1))
    moral = _("Each throw of yours shrank whatever would have lost to it.")
    return openings.scene(task, figure, openings.rps_table(), cells, _ROUNDS, moral)


def _page(visit: Visit) -> Page:
    mixes = _mixes_against_rock(learning_rate=visit.setting / 100)
    lines = [
        Line(move_title(move), colour, [(seen, mix[move]) for seen, mix in enumerate(mixes)])
        for move, colour in zip(MOVES, theme.MOVE_COLOURS, strict=True)
    ]
    axes = Axis(_("Round"), span=(0, ROUNDS)), Axis("", percent=True, span=(0, 1))
    chart = partial(line_chart, _("Its odds against endless rock"), *axes, lines)
    return Page(
        Figure(_("Three lines start at a third. Paper rises, and scissors falls."), chart),
        _(
            "{count} rocks take it to {mix}. A higher rate learns sooner, but is easier to trick.",
            count=ROUNDS,
            mix=by_move(shares(mixes[-1])),
        ),
    )


def _formulas() -> tuple[Formula, ...]:
    after_one = by_move(number(odds, 3) for odds in _mixes_against_rock()[1])
    return (
        Formula(
            _("The update, also called Hedge"),
            (
                r"w_i ← w_i\, e^{-η\, L_i}",
                r"p_i = (1 - γ)\, \dfrac{w_i}{w_0 + w_1 + w_2} + \dfrac{γ}{3}",
            ),
            _(
                "Move *i* has weight *w*. Its loss *L* is 0 if it would have won, ½ for a tie "
                "and 1 for a defeat. With the learning rate η and the exploration γ at 0.1, "
                "one rock makes its odds {odds}.",
                odds=after_one,
            ),
        ),
        Formula(
            _("Between games"),
            (r"w_i ← \max(w_i,\ w_{\text{max}} / 5)",),
            _(
                "Over many games the weights would drift too far apart for one game to move "
                "them. So as a game starts, any small weight is lifted to a fifth of the "
                "largest."
            ),
        ),
    )


def _question(random: Random) -> Question:
    while True:
        moves = random.choices(MOVES, k=5)
        losses = [sum(1 - payoff(own, move) for move in moves) / 2 for own in MOVES]
        if one_best([-loss for loss in losses]):
            break
    learner = create("mwu")
    play(learner, ("RPS"[move] for move in moves))
    return move_question(
        _(
            "You throw {moves} at a new Learner. Which move is it now likeliest to throw?",
            moves=throws(moves),
        ),
        learner.mix(),
        _(
            "Count 1 for each defeat and ½ for each tie: {losses}. The move with the lowest count "
            "shrinks least, so its odds are {mix}.",
            losses=by_move(number(loss, 1) for loss in losses),
            mix=by_move(percent(odds, 1) for odds in learner.mix()),
        ),
    )


LESSON = Lesson(
    topic="mwu",
    title=N_("Multiplicative weights"),
    summary=N_("The Learner shrinks whatever would have lost"),
    # Translators: search terms, between commas; use as many as suit.
    aliases=N_("hedge, learner, learning rate, exponential weights, weights, eta"),
    # Translators: search terms, between commas; use as many as suit.
    nearest_to=N_("reinforcement learning, q-learning"),
    opening=_opening,
    states=openings.states(3, _ROUNDS),
    idea=N_(
        "The **Learner** gives each move a weight: the heavier, the more often it throws it. "
        "After each round, the move that would have lost shrinks most, and the one that would "
        "have won does not shrink."
    ),
    knob=Knob(N_("Learning rate"), (3, 10, 30, 100), 10, as_decimal),
    page=_page,
    formulas=_formulas,
    question=_question,
    opponent="mwu",
    watch=("rock", "mwu"),
)
