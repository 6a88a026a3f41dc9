import math
from dataclasses import replace
from functools import partial
from itertools import accumulate
from random import Random

from bot.charts import theme
from bot.core.opponents import create
from bot.core.regret import opponent_regret, player_regret, regret
from bot.core.rps import (
    MOVES,
    ROUNDS,
    earnings,
    even_mix,
    move_counts,
    payoff,
)
from bot.features.lessons.course import openings
from bot.features.lessons.course.examples import play
from bot.features.lessons.course.lesson import Knob, Lesson, Page, Scene, Turn, Visit
from bot.features.lessons.course.notation import (
    Formula,
    by_move,
    throws,
)
from bot.features.lessons.course.questions import (
    Question,
    number_question,
)
from bot.features.lessons.pictures.plots import (
    Axis,
    Line,
    line_chart,
)
from bot.i18n import N_, _, number, signed
from bot.screens.figure import Figure
from bot.screens.words.moves import move_name, move_title, move_titles

_PLAYER = 0


def _opening(turn: Turn) -> Scene:
    faced = [each.opponent_move for each in turn.rounds]
    task = _(
        "Rewind the game. The bot will make the same throws, and you must repeat one "
        "move throughout. Which?"
    )
    if not turn.state:
        figure = openings.moves_figure(
            _("What the bot threw"), move_counts(faced), number, (0, len(faced))
        )
        return Scene(task, figure, openings.pick_one(move_titles()))
    [move] = turn.state
    score = _(
        "You score **{total}** with {move}.",
        total=signed(sum(payoff(move, throw) for throw in faced)),
        move=move_name(move),
    )
    page = _page(replace(turn, setting=_PLAYER))
    return Scene(task, page.figure, [], f"{score} {page.caption}", done=True)


def _page(visit: Visit) -> Page:
    rounds = visit.rounds
    if visit.setting == _PLAYER:
        name, found, places = visit.label, player_regret(rounds), 0
        faced, gains = (
            [each.opponent_move for each in rounds],
            [float(each.result) for each in rounds],
        )
        earned = _(
            "The real score was {score}, so the regret is **{regret}**.",
            score=signed(found.earned),
            regret=number(found.amount),
        )
    else:
        name, found, places = _("Bot"), opponent_regret(rounds), 1
        faced = [each.player_move for each in rounds]
        gains = [-earnings(each.mix)[each.player_move] for each in rounds]
        earned = _(
            "The bot's odds were worth {score}, so the regret is **{regret}**.",
            score=signed(found.earned, 1),
            regret=number(found.amount, 1),
        )
    lines = [
        Line(move_title(move), colour, _totals([payoff(move, each) for each in faced]), width=4)
        for move, colour in zip(MOVES, theme.MOVE_COLOURS, strict=True)
    ]
    gap = [(len(rounds), found.earned), (len(rounds), found.best_total)]
    lines += [
        Line(name, theme.TEXT, _totals(gains), width=8),
        Line("", theme.HIGHLIGHT, gap, dashed=True),
    ]
    axes = Axis(_("Round"), span=(0, len(rounds))), Axis(_("Score"))
    chart = partial(line_chart, _("Regret is the gap between the dots"), *axes, lines, gap)
    sentences = [
        _(
            "At best, {move} every round would have scored {total}.",
            move=move_name(found.best_move),
            total=signed(found.best_total),
        ),
        earned,
    ]
    if round(found.amount, places) < 0:
        sentences.append(_("Below 0 means better than any one move."))
    alt_text = _("The running score, beside that of each move thrown every round.")
    return Page(Figure(alt_text, chart), " ".join(sentences))


def _totals(gains: list[float]) -> list[tuple[float, float]]:
    return list(enumerate(accumulate(gains, initial=0.0)))


def _formulas() -> tuple[Formula, ...]:
    rate = 0.1
    learner = create("mwu", learning_rate=rate, exploration=0)
    amount = opponent_regret(play(learner, "R" * ROUNDS)).amount
    bound = math.log(len(MOVES)) / rate + rate * ROUNDS
    return (
        Formula(
            _("Hindsight minus what happened"),
            (r"R = \max_a \sum_t\, u(a, b_t) - \sum_t\, u(p_t, b_t)",),
            _(
                "In round *t* you played the mix *p* against the throw *b*, and *a* is the "
                "best single move. For a person, the actual throws stand in for the mix."
            ),
        ),
        Formula(
            _("Hedge's guarantee"),
            (
                r"\dfrac{R}{T} ≤ \dfrac{\ln 3}{ηT} + η",
                r"η = \sqrt{(\ln 3) / T}:\quad \dfrac{R}{T} ≤ 2\sqrt{(\ln 3) / T}",
            ),
            _(
                "With equal starting weights and no exploration, regret per round falls "
                "towards 0. Here *R* is in losses, half the size of payoffs: after {count} "
                "rocks at η = {rate}, it is {payoffs} in payoffs but {losses} in losses, "
                "inside the bound of {bound}.",
                count=ROUNDS,
                rate=number(rate, 1),
                payoffs=number(amount, 2),
                losses=number(amount / 2, 2),
                bound=number(bound, 2),
            ),
        ),
        Formula(
            _("With memory and exploration"),
            (r"R ≤ (1 - γ)\left(\dfrac{\ln(1 / q_a)}{η} + \dfrac{ηT}{8}\right) + \dfrac{γT}{2}",),
            _(
                "A Learner that remembers you starts with a share *q* of its weight on the "
                "best move, and explores at the rate γ. The last term grows with every round, so "
                "fixed exploration never stops costing. Cards double this bound into payoffs."
            ),
        ),
    )


def _question(random: Random) -> Question:
    own, other = random.choices(MOVES, k=4), random.choices(MOVES, k=4)
    found = regret([even_mix([move]) for move in own], other)
    amount = round(found.amount)
    return number_question(
        random,
        _(
            "You throw {own}. It throws {other}. What is your regret?",
            own=throws(own),
            other=throws(other),
        ),
        amount,
        range(amount - 3, amount + 4),
        _(
            "The same move every round would score {totals}. Regret is the best of those, minus "
            "your own score of {score}.",
            totals=by_move(map(signed, earnings(move_counts(other)))),
            score=signed(found.earned),
        ),
    )


LESSON = Lesson(
    topic="regret",
    title=N_("Regret"),
    summary=N_("How much better one move would have done"),
    # Translators: search terms, between commas; use as many as suit.
    aliases=N_("no regret learning, regret bound, hindsight, external regret"),
    # Translators: search terms, between commas; use as many as suit.
    nearest_to=N_("swap regret"),
    opening=_opening,
    states=(range(3),),
    idea=N_(
        "Look back at a game, and ask: what if I had thrown one move every round? **Regret** is "
        "how many more points the best one would have scored. A good learner can't promise to "
        "win, only to have little regret."
    ),
    knob=Knob.of_words(N_("Whose regret"), N_("The player's"), N_("The bot's")),
    page=_page,
    formulas=_formulas,
    question=_question,
    watch=("biased", "mwu"),
    uses_last_game=True,
)
