from functools import partial
from itertools import accumulate

from bot.charts import theme
from bot.core.opponents import create
from bot.core.rules import ROCK, ROUNDS, SCISSORS, best_moves, earnings
from bot.features.lessons.course.examples import play
from bot.features.lessons.course.lesson import Figure, Formula, Knob, Lesson, Page, Question, Visit
from bot.features.lessons.course.notation import MOVE_TITLES
from bot.features.lessons.pictures.plots import Axis, Line, line_chart
from bot.i18n import signed


def _page(visit: Visit) -> Page:
    rocks = visit.setting
    rounds = play(create("frequency"), ("R" * rocks).ljust(ROUNDS, "S"))
    lines = [
        Line(
            f"Your {MOVE_TITLES[move].lower()}",
            theme.MOVE_COLOURS[move],
            list(enumerate(accumulate((int(each.move == move) for each in rounds), initial=0))),
        )
        for move in (ROCK, SCISSORS)
    ]
    sure_wins = sum(earnings(each.mix)[each.move] == 1 for each in rounds)
    axes = Axis("Round", span=(0, ROUNDS)), Axis("Times thrown", span=(0, ROUNDS))
    chart = partial(line_chart, "What it has counted", *axes, lines, [(2 * rocks, rocks)])
    return Page(
        Figure(f"Two running counts. Scissors catches rock up in round {2 * rocks}.", chart),
        f"You throw {rocks} rocks, then only scissors. It sticks to paper until the counts meet "
        f"at the dot, which hands you {sure_wins} wins in a row.",
    )


def _formulas() -> tuple[Formula, ...]:
    return (
        Formula(
            "Beat the commonest",
            (
                r"\text{guess} = \text{argmax}_i\ n_i",
                r"\text{throw} = (\text{guess} + 1)\ \text{mod}\ 3",
            ),
            "*n* counts how often you have thrown each move: rock 0, paper 1, scissors 2. "
            "Each is beaten by the next one round. Equal counts share the throw evenly.",
        ),
    )


def _question() -> Question:
    counter = create("frequency")
    play(counter, "R" * 40 + "P" * 21 + "S" * 39)
    rock, paper, _ = earnings((0.40, 0.21, 0.39))
    return Question(
        "It has seen you throw 40 rocks, 21 papers and 39 scissors. What does it throw next?",
        MOVE_TITLES,
        MOVE_TITLES[best_moves(counter.mix())[0]],
        "It looks only at the top count, which is rock. That is a weakness: against your "
        f"whole mix, paper earns {signed(paper, 2)} a round and rock would earn {signed(rock, 2)}.",
    )


LESSON = Lesson(
    topic="frequency",
    title="Counting moves",
    summary="The Counter beats your commonest throw",
    aliases=("counter", "frequency analysis", "frequencies"),
    idea="The **Counter** is the simplest learner. It tallies your throws, and plays whatever "
    "beats the commonest. That punishes a favourite move. But it ignores order, and old throws "
    "count as much as new ones, so it is slow to see you change.",
    knob=Knob("Rocks before you switch", {3: "3", 6: "6", 9: "9"}, 6),
    page=_page,
    formulas=_formulas,
    question=_question,
    play="frequency",
    watch=("biased", "frequency"),
)
