from functools import partial

from bot.charts import theme
from bot.core.opponents.pattern import Pattern
from bot.core.rules import MOVE_NAMES, MOVES, best_moves, earnings
from bot.core.scripts import SCRIPTS
from bot.features.lessons.course.examples import opponent_after, watch
from bot.features.lessons.course.lesson import Figure, Formula, Knob, Lesson, Page, Question, Visit
from bot.features.lessons.course.notation import MOVE_TITLES
from bot.features.lessons.pictures.diagrams import Cell, Heading, grid_chart
from bot.i18n import listed, signed

_PLAYERS = ("cycler", "biased", "random")
_MORALS = (
    "Each row has one entry, so every throw gives the next away.",
    "The rows are alike apart from luck: there is a favourite, but no order.",
    "Any lumps are luck, and tell it nothing about the next throw.",
)
_ROUNDS = 200


def _page(visit: Visit) -> Page:
    player = _PLAYERS[visit.setting]
    leg = watch(player, "pattern", _ROUNDS, memory=1)
    spotter = opponent_after(leg)
    assert isinstance(spotter, Pattern)
    counts = [spotter.followers((move,)) for move in MOVES]
    cells = [[Cell(str(count), theme.PLAYER, count / sum(row)) for count in row] for row in counts]
    rows = Heading("After", MOVE_TITLES, theme.MOVE_COLOURS)
    title = f"Its counts after {_ROUNDS} rounds"
    chart = partial(grid_chart, title, rows, rows._replace(caption="Came next"), cells)
    return Page(
        Figure(f"Counts of what followed rock, paper and scissors: {counts}.", chart),
        f"{SCRIPTS[player].description}. {_MORALS[visit.setting]} "
        f"The spotter wins {leg.tally.losses} rounds and loses {leg.tally.wins}.",
    )


def _formulas() -> tuple[Formula, ...]:
    return (
        Formula(
            "The best reply to a row",
            (r"\text{throw} = \text{argmax}_i\ \sum_j\, n_{hj}\, u(i, j)",),
            "*h* is your last few moves, and *n* counts how often move *j* followed them. *u* is "
            "its payoff for throwing *i*. Ties are split evenly, so a new row gives thirds.\n"
            "Remembering *k* moves takes 3ᵏ rows, which see more but fill more slowly. And since "
            "it hardly ever mixes, anyone who reads its table can beat it.",
        ),
    )


def _question() -> Question:
    earned = earnings((40, 21, 39))
    totals = listed(f"{name} {signed(gain)}" for name, gain in zip(MOVE_NAMES, earned, strict=True))
    return Question(
        "In the row it is using, you went on to throw 40 rocks, 21 papers and 39 scissors. "
        "What does it throw?",
        MOVE_TITLES,
        MOVE_TITLES[best_moves(earned)[0]],
        f"Against those throws the totals are {totals}. Beating the likeliest move is not always "
        "the best reply.",
    )


LESSON = Lesson(
    topic="pattern",
    title="Spotting patterns",
    summary="The Pattern spotter learns what comes next",
    aliases=("patterns", "pattern spotter", "markov", "markov chain", "memory", "n-gram"),
    idea="The **Pattern spotter** counts what you threw *after* each of your moves, or each "
    "short run of them. To choose, it finds the row for what you just did, and plays the best "
    "reply to that row. Such a model is called a **Markov chain**.",
    knob=Knob("The player", {at: SCRIPTS[name].title for at, name in enumerate(_PLAYERS)}, 0),
    page=_page,
    formulas=_formulas,
    question=_question,
    play="pattern",
    watch=("cycler", "pattern"),
)
