from fractions import Fraction
from functools import partial

from bot.core.games import equilibria
from bot.core.games.game import COLUMN, ROW, Game, from_payoffs
from bot.core.games.presets import PRESETS
from bot.core.games.replies import earnings, expected_payoffs
from bot.core.games.writing import exact
from bot.features.lessons.course.lesson import Figure, Formula, Knob, Lesson, Page, Question, Visit
from bot.features.lessons.course.notation import mix_in_words, tex
from bot.features.lessons.pictures.diagrams import goal_chart

_PENALTY = PRESETS["penalty-kick"]
# By setting: how often a shot down the middle scores if the keeper dives, and if not.
_CENTRE_SHOTS = {1: (Fraction("0.9"), Fraction("0.3")), 2: (Fraction("0.6"), Fraction("0.1"))}


def _game(setting: int) -> tuple[Game, tuple[str, ...]]:
    """The shots to the sides never change, so that the knob shows what the centre alone adds."""
    if setting not in _CENTRE_SHOTS:
        return _PENALTY, ("Left", "Right")
    (a, b), (c, d) = _PENALTY.row_payoffs
    dives, stays = _CENTRE_SHOTS[setting]
    # Against a shot to the side, staying is as bad as diving the wrong way.
    rows = [(a, b, b), (dives, stays, dives), (c, c, d)]
    return from_payoffs(rows), ("Left", "Centre", "Right")


def _page(visit: Visit) -> Page:
    game, names = _game(visit.setting)
    [(shots, dives)] = equilibria(game)
    value, _ = expected_payoffs(game, (shots, dives))
    worst = min(earnings(game, ROW, dives))
    chart = partial(goal_chart, names, list(map(float, shots)), list(map(float, dives)))
    return Page(
        Figure(f"A goal. The keeper covers {mix_in_words(names, dives)}.", chart),
        f"The kicker aims {mix_in_words(names, shots)}, and scores {float(value):.1%}. "
        + f"The centre would score only {float(worst):.0%}, so it is never used. " * (worst < value)
        + "\n-# Made-up figures. Left is the kicker's left.",
    )


def _formulas() -> tuple[Formula, ...]:
    (a, b), (c, d) = (map(exact, row) for row in _PENALTY.row_payoffs)
    [mixes] = equilibria(_PENALTY)
    value, _ = expected_payoffs(_PENALTY, mixes)
    return (
        Formula(
            "The kicker's mix",
            (f"{a}p + {c}(1 - p)", f"= {b}p + {d}(1 - p)", f"p = {tex(mixes[ROW][0])}"),
            f"A shot to the left scores {a} of the time if the keeper dives that way, and {b} "
            f"if not. One to the right scores {d} and {c}. Shoot left with the chance *p* at "
            "which both dives concede alike.",
        ),
        Formula(
            "The keeper's mix",
            (
                f"{a}q + {b}(1 - q)",
                f"= {c}q + {d}(1 - q)",
                rf"q = {tex(mixes[COLUMN][0])},\quad \text{{value}} = {tex(value)}",
            ),
            "Dive left with the chance *q* at which both shots score alike. Notice that you find "
            "one side's mix from the *other* side's choice. Were both sides of the goal the "
            "same, both mixes would be halves.",
        ),
    )


def _question() -> Question:
    (a, b), right = _PENALTY.row_payoffs
    [(before, _)] = equilibria(_PENALTY)
    [(after, dives)] = equilibria(from_payoffs([(a, Fraction(1)), right]))
    return Question(
        "The kicker practises shooting left. When the keeper goes the wrong way, that shot now "
        f"scores 100% instead of {float(b):.0%}. In the new equilibrium, does the kicker shoot "
        "left more often, or less?",
        ("More", "The same", "Less"),
        "Less" if after[0] < before[0] else "More",
        f"Shots to the left fall from {float(before[0]):.0%} to {float(after[0]):.0%}. The keeper "
        f"respects the better shot and dives left more, {float(dives[0]):.0%} of the time, "
        "which opens up the right.",
    )


LESSON = Lesson(
    topic="penalty-kicks",
    title="Penalty kicks",
    summary="Mixed strategies on a football pitch",
    aliases=("penalty", "penalties", "football", "soccer", "goalkeeper", "indifference"),
    idea="A keeper must dive before seeing where the ball goes, so both sides have to mix. "
    "The right mix leaves the *other* side with nothing to choose between the options that it "
    "uses. Palacios-Huerta (2003) found that professionals come close to it.",
    knob=Knob("A shot down the middle", {0: "None", 1: "Good", 2: "Weak"}, 0),
    page=_page,
    formulas=_formulas,
    question=_question,
    solve="penalty-kick",
)
