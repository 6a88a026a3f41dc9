from fractions import Fraction
from functools import partial

from bot.charts import theme
from bot.core.games import equilibria
from bot.core.games.dominance import dominated_options
from bot.core.games.game import COLUMN, ROW, from_payoffs
from bot.core.games.presets import PRESETS
from bot.core.games.replies import earnings, expected_payoffs
from bot.features.lessons.course.lesson import Figure, Formula, Knob, Lesson, Page, Question, Visit
from bot.features.lessons.course.notation import tex
from bot.features.lessons.pictures.plots import Bar, bar_chart

_GAME = PRESETS["third-and-short"]
_COLOURS = (theme.PLAYER, theme.OPPONENT)


def _page(visit: Visit) -> Page:
    (_, unguarded_run), passes = _GAME.row_payoffs
    game = from_payoffs([(Fraction(visit.setting, 100), unguarded_run), passes])
    bars = [
        Bar(
            f"{play}, if they\nguard the {guard.lower()}",
            float(row[column]),
            f"{float(row[column]):.0%}",
            colour,
        )
        for column, guard in enumerate(_GAME.row_names)
        for play, row, colour in zip(_GAME.row_names, game.row_payoffs, _COLOURS, strict=True)
    ]
    dominated = dominated_options(game, ROW)
    if not dominated:
        [((run, _), _)] = equilibria(game)
        caption = "Each play is better against one defence, so **neither dominates**. "
        caption += f"Run {run} of the time."
    elif dominated[0].strictly:
        caption = "Running is always better: it **strictly dominates**. Never pass."
    else:
        caption = "Running is never worse and sometimes better: it **weakly dominates**."
    readings = ", ".join(bar.reading for bar in bars)
    alt_text = "Bars for a run and a pass against each defence: " + readings
    chart = partial(bar_chart, "Chance of a first down", bars, (0, 1))
    return Page(Figure(alt_text, chart), f"{caption}\n-# Made-up figures.")


def _formulas() -> tuple[Formula, ...]:
    [mixes] = equilibria(_GAME)
    return (
        Formula(
            "Better in every column",
            (r"u(a, j) > u(b, j)\ \text{ for every }j",),
            "Then option *a* strictly dominates *b*, and no equilibrium uses *b*. Cross it out "
            "and look again: more may now be dominated. With ≥ everywhere and > somewhere, the "
            "dominance is weak, and crossing out can lose equilibria.",
        ),
        Formula(
            "When nothing dominates",
            (
                rf"\text{{run}} = {tex(mixes[ROW][0])},\quad "
                rf"\text{{guard the run}} = {tex(mixes[COLUMN][0])}",
                rf"\text{{value}} = {tex(expected_payoffs(_GAME, mixes)[ROW])}",
            ),
            "This solves the table that the lesson opens with. Running does better on average, "
            "but you still pass nearly half the time, to keep the defence guessing.",
        ),
    )


def _question() -> Question:
    run, passing = earnings(_GAME, ROW, (Fraction(1), Fraction(0)))
    return Question(
        "In the opening table, running is the better play on average. Your team always runs, "
        "and the defence has noticed. Which play is better now?",
        _GAME.row_names,
        _GAME.row_names[passing > run],
        f"They guard the run every time, so a run makes it {float(run):.0%} of the time and a "
        f"pass {float(passing):.0%}. Better on average is not the same as dominant.",
    )


LESSON = Lesson(
    topic="dominance",
    title="Dominance",
    summary="When one option is better whatever they do",
    aliases=("dominant strategy", "dominated strategy", "third and short", "american football"),
    idea="One option **dominates** another if it does better whatever the other side does. "
    "Look for that first, since it needs no guessing. In American football, with a yard to go, "
    "you can run or pass, and the defence can guard against either.",
    knob=Knob("A guarded run succeeds", {55: "55%", 65: "65%", 75: "75%", 80: "80%"}, 55),
    page=_page,
    formulas=_formulas,
    question=_question,
    solve="third-and-short",
)
