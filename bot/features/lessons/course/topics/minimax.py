from fractions import Fraction

from bot.core.games import equilibria
from bot.core.games.game import ROW
from bot.core.games.presets import PRESETS
from bot.core.games.replies import expected_payoffs
from bot.core.games.tableau import Tableau
from bot.features.lessons.course import practice
from bot.features.lessons.course.lesson import Formula, Knob, Lesson, Page, Question, Visit
from bot.features.lessons.course.notation import fraction, tex
from bot.i18n import signed

_GAME = PRESETS["two-by-two"]


def _page(visit: Visit) -> Page:
    p, [mixes] = Fraction(visit.setting, 100), equilibria(_GAME)
    worst = signed(float(practice.worst_case(_GAME, p)), 1)
    best = p == mixes[ROW][0]
    verdict = "No mix guarantees more: this is the **value**." if best else "You can do better."
    return Page(
        practice.worst_case_figure(_GAME, p),
        f"Whatever your rival does, you average at least {worst}. {verdict}",
    )


def _formulas() -> tuple[Formula, ...]:
    start = Tableau.at_origin(_GAME.row_payoffs)
    (a, b, _), (c, d, _), _objective = start.rows
    shift = a - _GAME.row_payoffs[0][0]
    middle = start.pivoted(start.leaving_row(0), 0)
    end = middle.pivoted(middle.leaving_row(1), 1)
    corner = Fraction(middle.values()[0], middle.determinant)
    y1, y2 = (Fraction(each, end.determinant) for each in end.values()[:2])
    x1, x2 = (Fraction(each, end.determinant) for each in end.reduced_costs()[2:])
    total = y1 + y2
    return (
        Formula(
            "The minimax theorem",
            (r"\max_p\, \min_q\, p^T A q = \min_q\, \max_p\, p^T A q",),
            "*A* is the table, *p* your mix and *q* your rival's. The most you can guarantee is "
            "exactly the least that they can hold you to (von Neumann, 1928). Next, we find that "
            "value with a linear programme, which works for a table of any size.",
        ),
        Formula(
            "The linear programme",
            (r"\text{maximise }\ y_1 + y_2", *_limits("y", "≤", (a, b), (c, d))),
            f"Add {shift} to every payoff, so that all are positive. Your rival wants a mix *q* "
            "that holds both your rows to some *v*, as low as can be. Write *y* = *q*/*v*. Then "
            "each row gives one limit, and *y* adds up to 1/*v*, so bigger is better.",
        ),
        Formula(
            "The simplex method",
            (
                rf"(0, 0) → \left({tex(corner)}, 0\right) → \left({tex(y1)}, {tex(y2)}\right)",
                f"y_1 + y_2 = {tex(total)}",
            ),
            "The limits fence in a polygon, and the best point is a corner. Start at (0, 0) and "
            "raise *y*₁ until the first limit stops you. Slide along that limit until the second "
            "does. No edge leads higher from there, so stop.",
        ),
        Formula(
            "The dual",
            (r"\text{minimise }\ x_1 + x_2", *_limits("x", "≥", (a, c), (b, d))),
            "Your own problem is the mirror image, with *x* = *p*/*v* and one limit for each "
            f"column. Its answer, ({x1}, {x2}), comes free in the last row of the simplex tableau. "
            f"It also adds up to {x1 + x2}, which proves that neither side can do better.",
        ),
        Formula(
            "Back to the game",
            (
                rf"p = \left({tex(x1 / total)}, {tex(x2 / total)}\right),\quad "
                rf"q = \left({tex(y1 / total)}, {tex(y2 / total)}\right)",
                rf"\text{{value}} = {tex(1 / total)} - {shift} = {tex(1 / total - shift)}",
            ),
            f"So *v* is {1 / total}. Multiply *x* and *y* by it to get the mixes, and take away "
            f"the {shift} that we added. That is just where the two lines cross in the picture.",
        ),
    )


def _limits(name: str, sign: str, *rows: tuple[int, int]) -> list[str]:
    sums = (
        " + ".join(f"{'' if times == 1 else times}{name}_{at}" for at, times in enumerate(row, 1))
        for row in rows
    )
    return [*(f"{left} {sign} 1" for left in sums), rf"{name}_1,\ {name}_2 ≥ 0"]


def _question() -> Question:
    [mixes] = equilibria(_GAME)
    value = expected_payoffs(_GAME, mixes)[ROW]
    return Question(
        f"You play Top with chance {mixes[ROW][0]}, which is worth {value}. Now you tell your "
        "rival that mix, and they reply as well as they can. What do you average?",
        ("−1", "0", "3/5", "1"),
        fraction(practice.worst_case(_GAME, mixes[ROW][0])),
        "Both columns give you the same, so the news is useless to them. A minimax mix needs no "
        "secrecy. Only the draw itself does.",
    )


LESSON = Lesson(
    topic="minimax",
    title="Minimax",
    summary="Make your worst case as good as it can be",
    aliases=(
        "maximin",
        "linear programming",
        "linear programme",
        "simplex",
        "duality",
        "dual",
        "lp",
        "von neumann",
        "practice",
    ),
    idea="Assume that your rival will find the best reply to your mix, which is the lower line. "
    "**Minimax** play picks the mix that makes this worst case highest. In this zero-sum game "
    f"you choose the row, and win:\n{practice.table(_GAME)}",
    knob=Knob("How often you play Top", {0: "0%", 20: "20%", 40: "40%", 80: "80%"}, 40),
    page=_page,
    formulas=_formulas,
    question=_question,
    practice=practice.problem,
    solve="two-by-two",
)
