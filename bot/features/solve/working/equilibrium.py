"""Checking an equilibrium, and finding a 2×2 game's by equations or by curves."""

from fractions import Fraction
from functools import partial

from bot.core.games.graphical import ReplyCurve, reply_curves
from bot.core.games.indifference import indifference
from bot.core.games.matrix_game import COLUMN, ROW, SIDES, Equilibrium, MatrixGame
from bot.core.games.replies import earnings, pure_equilibria
from bot.core.games.solution import solve
from bot.features.solve import pictures
from bot.features.solve.working.algebra import set_equal
from bot.features.solve.working.names import cell_name, mix_text, option_names, side_name
from bot.features.solve.working.sections import Section, Working, average, item, maths
from bot.i18n import N_, _, listed
from bot.i18n.sides import about_side
from bot.screens.figure import Figure

_MOST_CHECKED = 15


def check(game: MatrixGame) -> Working:
    found = solve(game).equilibria
    sections = [
        Section(_("Equilibrium {place}", place=place) if found[1:] else "", _checked(game, mixes))
        for place, mixes in enumerate(found[:_MOST_CHECKED], start=1)
    ]
    if found[_MOST_CHECKED:]:
        sections.append(Section("", [_("The others are in the whole answer, under Downloads.")]))
    pure = [f"• {cell_name(game, cell)}" for cell in pure_equilibria(game)]
    none = _("There are none: in every cell, someone would rather change.")
    holds = _("No option earns more than those in use, so neither side gains by changing alone.")
    finding = holds if found else _("No pure equilibrium")
    return Working(finding, [*sections, Section(_("Pure equilibria"), pure or [none])])


def _checked(game: MatrixGame, mixes: Equilibrium) -> list[str]:
    parts = []
    for side in SIDES:
        against = mixes[1 - side]
        mix = mix_text(game, 1 - side, against)
        parts.append(
            about_side(
                side_name(game, side),
                N_("Your payoffs against {mix}:"),
                N_("Payoffs for {side} against {mix}:"),
                mix=mix,
            )
        )
        for at, total in enumerate(earnings(game, side, against)):
            earned = average(against, game.payoffs(side)[at], total)
            used = _("{payoff} (in use)", payoff=earned) if mixes[side][at] else earned
            parts.append(item(option_names(game, side)[at], used))
    return parts


def equations(game: MatrixGame) -> Working:
    alt_text = _(
        "What each side's two options earn as the other side's mix varies. "
        "Where the lines cross, the two earn the same."
    )
    return Working(
        _("A side mixes only when its two options earn the same."),
        [indifferent(game, mixer) for mixer in SIDES],
        Figure(alt_text, partial(pictures.payoff_lines, game)),
    )


def indifferent(game: MatrixGame, mixer: int) -> Section:
    """The mix for `mixer` that makes the other side indifferent."""
    equation, p = indifference(game, mixer), "pq"[mixer]
    first, second = equation.lines
    replies, other = option_names(game, 1 - mixer), side_name(game, 1 - mixer)
    if equation.crossing is not None:
        upshot = about_side(
            other,
            N_("So you can only mix if the chance of {option} is {chance}."),
            N_("So {side} can only mix if the chance of {option} is {chance}."),
            option=option_names(game, mixer)[0],
            chance=equation.crossing,
        )
    elif first == second:
        upshot = _("Every {p} solves that: the two always earn the same.", p=p)
    else:
        better = replies[first.against_first < second.against_first]
        upshot = _(
            "No {p} from 0 to 1 solves that: {better} always earns more.", p=p, better=better
        )
    setting = about_side(
        other,
        N_("For you, {a} and {b} earn the same when:"),
        N_("For {side}, {a} and {b} earn the same when:"),
        a=replies[0],
        b=replies[1],
    )
    parts = [letter_for(game, mixer), setting, maths(*set_equal(equation, p)), upshot]
    return Section(mix_heading(game, mixer), parts)


def letter_for(game: MatrixGame, side: int, option: int = 0) -> str:
    return about_side(
        side_name(game, side),
        N_("Let {p} be your chance of playing {option}."),
        N_("Let {p} be the chance of {option} for {side}."),
        p="pq"[side],
        option=option_names(game, side)[option],
    )


def mix_heading(game: MatrixGame, side: int) -> str:
    return about_side(side_name(game, side), N_("Your mix"), N_("The mix for {side}"))


def curves(game: MatrixGame) -> Working:
    both, solution = reply_curves(game), solve(game)
    assert both is not None
    points = [(mixes[ROW][0], mixes[COLUMN][0]) for mixes in solution.equilibria]
    meeting = [f"• p = {p}, q = {q}" for p, q in points]
    if solution.infinite:
        meeting.append(_("They also overlap between those points that share a p or a q."))
    alt_text = _(
        "Each side's best reply to every mix of the other's. They meet at {points}.",
        points=listed(f"({p}, {q})" for p, q in points),
    )
    return Working(
        _("The equilibria are where the two curves meet."),
        [
            Section("", [letter_for(game, side) for side in SIDES]),
            *(_replies(game, side, both[side]) for side in SIDES),
            Section(_("Where they meet"), meeting),
        ],
        Figure(alt_text, partial(pictures.best_reply_curves, game, both, points)),
    )


def _replies(game: MatrixGame, side: int, curve: ReplyCurve) -> Section:
    own, other, switch = "pq"[side], "qp"[side], curve.switch
    first, second = indifference(game, 1 - side).lines
    either = _("any {p}", p=own)

    def best(chance: int) -> str:
        plays_first = first.at(Fraction(chance)) > second.at(Fraction(chance))
        return f"{option_names(game, side)[not plays_first]} ({own} = {int(plays_first)})"

    if switch is None:
        parts = [item(_("Any {p}", p=other), either if curve.always_indifferent else best(0))]
    else:
        parts = [
            item(f"{other} < {switch}", best(0)) if switch > 0 else "",
            item(f"{other} = {switch}", either),
            item(f"{other} > {switch}", best(1)) if switch < 1 else "",
        ]
    return Section(
        about_side(side_name(game, side), N_("Your best reply"), N_("Best reply for {side}")), parts
    )
