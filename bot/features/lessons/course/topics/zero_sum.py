from functools import partial
from random import Random

from bot.charts import theme
from bot.core.games.matrix_game import from_payoffs
from bot.core.games.presets import PRESETS
from bot.core.games.replies import pure_equilibria
from bot.features.lessons.course import openings
from bot.features.lessons.course.lesson import Knob, Lesson, Page, Scene, Turn, Visit
from bot.features.lessons.course.notation import Formula, fraction, lettered, tex, text_table
from bot.features.lessons.course.questions import Question, number_question
from bot.features.lessons.pictures.plots import Axis, Line, line_chart
from bot.i18n import N_, _, listed
from bot.screens.figure import Figure
from bot.screens.words.presets import preset

_TABLES = {0: "cake-cutting", 1: "penalty-kick", 2: "prisoners-dilemma"}
_STORIES = (
    N_("One cuts a cake, and the other picks a piece."),
    N_("A kicker gets the chance of a goal, and the keeper the rest."),
    N_("Two prisoners can both do well, or both do badly."),
)


def _opening(turn: Turn) -> Scene:
    cake = preset(_TABLES[0])
    task = _(
        "You cut a cake, and then your rival picks a piece. Whatever you gain, they "
        "lose. How do you cut?"
    )
    choices = openings.pick_one(cake.row_names)
    if not turn.state:
        return Scene(task, openings.table_figure(cake), choices)
    [row] = turn.state
    worst = min(cake.row_payoffs[row])
    outcome = _(
        "They take the bigger piece, and you get **{payoff}**. A row's best cell is "
        "never on offer, so judge it by its worst.",
        payoff=fraction(worst),
    )
    figure = openings.table_figure(cake, [(row, cake.row_payoffs[row].index(worst))])
    return Scene(task, figure, choices, outcome, done=True)


def _page(visit: Visit) -> Page:
    game = preset(_TABLES[visit.setting])
    rows = zip(game.row_payoffs, game.column_payoffs, strict=True)
    cells = [pair for both in rows for pair in zip(*both, strict=True)]
    dots = [(float(mine), float(theirs)) for mine, theirs in cells]
    outline = [dots[corner] for corner in (0, 1, 3, 2, 0)]
    if game.constant_sum is None:
        totals = listed(map(fraction, sorted({sum(cell) for cell in cells})))
        verdict = _("The totals are {totals}, so this is **not** zero-sum.", totals=totals)
    else:
        verdict = _("Every outcome adds up to {total}: a pure tug of war.", total=game.constant_sum)
    across, up = map(Axis, game.sides)
    title = _("The four outcomes' payoffs")
    chart = partial(line_chart, title, across, up, [Line("", theme.MUTED, outline)], dots)
    return Page(Figure(title, chart), f"{_(_STORIES[visit.setting])} {verdict}")


def _formulas() -> tuple[Formula, ...]:
    cake = PRESETS[_TABLES[0]]
    [(row, column)] = pure_equilibria(cake)
    return (
        Formula(
            _("One table is enough"),
            (r"a_{ij} + b_{ij} = 0",),
            _(
                "The row player gets *a* and the column player *b*, so we write only *a*. Any "
                "other constant total is played in the same way."
            ),
        ),
        Formula(
            _("A saddle point"),
            (
                r"\max_i\, \min_j\, a_{ij} = \min_j\, \max_i\, a_{ij}",
                f"= {tex(cake.row_payoffs[row][column])}",
            ),
            _(
                "An even cut and the bigger piece is a **saddle point**: lowest in its row "
                "and highest in its column. Neither side needs to mix. Notice that perfect "
                "play need not win."
            ),
        ),
    )


def _question(random: Random) -> Question:
    while True:
        payoffs = random.sample(range(-9, 10), 9)
        game = lettered(from_payoffs([payoffs[:3], payoffs[3:6], payoffs[6:]]))
        if saddles := pure_equilibria(game):
            break
    [(row, column)] = saddles
    value, worst = game.row_payoffs[row][column], [min(each) for each in game.row_payoffs]
    prompt = _(
        "You pick a row and win the number shown, which your rival loses. What do you "
        "get if both play well?"
    )
    working = _(
        "The rows' worst cases are {worst}. The best of those, {value}, is also the "
        "highest in its column: a saddle point.",
        worst=listed(map(fraction, worst)),
        value=fraction(value),
    )
    return number_question(random, f"{prompt}\n{text_table(game)}", value, payoffs, working)


LESSON = Lesson(
    topic="zero-sum",
    title=N_("Zero-sum games"),
    summary=N_("Your gain is exactly their loss"),
    # Translators: search terms, between commas; use as many as suit.
    aliases=N_("constant sum, cake cutting, cake, saddle point"),
    opening=_opening,
    states=(range(2),),
    idea=N_(
        "In a **zero-sum** game, whatever one player gains the other loses, so all "
        "outcomes fall on one line. There is nothing to agree on: expect the worst, "
        "and make it as good as you can."
    ),
    knob=Knob.of_words(N_("The game"), N_("Cake"), N_("Penalty"), N_("Prison")),
    page=_page,
    formulas=_formulas,
    question=_question,
    table=lambda setting: PRESETS[_TABLES[setting]],
)
