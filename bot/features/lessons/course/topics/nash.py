from functools import partial
from itertools import cycle, islice, product
from random import Random

from bot.core import luck
from bot.core.games import equilibria
from bot.core.games.matrix_game import from_payoffs
from bot.core.games.presets import PRESETS
from bot.core.games.replies import pure_equilibria
from bot.core.rps import MOVES, ROCK, ROUNDS, UNIFORM, payoff
from bot.features.lessons.course import openings
from bot.features.lessons.course.lesson import Knob, Lesson, Page, Scene, Turn, Visit
from bot.features.lessons.course.notation import Formula, tex, text_table, with_directions
from bot.features.lessons.course.questions import Question
from bot.features.lessons.pictures.plots import luck_chart
from bot.i18n import N_, _, chance, ngettext, percent, signed
from bot.screens.figure import Figure

_TRIAL = 500


def _opening(turn: Turn) -> Scene:
    task = _(
        "This opponent throws a third each, at random. Find a plan that beats it over "
        "{count} rounds.",
        count=_TRIAL,
    )
    # Translators: plans for throwing; a cycle is rock, paper, scissors in turn.
    choices = openings.pick_one((_("Replay the game"), _("Always rock"), _("Cycle")))
    if not turn.state:
        odds = openings.moves_figure(_("Its odds for the next throw"), UNIFORM, percent, (0, 1))
        return Scene(task, odds, choices)
    plan = ([played.player_move for played in turn.rounds], [ROCK], MOVES)[turn.state[0]]
    net = sum(payoff(move, turn.random.choice(MOVES)) for move in islice(cycle(plan), _TRIAL))
    outcome = _(
        "You score **{net}**, by pure luck. Try again: against random throws, every plan "
        "averages 0. Taller bars are likelier scores.",
        net=signed(net),
    )
    return Scene(task, _luck_figure(_TRIAL, net, _("You")), choices, outcome, done=True)


def _luck_figure(rounds: int, net: int, whose: str) -> Figure:
    alt_text = _("A bell-shaped spread of scores about 0, with {net} marked.", net=signed(net))
    return Figure(alt_text, partial(luck_chart, rounds, net, whose))


def _page(visit: Visit) -> Page:
    times, scored = visit.setting, sum(played.result for played in visit.rounds)
    net, rounds = times * scored, times * len(visit.rounds)
    odds, score = chance(luck.chance_of_at_least(abs(net), rounds)), signed(net)
    pace = ngettext(
        "That pace makes {net} in {count} round.",
        "That pace makes {net} in {count} rounds.",
        rounds,
        net=score,
    )
    if net >= 0:
        verdict = _("Nash play averages 0, and does that or better in {odds} of games.", odds=odds)
    else:
        verdict = _("Nash play averages 0, and does that or worse in {odds} of games.", odds=odds)
    return Page(_luck_figure(rounds, net, visit.label), f"{pace} {verdict}")


def _formulas() -> tuple[Formula, ...]:
    [(mix, _same)] = equilibria(PRESETS["rock-paper-scissors"])
    return (
        Formula(
            _("Nobody gains by switching"),
            (r"u_1(x, y) ≥ u_1(a, y)", r"u_2(x, y) ≥ u_2(x, b)"),
            _(
                "*x* and *y* are the players' mixes, *a* and *b* are any others, and *u* is "
                "an average payoff. Nash proved in 1950 that every finite game has such a "
                "pair."
            ),
        ),
        Formula(
            _("Why a third each"),
            (r"s - p = r - s = p - r = 0", rf"r = p = s = {tex(mix[0])}"),
            _(
                "What the three replies earn against you adds up to 0. So unless all are 0, "
                "one is positive, and your opponent will use it."
            ),
        ),
        Formula(
            _("How far luck reaches"),
            (r"σ = \sqrt{2T/3}", rf"T = {ROUNDS}:\quad σ = {luck.spread(ROUNDS):.2f}"),
            _(
                "σ is the standard deviation of Nash play's score after *T* rounds, whoever "
                "it faces. It ends {odds} of {count}-round games on −5 or worse.",
                odds=percent(luck.chance_of_at_most(-5, ROUNDS), 1),
                count=ROUNDS,
            ),
        ),
    )


def _question(random: Random) -> Question:
    while True:
        a, b, c, d, e, f, g, h = random.sample(range(10), 8)
        game = with_directions(from_payoffs([(a, b), (c, d)], [(e, f), (g, h)]))
        if len(found := pure_equilibria(game)) == 1 and game.constant_sum is None:
            break
    [(row, column)], own, other = found, game.row_payoffs, game.column_payoffs
    cells = tuple(map(", ".join, product(game.row_names, game.column_names)))
    prompt = _(
        "You pick a row, and get the first number. Your rival picks a column, and "
        "gets the second. Which cell is a Nash equilibrium?"
    )
    working = _(
        "There, switching alone would take you from {own} to {own_after}, and your "
        "rival from {other} to {other_after}. In every other cell, someone gains by "
        "switching.",
        own=own[row][column],
        own_after=own[1 - row][column],
        other=other[row][column],
        other_after=other[row][1 - column],
    )
    return Question(f"{prompt}\n{text_table(game)}", cells, cells[2 * row + column], working)


LESSON = Lesson(
    topic="nash",
    title=N_("Nash equilibrium"),
    summary=N_("Where nobody gains by changing alone"),
    # Translators: search terms, between commas; use as many as suit.
    aliases=N_("equilibrium, equilibria, nash equilibria, ne, psne, nash play, luck, random"),
    # Translators: search terms, between commas; use as many as suit.
    nearest_to=N_("trembling hand perfect equilibrium, quantal response equilibrium"),
    opening=_opening,
    states=(range(3),),
    idea=N_(
        "Favour one move, and your rival can punish it. Throw a third each, at random, and "
        "nothing beats you on average. If you both do, neither gains by changing plan alone: "
        "that is a **Nash equilibrium**."
    ),
    knob=Knob(
        N_("Length of game"),
        (1, 5, 25),
        1,
        lambda times: f"×{times}" if times > 1 else _("As played"),
    ),
    page=_page,
    formulas=_formulas,
    question=_question,
    opponent="nash",
    uses_last_game=True,
)
