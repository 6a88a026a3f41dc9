from functools import partial

from bot.charts import theme
from bot.core.games import equilibria
from bot.core.games.game import COLUMN, ROW, from_payoffs
from bot.core.games.presets import PRESETS
from bot.core.games.replies import expected_payoffs
from bot.features.lessons.course.lesson import Figure, Formula, Knob, Lesson, Page, Question, Visit
from bot.features.lessons.course.notation import fraction, tex
from bot.features.lessons.pictures.plots import Axis, Line, line_chart

_GAME = PRESETS["battle-of-the-sexes"]


def _page(visit: Visit) -> Page:
    liking = visit.setting
    game = from_payoffs([(liking, 0), (0, 1)], [(1, 0), (0, liking)])
    *_, mixed = found = equilibria(game)
    *_, (p, q) = dots = [(float(own[0]), float(other[0])) for own, other in found]
    lines = [
        Line("Your best reply", theme.PLAYER, [(0, 0), (0, q), (1, q), (1, 1)], width=7),
        Line("Partner's", theme.OPPONENT, [(0, 0), (p, 0), (p, 1), (1, 1)], width=7),
    ]
    across, up = (Axis(f"{who} at the opera", True, (-0.04, 1.04)) for who in ("You", "Partner"))
    chart = partial(
        line_chart, f"{len(found)} equilibria, where best replies meet", across, up, lines, dots
    )
    return Page(
        Figure("Two stepped lines of best replies meet at two corners and in between.", chart),
        "Both at the opera is an equilibrium, and so is both at the football. In the third, each "
        f"picks their favourite {mixed[ROW][0]} of the time, and averages only "
        f"{expected_payoffs(game, mixed)[ROW]}.",
    )


def _formulas() -> tuple[Formula, ...]:
    *_, mixed = equilibria(_GAME)
    return (
        Formula(
            "The mixed equilibrium",
            (
                rf"p = 2(1 - p),\quad p = {tex(mixed[ROW][0])}",
                rf"2q = 1 - q,\quad q = {tex(mixed[COLUMN][0])}",
            ),
            "Together at your favourite pays you 2, at the other place 1, and apart 0. You go to "
            "the opera with chance *p*, and your partner with chance *q*. The first line makes "
            "your partner indifferent, and the second makes you.",
        ),
    )


def _question() -> Question:
    *_, mixed = equilibria(_GAME)
    meeting = sum(own * other for own, other in zip(*mixed, strict=True))
    return Question(
        f"You each pick your own favourite {mixed[ROW][0]} of the time, independently. "
        "How often do you meet?",
        ("1/3", "4/9", "1/2", "2/3"),
        fraction(meeting),
        f"You meet at the opera with chance {mixed[ROW][0]} × {mixed[COLUMN][0]}, and as often at "
        f"the football. You each average {expected_payoffs(_GAME, mixed)[ROW]}, which is less "
        "than the 1 you would get by always giving in.",
    )


LESSON = Lesson(
    topic="coordination",
    title="Coordination",
    summary="Several equilibria, and no rule to pick one",
    aliases=("battle of the sexes", "bach or stravinsky", "convention", "multiple equilibria"),
    idea="You prefer the opera and your partner the football. The other's choice is worth 1, and "
    "an evening apart 0. This **battle of the sexes** has three equilibria, and no "
    "calculation can choose among them. You need a conversation, or a custom.",
    knob=Knob("A favourite is worth", {2: "2", 3: "3", 5: "5", 9: "9"}, 2),
    page=_page,
    formulas=_formulas,
    question=_question,
    solve="battle-of-the-sexes",
)
