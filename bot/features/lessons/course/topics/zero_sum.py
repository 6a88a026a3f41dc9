from functools import partial

from bot.charts import theme
from bot.core.games.presets import PRESETS
from bot.core.games.replies import pure_equilibria
from bot.features.lessons.course.lesson import Figure, Formula, Knob, Lesson, Page, Question, Visit
from bot.features.lessons.course.notation import fraction, tex
from bot.features.lessons.pictures.plots import Axis, Line, line_chart
from bot.i18n import listed

_CAKE = PRESETS["cake-cutting"]
_GAMES = (
    (_CAKE, "One cuts a cake, evenly or not, and the other takes the bigger or smaller piece."),
    (PRESETS["penalty-kick"], "A kicker gets the chance of a goal, and the keeper the rest."),
    (PRESETS["prisoners-dilemma"], "Two prisoners can both do well, or both do badly."),
)


def _page(visit: Visit) -> Page:
    game, story = _GAMES[visit.setting]
    rows = zip(game.row_payoffs, game.column_payoffs, strict=True)
    cells = [pair for both in rows for pair in zip(*both, strict=True)]
    dots = [(float(mine), float(theirs)) for mine, theirs in cells]
    outline = [dots[corner] for corner in (0, 1, 3, 2, 0)]
    if game.constant_sum is None:
        totals = listed(map(fraction, sorted({sum(cell) for cell in cells})))
        shape, verdict = "not in line", f"The totals are {totals}, so this is **not** zero-sum."
    else:
        shape = "on one falling line"
        verdict = f"Every outcome adds up to {game.constant_sum}: a pure tug of war."
    across, up = (Axis(f"Payoff: {side.lower()}") for side in game.sides)
    chart = partial(
        line_chart, "The four outcomes", across, up, [Line("", theme.MUTED, outline)], dots
    )
    return Page(Figure(f"Four outcomes as points, {shape}.", chart), f"{story} {verdict}")


def _formulas() -> tuple[Formula, ...]:
    [(row, column)] = pure_equilibria(_CAKE)
    value = _CAKE.row_payoffs[row][column]
    return (
        Formula(
            "One table is enough",
            (r"a_{ij} + b_{ij} = 0",),
            "In row *i* and column *j*, the row player gets *a* and the column player *b*. So we "
            "write only *a*: one side pushes it up, and the other down. Any other constant total "
            "is played in just the same way.",
        ),
        Formula(
            "A saddle point",
            (rf"\max_i\, \min_j\, a_{{ij}} = \min_j\, \max_i\, a_{{ij}} = {tex(value)}",),
            "In cake cutting, the best of the cutter's worst cases is also the best of the "
            "chooser's. That cell, an even cut and the bigger piece, is a **saddle point**: lowest "
            "in its row and highest in its column. Neither side needs to mix.",
        ),
    )


def _question() -> Question:
    [(row, _)] = pure_equilibria(_CAKE)
    (even_worst, even_best), (uneven_worst, uneven_best) = (
        map(fraction, each) for each in _CAKE.row_payoffs
    )
    return Question(
        f"You cut, and your rival chooses. A nearly even cut gets you {even_worst} or "
        f"+{even_best}, and an uneven one {uneven_worst} or +{uneven_best}. Which is better?",
        _CAKE.row_names,
        _CAKE.row_names[row],
        "Your rival will take the bigger piece, so compare your worst cases: "
        f"{even_worst} beats {uneven_worst}. Playing perfectly does not always mean winning.",
    )


LESSON = Lesson(
    topic="zero-sum",
    title="Zero-sum games",
    summary="Your gain is exactly their loss",
    aliases=("constant sum", "cake cutting", "cake", "saddle point"),
    idea="In a **zero-sum** game, whatever one player gains the other loses. There is nothing "
    "to agree on, so expect the worst, and make that worst as good as you can. Plot both "
    "payoffs, and all the outcomes fall on one line.",
    knob=Knob("The game", {0: "Cake", 1: "Penalty", 2: "Prison"}, 0),
    page=_page,
    formulas=_formulas,
    question=_question,
    solve="cake-cutting",
)
