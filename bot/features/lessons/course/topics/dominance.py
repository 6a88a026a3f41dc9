from fractions import Fraction
from random import Random

from bot.core.games import equilibria
from bot.core.games.dominance import dominated_options
from bot.core.games.matrix_game import COLUMN, ROW, MatrixGame, from_payoffs
from bot.core.games.presets import PRESETS
from bot.core.games.replies import best_replies, expected_payoffs
from bot.features.lessons.course import openings
from bot.features.lessons.course.lesson import Choice, Knob, Lesson, Page, Scene, Turn, Visit
from bot.features.lessons.course.notation import Formula, as_percent, lettered, tex, text_table
from bot.features.lessons.course.questions import Question
from bot.features.lessons.course.variants import of_chances
from bot.i18n import N_, _, listed, percent
from bot.screens.words.presets import in_language

_TABLE = "third-and-short"
_OPENING = 80


def _game(guarded_run: int) -> MatrixGame:
    (_guarded, unguarded), passes = PRESETS[_TABLE].row_payoffs
    return of_chances(_TABLE, [(Fraction(guarded_run, 100), unguarded), passes])


def _opening(turn: Turn) -> Scene:
    game = in_language(_game(_OPENING))
    task = _(
        "American football, a yard to go. These are your chances, and the defence has "
        "a spy in your huddle. What do you call?"
    )
    # Each choice also sets the knob, so that Why? explains the table that was played.
    choices = [[Choice(name, (row,), _OPENING) for row, name in enumerate(game.row_names)]]
    if not turn.state:
        return Scene(task, openings.table_figure(game), choices)
    [row], [dominated] = turn.state, dominated_options(game, ROW)
    worst = min(game.row_payoffs[row])
    outcome = _("They are ready for it, and your chance is **{odds}**.", odds=percent(float(worst)))
    if row == dominated.by:
        moral = _(
            "Even so, that beats any pass. With the better row in every column, you have "
            "nothing to hide."
        )
    else:
        moral = _("A run would have done better, whichever defence they chose.")
    figure = openings.table_figure(game, [(row, game.row_payoffs[row].index(worst))])
    return Scene(task, figure, choices, f"{outcome} {moral}", done=True)


def _page(visit: Visit) -> Page:
    game = in_language(_game(visit.setting))
    dominated = dominated_options(game, ROW)
    if not dominated:
        [((run, _pass), _defence)] = equilibria(game)
        caption = _(
            "Each play is better against one defence, so **neither dominates**. Run "
            "{share} of the time: a team that always runs makes the pass pay.",
            share=run,
        )
    elif dominated[0].strictly:
        caption = _("Running is always better: it **strictly dominates**. Never pass.")
    else:
        caption = _("Running is never worse and sometimes better: it **weakly dominates**.")
    best = sorted(best_replies(game, ROW))
    return Page(openings.table_figure(game, best), caption + "\n-# " + _("Made-up figures."))


def _formulas() -> tuple[Formula, ...]:
    game = PRESETS[_TABLE]
    [mixes] = equilibria(game)
    return (
        Formula(
            _("Better in every column"),
            (r"u(a, j) > u(b, j)",),
            _(
                "If this holds for every *j*, *a* strictly dominates *b*, and no equilibrium "
                "uses *b*. Cross it out and look again: that is **iterated deletion**. With some "
                "ties the dominance is weak, and crossing out can lose equilibria."
            ),
        ),
        Formula(
            _("When nothing dominates"),
            (
                rf"p = {tex(mixes[ROW][0])},\quad q = {tex(mixes[COLUMN][0])}",
                f"v = {tex(expected_payoffs(game, mixes)[ROW])}",
            ),
            _(
                "At 55%, you run with chance *p*, they guard the run with chance *q*, and you "
                "succeed with chance *v*. Better on average is not the same as dominant."
            ),
        ),
    )


def _question(random: Random) -> Question:
    while True:
        payoffs = random.sample(range(10), 9)
        game = lettered(from_payoffs([payoffs[:3], payoffs[3:6], payoffs[6:]]))
        if len(found := dominated_options(game, ROW)) == 1:
            break
    [beaten], names = found, game.row_names
    pairs = zip(game.row_payoffs[beaten.by], game.row_payoffs[beaten.option], strict=True)
    prompt = _("You pick a row and win the number shown. Which row does another row dominate?")
    working = _(
        "{better} beats it in every column: {comparisons}.",
        better=names[beaten.by],
        comparisons=listed(f"{high} > {low}" for high, low in pairs),
    )
    return Question(f"{prompt}\n{text_table(game)}", names, names[beaten.option], working)


LESSON = Lesson(
    topic="dominance",
    title=N_("Dominance"),
    summary=N_("When one option is better whatever they do"),
    # Translators: search terms, between commas; use as many as suit.
    aliases=N_(
        "dominant strategy, dominated strategy, strict dominance, weak dominance, iterated "
        "deletion, iterated elimination, iterated dominance, iesds, iterated elimination of "
        "dominated strategies, strictly dominated, weakly"
        "dominated, iterated elimination of"
        "strictly dominated strategies, iterated deletion of dominated strategies, third and "
        "short, american football"
    ),
    opening=_opening,
    states=(range(2),),
    idea=N_(
        "One option **dominates** another if it does better whatever the other side "
        "does. Look for that first, since it needs no guessing. The outlines mark "
        "your best reply in each column."
    ),
    knob=Knob(N_("A guarded run succeeds"), (55, 65, 75, 80), 55, as_percent),
    page=_page,
    formulas=_formulas,
    question=_question,
    table=_game,
)
