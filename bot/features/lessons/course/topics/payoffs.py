from functools import partial

from bot.charts import theme
from bot.core.rules import MOVE_NAMES, MOVES, PAPER, ROCK, SCISSORS, payoff
from bot.features.lessons.course.lesson import Figure, Formula, Knob, Lesson, Page, Question, Visit
from bot.features.lessons.course.notation import MOVE_TITLES
from bot.features.lessons.pictures.diagrams import Cell, Heading, grid_chart
from bot.i18n import listed, signed


def _page(visit: Visit) -> Page:
    own = visit.setting
    cells = [[_cell(payoff(move, throw), move == own) for throw in MOVES] for move in MOVES]
    rows = Heading("You throw", MOVE_TITLES, theme.MOVE_COLOURS)
    chart = partial(grid_chart, "What you get", rows, rows._replace(caption="It throws"), cells)
    results = listed(f"{signed(payoff(own, throw))} against {MOVE_NAMES[throw]}" for throw in MOVES)
    return Page(
        Figure(f"The payoff table, with the row for {MOVE_NAMES[own]} marked.", chart),
        f"{MOVE_TITLES[own]} gets {results}. Every row holds the same three numbers, "
        "so no throw is better than another.",
    )


def _cell(result: int, outlined: bool) -> Cell:
    colour = theme.PLAYER if result > 0 else theme.OPPONENT
    return Cell(signed(result), colour, abs(result), outlined)


def _formulas() -> tuple[Formula, ...]:
    return (
        Formula(
            "The table in one line",
            (r"u(i, j) = ((i - j + 1)\ \text{mod}\ 3) - 1", r"u(j, i) = -u(i, j)"),
            "Number rock 0, paper 1 and scissors 2. Then *u* is your payoff when you throw *i* "
            "and it throws *j*. The second line says that it loses whatever you win.",
        ),
    )


def _question() -> Question:
    results = [payoff(ROCK, throw) for throw in (PAPER, SCISSORS, SCISSORS, ROCK)]
    return Question(
        "You throw rock four times. It throws paper, scissors, scissors and rock. "
        "What is your total payoff?",
        ("−1", "0", "+1", "+2"),
        signed(sum(results)),
        f"Read along the rock row, and add up {listed(map(signed, results))}.",
    )


LESSON = Lesson(
    topic="payoffs",
    title="Payoffs",
    summary="A whole game in one table",
    aliases=("payoff matrix", "payoff table", "normal form", "rules", "rock paper scissors", "rps"),
    idea="A game is its players, their options, and what each outcome is worth to them: "
    "its **payoff**. Here a win pays +1, a tie 0 and a loss −1. You pick a row, your opponent "
    "picks a column, and neither sees the other's pick first.",
    knob=Knob("Your row", dict(enumerate(MOVE_TITLES)), ROCK),
    page=_page,
    formulas=_formulas,
    question=_question,
    play="mwu",
)
