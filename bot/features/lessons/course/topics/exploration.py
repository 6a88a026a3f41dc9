from functools import partial
from random import Random

from bot.charts import theme
from bot.core.opponents import create
from bot.core.rps import (
    MOVES,
    PAPER,
    ROCK,
    ROUNDS,
    SCISSORS,
    Mix,
    counter,
    earnings,
    exploitability,
)
from bot.features.lessons.course import openings
from bot.features.lessons.course.examples import play
from bot.features.lessons.course.lesson import Knob, Lesson, Page, Scene, Turn, Visit
from bot.features.lessons.course.notation import Formula, as_percent, by_move, shares
from bot.features.lessons.course.questions import Question, number_question
from bot.features.lessons.pictures.plots import Bar, stacked_mixes
from bot.i18n import N_, _, number, percent, signed
from bot.screens.figure import Figure
from bot.screens.words.moves import move_name

_BIASED = 0.5, 0.3, 0.2
_KNOB = Knob(N_("How often it explores"), (0, 10, 50, 100), 10, as_percent)


def _mixes_against(move: int, exploration: float) -> list[Mix]:
    learner = create("mwu", learning_rate=1, exploration=exploration)
    return [each.mix for each in play(learner, "RPS"[move] * ROUNDS)]


def _opening(turn: Turn) -> Scene:
    task = _(
        "You build the Learner. Its rival has thrown rock all game, which may be a "
        "bluff. How often should it throw at random?"
    )
    if not turn.state:
        sure = _mixes_against(ROCK, 0)[-1]
        odds = openings.moves_figure(_("Its odds for the next throw"), sure, percent, (0, 1))
        return Scene(task, odds, [_KNOB.choices()])
    earned = earnings(_mixes_against(ROCK, turn.setting / 100)[-1])
    honest, bluffed = -earned[ROCK], -earned[SCISSORS]
    bars = [
        Bar(_("More rock"), honest, signed(honest, 2), theme.PLAYER),
        Bar(_("A bluff"), bluffed, signed(bluffed, 2), theme.OPPONENT),
    ]
    outcome = _(
        "Another rock earns it **{honest}**, and a sudden scissors **{bluffed}**. No "
        "setting keeps the gain without the risk.",
        honest=bars[0].reading,
        bluffed=bars[1].reading,
    )
    figure = openings.bars_figure(_("What its next throw earns"), bars, (-1, 1))
    return Scene(task, figure, [_KNOB.choices()], outcome, done=True)


def _page(visit: Visit) -> Page:
    mixes = _mixes_against(ROCK, visit.setting / 100)
    chart = partial(stacked_mixes, _("Its odds against endless rock"), mixes)
    return Page(
        Figure(_("Three bands, one for each move's odds."), chart),
        _(
            "After a game of rocks it throws paper {share} of the time. A well-timed "
            "scissors then earns you {gain} on average.",
            share=percent(mixes[-1][PAPER]),
            gain=number(exploitability(mixes[-1]), 2),
        ),
    )


def _formulas() -> tuple[Formula, ...]:
    return (
        Formula(
            _("A floor under every move"),
            (r"p_i = (1 - γ)\, q_i + \dfrac{γ}{3}", r"\dfrac{γ}{3} ≤ p_i ≤ 1 - \dfrac{2γ}{3}"),
            _(
                "*q* is the mix that its weights ask for, and γ is the exploration. Neither "
                "side can earn more than 1 − γ a round. It need not explore to learn, since "
                "your throw shows how all three moves would have done."
            ),
        ),
        Formula(
            _("It keeps costing"),
            (r"\dfrac{R}{T} → γ\, g",),
            _(
                "If the best reply to your mix wins *g* a round, each random throw wastes that. "
                "Against {mix}, exploring {rate} of the time costs {cost} a round for ever. Regret "
                "per round reaches 0 only if γ does.",
                mix=by_move(shares(_BIASED)),
                rate=as_percent(_KNOB.start),
                cost=number(_KNOB.start / 100 * exploitability(_BIASED), 2),
            ),
        ),
    )


def _question(random: Random) -> Question:
    move, rate = random.choice(MOVES), random.randrange(6, 96, 3)
    share = round(100 * _mixes_against(move, rate / 100)[-1][counter(move)])
    return number_question(
        random,
        _(
            "A Learner explores {rate} of the time, and you throw {move} for ever. How "
            "often does it end up throwing {reply}?",
            rate=as_percent(rate),
            move=move_name(move),
            reply=move_name(counter(move)),
        ),
        share,
        (100, 100 - rate, 100 - rate // 3, rate, rate // 3),
        _(
            "It follows its weights in {rest} of rounds. A third of its random throws are "
            "right too, which adds {extra}.",
            rest=as_percent(100 - rate),
            extra=as_percent(rate // 3),
        ),
        lambda value: as_percent(int(value)),
    )


LESSON = Lesson(
    topic="exploration",
    title=N_("Exploration"),
    summary=N_("A little randomness as insurance"),
    # Translators: search terms, between commas; use as many as suit.
    aliases=N_("explore, gamma, epsilon, exploration and exploitation"),
    # Translators: search terms, between commas; use as many as suit.
    nearest_to=N_("multi-armed bandits"),
    opening=_opening,
    states=(range(1, 2),),
    idea=N_(
        "A learner that is sure of itself is easy to trick. So the Learner sometimes throws at "
        "random: that is **exploration**. Like insurance, it softens a bluff, but keeps "
        "costing points for as long as it plays."
    ),
    knob=_KNOB,
    page=_page,
    formulas=_formulas,
    question=_question,
    opponent="mwu",
)
