from fractions import Fraction
from functools import partial
from random import Random

from bot.core.games.replies import pure_equilibria
from bot.features.lessons.course.lesson import Choice, Knob, Lesson, Page, Scene, Turn, Visit
from bot.features.lessons.course.notation import Formula
from bot.features.lessons.course.questions import Question, number_question
from bot.features.lessons.pictures.diagrams import road_chart
from bot.features.lessons.rules.location import location_game, market_share
from bot.i18n import N_, _, number, percent
from bot.screens.figure import Figure

_MILES = 10
_PLACES = [Fraction(mile, _MILES) for mile in range(_MILES + 1)]


def _figure(own: int, rival: int) -> tuple[Figure, str]:
    """The road, and the reader's share of it."""
    share = float(market_share(_PLACES[own], _PLACES[rival]))
    chart = partial(road_chart, own / _MILES, rival / _MILES, share)
    return Figure(
        _("A road with two dealers, coloured by whose customers live where."), chart
    ), percent(share)


def _opening(turn: Turn) -> Scene:
    task = _(
        "You and a rival sell the same cars on one road. Pick your mile, and they "
        "will move to suit themselves. Can you keep half the customers?"
    )
    choices = [[Choice(str(mile), (mile,)) for mile in range(1, _MILES, 2)]]
    if not turn.state:
        return Scene(task, _figure(2, 8)[0], choices)
    [own] = turn.state
    rival = max(range(_MILES + 1), key=lambda mile: market_share(_PLACES[mile], _PLACES[own]))
    figure, share = _figure(own, rival)
    if own == rival:
        outcome = _(
            "They move in beside you, and you keep **{share}**. Now neither of you can "
            "gain by moving.",
            share=share,
        )
    else:
        outcome = _(
            "They move next door, to mile {mile}, and take the longer side. You keep **{share}**.",
            mile=rival,
            share=share,
        )
    return Scene(task, figure, choices, outcome, done=own == rival)


def _page(visit: Visit) -> Page:
    [(_own, rival)] = pure_equilibria(location_game(_PLACES))
    figure, share = _figure(visit.setting, rival)
    if visit.setting == rival:
        moral = _("Whoever moves now loses customers: this is the only equilibrium.")
    else:
        moral = _("Moving closer keeps everyone behind you, and wins some in between.")
    result = _(
        "With your rival at mile {rival}, mile {own} gets you {share}.",
        rival=rival,
        own=visit.setting,
        share=share,
    )
    return Page(figure, f"{result} {moral}")


def _formulas() -> tuple[Formula, ...]:
    return (
        Formula(
            _("Your share of the road"),
            (r"x < y:\quad s = \dfrac{x + y}{2}", r"x > y:\quad s = 1 - \dfrac{x + y}{2}"),
            _(
                "The road runs from 0 to 1, with you at *x* and your rival at *y*. You get "
                "everyone on your side of the midpoint, or half if you share a spot. The "
                "model is Hotelling's (1929)."
            ),
        ),
    )


def _question(random: Random) -> Question:
    length = random.choice((20, 25, 50))
    rival, own = random.sample(range(1, length), 2)
    share, border = market_share(Fraction(own, length), Fraction(rival, length)), (own + rival) / 2
    mistakes = (
        1 - share,
        Fraction(1, 2),
        Fraction(own, length),
        1 - Fraction(own, length),
        Fraction(abs(own - rival), length),
    )
    return number_question(
        random,
        _(
            "On a road of {length} miles, you build at mile {own} and your rival at mile "
            "{rival}. What share of the customers is yours?",
            length=length,
            own=own,
            rival=rival,
        ),
        share,
        mistakes,
        _(
            "Customers split halfway between you, at mile {border}. Your side is {miles} "
            "of the {length} miles.",
            border=number(border, 1),
            miles=number(float(share * length), 1),
            length=length,
        ),
        lambda value: percent(float(value), 1),
    )


LESSON = Lesson(
    topic="car-dealers",
    title=N_("Two car dealers"),
    summary=N_("Why rivals end up next door"),
    # Translators: search terms, between commas; use as many as suit.
    aliases=N_("hotelling, hotelling's law, location game, median voter, ice cream sellers"),
    opening=_opening,
    states=(range(_MILES + 1),),
    idea=N_(
        "Customers drive to the nearer dealer. Spreading out would save them a "
        "journey, yet the dealers end up side by side in the middle, since moving "
        "away gives up customers."
    ),
    knob=Knob(N_("Build at mile"), (1, 3, 5, 8), 1),
    page=_page,
    formulas=_formulas,
    question=_question,
)
