"""A solved game in plain sentences, with nothing rounded or left out."""

import re
from collections.abc import Callable, Iterator
from fractions import Fraction

from bot.core.games.dominance import Dominated, dominated_options
from bot.core.games.game import COLUMN, ROW, SIDES, Game, Strategy
from bot.core.games.indifference import PayoffLine, indifference
from bot.core.games.replies import earnings, pure_equilibria
from bot.core.games.solution import Solution
from bot.core.games.writing import exact, written
from bot.i18n import _, chance, ngettext, number, percent

Escape = Callable[[str], str]
"""Makes a name safe for wherever the sentence is going."""


def how_many(solution: Solution) -> tuple[str, str]:
    """A headline, and a note to go under it if one is needed."""
    count = len(solution.equilibria)
    if not solution.infinite:
        return ngettext("{count} equilibrium", "{count} equilibria", count), ""
    note = _(
        "{count} are extreme. Where two of those share one side's mix, every blend of the two "
        "is an equilibrium as well.",
        count=number(count),
    )
    if not solution.complete:
        note = _("They all give the same payoffs. Here is one.")
    return _("Infinitely many equilibria"), note


def pure_cell(game: Game, cell: tuple[int, int], escape: Escape = str) -> str:
    row, column = (escape(game.options(side)[cell[side]]) for side in SIDES)
    return _("{row} with {column}", row=row, column=column)


def dominance(game: Game, side: int, found: Dominated, escape: Escape = str) -> str:
    worse, better = (escape(game.options(side)[at]) for at in (found.option, found.by))
    names = {"side": escape(game.sides[side]), "worse": worse, "better": better}
    if found.strictly:
        return _(
            "{side}: {worse} is strictly dominated by {better}, which always earns more.", **names
        )
    return _(
        "{side}: {worse} is weakly dominated by {better}, which never earns less and "
        "sometimes more.",
        **names,
    )


def working(game: Game, mixer: int, escape: Escape = str) -> tuple[str, list[str], str]:
    """One side's indifference equation in a 2×2 game: its setting, its steps and its upshot."""
    equation, p = indifference(game, mixer), "pq"[mixer]
    first, second = equation.lines
    replies = [escape(name) for name in game.options(1 - mixer)]
    facts = {"p": p, "option": escape(game.options(mixer)[0]), "a": replies[0], "b": replies[1]}
    facts |= {"own": escape(game.sides[mixer]), "other": escape(game.sides[1 - mixer])}
    setting = _(
        "Let {p} be the chance of {option} for {own}. For {other}, {a} and {b} earn the same when:",
        **facts,
    )
    steps = [
        _weighted(first, p),
        f"  = {_weighted(second, p)}",
        f"{_gathered(first, p)} = {_gathered(second, p)}",
        f"{_without_one(_times(equation.coefficient, p))} = {exact(equation.constant)}",
    ]
    if equation.root is not None and equation.coefficient != 1:
        steps.append(f"{p} = {equation.root}")
    if equation.crossing is not None:
        facts["share"] = percentage(equation.crossing)
        upshot = _("So {other} can only mix if {option} comes {share} of the time.", **facts)
    elif first == second:
        upshot = _("Every {p} solves that: the two always earn the same.", p=p)
    else:
        better = replies[first.against_first < second.against_first]
        upshot = _(
            "No {p} from 0 to 1 solves that: {better} always earns more.", p=p, better=better
        )
    return setting, [step.replace("-", "−") for step in steps], upshot


def report(game: Game, solution: Solution) -> str:
    """Everything. Each mix is set out once and then cited by name, as many may share it."""
    lines = [written(game), "", *filter(None, how_many(solution)), ""]
    labels: list[dict[Strategy, str]] = [{}, {}]
    best: list[dict[Strategy, Fraction]] = [{}, {}]
    details = []
    for side in SIDES:
        for mix in dict.fromkeys(pair[side] for pair in solution.equilibria):
            labels[side][mix] = f"{'XY'[side]}{len(labels[side]) + 1}"
            earned = earnings(game, 1 - side, mix)
            best[side][mix] = max(earned)
            details += [
                "",
                _("Mix {mix}, for {side}", mix=labels[side][mix], side=game.sides[side]),
            ]
            details += _mix_lines(game, side, mix, earned)
    for place, (x, y) in enumerate(solution.equilibria, start=1):
        facts = {"place": place, "x": labels[ROW][x], "y": labels[COLUMN][y]}
        facts["row"] = f"{game.sides[ROW]} {_in_full(best[COLUMN][y])}"
        facts["column"] = f"{game.sides[COLUMN]} {_in_full(best[ROW][x])}"
        lines.append(_("Equilibrium {place}: {x} with {y}. Payoffs: {row}, {column}", **facts))
    pure = [f"  {pure_cell(game, cell)}" for cell in pure_equilibria(game)]
    dominated = [
        f"  {dominance(game, side, found)}"
        for side in SIDES
        for found in dominated_options(game, side)
    ]
    none = ["  " + _("None")]
    lines += [*details, "", _("Pure equilibria"), *(pure or none)]
    lines += ["", _("Options dominated by another option"), *(dominated or none)]
    for side in SIDES if game.shape == (2, 2) else ():
        setting, steps, upshot = working(game, side)
        lines += ["", setting, *(f"  {step}" for step in steps), upshot]
    return "\n".join(lines) + "\n"


def percentage(share: Fraction) -> str:
    """To a tenth of a point, but never rounded to 0% or 100%."""
    if 0 < min(share, 1 - share) < Fraction(1, 1000):
        return chance(min(max(float(share), 1e-9), 1 - 1e-9))
    points = round(float(100 * share), 1)
    return percent(points / 100, int(not points.is_integer()))


def _mix_lines(game: Game, side: int, mix: Strategy, earned: tuple[Fraction, ...]) -> Iterator[str]:
    for name, share in zip(game.options(side), mix, strict=True):
        yield f"  {name}: {share} ({percentage(share)})"
    yield "  " + _("Against it, for {side}", side=game.sides[1 - side])
    for name, payoff in zip(game.options(1 - side), earned, strict=True):
        yield "    " + _("{option} earns {payoff}", option=name, payoff=_in_full(payoff))


def _in_full(payoff: Fraction) -> str:
    return f"{payoff} ({float(payoff):.6g})" if payoff.denominator > 1 else str(payoff)


def _times(factor: Fraction, term: str) -> str:
    text = exact(factor)
    return f"({text}){term}" if "/" in text else f"{text}{term}"


def _plus(factor: Fraction, term: str) -> str:
    return f"{'-' if factor < 0 else '+'} {_times(abs(factor), term)}"


def _weighted(line: PayoffLine, p: str) -> str:
    return f"{_times(line.against_first, p)} {_plus(line.against_second, f'(1-{p})')}"


def _gathered(line: PayoffLine, p: str) -> str:
    """Like terms collected, with no idle 0 or 1."""
    if not line.slope:
        return exact(line.against_second)
    if not line.against_second:
        return _without_one(_times(line.slope, p))
    return _without_one(f"{exact(line.against_second)} {_plus(line.slope, p)}")


def _without_one(terms: str) -> str:
    return re.sub(r"(?<![\d/.])1(?=[pq])", "", terms)
