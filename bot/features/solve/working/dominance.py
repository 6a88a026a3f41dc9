"""Iterated elimination, a step at a time."""

from fractions import Fraction
from functools import partial

from bot.core.games.dominance import Dominated, dominated_options
from bot.core.games.elimination import Removal, eliminate
from bot.core.games.matrix_game import COLUMN, ROW, SIDES, MatrixGame
from bot.features.solve.working.names import cell_name, mix_text, option_names, side_name
from bot.features.solve.working.sections import Section, Working, average, item, payoff
from bot.i18n import N_, _, listed, ngettext
from bot.i18n.sides import about_side
from bot.screens.figure import Figure
from bot.screens.pictures.payoff_table import struck_table


def elimination(game: MatrixGame) -> Working:
    found = eliminate(game)
    left = found.rows, found.columns
    sections = [_step(game, place, step) for place, step in enumerate(found.steps, start=1)]
    if len(found.rows) == len(found.columns) == 1:
        cell = cell_name(game, (found.rows[0], found.columns[0]))
        finding = _("Only {cell} survives, so it is the only equilibrium.", cell=cell)
    elif found.steps:
        finding = ngettext(
            "{count} option goes, which leaves a {rows}×{columns} table.",
            "{count} options go, which leaves a {rows}×{columns} table.",
            len(found.steps),
            rows=len(left[ROW]),
            columns=len(left[COLUMN]),
        )
        kept = [
            item(side_name(game, side), listed(option_names(game, side)[at] for at in left[side]))
            for side in SIDES
        ]
        sections.append(Section(_("What survives"), kept))
    else:
        finding = _("No option is strictly dominated, by another or by a mix.")
    if weak := [
        "• " + dominance(game, side, each)
        for side in SIDES
        for each in dominated_options(game, side)
        if each.option in left[side]
    ]:
        caution = _("These stay in, since removing one can lose an equilibrium.")
        sections.append(Section(_("Weak dominance"), [*weak, caution]))
    removed = [(step.side, step.option) for step in found.steps]
    alt_text = _("The table, with each dominated option struck out in turn.")
    chart = Figure(alt_text, partial(struck_table, game, removed)) if removed else None
    return Working(finding, sections, chart)


def _step(game: MatrixGame, place: int, step: Removal) -> Section:
    side, payoffs = step.side, game.payoffs(step.side)
    shares = dict(zip(step.by, step.mix, strict=True))
    mix = mix_text(game, side, [shares.get(at, Fraction(0)) for at in range(len(payoffs))])
    if len(step.by) == 1:
        claim = _("{better} always earns more. Against each option left:", better=mix)
    else:
        claim = _(
            "No one option beats it, but the mix {mix} does. Against each option left:", mix=mix
        )
    others = option_names(game, 1 - side)
    margins = [
        item(
            others[at],
            f"{average(step.mix, [payoffs[own][at] for own in step.by], better)} > {payoff(worse)}",
        )
        for at, better, worse in zip(step.against, step.better, step.worse, strict=True)
    ]
    heading = about_side(
        side_name(game, side),
        N_("Step {place}, for you: {option} goes"),
        N_("Step {place}, for {side}: {option} goes"),
        place=place,
        option=option_names(game, side)[step.option],
    )
    return Section(heading, [claim, *margins])


def dominance(game: MatrixGame, side: int, found: Dominated) -> str:
    worse, better = (option_names(game, side)[at] for at in (found.option, found.by))
    names = {"side": side_name(game, side), "worse": worse, "better": better}
    if found.strictly:
        return _(
            "{side}: {worse} is strictly dominated by {better}, which always earns more.", **names
        )
    return _(
        "{side}: {worse} is weakly dominated by {better}, which never earns less and "
        "sometimes more.",
        **names,
    )
