"""Iterated elimination of strictly or weakly dominated options, a step at a time."""

from collections.abc import Sequence
from fractions import Fraction
from functools import partial
from itertools import product

from bot.core.games.dominance import Dominated, dominated_options
from bot.core.games.elimination import Removal, eliminate
from bot.core.games.matrix_game import COLUMN, ROW, SIDES, MatrixGame
from bot.core.games.weak_deletion import Ending, weak_endings
from bot.features.solve.working.names import cell_name, mix_text, option_names, side_name
from bot.features.solve.working.sections import Section, Working, average, item, payoff
from bot.i18n import N_, _, listed, ngettext
from bot.i18n.sides import about_side
from bot.screens.figure import Figure
from bot.screens.pictures.payoff_table import struck_table

_MOST_ORDERS = 4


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
        sections.append(Section(_("What survives"), _survivors(game, left)))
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


def _survivors(game: MatrixGame, left: Sequence[Sequence[int]]) -> list[str]:
    return [
        item(side_name(game, side), listed(option_names(game, side)[at] for at in left[side]))
        for side in SIDES
    ]


def weak_deletion(game: MatrixGame) -> Working:
    endings, every_order = weak_endings(game)
    # Endings with different payoffs are the ones worth showing, so one of each goes first.
    unlike = {_payoffs_left(game, each): each for each in reversed(endings)}
    shown = sorted(endings, key=lambda each: each not in unlike.values())[:_MOST_ORDERS]
    if len(endings) > 1:
        finding = _("The order matters: I found {count} different endings.", count=len(endings))
    elif every_order:
        finding = _("The order does not matter here: every order ends the same way.")
    else:
        finding = _("Every order that I tried ends the same way.")
    notes = [
        _(
            "An option goes if another never earns less and sometimes more. They go one at a "
            "time, and an equilibrium may go with them."
        ),
        "" if every_order else _("There are too many orders to try them all."),
    ]
    sections = [_order(game, place, each) for place, each in enumerate(shown, start=1)]
    removed = [(step.side, step.option) for step in shown[0].steps]
    alt_text = _("The table, with each dominated option struck out in turn.")
    chart = Figure(alt_text, partial(struck_table, game, removed))
    return Working(finding, [Section("", notes), *sections], chart)


def _payoffs_left(game: MatrixGame, ending: Ending) -> frozenset[tuple[Fraction, Fraction]]:
    cells = product(*ending.left)
    return frozenset((game.row_payoffs[r][c], game.column_payoffs[r][c]) for r, c in cells)


def _order(game: MatrixGame, place: int, ending: Ending) -> Section:
    parts = []
    for step in ending.steps:
        names = option_names(game, step.side)
        why = _("{better} dominates {worse}", worse=names[step.option], better=names[step.by])
        parts.append(item(side_name(game, step.side), why))
    pair, *others = _payoffs_left(game, ending)
    paid = _("What is left pays ({row}, {column}):", row=payoff(pair[0]), column=payoff(pair[1]))
    parts += [_("What is left:") if others else paid, *_survivors(game, ending.left)]
    heading = _("Order 1, as in the picture") if place == 1 else _("Order {place}", place=place)
    return Section(heading, parts)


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
