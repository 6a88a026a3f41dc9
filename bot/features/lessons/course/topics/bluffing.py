from fractions import Fraction
from random import Random

from bot.core.games.trees.solution import solve_tree
from bot.core.games.trees.strategic_form import pure
from bot.core.games.trees.tree import Tree
from bot.features.lessons.course.lesson import Knob, Lesson, Page, Scene, Turn, Visit
from bot.features.lessons.course.notation import Formula, fraction
from bot.features.lessons.course.openings import pick_one
from bot.features.lessons.course.questions import Question, number_question
from bot.features.lessons.course.variants import with_endings
from bot.i18n import N_, _
from bot.screens.pictures.tree import tree_figure

_BLUFFS = [Fraction(thirds, 3) for thirds in range(4)]


def _tree(bet: int, ante: int = 1) -> Tree:
    won = ante + bet, ante, -ante, -ante - bet, ante, -ante
    return with_endings("stripped-down-poker", [(each, -each) for each in won])


def _opening(turn: Turn) -> Scene:
    task = _(
        "You each put in 1, and only you get a card. At a showdown a king wins and a queen loses. "
        "You always bet a king, and your rival knows your habits. How often do you bet {bet} more "
        "on a queen?",
        bet=turn.setting,
    )
    tree, choices = _tree(turn.setting), pick_one(list(map(fraction, _BLUFFS)))
    if not turn.state:
        return Scene(task, tree_figure(tree), choices)
    bluff = _BLUFFS[turn.state[0]]
    replies = [((pure(0, 2), (bluff, 1 - bluff)), (pure(move, 2),)) for move in range(2)]
    plans = min(replies, key=lambda each: tree.values(each)[0][0])
    outcome = _(
        "Against their best reply you average **{earned}** a hand. The best habit averages {best}.",
        earned=fraction(tree.values(plans)[0][0]),
        best=solve_tree(tree).payoffs[0],
    )
    return Scene(task, tree_figure(tree, plans), choices, outcome, done=True)


def _page(visit: Visit) -> Page:
    tree = _tree(visit.setting)
    solution = solve_tree(tree)
    (_king, queen), (facing,) = solution.strategies
    caption = _(
        "Bet every king, and bluff with **{bluff}** of your queens. They call **{call}** of the "
        "time, and you average {value} a hand.",
        bluff=queen[0],
        call=facing[0],
        value=solution.payoffs[0],
    )
    return Page(tree_figure(tree, solution.strategies), caption)


def _formulas() -> tuple[Formula, ...]:
    words = _(
        "With a pot *P* and a bet *B*, bluffing with a share *b* of queens leaves the caller "
        "indifferent. Calling with chance *c* does the same to a queen. The game is from Reiley, "
        "Urbancic and Walker (2008)."
    )
    return (
        Formula(
            _("Bluffing and calling"), (r"b = \dfrac{B}{P + B}", r"c = \dfrac{P}{P + B}"), words
        ),
    )


def _question(random: Random) -> Question:
    ante, bet = random.randint(1, 10), random.randint(1, 15)
    pot, [(call, fold)] = 2 * ante, solve_tree(_tree(bet, ante)).strategies[1]
    prompt = _(
        "The pot is {pot}, and your rival bets {bet} more. How often must you call, so that a "
        "bluff earns them no more and no less than folding?",
        pot=pot,
        bet=bet,
    )
    working = _(
        "A bluff wins {pot} if you fold, and loses {bet} if you call. These cancel when you call "
        "{pot} times in {total}.",
        pot=pot,
        bet=bet,
        total=pot + bet,
    )
    mistakes = fold, Fraction(1, 2), Fraction(ante, ante + bet), (1 + call) / 2, 1
    return number_question(random, prompt, call, mistakes, working)


LESSON = Lesson(
    topic="bluffing",
    title=N_("Bluffing"),
    summary=N_("How often to bet on a bad card"),
    # Translators: search terms, between commas; use as many as suit.
    aliases=N_(
        "bluff, poker, stripped-down poker, information set, imperfect information, pot odds"
    ),
    opening=_opening,
    states=(range(len(_BLUFFS)),),
    idea=N_(
        "Never bluff, and nobody pays to see your king. Always bluff, and you get called. So "
        "bluff just enough that calling and folding earn the same. The caller cannot tell your "
        "cards apart: both lie in one **information set**."
    ),
    knob=Knob(N_("Size of the bet"), (1, 2, 4), 1),
    page=_page,
    formulas=_formulas,
    question=_question,
    tree=_tree,
    watch_poker="stripped-down-poker",
)
