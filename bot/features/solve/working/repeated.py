"""The table played again and again: by grim triggers, and by fictitious play."""

from collections import Counter
from functools import partial

from bot.core.games.convergence import Cell, Convergence, Verdict, convergence
from bot.core.games.dilemma import DilemmaPayoffs, dilemma
from bot.core.games.matrix_game import COLUMN, ROW, SIDES, MatrixGame
from bot.core.games.writing import format_exact
from bot.features.solve import pictures
from bot.features.solve.working.algebra import linear
from bot.features.solve.working.names import about_both, cell_name, option_names, side_name
from bot.features.solve.working.sections import (
    Section,
    Working,
    item,
    maths,
    payoff,
    result,
    rounded_if_long,
)
from bot.i18n import N_, _, listed, number
from bot.screens.figure import Figure
from bot.screens.pictures.spirals import spirals

ROUNDS = 1000
_RUNS_SHOWN = 6
_VERDICTS = {
    Verdict.LOCKED: N_("It settles on {cell}, a pure equilibrium, and stays there for ever."),
    Verdict.CONSTANT_SUM: N_(
        "The records approach equilibrium, as they do in every zero-sum game (Robinson, 1951)."
    ),
    Verdict.TWO_BY_TWO: N_(
        "The records approach equilibrium, as they do in every 2×2 game without ties "
        "(Miyasawa, 1961)."
    ),
    Verdict.NEVER: N_("It never settles: the records circle, and approach no equilibrium."),
    Verdict.UNKNOWN: N_("I can't prove whether it settles here. This is how near it came."),
}


def patience(game: MatrixGame) -> Working:
    found = dilemma(game)
    assert found is not None
    row, column = found.sides
    setting = _(
        "Both start at {cooperation}. If either cheats, they play {punishment} for ever. "
        "Each round counts δ times as much as the one before.",
        cooperation=cell_name(game, (row.cooperate, column.cooperate)),
        punishment=cell_name(game, (row.defect, column.defect)),
    )
    steps = [_keeps_faith(stakes) for stakes in found.sides]
    if steps[ROW] == steps[COLUMN]:
        sections = [Section(_("Either side"), steps[ROW])]
    else:
        sections = [Section(side_name(game, side), steps[side]) for side in SIDES]
        sections.append(Section("", [_("Both must keep to it, so the higher bound decides.")]))
    finding = _(
        "Cooperation holds when the discount factor δ is at least {least}.",
        least=rounded_if_long(found.critical_discount),
    )
    return Working(finding, [Section("", [setting]), *sections])


def _keeps_faith(stakes: DilemmaPayoffs) -> list[str]:
    tempted, reward, punished = stakes.temptation, stakes.reward, stakes.punishment
    claim = _(
        "Cooperating earns {reward} every round. Cheating earns {temptation} once, and then "
        "{punishment} every round. So cooperating pays when:",
        reward=payoff(reward),
        temptation=payoff(tempted),
        punishment=payoff(punished),
    )
    for_ever = f"({format_exact(reward)})" if "/" in format_exact(reward) else format_exact(reward)
    steps = [
        f"{for_ever}/(1-δ) ≥ {linear([(tempted, ''), (punished, 'δ/(1-δ)')])}",
        f"{format_exact(reward)} ≥ {linear([(tempted, '(1-δ)'), (punished, 'δ')])}",
        f"{linear([(tempted - punished, 'δ')])} ≥ {format_exact(tempted - reward)}",
    ]
    if tempted - punished != 1:
        steps.append(f"δ ≥ {stakes.critical_discount}")
    return [claim, maths(*steps)]


def fictitious_play(game: MatrixGame) -> Working:
    found = _telling_run(game)
    last, played = found.steps[-1], [step.cell for step in found.steps]
    setting = _(
        "They open at {cell}. From then on, each side makes its best reply to the other's record "
        "so far. A tie goes to the earlier option.",
        cell=cell_name(game, played[0]),
    )
    records = [_record(game, side, played) for side in SIDES]
    sections = [
        Section("", [setting, *_first_runs(game, found)]),
        Section(
            _("The records after {rounds} rounds", rounds=number(ROUNDS)),
            [*records, _how_near(game, found)],
        ),
    ]
    if found.verdict is Verdict.NEVER:
        why = _(
            "Play is trapped in cells that pay the two more than any equilibrium does. "
            "Its last full runs in one cell lasted {lengths} rounds.",
            lengths=listed(number(length) for _cell, length in found.runs[-7:-1] or found.runs),
        )
        sections.append(Section(_("Why it never settles"), [why]))
    if game.shape == (3, 3):
        alt_text = _("Each side's record as a path in a triangle of mixes. Stars mark equilibria.")
        chart = Figure(alt_text, partial(spirals, game, ROUNDS, played[0]))
    else:
        alt_text = _("How often each side has played its main options, round by round.")
        chart = Figure(alt_text, partial(pictures.records, game, played))
    return Working(_(_VERDICTS[found.verdict], cell=cell_name(game, last.cell)), sections, chart)


def _telling_run(game: MatrixGame) -> Convergence:
    found = convergence(game, ROUNDS)
    # Opening on the diagonal of a symmetric game, such as Shapley's, can hide its cycle.
    if found.verdict is Verdict.UNKNOWN and game.shape == (3, 3):
        other = convergence(game, ROUNDS, (0, 1))
        return found if other.verdict is Verdict.UNKNOWN else other
    return found


def _first_runs(game: MatrixGame, found: Convergence) -> list[str]:
    lines, first = [], 1
    for cell, length in found.runs[:_RUNS_SHOWN]:
        if length == 1:
            rounds = _("Round {round}", round=number(first))
        else:
            rounds = _(
                "Rounds {first} to {last}", first=number(first), last=number(first + length - 1)
            )
        lines.append(item(rounds, cell_name(game, cell)))
        first += length
    return lines


def _record(game: MatrixGame, side: int, played: list[Cell]) -> str:
    names, counts = option_names(game, side), Counter(cell[side] for cell in played)
    times = (f"{names[option]} × {number(counts[option])}" for option in sorted(counts))
    return item(side_name(game, side), listed(times))


def _how_near(game: MatrixGame, found: Convergence) -> str:
    if game.constant_sum is not None:
        return _(
            "Best replies to those put the value between {lower} and {upper}.",
            lower=result(found.steps[-1].lower),
            upper=result(found.steps[-1].upper),
        )
    return about_both(
        game,
        [payoff(gain) for gain in found.gains],
        N_(
            "By changing alone, you would gain {yours} and {side} {theirs}. "
            "In an equilibrium, both gains are 0."
        ),
        N_(
            "By changing alone, {row} would gain {first} and {column} {second}. "
            "In an equilibrium, both gains are 0."
        ),
    )
