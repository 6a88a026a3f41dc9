from functools import partial

from bot.charts import theme
from bot.features.lessons.course.lesson import Figure, Formula, Knob, Lesson, Page, Question, Visit
from bot.features.lessons.course.notation import fraction, tex
from bot.features.lessons.pictures.diagrams import Cell, Heading, grid_chart
from bot.features.lessons.rules.dice import FACES, bet_value, chance_of_total
from bot.i18n import signed

_WINNING_TOTALS = (7, 11)
_PRIZE, _STAKE = 5, 2
_ROLLS = len(FACES) ** 2


def _page(visit: Visit) -> Page:
    prize, chance = visit.setting, chance_of_total(_WINNING_TOTALS)
    value, wins = bet_value(chance, prize, _STAKE), chance * _ROLLS
    win = Cell(signed(prize), theme.PLAYER, min(1, prize / 10))
    loss = Cell(signed(-_STAKE), theme.OPPONENT, 0.3)
    cells = [[win if a + b in _WINNING_TOTALS else loss for b in FACES] for a in FACES]
    faces = [str(face) for face in FACES]
    title = f"Average of all {_ROLLS} rolls: {signed(float(value), 2)}"
    chart = partial(
        grid_chart, title, Heading("One die", faces), Heading("The other", faces), cells
    )
    verdict = "a fair bet" if not value else "a good bet" if value > 0 else "a bad bet"
    return Page(
        Figure(f"A grid of the {_ROLLS} rolls of two dice, of which {wins} win.", chart),
        f"Of {_ROLLS} rolls, {wins} win {prize} and {_ROLLS - wins} lose {_STAKE}. "
        f"That averages **{fraction(value)}** a roll: {verdict}.",
    )


def _formulas() -> tuple[Formula, ...]:
    chance = chance_of_total(_WINNING_TOTALS)
    wins, value = chance * _ROLLS, bet_value(chance, _PRIZE, _STAKE)
    return (
        Formula(
            "Weigh each outcome by its chance",
            (
                r"E = \sum_i\, p_i\, u_i",
                rf"\dfrac{{{wins}}}{{{_ROLLS}}} × {_PRIZE} - "
                rf"\dfrac{{{_ROLLS - wins}}}{{{_ROLLS}}} × {_STAKE} = {tex(value)}",
            ),
            "Outcome *i* has chance *p* and is worth *u* to you. Here each coin counts as one "
            "unit of utility. With large sums that fails: to most people, a second million is "
            "worth less than the first.",
        ),
    )


def _question() -> Question:
    chance = chance_of_total([7])
    return Question(
        f"Now only a total of 7 wins, and you still lose {_STAKE} otherwise. "
        "What prize makes the bet fair?",
        ("6", "7", "10", "12"),
        fraction(_STAKE * (1 - chance) / chance),
        f"A 7 comes up with chance {chance}, so there are {(1 - chance) / chance} losses for "
        f"each win. The prize has to repay them all, at {_STAKE} each.",
    )


LESSON = Lesson(
    topic="expected-utility",
    title="Expected utility",
    summary="What a gamble is worth on average",
    aliases=("expected value", "expectation", "utility", "ev", "bet", "probability", "dice"),
    idea=f"Roll two dice. A total of 7 or 11 wins a prize, and anything else costs {_STAKE}. "
    "Worth it? Multiply each outcome by its chance and add up: that is the **expected utility**. "
    "It is the long-run average, and promises nothing about your next roll.",
    knob=Knob("The prize", {3: "3", 5: "5", 7: "7", 10: "10"}, _PRIZE),
    page=_page,
    formulas=_formulas,
    question=_question,
)
