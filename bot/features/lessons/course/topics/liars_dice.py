from fractions import Fraction
from functools import partial

from bot.charts import theme
from bot.features.lessons.course.lesson import Figure, Formula, Knob, Lesson, Page, Question, Visit
from bot.features.lessons.pictures.plots import Bar, bar_chart
from bot.features.lessons.rules.dice import (
    ROLLS,
    Hand,
    Rank,
    doubting_value,
    lowest_to_doubt,
    rolls_at_least,
)
from bot.i18n import signed

_CLAIMS = {
    **{Hand(Rank.PAIR, face): f"Pair of {face}s" for face in (1, 3, 5)},
    Hand(Rank.TWO_PAIR, 2): "Two pair",
    Hand(Rank.THREE_OF_A_KIND): "Three alike",
    Hand(Rank.STRAIGHT, 5): "Straight",
}


def _page(visit: Visit) -> Page:
    charge = visit.setting / 100
    lowest = lowest_to_doubt(Fraction(visit.setting, 100))
    values = {claim: float(doubting_value(claim)) for claim in _CLAIMS}
    bars = [
        Bar(
            _CLAIMS[claim], value, signed(value, 2), theme.PLAYER if claim >= lowest else theme.GRID
        )
        for claim, value in values.items()
    ]
    mark = (-charge, f"Accept: {signed(-charge, 1)}")
    chart = partial(bar_chart, "What doubting each claim earns", bars, (-1, 1), mark)
    alt_text = "Doubting earns: " + ", ".join(f"{bar.name} {bar.reading}" for bar in bars)
    if charge:
        reason = f"Accepting costs {charge:g}, so even a losing doubt can be the lesser evil."
    else:
        reason = "That is where a claim becomes more often false than true."
    caption = f"The lowest claim to doubt: **{_CLAIMS[lowest].lower()}**. {reason}"
    return Page(Figure(alt_text, chart), caption)


def _formulas() -> tuple[Formula, ...]:
    pair, two_pair, three = (
        rolls_at_least(Hand(rank)) for rank in (Rank.PAIR, Rank.TWO_PAIR, Rank.THREE_OF_A_KIND)
    )
    return (
        Formula(
            "When to doubt",
            (r"D = P(\text{lie}) - P(\text{truth})", r"\text{doubt if }\ D > -c"),
            f"Of {ROLLS:,} rolls, {pair:,} are a pair or better, {two_pair:,} two pair or better, "
            f"and {three:,} three alike or better. Straights rank just above three alike.\n"
            "We assume that the roller claims the least allowed, and so lies only when the roll "
            "falls short. *c* is what accepting costs you: a charge, or the risk that you must "
            "lie next.",
        ),
    )


def _question() -> Question:
    claim = Hand(Rank.THREE_OF_A_KIND)
    true, value = rolls_at_least(claim), float(doubting_value(claim))
    return Question(
        "Your rival must claim three alike or better, rolls five dice, and does so. "
        "How often is that a lie?",
        ("24%", "52%", "76%", "94%"),
        f"{1 - true / ROLLS:.0%}",
        f"Only {true:,} of the {ROLLS:,} rolls are that good. At a stake of 1, doubting earns "
        f"{signed(value, 2)} on average.",
    )


LESSON = Lesson(
    topic="liars-dice",
    title="Liar's dice",
    summary="When to call a bluff",
    aliases=("liar dice", "bluffing", "bluff", "poker dice", "poker", "hidden information"),
    idea="Your rival rolls five hidden dice, and must claim a higher poker hand than the last, "
    "true or not. Doubt it, and you win 1 if it was a lie and lose 1 if not. Accept it, and you "
    "must claim higher still. The odds tell you when to call the bluff.",
    knob=Knob("The cost of accepting", {0: "0", 30: "0.3", 60: "0.6", 90: "0.9"}, 0),
    page=_page,
    formulas=_formulas,
    question=_question,
)
