from dataclasses import replace
from fractions import Fraction
from functools import partial
from random import Random

from bot.core.games import equilibria
from bot.core.games.matrix_game import COLUMN, ROW, MatrixGame, from_payoffs
from bot.core.games.presets import PRESETS
from bot.core.games.replies import earnings, expected_payoffs
from bot.core.games.writing import format_exact
from bot.core.opponents import create_for
from bot.features.lessons.course.lesson import Choice, Knob, Lesson, Page, Scene, Turn, Visit
from bot.features.lessons.course.notation import Formula, each_with, shares, tex, text_table
from bot.features.lessons.course.questions import Question, number_question
from bot.features.lessons.course.variants import of_chances
from bot.features.lessons.pictures.diagrams import goal_chart
from bot.features.lessons.pictures.scenes import kick_chart
from bot.i18n import N_, _, percent
from bot.screens.figure import Figure
from bot.screens.words.presets import in_language, preset

_TABLE = "penalty-kick"
_PENALTY = PRESETS[_TABLE]
# By setting: how often a shot down the middle scores if the keeper dives, and if not.
_CENTRE_SHOTS = {1: (Fraction("0.9"), Fraction("0.3")), 2: (Fraction("0.6"), Fraction("0.1"))}
_KICKS = 5


def _opening(turn: Turn) -> Scene:
    """The state has a number for each past kick (bits for shot, dive, goal), then the new shot."""
    kicks = [(kick >> 2, kick >> 1 & 1, kick & 1) for kick in turn.state[:-1]]
    keeper, outcome = create_for(_PENALTY, "frequency"), ""
    for shot, dive, _goal in kicks:
        keeper.observe(dive, shot)
    if turn.state:
        shot, [dive] = turn.state[-1] & 1, turn.random.choices((0, 1), keeper.mix())
        odds = _PENALTY.row_payoffs[shot][dive]
        kicks.append((shot, dive, int(turn.random.random() < odds)))
        if shot == dive:
            outcome = _(
                "The keeper read you, so that shot had a chance of {odds}.",
                odds=percent(float(odds)),
            )
        else:
            outcome = _(
                "The keeper went the wrong way, so that shot had a chance of {odds}.",
                odds=percent(float(odds)),
            )
    title = _("Pick your corner")
    if kicks:
        shot, dive, goal = kicks[-1]
        title = _("Goal!") if goal else _("Saved!") if shot == dive else _("Over the bar!")
        outcome = f"**{title}** {outcome}"
    task = _("Take five penalties. The keeper remembers where you have shot.")
    alt_text = _(
        "A goal, a keeper and a ball. Goals so far: {goals}.", goals=sum(kick[2] for kick in kicks)
    )
    figure = Figure(alt_text, partial(kick_chart, title, kicks, _KICKS))
    if len(kicks) == _KICKS:
        moral = _("Any favourite corner gets covered, so you have to mix.")
        return Scene(task, figure, [], f"{outcome}\n{moral}", done=True)
    past = [4 * shot + 2 * dive + goal for shot, dive, goal in kicks]
    choices = [Choice(name, (*past, shot)) for shot, name in enumerate(preset(_TABLE).row_names)]
    return Scene(task, figure, [choices], outcome)


def _game(setting: int) -> MatrixGame:
    """The shots to the sides never change, so that the knob shows what the centre alone adds."""
    if setting not in _CENTRE_SHOTS:
        return _PENALTY
    (a, b), (c, d) = _PENALTY.row_payoffs
    dives, stays = _CENTRE_SHOTS[setting]
    # Against a shot to the side, staying is as bad as diving the wrong way.
    rows = [(a, b, b), (dives, stays, dives), (c, c, d)]
    return of_chances("penalty-centre", rows)


def _page(visit: Visit) -> Page:
    game = _game(visit.setting)
    names = (
        in_language(game).row_names if visit.setting in _CENTRE_SHOTS else (_("Left"), _("Right"))
    )
    [(shots, dives)] = equilibria(game)
    value, worst = expected_payoffs(game, (shots, dives))[ROW], min(earnings(game, ROW, dives))
    chart = partial(goal_chart, names, list(map(float, shots)), list(map(float, dives)))
    caption = _(
        "The kicker aims {mix}, and scores {value}.",
        mix=each_with(names, shares(shots)),
        value=percent(float(value), 1),
    )
    if worst < value:
        caption += " " + _(
            "The centre would score only {odds}, so it is never used.", odds=percent(float(worst))
        )
    alt_text = _("A goal. The keeper covers {mix}.", mix=each_with(names, shares(dives)))
    return Page(Figure(alt_text, chart), caption + "\n-# " + _("Made-up figures."))


def _formulas() -> tuple[Formula, ...]:
    (a, b), (c, d) = (map(format_exact, row) for row in _PENALTY.row_payoffs)
    [mixes] = equilibria(_PENALTY)
    value = expected_payoffs(_PENALTY, mixes)[ROW]
    return (
        Formula(
            _("The kicker's mix"),
            (f"{a}p + {c}(1 - p)", f"= {b}p + {d}(1 - p)", f"p = {tex(mixes[ROW][0])}"),
            _(
                "The first line is the chance of a goal if the keeper dives to your left, and "
                "the second to your right. Shoot left with the chance *p* that makes them "
                "equal."
            ),
        ),
        Formula(
            _("The keeper's mix"),
            (
                f"{a}q + {b}(1 - q)",
                f"= {c}q + {d}(1 - q)",
                rf"q = {tex(mixes[COLUMN][0])},\quad v = {tex(value)}",
            ),
            _(
                "Dive left with the chance *q* at which both shots score alike, which is the "
                "value *v*. You find one side's mix from the *other* side's choice."
            ),
        ),
    )


def _question(random: Random) -> Question:
    (a, d), (b, c) = random.sample(range(30, 75, 5), 2), random.sample(range(80, 101, 5), 2)
    table = [[Fraction(odds, 100) for odds in row] for row in ((a, b), (c, d))]
    game = from_payoffs(table, [[1 - odds for odds in row] for row in table])
    sides = _("Left"), _("Right")
    game = replace(game, row_names=sides, column_names=sides)
    [((p, _right), (q, _other))] = equilibria(game)
    prompt = _(
        "Rows are your shot, and columns the keeper's dive. Given these chances of a goal, "
        "how often should you shoot left?"
    )
    working = _(
        "Make both dives concede alike: {equation}, so p = {answer}.",
        equation=f"{a}p + {c}(1 − p) = {b}p + {d}(1 − p)",
        answer=p,
    )
    mistakes = (1 - p, q, 1 - q, Fraction(1, 2), Fraction(1, 4), Fraction(3, 4), 1)
    return number_question(random, f"{prompt}\n{text_table(game)}", p, mistakes, working)


LESSON = Lesson(
    topic="penalty-kicks",
    title=N_("Penalty kicks"),
    summary=N_("Mixed strategies on a football pitch"),
    # Translators: search terms, between commas; use as many as suit.
    aliases=N_("penalty, penalties, football, soccer, goalkeeper, indifference, matching pennies"),
    opening=_opening,
    states=(range(8),) * _KICKS,
    idea=N_(
        "A keeper wants to match your side, and you want a mismatch: it is **matching "
        "pennies** with uneven odds. The right mix leaves the *other* side "
        "indifferent. Palacios-Huerta (2003) found that professionals come close to "
        "it."
    ),
    # Translators: how good that shot is.
    knob=Knob.of_words(N_("A shot down the middle"), N_("Not allowed"), N_("Good"), N_("Weak")),
    page=_page,
    formulas=_formulas,
    question=_question,
    table=_game,
)
