from fractions import Fraction
from functools import partial
from random import Random

from bot.core.games.matrix_game import MatrixGame
from bot.core.groups.guess import Guess
from bot.features.lessons.course.lesson import Knob, Lesson, Page, Scene, Turn, Visit
from bot.features.lessons.course.notation import Formula, amount
from bot.features.lessons.course.openings import amounts_figure, pick_one, unknown_figure
from bot.features.lessons.course.questions import Question, number_question
from bot.features.lessons.course.variants import for_two
from bot.i18n import N_, _, listed

_GUESSES = 0, 20, 35, 50
_ROOM_LEVELS = 0, 0, 1, 1, 1, 2, 2, 3


def _level(steps: int) -> int:
    return round(50 * Guess().fraction ** steps)


def _levels(steps: int) -> list[tuple[str, int]]:
    return [(_("Level {number}", number=step), _level(step)) for step in range(steps + 1)]


def _table(_steps: int) -> MatrixGame:
    return for_two(_("Reasoning about others"), Guess(), [_level(step) for step in range(4)])


def _opening(turn: Turn) -> Scene:
    task = _(
        "You and eight others each pick a number from 0 to 100. Whoever is nearest to two thirds "
        "of the average wins. What do you pick?"
    )
    choices = pick_one(list(map(str, _GUESSES)))
    levels = dict(_levels(max(_ROOM_LEVELS)))
    if not turn.state:
        return Scene(task, unknown_figure(_("Guesses"), [_("You"), *levels]), choices)
    hand = _GUESSES[turn.state[0]], *map(_level, _ROOM_LEVELS)
    game = Guess(len(hand))
    target = game.target(hand)
    guesses = [(_("You"), hand[0]), *levels.items()]
    figure = amounts_figure(_("Guesses"), guesses, (0, 55), 0, (float(target), amount(target)))
    outcome = _(
        "The others picked {guesses}. The target is {target}, so **{winner}** wins.",
        guesses=listed(map(str, hand[1:])),
        target=amount(target),
        winner=hand[max(range(game.seats), key=partial(game.payoff, hand))],
    )
    return Scene(task, figure, choices, outcome, done=True)


def _page(visit: Visit) -> Page:
    steps = visit.setting
    caption = _(
        "Level {steps} expects an average of about {average}, and so picks **{guess}**.",
        steps=steps,
        average=_level(steps - 1),
        guess=_level(steps),
    )
    return Page(amounts_figure(_("Guesses"), _levels(steps), (0, 55), steps), caption)


def _formulas() -> tuple[Formula, ...]:
    words = _(
        "Each step multiplies the guess by *p*, here two thirds. Reaching 0 takes **common "
        "knowledge**: all reason well, all know that they do, all know that too, and so on."
    )
    return (Formula(_("Steps of reasoning"), (r"x_k = 50\,p^k → 0",), words),)


def _question(random: Random) -> Question:
    share, steps, start = (
        random.choice(Guess.settings["fraction"][1:5]),
        random.randint(2, 3),
        random.randint(30, 70),
    )
    chain = [start * share**step for step in range(steps + 3)]
    prompt = _(
        "The target is {share} of a large room's average. Level 0 picks {start}, and each level "
        "replies to the one below. What does level {steps} pick, to the nearest whole number?",
        share=share,
        start=start,
        steps=steps,
    )
    working = _(
        "Multiply by {share} at each step: {chain}.",
        share=share,
        chain=" → ".join(map(amount, chain[: steps + 1])),
    )
    rounded = [int(each + Fraction(1, 2)) for each in chain]
    return number_question(random, prompt, rounded[steps], [0, *rounded], working)


LESSON = Lesson(
    topic="reasoning-about-others",
    title=N_("Reasoning about others"),
    summary=N_("Think one step further than the room"),
    # Translators: search terms, between commas; use as many as suit.
    aliases=N_(
        "level-k, level-k thinking, beauty contest, p-beauty contest, keynesian beauty contest, "
        "guess two thirds of"
        "the average, guessing game, common knowledge, bounded rationality"
    ),
    # Translators: search terms, between commas; use as many as suit.
    nearest_to=N_("rationalisability, cognitive hierarchy"),
    opening=_opening,
    states=(range(len(_GUESSES)),),
    idea=N_(
        "A **level 0** player guesses at random, 50 on average. Level 1 replies to that, level 2 "
        "to level 1, and so on down to the equilibrium, 0. People stop early: in Nagel's (1995) "
        "study the first guesses averaged 36.7. To win, go one step further than the room."
    ),
    knob=Knob(N_("Steps of reasoning"), (1, 2, 3, 6), 2),
    page=_page,
    formulas=_formulas,
    question=_question,
    table=_table,
    preset=lambda _steps: "guess",
)
