"""Security levels, Pareto efficiency and correlated equilibrium."""

from functools import partial

from bot.core.games.correlated import Recommendation, correlated
from bot.core.games.matrix_game import COLUMN, ROW, SIDES, MatrixGame
from bot.core.games.replies import expected_payoffs, pure_equilibria
from bot.core.games.solution import equilibria
from bot.core.games.welfare import Security, pareto, security
from bot.features.solve import pictures
from bot.features.solve.working.names import (
    about_both,
    cell_name,
    mix_text,
    option_names,
    side_name,
)
from bot.features.solve.working.sections import (
    Section,
    Working,
    average,
    item,
    payoff,
    result,
    rounded_if_long,
)
from bot.i18n import N_, _, ngettext
from bot.i18n.sides import about_side
from bot.screens.figure import Figure


def security_levels(game: MatrixGame) -> Working:
    both = [security(game, side) for side in SIDES]
    finding = about_both(
        game,
        [rounded_if_long(each.level) for each in both],
        N_(
            "Whatever the other does, you can be sure of {yours} on average, "
            "and {side} of {theirs}."
        ),
        N_(
            "Whatever the other does, {row} can be sure of {first} on average, "
            "and {column} of {second}."
        ),
    )
    return Working(finding, [_secured(game, side, both[side]) for side in SIDES])


def _secured(game: MatrixGame, side: int, found: Security) -> Section:
    safest = max(found.worst_cases)
    parts = [
        _("The worst that each option can earn:"),
        *map(item, option_names(game, side), map(payoff, found.worst_cases)),
        _("So without mixing, the most to be sure of is {payoff}.", payoff=payoff(safest)),
    ]
    if found.level > safest:
        mix = mix_text(game, side, found.mix)
        parts.append(_("The mix {mix} does better. Against each reply, it earns:", mix=mix))
        columns = zip(*game.payoffs(side), strict=True)
        for name, column, total in zip(
            option_names(game, 1 - side), columns, found.earnings, strict=True
        ):
            parts.append(item(name, average(found.mix, column, total)))
    limit = _(
        "No mix is sure of more than {payoff}: against {threat}, no option earns more.",
        payoff=result(found.level),
        threat=mix_text(game, 1 - side, found.threat),
    )
    return Section(side_name(game, side), [*parts, limit])


def efficient_cells(game: MatrixGame) -> Working:
    found, pure = pareto(game), pure_equilibria(game)

    def described(cell: tuple[int, int]) -> str:
        row, column = cell
        pair = (
            f"{payoff(game.row_payoffs[row][column])}, {payoff(game.column_payoffs[row][column])}"
        )
        if cell in pure:
            return _("{cell} ({pair}; an equilibrium)", cell=cell_name(game, cell), pair=pair)
        return f"{cell_name(game, cell)} ({pair})"

    beaten = [
        "• " + _("{worse} is beaten by {better}.", worse=described(worse), better=described(better))
        for worse, better in found.improvements
    ]
    sections = [Section(_("Efficient"), [f"• {described(cell)}" for cell in found.efficient])]
    sections += [
        Section("" if start else _("Not efficient"), beaten[start : start + 8])
        for start in range(0, len(beaten), 8)
    ]
    finding = ngettext(
        "{count} cell is efficient: no other gives one side more and the other no less.",
        "{count} cells are efficient: no other gives one side more and the other no less.",
        len(found.efficient),
    )
    alt_text = _("Each cell's two payoffs as a point. The efficient ones are to the upper right.")
    chart = Figure(alt_text, partial(pictures.payoff_points, game, found.efficient, pure))
    return Working(finding, sections, chart)


def best_correlation(game: MatrixGame) -> Working:
    found = correlated(game)
    total = found.payoffs[ROW] + found.payoffs[COLUMN]
    nash = max(
        row + column for row, column in map(partial(expected_payoffs, game), equilibria(game))
    )
    drawn = {
        (row, column): chance
        for row, chances in enumerate(found.chances)
        for column, chance in enumerate(chances)
        if chance
    }
    draw = [
        _(
            "A referee draws a cell, and tells each side only its own option. Of all the draws "
            "that both would obey, this one pays the most in total:"
        ),
        *(item(cell_name(game, cell), chance) for cell, chance in drawn.items()),
    ]
    paid = [
        item(
            side_name(game, side),
            average(list(drawn.values()), [table[r][c] for r, c in drawn], found.payoffs[side]),
        )
        for side, table in zip(SIDES, (game.row_payoffs, game.column_payoffs), strict=True)
    ]
    finding = _(
        "The best total is {total}. The best in a Nash equilibrium is {nash}.",
        total=rounded_if_long(total),
        nash=rounded_if_long(nash),
    )
    return Working(
        finding,
        [
            Section(_("The draw"), draw),
            Section(_("What it pays"), paid),
            *(_obeyed(game, advice) for advice in found.recommendations),
        ],
    )


def _obeyed(game: MatrixGame, advice: Recommendation) -> Section:
    side, names = side_name(game, advice.side), option_names(game, advice.side)
    belief = mix_text(game, 1 - advice.side, advice.belief)
    sums = map(partial(average, advice.belief), game.payoffs(advice.side), advice.earnings)
    return Section(
        about_side(
            side,
            N_("When you are told to play {option}"),
            N_("{side}, told to play {option}"),
            option=names[advice.option],
        ),
        [
            about_side(
                side,
                N_("Your payoffs against {mix}:"),
                N_("Payoffs for {side} against {mix}:"),
                mix=belief,
            ),
            *map(item, names, sums),
        ],
    )
