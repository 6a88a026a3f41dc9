from collections.abc import Sequence
from functools import partial
from itertools import pairwise
from random import Random

from bot.charts import theme
from bot.core.opponents import create
from bot.core.rps import MOVES, earnings, move_counts
from bot.core.scripts import SCRIPTS
from bot.features.lessons.course import openings
from bot.features.lessons.course.examples import watch
from bot.features.lessons.course.lesson import Knob, Lesson, Page, Scene, Turn, Visit
from bot.features.lessons.course.notation import Formula, by_move
from bot.features.lessons.course.questions import Question, lopsided_counts, move_question
from bot.features.lessons.pictures.diagrams import grid_chart
from bot.i18n import N_, _, signed
from bot.screens.figure import Figure
from bot.screens.pictures.grid import Cell, Heading
from bot.screens.words.moves import move_name, move_titles

_PLAYERS = ("cycler", "biased", "random")
_MORALS = (
    N_("Each row has one entry, so every throw gives the next away."),
    N_("The rows are alike: there is a favourite, but no order."),
    N_("Any lumps are luck, and say nothing about the next throw."),
)
_ROUNDS, _WATCHED = 9, 200


def _figure(moves: Sequence[int], lit: int | None = None) -> Figure:
    counts = [_followers(moves, move) for move in MOVES]
    cells = [
        [Cell(str(count), theme.PLAYER, count / max(1, sum(row)), move == lit) for count in row]
        for move, row in enumerate(counts)
    ]
    # Translators: rows are the move just thrown.
    rows = Heading(_("After"), move_titles(), theme.MOVE_COLOURS)
    chart = partial(
        grid_chart, _("What it has counted"), rows, rows._replace(caption=_("Came next")), cells
    )
    return Figure(
        _("Counts of what followed each move: {counts}.", counts=by_move(map(str, counts))), chart
    )


def _followers(moves: Sequence[int], after: int) -> list[int]:
    return move_counts([second for first, second in pairwise(moves) if first == after])


def _opening(turn: Turn) -> Scene:
    cells = openings.against(turn, create("pattern", memory=1))
    moves = [own for own, _other in cells]
    task = _(
        "It notes what you throw after each move, and expects more of the lit row. "
        "Fall into a habit, then break it."
    )
    moral = _("A habit fills in its table, and anyone who reads the table can beat it.")
    figure = _figure(moves, moves[-1] if moves else None)
    return openings.scene(task, figure, openings.rps_table(), cells, _ROUNDS, moral)


def _page(visit: Visit) -> Page:
    leg = watch(_PLAYERS[visit.setting], "pattern", _WATCHED, memory=1)
    score = _(
        "In {count} rounds, the spotter wins {wins} and loses {losses}.",
        count=_WATCHED,
        wins=leg.tally.losses,
        losses=leg.tally.wins,
    )
    return Page(
        _figure([played.player_move for played in leg.rounds]),
        f"{_(_MORALS[visit.setting])} {score}",
    )


def _formulas() -> tuple[Formula, ...]:
    return (
        Formula(
            _("The best reply to a row"),
            (r"t = \text{argmax}_i\ \sum_j\, n_{hj}\, u(i, j)",),
            _(
                "*n* counts how often move *j* followed your last few moves, *h*. *u* is its "
                "payoff for throwing *i*, and ties are split evenly. Remembering *k* moves "
                "takes 3ᵏ rows, which see more but fill more slowly."
            ),
        ),
    )


def _question(random: Random) -> Question:
    last, counts = random.choice(MOVES), lopsided_counts(random, 20)
    earned = earnings(counts)
    return move_question(
        _(
            "You have just thrown {move}. After that move, the spotter has counted "
            "{counts}. What does it throw?",
            move=move_name(last),
            counts=by_move(map(str, counts)),
        ),
        earned,
        _(
            "It replies to the whole row, not just the top count. Wins less losses come "
            "to {totals}.",
            totals=by_move(map(signed, earned)),
        ),
    )


LESSON = Lesson(
    topic="pattern",
    title=N_("Spotting patterns"),
    summary=N_("The Pattern spotter learns what comes next"),
    # Translators: search terms, between commas; use as many as suit.
    aliases=N_("patterns, pattern spotter, markov, markov chain, memory, n-gram"),
    opening=_opening,
    states=openings.states(3, _ROUNDS),
    idea=N_(
        "The **Pattern spotter** counts what you threw *after* each move, or each "
        "short run of moves. It plays the best reply to the row for what you just "
        "did. Such a model is a **Markov chain**."
    ),
    knob=Knob.of_words(N_("The player"), *(SCRIPTS[name].title for name in _PLAYERS)),
    page=_page,
    formulas=_formulas,
    question=_question,
    opponent="pattern",
    watch=("cycler", "pattern"),
)
