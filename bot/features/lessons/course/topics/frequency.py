from functools import partial
from itertools import accumulate
from random import Random

from bot.charts import theme
from bot.core.opponents import create
from bot.core.rps import ROCK, ROUNDS, SCISSORS, best_moves, earnings, move_counts
from bot.features.lessons.course import openings
from bot.features.lessons.course.examples import play
from bot.features.lessons.course.lesson import Knob, Lesson, Page, Scene, Turn, Visit
from bot.features.lessons.course.notation import Formula, by_move
from bot.features.lessons.course.questions import Question, lopsided_counts, move_question
from bot.features.lessons.pictures.plots import Axis, Line, line_chart
from bot.i18n import N_, _, number
from bot.screens.figure import Figure
from bot.screens.words.moves import move_name, move_title

_ROUNDS = 6


def _opening(turn: Turn) -> Scene:
    cells = openings.against(turn, create("frequency"))
    counts = move_counts([own for own, _other in cells])
    task = _(
        "The Counter throws whatever beats your commonest move. You can see its counts: use them."
    )
    figure = openings.moves_figure(_("What it has counted"), counts, number, (0, _ROUNDS))
    moral = _("Whenever one count leads, you know its next throw for certain.")
    return openings.scene(task, figure, openings.rps_table(), cells, _ROUNDS, moral)


def _page(visit: Visit) -> Page:
    rocks = visit.setting
    rounds = play(create("frequency"), ("R" * rocks).ljust(ROUNDS, "S"))
    lines = [
        Line(
            move_title(move),
            theme.MOVE_COLOURS[move],
            list(
                enumerate(accumulate((int(each.player_move == move) for each in rounds), initial=0))
            ),
        )
        for move in (ROCK, SCISSORS)
    ]
    sure_wins = sum(earnings(each.mix)[each.player_move] == 1 for each in rounds)
    axes = Axis(_("Round"), span=(0, ROUNDS)), Axis(_("Times thrown"), span=(0, ROUNDS))
    chart = partial(line_chart, _("What it has counted"), *axes, lines, [(2 * rocks, rocks)])
    return Page(
        Figure(_("Two running counts, which meet in round {number}.", number=2 * rocks), chart),
        _(
            "You throw {rocks} rocks, then only scissors. It sticks to paper until the "
            "counts meet, which hands you {wins} wins in a row.",
            rocks=rocks,
            wins=sure_wins,
        ),
    )


def _formulas() -> tuple[Formula, ...]:
    return (
        Formula(
            _("Beat the commonest"),
            (r"g = \text{argmax}_i\ n_i", r"t = (g + 1)\ \text{mod}\ 3"),
            _(
                "*n* counts your throws of rock (0), paper (1) and scissors (2). It guesses "
                "*g* and throws *t*. Equal counts share the throw evenly."
            ),
        ),
    )


def _question(random: Random) -> Question:
    counts, opponent = lopsided_counts(random, 30), create("frequency")
    play(opponent, "".join(letter * count for letter, count in zip("RPS", counts, strict=True)))
    return move_question(
        _(
            "The Counter has counted your throws: {counts}. What does it throw next?",
            counts=by_move(map(str, counts)),
        ),
        opponent.mix(),
        _(
            "It looks only at the top count, which is {move}, and throws what beats that.",
            move=move_name(best_moves(counts)[0]),
        ),
    )


LESSON = Lesson(
    topic="frequency",
    title=N_("Counting moves"),
    summary=N_("The Counter beats your commonest throw"),
    # Translators: search terms, between commas; use as many as suit.
    aliases=N_("counter, frequency analysis, frequencies"),
    opening=_opening,
    states=openings.states(3, _ROUNDS),
    idea=N_(
        "The **Counter** is the simplest learner, and punishes a favourite move. But "
        "it ignores order, and old throws count as much as new ones, so it is slow to "
        "see you change."
    ),
    knob=Knob(N_("Rocks before you switch"), (3, 6, 9), 6),
    page=_page,
    formulas=_formulas,
    question=_question,
    opponent="frequency",
    watch=("biased", "frequency"),
)
