from fractions import Fraction
from functools import cache
from random import Random

from bot.charts import theme
from bot.core.games.trees.presets import BET, CALL, JACK, KING, QUEEN, TREE_PRESETS
from bot.core.games.trees.solution import solve_tree
from bot.core.games.trees.tree import Tree
from bot.core.tree_autoplay import DEFAULT_LEARNING_RATE, Point, self_play
from bot.features.lessons.course.lesson import Knob, Lesson, Page, Scene, Turn, Visit
from bot.features.lessons.course.notation import Formula, fraction
from bot.features.lessons.course.openings import bars_figure, unknown_figure
from bot.features.lessons.course.questions import Question, number_question
from bot.features.lessons.pictures.plots import Bar
from bot.i18n import N_, _, number, percent
from bot.screens.words.presets import tree_in_language

_KUHN = TREE_PRESETS["kuhn-poker"]
# The second player's card, their move, and the number of its information set.
_WATCHED = (JACK, BET, 0), (JACK, CALL, 1), (QUEEN, CALL, 3), (KING, CALL, 5)


def _tree(_rounds: int) -> Tree:
    return tree_in_language(_KUHN)


@cache
def _trained(rounds: int) -> Point:
    return self_play(_KUHN, rounds, 0, DEFAULT_LEARNING_RATE)[-1]


def _names() -> list[str]:
    return [f"{_(card)}: {_(move)}" for card, move, _at in _WATCHED]


def _page(visit: Visit) -> Page:
    _round, plans, exploitability = _trained(visit.setting)
    odds = zip(_names(), (plans[1][at][1] for _card, _move, at in _WATCHED), strict=True)
    bars = [Bar(name, share, percent(share), theme.PLAYER) for name, share in odds]
    bluff = solve_tree(_KUHN).strategies[1][0][1]
    caption = _(
        "The second player bluffs with **{learnt}** of jacks, and the equilibrium is {bluff}. A "
        "perfect rival would win **{edge}** a hand from these learners.",
        learnt=percent(plans[1][0][1]),
        bluff=bluff,
        edge=number(exploitability, 3),
    )
    return Page(
        bars_figure(_("The second player's odds"), bars, (0, 1), (float(bluff), str(bluff))),
        caption,
    )


def _opening(turn: Turn) -> Scene:
    task = _(
        "Kuhn poker has three cards: jack, queen and king. Two learners start by playing at "
        "random, and nobody tells them about bluffing. Give them some rounds of practice."
    )
    choices = [LESSON.knob.choices()]
    if not turn.state:
        return Scene(task, unknown_figure(_("The second player's odds"), _names()), choices)
    page = _page(turn)
    return Scene(task, page.figure, choices, page.caption, done=True)


def _formulas() -> tuple[Formula, ...]:
    lines = r"R_a ← R_a + π\,(v_a - v)", r"p_a = \dfrac{R_a^+}{\sum R^+}"
    words = _(
        "A move's regret *R* grows by what it would have earned above the mix played, times the "
        "chance *π* that the deal and the rival lead here. Moves are played in proportion to "
        "positive regret. The method is from Zinkevich and others (2007)."
    )
    note = _("The learners in this lesson use a smoother rule, multiplicative weights.")
    return (Formula(_("Regret matching"), lines, f"{words} {note}"),)


def _question(random: Random) -> Question:
    regrets = [*random.sample(range(1, 13), 2), -random.randint(1, 9)]
    random.shuffle(regrets)
    fold, call, rise = regrets
    total = sum(max(0, each) for each in regrets)
    prompt = _(
        "A learner's regrets are {fold} for folding, {call} for calling and {rise} for raising. "
        "With regret matching, how often does it call?",
        fold=fraction(fold),
        call=fraction(call),
        rise=fraction(rise),
    )
    working = _(
        "A negative regret counts as 0. Calling then has {share} of the total, {total}.",
        share=max(0, call),
        total=total,
    )
    mistakes = [Fraction(max(0, each), total) for each in regrets]
    mistakes += [Fraction(abs(call), sum(map(abs, regrets))), Fraction(1, 3)]
    return number_question(random, prompt, Fraction(max(0, call), total), mistakes, working)


LESSON = Lesson(
    topic="regret-to-poker",
    title=N_("From regret to poker"),
    summary=N_("How a program learns to bluff"),
    # Translators: search terms, between commas; use as many as suit.
    aliases=N_(
        "cfr, counterfactual regret minimisation, counterfactual regret minimization, regret "
        "matching, kuhn poker, self-play"
    ),
    opening=_opening,
    states=(range(1, 2),),
    idea=N_(
        "Put a small learner at every point where a player decides. Each plays a move more, the "
        "more it regrets not having played it. In a two-player zero-sum game, their average play "
        "nears an equilibrium. This is **counterfactual regret minimisation**, or CFR."
    ),
    knob=Knob(N_("Rounds of practice"), (1, 10, 100, 1000), 10, number),
    page=_page,
    formulas=_formulas,
    question=_question,
    tree=_tree,
    watch_poker="kuhn-poker",
)
