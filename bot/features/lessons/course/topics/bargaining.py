from fractions import Fraction
from random import Random

from bot.core.games.trees.solution import solve_tree
from bot.core.games.trees.strategic_form import pure
from bot.core.games.trees.tree import END, Node, Tree
from bot.features.lessons.course.lesson import Knob, Lesson, Page, Scene, Turn, Visit
from bot.features.lessons.course.notation import Formula
from bot.features.lessons.course.openings import pick_one
from bot.features.lessons.course.questions import Question, number_question
from bot.i18n import N_, _
from bot.screens.pictures.tree import tree_figure

_POT, _OFFERS = 100, (10, 30, 50, 70)


def _tree(left: int) -> Tree:
    nodes = [Node(0, tuple(_("Offer {amount}", amount=offer) for offer in _OFFERS))]
    for at, offer in enumerate(_OFFERS):
        nodes.append(Node(1, (_("Accept"), _("Refuse")), at))
        for own, other in ((_POT - offer, offer), (0, left)):
            nodes.append(Node(END, payoffs=(Fraction(own), Fraction(other))))
    return Tree(tuple(nodes), (_("You"), _("Rival")), _("Bargaining"))


def _opening(turn: Turn) -> Scene:
    task = _(
        "Offer your rival part of {pot}. If they refuse, the pot shrinks to {left}, and they make "
        "the last offer, which lets them keep it all. How much do you offer?",
        pot=_POT,
        left=turn.setting,
    )
    tree, choices = _tree(turn.setting), pick_one(list(map(str, _OFFERS)))
    if not turn.state:
        return Scene(task, tree_figure(tree), choices)
    solution = solve_tree(tree)
    plans = (pure(turn.state[0], len(_OFFERS)),), solution.strategies[1]
    if kept := tree.values(plans)[0][0]:
        outcome = _(
            "They accept, and you keep **{kept}**. The most you can keep is {best}.",
            kept=kept,
            best=solution.payoffs[0],
        )
    else:
        outcome = _("They refuse, since waiting pays them more. You get **0**.")
    return Scene(task, tree_figure(tree, plans), choices, outcome, done=bool(kept))


def _page(visit: Visit) -> Page:
    tree = _tree(visit.setting)
    solution = solve_tree(tree)
    kept, offer = solution.payoffs
    caption = _(
        "Saying no gets them {left}. Your lowest offer that beats it is **{offer}**, so you keep "
        "**{kept}**.",
        left=visit.setting,
        offer=offer,
        kept=kept,
    )
    return Page(tree_figure(tree, solution.strategies), caption)


def _formulas() -> tuple[Formula, ...]:
    words = _(
        "Suppose offers alternate for ever, and each refusal multiplies the pot by *δ*. Whoever "
        "offers keeps a share *x*, after paying the other what they would keep next turn. The "
        "more patient both are, the nearer it is to half."
    )
    return (Formula(_("Alternating offers"), (r"x = 1 - δx", r"x = \dfrac{1}{1 + δ}"), words),)


def _question(random: Random) -> Question:
    third, second, first = sorted(random.sample(range(5, 125, 5), 3))
    offer = second - third
    prompt = _(
        "You offer a split of {first}. If refused, they offer a split of {second}. If you refuse, "
        "you make the last offer, on {third}. Anyone accepts what waiting would get them. How "
        "much do you keep?",
        first=first,
        second=second,
        third=third,
    )
    working = _(
        "You could keep the last {third}. So they would offer you that, and keep {offer}. Offer "
        "them {offer} now, and keep the rest.",
        third=third,
        offer=offer,
    )
    mistakes = first, first - second, first - third, third, offer, first // 2
    return number_question(random, prompt, first - offer, mistakes, working)


LESSON = Lesson(
    topic="bargaining",
    title=N_("Bargaining"),
    summary=N_("Who can afford to say no?"),
    # Translators: search terms, between commas; use as many as suit.
    aliases=N_(
        "ultimatum game, alternating offers, rubinstein, negotiation, outside option, shrinking pie"
    ),
    # Translators: search terms, between commas; use as many as suit.
    nearest_to=N_("nash bargaining"),
    opening=_opening,
    states=(range(len(_OFFERS)),),
    idea=N_(
        "Your share of a deal depends on what each side gets by saying no. Work that out from the "
        "last offer backwards, and offer just enough. With nothing to fall back on, it is the "
        "**ultimatum game**, where real people refuse offers that feel unfair."
    ),
    knob=Knob(N_("Left after a refusal"), (0, 20, 40, 60), 40),
    page=_page,
    formulas=_formulas,
    question=_question,
    tree=_tree,
)
