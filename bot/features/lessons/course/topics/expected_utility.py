from fractions import Fraction
from functools import partial
from itertools import accumulate
from random import Random

from bot.charts import theme
from bot.features.lessons.course.lesson import Choice, Knob, Lesson, Page, Scene, Turn, Visit
from bot.features.lessons.course.notation import Formula, fraction, tex
from bot.features.lessons.course.questions import Question, number_question
from bot.features.lessons.pictures.diagrams import grid_chart
from bot.features.lessons.pictures.plots import Axis, Line, line_chart
from bot.features.lessons.rules.dice import FACES, bet_value, chance_of_total
from bot.i18n import N_, _, number, signed
from bot.screens.figure import Figure
from bot.screens.pictures.grid import Cell, Heading

_WINNING_TOTALS = (7, 11)
_PRIZE, _STAKE = 5, 2
_ROLLS = len(FACES) ** 2
_SEEDS, _MOST_BETS = range(10**6), 20_000


def _opening(turn: Turn) -> Scene:
    # Nothing is left to decide once the dice roll, so the seed need not be hidden.
    seed, count = turn.padded(turn.random.choice(_SEEDS), 0)
    task = _(
        "Two dice. A total of 7 or 11 wins you {prize}, and anything else costs "
        "{stake}. Is it a good bet? Roll and see.",
        prize=turn.setting,
        stake=_STAKE,
    )
    # Translators: a button that rolls the dice.
    steps = {1: _("Roll"), **{more: f"×{number(more)}" for more in (10, 100, 1000)}}
    choices = [
        Choice(label, (seed, count + more), enabled=count + more <= _MOST_BETS)
        for more, label in steps.items()
    ]
    dice = Random(seed)
    rolls = [dice.choices(FACES, k=2) for _bet in range(count)]
    totals = list(
        accumulate(turn.setting if sum(roll) in _WINNING_TOTALS else -_STAKE for roll in rolls)
    )
    averages = [(bets, total / bets) for bets, total in enumerate(totals, 1)]
    value, done = (
        float(bet_value(chance_of_total(_WINNING_TOTALS), turn.setting, _STAKE)),
        count >= 100,
    )
    lines = [Line("", theme.PLAYER, averages)] if count else []
    if done:
        lines.insert(0, Line("", theme.HIGHLIGHT, [(0, value), (count, value)], 3, dashed=True))
    axes = (
        Axis(_("Rolls"), span=(0, max(10, count))),
        Axis("", span=(-_STAKE - 0.5, turn.setting + 0.5)),
    )
    chart = partial(line_chart, _("Your average per roll"), *axes, lines, averages[-1:])
    figure = Figure(_("A line of your average, which swings less as the rolls add up."), chart)
    if not count:
        return Scene(task, figure, [choices])
    first, second = rolls[-1]
    outcome = _(
        "Roll {number}: 🎲 {first} + {second} = {sum}. Your total is **{total}**, or "
        "**{average}** a roll.",
        number=number(count),
        first=first,
        second=second,
        sum=first + second,
        total=signed(totals[-1]),
        average=signed(totals[-1] / count, 2),
    )
    if done:
        outcome += "\n" + _(
            "The average is settling on the dashed line, at {value}.", value=signed(value, 2)
        )
    return Scene(task, figure, [choices], outcome, done)


def _page(visit: Visit) -> Page:
    prize, odds = visit.setting, chance_of_total(_WINNING_TOTALS)
    value, wins = bet_value(odds, prize, _STAKE), odds * _ROLLS
    win = Cell(signed(prize), theme.PLAYER, min(1, prize / 10))
    loss = Cell(signed(-_STAKE), theme.OPPONENT, 0.3)
    cells = [[win if a + b in _WINNING_TOTALS else loss for b in FACES] for a in FACES]
    faces = [str(face) for face in FACES]
    title = _("Average of all rolls: {value}", value=signed(float(value), 2))
    chart = partial(
        grid_chart, title, Heading(_("One die"), faces), Heading(_("The other"), faces), cells
    )
    sums = _(
        "Of {rolls} rolls, {wins} win {prize} and {losses} lose {stake}. That "
        "averages **{value}** a roll.",
        rolls=_ROLLS,
        wins=wins,
        prize=prize,
        losses=_ROLLS - wins,
        stake=_STAKE,
        value=fraction(value),
    )
    verdict = (
        _("It is a fair bet.")
        if not value
        else _("It is a good bet.")
        if value > 0
        else _("It is a bad bet.")
    )
    return Page(
        Figure(_("A grid of every roll of two dice, with what it pays."), chart),
        f"{sums} {verdict}",
    )


def _formulas() -> tuple[Formula, ...]:
    odds = chance_of_total(_WINNING_TOTALS)
    wins, value = odds * _ROLLS, bet_value(odds, _PRIZE, _STAKE)
    return (
        Formula(
            _("Weigh each outcome by its chance"),
            (
                r"E = \sum_i\, p_i\, u_i",
                rf"\dfrac{{{wins}}}{{{_ROLLS}}} × {_PRIZE} - "
                rf"\dfrac{{{_ROLLS - wins}}}{{{_ROLLS}}} × {_STAKE} = {tex(value)}",
            ),
            _(
                "Outcome *i* has chance *p* and is worth *u*. Here each coin counts as one "
                "unit. With large sums that fails: a second million is worth less than the "
                "first."
            ),
        ),
    )


def _question(random: Random) -> Question:
    totals = sorted(random.sample(range(2, 13), 2))
    prize, stake = random.randint(3, 12), random.randint(1, 3)
    odds = chance_of_total(totals)
    value = bet_value(odds, prize, stake)
    return number_question(
        random,
        _(
            "With two dice, a total of {first} or {second} wins {prize}, and anything "
            "else costs {stake}. What is a roll worth?",
            first=totals[0],
            second=totals[1],
            prize=prize,
            stake=stake,
        ),
        value,
        (-value, odds * prize, odds * prize - stake, Fraction(prize - stake, 2), -stake),
        _(
            "{wins} of the 36 rolls win, so it is {wins}/36 × {prize} − {losses}/36 × "
            "{stake} = {value}.",
            wins=odds * _ROLLS,
            prize=prize,
            losses=(1 - odds) * _ROLLS,
            stake=stake,
            value=fraction(value),
        ),
    )


LESSON = Lesson(
    topic="expected-utility",
    title=N_("Expected utility"),
    summary=N_("What a gamble is worth on average"),
    # Translators: search terms, between commas; use as many as suit.
    aliases=N_("expected value, expected payoff, expectation, utility, ev, bet, probability, dice"),
    # Translators: search terms, between commas; use as many as suit.
    nearest_to=N_("prospect theory, risk aversion"),
    opening=_opening,
    states=(_SEEDS, range(_MOST_BETS + 1)),
    idea=N_(
        "Multiply each outcome by its chance and add up: that is the **expected "
        "utility**. It is where the average settles in the long run, and promises "
        "nothing about your next roll."
    ),
    knob=Knob(N_("The prize"), (3, 5, 7, 10), _PRIZE),
    page=_page,
    formulas=_formulas,
    question=_question,
)
