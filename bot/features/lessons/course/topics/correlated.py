from dataclasses import replace
from fractions import Fraction
from functools import partial
from random import Random

from bot.charts import theme
from bot.core.games import equilibria
from bot.core.games.correlated import correlated
from bot.core.games.matrix_game import COLUMN, ROW, Matrix, MatrixGame
from bot.core.games.presets import PRESETS
from bot.core.games.replies import earnings, expected_payoffs
from bot.features.lessons.course import openings
from bot.features.lessons.course.lesson import Choice, Knob, Lesson, Page, Scene, Turn, Visit
from bot.features.lessons.course.notation import Formula, as_percent, fraction
from bot.features.lessons.course.questions import Question
from bot.features.lessons.course.variants import symmetric_game
from bot.features.lessons.pictures.diagrams import grid_chart
from bot.i18n import N_, _, number, percent
from bot.screens.figure import Figure
from bot.screens.pictures.grid import Cell, Heading
from bot.screens.words.presets import preset

_TABLE = "chicken"
_SWERVE, _DRIVE = range(2)


def _light(both_swerve: Fraction) -> Matrix:
    """Otherwise it lets one driver through, each as often as the other."""
    one = (1 - both_swerve) / 2
    return (both_swerve, one), (one, Fraction(0))


def _earned(game: MatrixGame, light: Matrix, told: int) -> tuple[Fraction, ...]:
    """What each option earns once the light has said `told`, if the rival obeys."""
    return earnings(game, ROW, tuple(odds / sum(light[told]) for odds in light[told]))


def _figure(game: MatrixGame, light: Matrix) -> Figure:
    cells = [
        [Cell(percent(float(odds)), theme.PLAYER, float(odds)) for odds in light[row]]
        for row in (_SWERVE, _DRIVE)
    ]
    headings = (
        Heading(game.sides[ROW], game.row_names),
        Heading(game.sides[COLUMN], game.column_names),
    )
    alt_text = _(
        "The light tells both to swerve {both} of the time, and lets each through "
        "alone {one} of the time.",
        both=cells[0][0].text,
        one=cells[0][1].text,
    )
    return Figure(
        alt_text, partial(grid_chart, _("What the light tells each of you"), *headings, cells)
    )


def _opening(turn: Turn) -> Scene:
    """The state is the reader's signal and choice. The rival's signal is drawn only afterwards."""
    game = preset(_TABLE)
    light, names = _light(Fraction(1, 3)), game.row_names
    [signal] = turn.random.choices((_SWERVE, _DRIVE), [float(sum(row)) for row in light])
    told, choice = turn.padded(signal, -1)
    task = _(
        "Chicken, with a traffic light. It picks one of the three cells with no crash, and "
        "tells each driver only their own part. Your rival obeys. You are told **{signal}**.",
        signal=names[told],
    )
    figure = openings.table_figure(
        game, [(told, at) for at, odds in enumerate(light[told]) if odds]
    )
    if choice < 0:
        return Scene(
            task, figure, [[Choice(name, (told, option)) for option, name in enumerate(names)]]
        )
    [other] = turn.random.choices((_SWERVE, _DRIVE), list(map(float, light[told])))
    earned = _earned(game, light, told)
    outcome = _(
        "Your rival was told **{signal}**, and you get **{payoff}**. On your signal, "
        "obeying averages {obey} and disobeying {disobey}. Disobeying never gains, so "
        "the light needs no police.",
        signal=names[other],
        payoff=fraction(game.row_payoffs[choice][other]),
        obey=fraction(earned[told]),
        disobey=fraction(earned[1 - told]),
    )
    return Scene(task, openings.table_figure(game, [(choice, other)]), [], outcome, done=True)


def _page(visit: Visit) -> Page:
    game, light = preset(_TABLE), _light(Fraction(visit.setting, 100))
    obey, disobey = _earned(game, light, _SWERVE)
    if disobey > obey:
        caption = _(
            "Told to swerve, you would average {obey} by obeying and {disobey} by driving "
            "on. So this is **not** an equilibrium.",
            obey=number(float(obey), 2),
            disobey=number(float(disobey), 2),
        )
    else:
        paid = sum(
            light[row][column] * game.row_payoffs[row][column]
            for row in (0, 1)
            for column in (0, 1)
        )
        mixed = expected_payoffs(game, equilibria(game)[-1])[ROW]
        caption = _(
            "Nobody gains by disobeying. Each averages **{payoff}**, against {mixed} in "
            "the mixed Nash equilibrium.",
            payoff=number(float(paid), 2),
            mixed=number(float(mixed), 2),
        )
    return Page(_figure(game, light), caption)


def _formulas() -> tuple[Formula, ...]:
    return (
        Formula(
            _("Obeying is a best reply"),
            (r"\sum_j\, p_{ij}\, (u_{ij} - u_{kj}) ≥ 0",),
            _(
                "*p* is each cell's chance. Told *i*, you must not gain by playing any *k*, "
                "and likewise your rival (Aumann, 1974). These limits make a linear "
                "programme, whose best light here pays {payoff} each.",
                payoff=fraction(correlated(PRESETS[_TABLE]).payoffs[ROW]),
            ),
        ),
    )


def _question(random: Random) -> Question:
    crash, both = random.randint(4, 12), Fraction(random.randrange(10, 100, 10), 100)
    rows = (-1, -3), (0, -crash)
    names = preset(_TABLE).row_names
    game = replace(symmetric_game(rows), row_names=names, column_names=names)
    light = _light(both)
    obey, disobey = _earned(game, light, _SWERVE)
    choices = (*names, _("Either"))
    stakes = _(
        "Swerving costs you 1 if your rival swerves too, and 3 if not. Driving on is free, "
        "but a crash costs {crash}.",
        crash=crash,
    )
    prompt = _(
        "A light tells both to swerve {both} of the time, and lets each through alone {one} "
        "of the time. It tells you to swerve. Which is better?",
        both=percent(float(both)),
        one=percent(float(light[0][1])),
    )
    working = _(
        "Given your signal, your rival swerves with chance {odds}. So swerving "
        "averages {obey}, and driving on {disobey}.",
        odds=both / sum(light[_SWERVE]),
        obey=fraction(obey),
        disobey=fraction(disobey),
    )
    answer = choices[2 if obey == disobey else disobey > obey]
    return Question(f"{stakes} {prompt}", choices, answer, working)


LESSON = Lesson(
    topic="correlated",
    title=N_("Correlated equilibrium"),
    summary=N_("A traffic light that nobody wants to run"),
    # Translators: search terms, between commas; use as many as suit.
    aliases=N_("correlated equilibria, correlation, aumann, traffic light, mediator"),
    # Translators: search terms, between commas; use as many as suit.
    nearest_to=N_("coarse correlated equilibrium"),
    opening=_opening,
    states=(range(2), range(2)),
    idea=N_(
        "A device draws a cell, and tells each player only their own part. If nobody "
        "gains by disobeying, that is a **correlated equilibrium**. It can avoid the "
        "crashes that separate coin tosses cannot."
    ),
    knob=Knob(N_("Both are told to swerve"), (0, 20, 50, 80), 50, as_percent),
    page=_page,
    formulas=_formulas,
    question=_question,
    table=lambda _setting: PRESETS[_TABLE],
)
