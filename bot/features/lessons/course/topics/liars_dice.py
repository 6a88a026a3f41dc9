from fractions import Fraction
from functools import partial
from random import Random

from bot.charts import theme
from bot.features.lessons.course import openings
from bot.features.lessons.course.lesson import Choice, Knob, Lesson, Page, Scene, Turn, Visit
from bot.features.lessons.course.notation import Formula, as_decimal
from bot.features.lessons.course.questions import Question, number_question
from bot.features.lessons.pictures.plots import Bar
from bot.features.lessons.pictures.scenes import cup_chart
from bot.features.lessons.rules.dice import (
    FACES,
    ROLLS,
    Hand,
    Rank,
    doubting_value,
    hand,
    lowest_to_doubt,
    rolls_at_least,
)
from bot.i18n import N_, _, number, percent, signed
from bot.screens.figure import Figure

_CLAIMS = (
    *(Hand(Rank.PAIR, face) for face in (1, 3, 5)),
    Hand(Rank.TWO_PAIR, 2),
    Hand(Rank.THREE_OF_A_KIND),
    Hand(Rank.STRAIGHT, 5),
)
_KNOB = Knob(N_("The cost of accepting"), (0, 30, 60, 90), 0, as_decimal)
_DICE, _ENOUGH, _MOST_HANDS = 5, 3, 50
_UNDECIDED, _DOUBT, _ACCEPT = range(3)


def _name(claim: Hand) -> str:
    if claim.rank == Rank.PAIR:
        return _("Pair of {face}s", face=claim.face)
    return {
        Rank.TWO_PAIR: _("Two pair"),
        Rank.THREE_OF_A_KIND: _("Three alike"),
        # Translators: poker hands.
        Rank.STRAIGHT: _("Straight"),
    }[claim.rank]


def _opening(turn: Turn) -> Scene:
    """The state is the hands played, the score in tenths, the claim and the reader's call.

    The claim does not depend on the dice, so they are rolled only when shown, and are in no id.
    """
    dealt = turn.random.randrange(len(_CLAIMS))
    hands, score, index, call = turn.padded(0, 0, dealt, _UNDECIDED)
    claim, charge = _CLAIMS[index], turn.setting / 100
    task = _(
        "The bot must claim this hand, and lies if its dice fall short. Doubt it to "
        "win 1 from a lie, or lose 1 to the truth. Accepting costs **{charge}**.",
        charge=_KNOB.label(turn.setting),
    )
    if call == _UNDECIDED:
        calls = [
            # Translators: a button that calls a bluff.
            Choice(_("Doubt"), (hands, score, index, _DOUBT)),
            Choice(_("Accept"), (hands, score, index, _ACCEPT)),
        ]
        costs = [
            Choice(
                _("Cost {cost}", cost=_KNOB.label(cost)),
                (hands, score, index),
                cost,
                cost != turn.setting,
            )
            for cost in _KNOB.settings
        ]
        alt_text = _("Five hidden dice, and the claim: {claim}.", claim=_name(claim))
        figure = Figure(
            alt_text, partial(cup_chart, _name(claim), [0] * _DICE, _("Is it lying?"), 0)
        )
        tally = _(
            "Hand {number}. Your total is **{total}**.",
            number=hands + 1,
            total=signed(score / 10, 1),
        )
        return Scene(task, figure, [calls, costs], tally, done=hands >= _ENOUGH)
    roll = sorted(turn.random.choices(FACES, k=_DICE))
    lied = hand(roll) < claim
    gain = -charge if call == _ACCEPT else 1 if lied else -1
    hands, score = hands + 1, score + round(10 * gain)
    verdict = _("A lie!") if lied else _("The truth!")
    outcome = _(
        "It rolled {dice}. You get **{gain}**, for a total of {total}. On average, "
        "doubting this claim earns {doubt} and accepting it {accept}.",
        dice=" ".join(map(str, roll)),
        gain=signed(gain, 1),
        total=signed(score / 10, 1),
        doubt=signed(float(doubting_value(claim)), 2),
        accept=signed(-charge, 2),
    )
    result = 1 if lied == (call == _DOUBT) else -1
    figure = Figure(
        _("The five dice, uncovered."), partial(cup_chart, _name(claim), roll, verdict, result)
    )
    onward = [[Choice(_("Next hand"), (hands, score, dealt))]] if hands < _MOST_HANDS else []
    return Scene(task, figure, onward, f"**{verdict}** {outcome}", done=hands >= _ENOUGH)


