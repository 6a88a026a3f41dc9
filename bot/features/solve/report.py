"""A solved game in plain sentences, with nothing rounded or left out."""

from collections.abc import Iterator
from fractions import Fraction

from bot.core.games.dominance import dominated_options
from bot.core.games.formulas import expanded
from bot.core.games.matrix_game import COLUMN, MAX_GENERAL_OPTIONS, ROW, SIDES, MatrixGame, Strategy
from bot.core.games.parsed_table import ParsedTable
from bot.core.games.replies import earnings, pure_equilibria
from bot.core.games.solution import Solution
from bot.features.solve.working.dominance import dominance
from bot.features.solve.working.equilibrium import indifferent
from bot.features.solve.working.names import cell_name
from bot.i18n import N_, _, chance, ngettext, number, percent
from bot.i18n.sides import about_side


def how_many(solution: Solution) -> tuple[str, str]:
    """A headline, and a note to go under it if one is needed."""
    count = len(solution.equilibria)
    if solution.unsearched:
        note = _(
            "I did not search for mixed equilibria. Elimination leaves {rows}×{columns} options, "
            "and that search stops at {most}×{most}.",
            rows=solution.unsearched[ROW],
            columns=solution.unsearched[COLUMN],
            most=MAX_GENERAL_OPTIONS,
        )
        pure = ngettext("{count} pure equilibrium", "{count} pure equilibria", count)
        return pure if count else _("No pure equilibrium"), note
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


def report(table: ParsedTable, solution: Solution) -> str:
    """The full solution. Each mix is written once and then cited, as equilibria often share one."""
    game = table.game
    texts = dict.fromkeys([table.text, expanded(table.text)])
    lines = ["\n\n".join(texts), "", *filter(None, how_many(solution)), ""]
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
                about_side(
                    game.sides[side],
                    N_("Your mix {mix}"),
                    N_("Mix {mix}, for {side}"),
                    mix=labels[side][mix],
                ),
            ]
            details += _mix_lines(game, side, mix, earned)
    for place, (x, y) in enumerate(solution.equilibria, start=1):
        facts = {"place": place, "x": labels[ROW][x], "y": labels[COLUMN][y]}
        facts["row"] = f"{game.sides[ROW]} {_in_full(best[COLUMN][y])}"
        facts["column"] = f"{game.sides[COLUMN]} {_in_full(best[ROW][x])}"
        lines.append(_("Equilibrium {place}: {x} with {y}. Payoffs: {row}, {column}", **facts))
    pure = [f"  {cell_name(game, cell)}" for cell in pure_equilibria(game)]
    dominated = [
        f"  {dominance(game, side, found)}"
        for side in SIDES
        for found in dominated_options(game, side)
    ]
    none = ["  " + _("None")]
    lines += [*details, "", _("Pure equilibria"), *(pure or none)]
    lines += ["", _("Options dominated by another option"), *(dominated or none)]
    for side in SIDES if game.shape == (2, 2) else ():
        lines += ["", indifferent(game, side).text]
    return "\n".join(lines) + "\n"


def percentage(share: Fraction) -> str:
    """A percentage to one decimal place, but never rounded to 0% or 100%."""
    if 0 < min(share, 1 - share) < Fraction(1, 1000):
        return chance(min(max(float(share), 1e-9), 1 - 1e-9))
    points = round(float(100 * share), 1)
    return percent(points / 100, int(not points.is_integer()))


def _mix_lines(
    game: MatrixGame, side: int, mix: Strategy, earned: tuple[Fraction, ...]
) -> Iterator[str]:
    for name, share in zip(game.options(side), mix, strict=True):
        yield f"  {name}: {share} ({percentage(share)})"
    yield "  " + about_side(
        game.sides[1 - side], N_("Against it, for you"), N_("Against it, for {side}")
    )
    for name, payoff in zip(game.options(1 - side), earned, strict=True):
        yield "    " + _("{option} earns {payoff}", option=name, payoff=_in_full(payoff))


def _in_full(payoff: Fraction) -> str:
    return f"{payoff} ({float(payoff):.6g})" if payoff.denominator > 1 else str(payoff)
