from fractions import Fraction
from functools import partial

from bot.core.games.replies import pure_equilibria
from bot.features.lessons.course.lesson import Figure, Formula, Knob, Lesson, Page, Question, Visit
from bot.features.lessons.pictures.diagrams import road_chart
from bot.features.lessons.rules.location import location_game, market_share

_MILES = 10
_PLACES = [Fraction(mile, _MILES) for mile in range(_MILES + 1)]


def _page(visit: Visit) -> Page:
    [(_, rival_mile)] = pure_equilibria(location_game(_PLACES))
    own, rival = _PLACES[visit.setting], _PLACES[rival_mile]
    share = float(market_share(own, rival))
    if own == rival:
        moral = "Now whoever moves loses customers: this is the only equilibrium."
    else:
        moral = "Moving towards your rival keeps everyone behind you, and wins some in between."
    chart = partial(road_chart, float(own), float(rival), share)
    return Page(
        Figure("A road with two dealers, coloured by whose customers live where.", chart),
        f"With your rival at mile {rival_mile}, mile {visit.setting} gets you {share:.0%}. {moral}",
    )


def _formulas() -> tuple[Formula, ...]:
    return (
        Formula(
            "Your share of the road",
            (r"x < y:\quad s = \dfrac{x + y}{2}", r"x > y:\quad s = 1 - \dfrac{x + y}{2}"),
            "The road runs from 0 to 1, with you at *x* and your rival at *y*. You get everyone "
            "on your side of the midpoint, or half if you share a spot. From the middle you get "
            "at least half, wherever your rival goes. The model is Hotelling's (1929).",
        ),
    )


def _question() -> Question:
    shares = {f"Mile {mile}": market_share(_PLACES[mile], _PLACES[2]) for mile in (3, 5, 8)}
    return Question(
        f"Your rival has built at mile 2 of {_MILES}, and cannot move. Where should you build?",
        tuple(shares),
        max(shares, key=shares.__getitem__),
        " ".join(f"{place} gets {float(share):.0%}." for place, share in shares.items())
        + " Build next door, on the longer side. The middle is safe, but against a mistake you "
        "can do better.",
    )


LESSON = Lesson(
    topic="car-dealers",
    title="Two car dealers",
    summary="Why rivals end up next door",
    aliases=("hotelling", "hotelling's law", "location game", "median voter", "ice cream sellers"),
    idea=f"Two dealers sell the same cars on a {_MILES}-mile road. Customers live all along it, "
    "and drive to the nearer one. Spreading out would save them a journey, yet the dealers end "
    "up side by side in the middle. Move yours to see why.",
    knob=Knob("Build at mile", {1: "1", 3: "3", 5: "5", 8: "8"}, 1),
    page=_page,
    formulas=_formulas,
    question=_question,
)
