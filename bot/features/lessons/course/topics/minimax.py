from fractions import Fraction

from bot.core.games import equilibria
from bot.core.games.presets import PRESETS
from bot.core.games.tableau import Tableau
from bot.features.lessons.course import openings, practice
from bot.features.lessons.course.lesson import Knob, Lesson, Page, Scene, Turn, Visit
from bot.features.lessons.course.notation import Formula, as_percent, each_with, tex
from bot.i18n import N_, _, signed
from bot.screens.words.presets import preset

_TABLE = "two-by-two"
_KNOB = Knob(N_("How often you play Top"), (0, 20, 40, 80), 40, as_percent)


def _opening(turn: Turn) -> Scene:
    game = preset(_TABLE)
    task = _(
        "You pick a row, and win what your rival loses. They will learn your odds "
        "before they pick a column. How often do you play Top?"
    )
    if not turn.state:
        return Scene(task, openings.table_figure(game), [_KNOB.choices()])
    p = Fraction(turn.setting, 100)
    earned = [p * top + (1 - p) * bottom for top, bottom in zip(*game.row_payoffs, strict=True)]
    lit = [(row, column) for row in (0, 1) for column in (0, 1) if earned[column] == min(earned)]
    averages = each_with(game.column_names, (signed(float(each), 1) for each in earned))
    outcome = _("Their columns give you {averages}, and they take the lower.", averages=averages)
    return Scene(
        task,
        openings.table_figure(game, lit),
        [_KNOB.choices()],
        f"{outcome} {_verdict(p)}",
        done=True,
    )


def _verdict(p: Fraction) -> str:
    [((best, _rest), _theirs)] = equilibria(PRESETS[_TABLE])
    return (
        _("No mix guarantees more: this is the **value**.")
        if p == best
        else _("You can do better.")
    )


def _page(visit: Visit) -> Page:
    game, p = preset(_TABLE), Fraction(visit.setting, 100)
    floor = _(
        "Whatever your rival does, you average at least {worst}.",
        worst=signed(float(practice.worst_case(game, p)), 1),
    )
    return Page(practice.worst_case_figure(game, p), f"{floor} {_verdict(p)}")


def _formulas() -> tuple[Formula, ...]:
    payoffs = PRESETS[_TABLE].row_payoffs
    start = Tableau.for_game(payoffs)
    (a, b, _first), (c, d, _second), _objective = start.rows
    shift = a - payoffs[0][0]
    middle = start.pivoted(start.leaving_row(0), 0)
    end = middle.pivoted(middle.leaving_row(1), 1)
    corner = Fraction(middle.values()[0], middle.determinant)
    y1, y2 = (Fraction(each, end.determinant) for each in end.values()[:2])
    x1, x2 = (Fraction(each, end.determinant) for each in end.reduced_costs()[2:])
    total = y1 + y2
    return (
        Formula(
            _("The minimax theorem"),
            (r"\max_p\, \min_q\, p^T A q = \min_q\, \max_p\, p^T A q",),
            _(
                "*A* is the table, *p* your mix and *q* your rival's. The most you can "
                "guarantee is the least that they can hold you to (von Neumann, 1928). A "
                "linear programme finds that value for any table."
            ),
        ),
        Formula(
            _("The linear programme"),
            (r"\max\ y_1 + y_2", *_limits("y", "≤", (a, b), (c, d))),
            _(
                "Add {shift} to every payoff, so that all are positive. Your rival wants to "
                "hold both your rows to the lowest *v*. With *y* = *q*/*v*, each row gives "
                "one limit, and *y* adds up to 1/*v*.",
                shift=shift,
            ),
        ),
        Formula(
            _("The simplex method"),
            (
                rf"(0, 0) → \left({tex(corner)}, 0\right) → \left({tex(y1)}, {tex(y2)}\right)",
                f"y_1 + y_2 = {tex(total)}",
            ),
            _(
                "The limits fence in a polygon, whose best point is a corner. Raise *y*₁ "
                "until one limit stops you, and slide along it until the other does. No edge "
                "leads higher, so stop."
            ),
        ),
        Formula(
            _("The dual"),
            (r"\min\ x_1 + x_2", *_limits("x", "≥", (a, c), (b, d))),
            _(
                "Your own problem is the mirror image, with *x* = *p*/*v*. Its answer, "
                "({first}, {second}), is in the tableau's last row. It has the same total, "
                "which proves that neither side can do better.",
                first=x1,
                second=x2,
            ),
        ),
        Formula(
            _("Back to the game"),
            (
                rf"p = \left({tex(x1 / total)}, {tex(x2 / total)}\right),\quad "
                rf"q = \left({tex(y1 / total)}, {tex(y2 / total)}\right)",
                rf"v - {shift} = {tex(1 / total)} - {shift} = {tex(1 / total - shift)}",
            ),
            _(
                "Multiply *x* and *y* by *v* to get the mixes. Take away the {shift} that we "
                "added to get the value, just where the two lines cross.",
                shift=shift,
            ),
        ),
    )


def _limits(name: str, sign: str, *rows: tuple[int, int]) -> list[str]:
    sums = (
        " + ".join(f"{'' if times == 1 else times}{name}_{at}" for at, times in enumerate(row, 1))
        for row in rows
    )
    return [*(f"{left} {sign} 1" for left in sums), rf"{name}_1,\ {name}_2 ≥ 0"]


LESSON = Lesson(
    topic="minimax",
    title=N_("Minimax"),
    summary=N_("Make your worst case as good as it can be"),
    # Translators: search terms, between commas; use as many as suit.
    aliases=N_(
        "maximin, linear programming, linear programme, simplex, duality, dual, lp, "
        "von neumann, practice"
    ),
    opening=_opening,
    states=(range(1, 2),),
    idea=N_(
        "Assume that your rival will find the best reply to your mix, which is the "
        "lower line. **Minimax** play picks the mix that makes this worst case "
        "highest. It needs no secrecy: only the draw itself does."
    ),
    knob=_KNOB,
    page=_page,
    formulas=_formulas,
    question=practice.problem,
    table=lambda _setting: PRESETS[_TABLE],
)
