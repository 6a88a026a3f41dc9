from functools import partial
from random import Random

from bot.core.rps import MOVES, UNIFORM, best_moves, earnings, exploitability, normalised, payoff
from bot.features.lessons.course.lesson import Knob, Lesson, Page, Scene, Turn, Visit
from bot.features.lessons.course.notation import Formula, as_percent, by_move, shares
from bot.features.lessons.course.questions import Question, lopsided_counts, move_question
from bot.features.lessons.pictures.diagrams import spinner_chart
from bot.i18n import N_, _, number, signed
from bot.screens.figure import Figure
from bot.screens.words.moves import move_name

_MIXES = {100: (1.0, 0.0, 0.0), 70: (0.7, 0.2, 0.1), 50: (0.5, 0.3, 0.2), 33: UNIFORM}
_KNOB = Knob(
    N_("Share of rock"), tuple(_MIXES), 50, lambda rock: "1/3" if rock == 33 else as_percent(rock)
)
_SPINS = 1000


def _opening(turn: Turn) -> Scene:
    task = _(
        "A spinner will throw for you, and your opponent gets to study it first. How "
        "much of it do you paint rock?"
    )
    if not turn.state:
        return Scene(task, _page(turn).figure, [_KNOB.choices()])
    mix = _MIXES[turn.setting]
    reply = best_moves(earnings(mix))[0]
    net = sum(payoff(move, reply) for move in turn.random.choices(MOVES, mix, k=_SPINS))
    outcome = _(
        "It throws {reply} at you {count} times, and you score **{net}**.",
        reply=move_name(reply),
        count=number(_SPINS),
        net=signed(net),
    )
    moral = (
        _("Can another spinner do better?")
        if exploitability(mix)
        else _("That is pure luck: this spinner gives nothing away.")
    )
    return Scene(task, _page(turn).figure, [_KNOB.choices()], f"{outcome} {moral}", done=True)


def _page(visit: Visit) -> Page:
    mix = _MIXES[visit.setting]
    if gain := exploitability(mix):
        outcome = _(
            "An opponent who knows that plays {reply}, and gains {gain} a round.",
            reply=move_name(best_moves(earnings(mix))[0]),
            gain=number(gain, 2),
        )
    else:
        outcome = _("Every reply earns 0: knowing your mix is no help.")
    thrown = _("You throw {mix}.", mix=by_move(shares(mix)))
    alt_text = _("Your mix as a spinner, and a bar for what each reply earns against it.")
    return Page(Figure(alt_text, partial(spinner_chart, mix)), f"{thrown} {outcome}")


def _formulas() -> tuple[Formula, ...]:
    return (
        Formula(
            _("What a reply earns"),
            ("u_R = s - p", "u_P = r - s", "u_S = p - r"),
            _(
                "*r*, *p* and *s* are your chances of rock, paper and scissors. A reply earns "
                "its chance of winning less its chance of losing. The three add up to 0."
            ),
        ),
    )


def _question(random: Random) -> Question:
    mix = normalised(lopsided_counts(random, 20))
    earned = earnings(mix)
    return move_question(
        _("A friend throws {mix}. Which reply earns you most?", mix=by_move(shares(mix))),
        earned,
        _(
            "Take each reply's chance of losing from its chance of winning: {earnings}.",
            earnings=by_move(signed(gain, 2) for gain in earned),
        ),
    )


LESSON = Lesson(
    topic="mixed-strategy",
    title=N_("Mixed strategies"),
    summary=N_("Choose the odds, and let chance throw"),
    # Translators: search terms, between commas; use as many as suit.
    aliases=N_("mix, mixing, pure strategy, randomising, best reply, best response"),
    opening=_opening,
    states=(range(1, 2),),
    idea=N_(
        "Always throwing the same is a **pure strategy**, and is easily beaten. In a "
        "**mixed strategy** you choose only the odds. Your opponent may learn those, "
        "but never your next throw."
    ),
    knob=_KNOB,
    page=_page,
    formulas=_formulas,
    question=_question,
    watch=("biased", "frequency"),
)
