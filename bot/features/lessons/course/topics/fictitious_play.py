from fractions import Fraction
from functools import partial
from random import Random

from bot.core.games import equilibria
from bot.core.games.fictitious_play import fictitious_play
from bot.core.games.matrix_game import ROW, MatrixGame, from_payoffs
from bot.core.games.replies import earnings, expected_payoffs
from bot.core.rps import MOVES
from bot.features.lessons.course.lesson import Choice, Knob, Lesson, Page, Scene, Turn, Visit
from bot.features.lessons.course.notation import Formula, by_move, fraction, shares
from bot.features.lessons.course.questions import Question, lopsided_counts, move_question, one_best
from bot.features.lessons.course.variants import with_payoffs
from bot.features.lessons.pictures.scenes import record_chart
from bot.i18n import N_, _, listed, number, signed
from bot.screens.figure import Figure
from bot.screens.words.moves import move_title

_MOST_ROUNDS, _SHOWN = 1000, 300
_BY_HAND = 4


def _game(prize: int) -> MatrixGame:
    rows = [(0, -1, prize), (1, 0, -1), (-prize, 1, 0)]
    return with_payoffs("rock-paper-scissors", from_payoffs(rows))


def _figure(game: MatrixGame, rounds: int) -> Figure:
    path = [list(map(float, step.row_mix)) for step in fictitious_play(game, rounds)]
    [(target, _same)] = equilibria(game)
    title = _("Your frequencies after round {number}", number=number(rounds))
    alt_text = _("A path that spirals in on a star, which is the equilibrium.")
    return Figure(alt_text, partial(record_chart, title, path, list(map(float, target))))


def _opening(turn: Turn) -> Scene:
    """The state is the rounds played, and then a move tried for the next."""
    (rounds, move), game = turn.padded(1, -1), _game(1)
    outcome = ""
    if move >= 0:
        earned = earnings(game, ROW, fictitious_play(game, rounds)[-1].column_mix)
        gains = by_move(signed(float(gain), 2) for gain in earned)
        if earned[move] == max(earned):
            rounds, outcome = rounds + 1, _("Yes. The replies earned {earnings}.", earnings=gains)
        else:
            outcome = _("Not that one. The replies earn {earnings}.", earnings=gains)
    last = fictitious_play(game, rounds)[-1]
    counts = by_move(str(share * rounds) for share in last.column_mix)
    task = _(
        "Each side plays the best reply to the other's whole record. Theirs so far: {counts}.",
        counts=counts,
    )
    if rounds < _BY_HAND:
        choices = [Choice(move_title(each), (rounds, each)) for each in MOVES]
        prompt = _("What is your best reply now?")
        return Scene(task, _figure(game, rounds), [choices], f"{outcome} {prompt}".strip())
    choices = [
        Choice(f"+{more}", (rounds + more,), enabled=rounds + more <= _MOST_ROUNDS)
        for more in (1, 10, 100)
    ]
    outcome = _(
        "You have thrown {mix}. Run on, and watch it circle in.", mix=by_move(shares(last.row_mix))
    )
    return Scene(task, _figure(game, rounds), [choices], outcome, done=rounds >= 20)


def _page(visit: Visit) -> Page:
    game = _game(visit.setting)
    [mixes], last = equilibria(game), fictitious_play(game, _SHOWN)[-1]
    return Page(
        _figure(game, _SHOWN),
        _(
            "You have thrown {mix}. The star is the equilibrium: {star}. The value, "
            "{value}, is pinned between {lower} and {upper}.",
            mix=by_move(shares(last.row_mix)),
            star=listed(map(fraction, mixes[ROW])),
            value=expected_payoffs(game, mixes)[ROW],
            lower=signed(float(last.lower), 2),
            upper=signed(float(last.upper), 2),
        ),
    )


def _formulas() -> tuple[Formula, ...]:
    return (
        Formula(
            _("The value is always bracketed"),
            (r"\min_j\, (x^T A)_j ≤ v ≤ \max_i\, (A y)_i",),
            _(
                "*A* is the table, and *x* and *y* are the two sides' frequencies. Brown "
                "proposed the method in 1951, and Robinson proved that the gap closes in "
                "every zero-sum game. In other games it may circle for ever."
            ),
        ),
    )


def _question(random: Random) -> Question:
    while True:
        prize, counts = random.randint(2, 4), lopsided_counts(random, 12)
        totals = earnings(_game(prize), ROW, tuple(map(Fraction, counts)))
        if one_best(totals):
            break
    return move_question(
        _(
            "Here rock beats scissors by {prize}, and other wins pay 1. Your opponent's "
            "record is {counts}. What does fictitious play throw?",
            prize=prize,
            counts=by_move(map(str, counts)),
        ),
        totals,
        _(
            "Against the whole record, the replies total {totals}.",
            totals=by_move(signed(int(total)) for total in totals),
        ),
    )


LESSON = Lesson(
    topic="fictitious-play",
    title=N_("Fictitious play"),
    summary=N_("Find the equilibrium just by playing"),
    # Translators: search terms, between commas; use as many as suit.
    aliases=N_("brown, robinson, learning in games, convergence"),
    opening=_opening,
    states=(range(1, _MOST_ROUNDS + 1), range(3)),
    idea=N_(
        "**Fictitious play** solves a zero-sum game without algebra. Each side "
        "best-replies to everything the other has done. The throws chase each other "
        "round, but their *frequencies* spiral in on an equilibrium."
    ),
    knob=Knob(N_("Rock beats scissors by"), (1, 2, 4), 1),
    page=_page,
    formulas=_formulas,
    question=_question,
    table=_game,
)
