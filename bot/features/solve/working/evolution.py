"""Which mixes of a symmetric game are evolutionarily stable, and why."""

from fractions import Fraction
from functools import partial

from bot.core.games.evolution import Population, populations
from bot.core.games.matrix_game import ROW, MatrixGame
from bot.features.solve.working.names import mix_text, option_names
from bot.features.solve.working.sections import Section, Working, item, payoff, result
from bot.i18n import _, ngettext
from bot.screens.figure import Figure
from bot.screens.pictures import replicator


def stable_mixes(game: MatrixGame) -> Working:
    found = populations(game)
    finding = _("No mix is evolutionarily stable.")
    if count := sum(each.stable for each in found):
        finding = ngettext(
            "{count} mix is evolutionarily stable.",
            "{count} mixes are evolutionarily stable.",
            count,
        )
    setting = _(
        "A whole population plays one mix. It is stable if a few newcomers who play anything else "
        "would earn less. Only a best reply to itself can be."
    )
    alt_text = _(
        "The replicator dynamics: options that earn more than average spread. "
        "Stars mark stable mixes, and rings the other equilibria."
    )
    chart = Figure(alt_text, partial(replicator.dynamics, game, found))
    sections = [Section("", [setting]), *(_tested(game, each) for each in found)]
    return Working(finding, sections, chart if game.shape[ROW] <= 3 else None)


def _tested(game: MatrixGame, population: Population) -> Section:
    mix, names = population.mix, option_names(game, ROW)
    heading = _("Stable: {mix}") if population.stable else _("Not stable: {mix}")
    heading = heading.format(mix=mix_text(game, ROW, mix))
    newcomers = [at for at in population.best_replies if mix[at] != 1]
    if not newcomers:
        return Section(heading, [_("It is the only best reply to itself.")])
    parts = [
        _(
            "These earn as much against it as it does. So against each of them, it must earn more "
            "than they do:"
        )
    ]
    beats_each = True
    for at in newcomers:
        resident = sum(share * row[at] for share, row in zip(mix, game.row_payoffs, strict=True))
        own = game.row_payoffs[at][at]
        sign = ">" if resident > own else "<" if resident < own else "="
        parts.append(item(names[at], f"{result(Fraction(resident))} {sign} {payoff(own)}"))
        beats_each &= resident > own
    if population.stable:
        parts.append(_("It also beats every other mix of its best replies."))
    elif beats_each:
        parts.append(_("It beats each of them, but not every mix of its best replies."))
    return Section(heading, parts)
