from dataclasses import replace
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


def _tree(fight: int) -> Tree:
    return with_endings("entry", [(0, 2), (-1, fight), (1, 1)])


def _opening(turn: Turn) -> Scene:
    task = _(
        "You could open a shop in a town that has one. Its owner, the incumbent, swears to fight "
        "you. Your payoff is the first number. Do you move in?"
    )
    tree = _tree(turn.setting)
    choices = pick_one(tree.nodes[0].moves)
    if not turn.state:
        return Scene(task, tree_figure(tree), choices)
    plans = (pure(turn.state[0], 2),), solve_tree(tree).strategies[1]
    outcome = _(
        "You get **{payoff}**. Once you are in, their best move is **{move}**, whatever they "
        "swore.",
        payoff=fraction(tree.values(plans)[0][0]),
        move=tree.nodes[2].moves[plans[1][0].index(1)],
    )
    return Scene(task, tree_figure(tree, plans), choices, outcome, done=True)


def _page(visit: Visit) -> Page:
    tree = _tree(visit.setting)
    plans = solve_tree(tree).strategies
    if plans[1][0][0]:
        caption = _(
            "A fight pays {fight}, and making room {room}. Now the threat is credible, so you "
            "stay out and it is never tested."
        )
    else:
        caption = _(
            "A fight pays {fight}, and making room {room}, so you move in. Staying out for fear "
            "of a fight is a Nash equilibrium too, but it rests on an empty threat."
        )
    fight, room = (fraction(node.payoffs[1]) for node in tree.nodes[-2:])
    return Page(tree_figure(tree, plans), caption.format(fight=fight, room=room))


def _formulas() -> tuple[Formula, ...]:
    words = _(
        "A **subgame** is the rest of the game from a point *h* that everyone knows has been "
        "reached. In each one, no player *i* gains by swapping their plan *s* for another, *t*."
    )
    return (Formula(_("Subgame perfection"), (r"u_i(s\,|\,h) ≥ u_i(t_i, s_{-i}\,|\,h)",), words),)


def _question(random: Random) -> Question:
    low, out, high = sorted(random.sample(range(-5, 10), 3))
    low, out = (out, low) if random.random() < 1 / 3 else (low, out)
    fight, room = random.sample(range(-5, 10), 2)
    tree = with_endings("entry", [(out, 10), (low, fight), (high, room)])
    solution = solve_tree(tree)
    prompt = _(
        "Stay out, and you get {out}. Move in, and the incumbent either fights (you {low}, they "
        "{fight}) or makes room (you {high}, they {room}). What do you get in the subgame-perfect "
        "equilibrium?",
        out=fraction(out),
        low=fraction(low),
        fight=fraction(fight),
        high=fraction(high),
        room=fraction(room),
    )
    working = _(
        "They would take the {best}, so moving in gets you {entered}. You pick the better of that "
        "and {out}.",
        best=fraction(max(fight, room)),
        entered=fraction(tree.values(solution.strategies)[2][0]),
        out=fraction(out),
    )
    mistakes = low, out, high, fight, room, high + 1
    question = number_question(random, prompt, solution.payoffs[0], mistakes, working)
    return replace(question, figure=tree_figure(tree, solution.strategies))


LESSON = Lesson(
    topic="credible-threats",
    title=N_("Credible threats"),
    summary=N_("Would they really do it?"),
    # Translators: search terms, between commas; use as many as suit.
    aliases=N_(
        "subgame, subgame perfect equilibrium, subgame perfect nash equilibrium, subgame "
        "perfection, spe, spne, non-credible threat, empty threat, entry deterrence, market "
        "entry, sequential game"
    ),
    # Translators: search terms, between commas; use as many as suit.
    nearest_to=N_("centipede game"),
    opening=_opening,
    states=(range(2),),
    idea=N_(
        "A threat is **credible** only if carrying it out would pay when the time came. So work "
        "backwards from the last move. Plans that are an equilibrium from every point on, even "
        "points never reached, are **subgame perfect**."
    ),
    knob=Knob(N_("A fight pays the incumbent"), (-1, 0, 2), -1, fraction),
    page=_page,
    formulas=_formulas,
    question=_question,
    tree=_tree,
)
