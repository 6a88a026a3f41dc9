from random import Random

from bot.core.opponents import create
from bot.core.rps import MOVES, ROCK, payoff
from bot.features.lessons.course import openings
from bot.features.lessons.course.lesson import Knob, Lesson, Page, Scene, Turn, Visit
from bot.features.lessons.course.notation import Formula, by_move, throws
from bot.features.lessons.course.questions import Question, number_question
from bot.i18n import N_, _, listed, signed
from bot.screens.words.moves import move_title

_ROUNDS = 3


def _opening(turn: Turn) -> Scene:
    game, cells = openings.rps_table(), openings.against(turn, create("nash"))
    task = _("Pick a row. Your opponent picks a column, and you get the number where they meet.")
    moral = _("That table is the whole game: you never needed the rules.")
    return openings.scene(
        task, openings.table_figure(game, cells[-1:]), game, cells, _ROUNDS, moral
    )


def _page(visit: Visit) -> Page:
    own = visit.setting
    return Page(
        openings.table_figure(openings.rps_table(), [(own, throw) for throw in MOVES]),
        _(
            "Against each throw, this row gets: {results}. Every row holds the same "
            "numbers, so no throw is best.",
            results=by_move(signed(payoff(own, throw)) for throw in MOVES),
        ),
    )


def _formulas() -> tuple[Formula, ...]:
    return (
        Formula(
            _("The table in one line"),
            (r"u(i, j) = ((i - j + 1)\ \text{mod}\ 3) - 1", r"u(j, i) = -u(i, j)"),
            _(
                "Number rock 0, paper 1 and scissors 2. *u* is your payoff for throwing *i* "
                "against *j*. Your opponent loses whatever you win."
            ),
        ),
    )


def _question(random: Random) -> Question:
    own, other = random.choices(MOVES, k=4), random.choices(MOVES, k=4)
    results = list(map(payoff, own, other))
    prompt = _(
        "You throw {own}. It throws {other}. What is your total payoff?",
        own=throws(own),
        other=throws(other),
    )
    working = _(
        "Look up each round in the table, and add {results}.", results=listed(map(signed, results))
    )
    return number_question(random, prompt, sum(results), range(-4, 5), working)


LESSON = Lesson(
    topic="payoffs",
    title=N_("Payoffs"),
    summary=N_("A whole game in one table"),
    # Translators: search terms, between commas; use as many as suit.
    aliases=N_(
        "payoff matrix, payoff table, normal form, strategic form, rules, rock paper scissors, rps"
    ),
    opening=_opening,
    states=openings.states(3, _ROUNDS),
    idea=N_(
        "A game is its players, their options, and what each outcome is worth: its "
        "**payoff**. Here a win pays +1, a tie 0 and a loss −1, and neither side sees "
        "the other's pick first."
    ),
    knob=Knob(N_("Your row"), MOVES, ROCK, move_title),
    page=_page,
    formulas=_formulas,
    question=_question,
    opponent="mwu",
)