def _page(visit: Visit) -> Page:
    charge, lowest = visit.setting / 100, lowest_to_doubt(Fraction(visit.setting, 100))
    values = {claim: float(doubting_value(claim)) for claim in _CLAIMS}
    bars = [
        Bar(_name(claim), value, signed(value, 2), theme.PLAYER if claim >= lowest else theme.GRID)
        for claim, value in values.items()
    ]
    figure = openings.bars_figure(
        _("What doubting each claim earns"), bars, (-1, 1), (-charge, _("Accept"))
    )
    if charge:
        reason = _("Accepting has a cost, so even a losing doubt can be the lesser evil.")
    else:
        reason = _("That is where a claim becomes more often false than true.")
    threshold = _("The lowest claim to doubt: **{claim}**.", claim=_name(lowest))
    return Page(figure, f"{threshold} {reason}")


def _formulas() -> tuple[Formula, ...]:
    pair, two_pair, three = (
        number(rolls_at_least(Hand(rank)))
        for rank in (Rank.PAIR, Rank.TWO_PAIR, Rank.THREE_OF_A_KIND)
    )
    return (
        Formula(
            _("When to doubt"),
            ("L - (1 - L) > -c",),
            _(
                "*L* is the chance of a lie, and *c* the cost of accepting. Of {rolls} rolls, "
                "{pair} are a pair or better, {two_pair} two pair or better, and {three} "
                "three alike or better. Straights rank just above three alike.",
                rolls=number(ROLLS),
                pair=pair,
                two_pair=two_pair,
                three=three,
            ),
        ),
    )


def _question(random: Random) -> Question:
    claim = random.choice([*(Hand(Rank.PAIR, face) for face in FACES), *_CLAIMS[3:]])
    stake, true = random.randint(1, 9), rolls_at_least(claim)
    value, lie = stake * doubting_value(claim), 1 - Fraction(true, ROLLS)
    return number_question(
        random,
        _(
            "Your rival is forced to claim **{claim}**, which {true} of the {rolls} rolls "
            "match or beat. At a stake of {stake}, what does doubting earn on average?",
            claim=_name(claim),
            true=number(true),
            rolls=number(ROLLS),
            stake=stake,
        ),
        value,
        (-value, stake * lie, stake * (lie - 1), stake * (1 - lie), 0),
        _(
            "It is a lie {lie} of the time, so doubting earns {stake} × ({lie} − {truth}).",
            lie=percent(float(lie), 1),
            stake=stake,
            truth=percent(true / ROLLS, 1),
        ),
        lambda gain: signed(float(gain), 2),
    )


LESSON = Lesson(
    topic="liars-dice",
    title=N_("Liar's dice"),
    summary=N_("When to call a bluff"),
    # Translators: search terms, between commas; use as many as suit.
    aliases=N_("liar dice, poker dice, hidden information"),
    opening=_opening,
    states=(
        range(_MOST_HANDS),
        range(-10 * _MOST_HANDS, 10 * _MOST_HANDS),
        range(len(_CLAIMS)),
        range(3),
    ),
    idea=N_(
        "In liar's dice each player must claim a higher poker hand than the last, "
        "true or not. The odds tell you when to call the bluff. Accepting is never "
        "quite free, since you may have to lie next."
    ),
    knob=_KNOB,
    page=_page,
    formulas=_formulas,
    question=_question,
)
