from fractions import Fraction
from random import Random

from bot.core.games.trees.analysis import beliefs, subgame_perfect
from bot.core.games.trees.solution import solve_tree
from bot.core.games.trees.strategic_form import pure
from bot.core.games.trees.tree import Profile, Tree
from bot.features.lessons.course.lesson import Knob, Lesson, Page, Scene, Turn, Visit
from bot.features.lessons.course.notation import Formula
from bot.features.lessons.course.openings import pick_one
from bot.features.lessons.course.questions import Question, number_question
from bot.features.lessons.course.variants import with_endings
from bot.i18n import N_, _, percent
from bot.screens.pictures.tree import tree_figure

# For each setting: the chance of being strong, and what quiche is worth to the weak.
_CASES = (Fraction(9, 10), 1), (Fraction(9, 10), 3), (Fraction(1, 5), 1)


def _game(strong: Fraction, taste: int) -> Tree:
    endings = (1, 0), (3, 1), (0, 0), (2, 1), (0, 1), (2, 0), (taste, 1), (taste + 2, 0)
    return with_endings("beer-quiche", endings, (strong, 1 - strong))


def _tree(setting: int) -> Tree:
    return _game(*_CASES[setting])


def _equilibrium(tree: Tree) -> Profile:
    """The one in which the strong have beer, and quiche is met with a duel."""
    found = subgame_perfect(tree, solve_tree(tree).strategies)
    assert found
    return max(found.profiles, key=lambda plans: (plans[0][0], plans[1][1]))


def _strong_if_beer(tree: Tree, plans: Profile) -> Fraction:
    belief = beliefs(tree, plans, tree.information_sets[1][0])
    assert belief
    return belief[0]


def _opening(turn: Turn) -> Scene:
    task = _(
        "You are weak, and you like quiche. Most people are strong, and like beer. A rival who "
        "wants to duel only the weak is watching. Your payoff is the first number. What do you "
        "order?"
    )
    tree = _tree(0)
    weak = tree.children[0][1]
    choices = pick_one(tree.nodes[weak].moves)
    if not turn.state:
        return Scene(task, tree_figure(tree), choices)
    [order], ((strong, _weak), replies) = turn.state, _equilibrium(tree)
    plans = (strong, pure(order, 2)), replies
    if replies[order][0]:
        outcome = _("Quiche gives you away, and they duel you. You get **{payoff}**.")
    else:
        outcome = _("You pass for strong, and they walk away. You get **{payoff}**.")
    outcome = outcome.format(payoff=tree.values(plans)[weak][0])
    return Scene(task, tree_figure(tree, plans), choices, outcome, done=True)


def _page(visit: Visit) -> Page:
    tree, (strong, taste) = _tree(visit.setting), _CASES[visit.setting]
    plans = _equilibrium(tree)
    caption = _(
        "Here {strong} are strong, and quiche is worth {taste} to the weak. They order beer "
        "{fake} of the time, so a beer drinker is strong with chance **{belief}**.",
        strong=percent(float(strong)),
        taste=taste,
        fake=percent(float(plans[0][1][0])),
        belief=percent(float(_strong_if_beer(tree, plans))),
    )
    return Page(tree_figure(tree, plans), caption)


def _formulas() -> tuple[Formula, ...]:
    words = _(
        "A share *p* are strong and all order beer, as do a share *f* of the weak. Then *μ* is "
        "the chance that a beer drinker is strong. After a signal that nobody sends, the rule "
        "allows any belief."
    )
    return (Formula(_("Bayes' rule"), (r"μ = \dfrac{p}{p + (1 - p)f}",), words),)


def _question(random: Random) -> Question:
    strong, weak, fake = (
        random.randint(2, 12),
        12 * random.randint(1, 3),
        Fraction(random.choice((2, 3, 4, 6, 8, 9)), 12),
    )
    prior = Fraction(strong, strong + weak)
    plans = (pure(0, 2), (fake, 1 - fake)), (pure(0, 2),) * 2
    prompt = _(
        "A bar has {strong} strong people and {weak} weak ones. All the strong order beer, and so "
        "do {fake} of the weak. What is the chance that a beer drinker is strong?",
        strong=strong,
        weak=weak,
        fake=fake,
    )
    working = _(
        "Beer drinkers number {total}, and {strong} of them are strong.",
        total=strong + weak * fake,
        strong=strong,
    )
    belief = _strong_if_beer(_game(prior, 1), plans)
    return number_question(random, prompt, belief, (prior, 1 - belief, fake, 1 - prior, 1), working)


LESSON = Lesson(
    topic="signalling",
    title=N_("Signalling"),
    summary=N_("When an action says who you are"),
    # Translators: search terms, between commas; use as many as suit.
    aliases=N_(
        "signaling, signalling game, perfect bayesian equilibrium, pbe, pooling equilibrium, "
        "separating equilibrium, beer and quiche, beliefs, bayes' rule, asymmetric information"
    ),
    # Translators: search terms, between commas; use as many as suit.
    nearest_to=N_("sequential equilibrium, intuitive criterion, screening, adverse selection"),
    opening=_opening,
    states=(range(2),),
    idea=N_(
        "A signal tells types apart only if it costs too much to fake. If all types act alike "
        "they **pool**, and if not they **separate**. In a **perfect Bayesian equilibrium**, "
        "beliefs follow Bayes' rule, and every move is a best reply to them."
    ),
    knob=Knob.of_words(N_("Equilibrium"), N_("Pooling"), N_("Separating"), N_("Partial")),
    page=_page,
    formulas=_formulas,
    question=_question,
    tree=_tree,
)
