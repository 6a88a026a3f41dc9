"""The two textbook methods for a zero-sum table: by a graph, and by a linear programme."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import partial

from bot.core.games.graphical import Graph, graphical
from bot.core.games.indifference import Indifference, PayoffLine
from bot.core.games.matrix_game import COLUMN, ROW, SIDES, MatrixGame
from bot.core.games.programme import programme
from bot.core.games.writing import format_exact
from bot.features.solve import pictures
from bot.features.solve.working.algebra import gathered, linear, set_equal, solving, weighted
from bot.features.solve.working.equilibrium import letter_for, mix_heading
from bot.features.solve.working.names import mix_text, option_names, side_name
from bot.features.solve.working.sections import (
    Section,
    Working,
    item,
    maths,
    payoff,
    result,
    rounded_if_long,
)
from bot.i18n import N_, _, listed
from bot.i18n.sides import about_side
from bot.screens.figure import Figure

_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
# By the side that mixes: what the other side does, and what the mixer should do about it.
_REPLIES = {
    ROW: (N_("You will pick the lowest line."), N_("{side} will pick the lowest line.")),
    COLUMN: (N_("You will pick the highest line."), N_("{side} will pick the highest line.")),
}
_AIMS = {
    ROW: (
        N_("So you should seek the top of the lower envelope."),
        N_("So {side} should seek the top of the lower envelope."),
    ),
    COLUMN: (
        N_("So you should seek the bottom of the upper envelope."),
        N_("So {side} should seek the bottom of the upper envelope."),
    ),
}


def graph(game: MatrixGame) -> Working:
    found = graphical(game)
    assert found is not None
    mixer, p = found.mixer, "pq"[found.mixer]
    lines = [
        item(name, maths(f"{weighted(line, p)} = {gathered(line, p)}"))
        for name, line in zip(option_names(game, 1 - mixer), found.lines, strict=True)
    ]
    setting = about_side(
        side_name(game, ROW),
        N_("Your payoffs with each reply:"),
        N_("Payoffs for {side} with each reply:"),
    )
    alt_text = _("A line for each reply, their envelope, and the best point on it.")
    return Working(
        _value_is(found.value),
        [
            Section(_("The lines"), [letter_for(game, mixer), setting, *lines]),
            Section(mix_heading(game, mixer), _best_point(game, found)),
            Section(mix_heading(game, 1 - mixer), _reply(game, found)),
        ],
        Figure(alt_text, partial(pictures.envelope, game, found)),
    )


def _best_point(game: MatrixGame, found: Graph) -> list[str]:
    mixer, p, (low, high) = found.mixer, "pq"[found.mixer], found.optimum
    own, other = side_name(game, mixer), side_name(game, 1 - mixer)
    parts = [f"{about_side(other, *_REPLIES[mixer])} {about_side(own, *_AIMS[mixer])}"]
    value = f"v = {found.value}"
    if low < high:
        parts += [_("The envelope is flat there, so a whole range is best:")]
        parts += [maths(f"{low} ≤ {p} ≤ {high}", value)]
    elif low in (0, 1):
        parts += [_("That is at one end, so no mixing is needed:"), maths(f"{p} = {low}", value)]
    else:
        by_slope = sorted(found.active, key=lambda at: found.lines[at].slope)
        pair = sorted((by_slope[0], by_slope[-1]))
        a, b = (option_names(game, 1 - mixer)[at] for at in pair)
        first, second = (found.lines[at] for at in pair)
        parts += [_("That is where the lines for {a} and {b} cross:", a=a, b=b)]
        height = linear([(first.against_second, ""), (first.slope, f"({low})")])
        parts += [
            maths(*solving(Indifference((first, second)), p), f"v = {height}", f"  = {found.value}")
        ]
    return [*parts, _plays(game, mixer, (low, 1 - low))]


def _reply(game: MatrixGame, found: Graph) -> list[str]:
    side, parts = 1 - found.mixer, []
    used = [at for at, share in enumerate(found.reply) if share]
    if len(used) == 2:
        a, b = (found.lines[at] for at in used)
        first = PayoffLine(a.against_first, b.against_first)
        equation = Indifference((first, PayoffLine(a.against_second, b.against_second)))
        if equation.root == found.reply[used[0]]:
            parts = [
                _("Only lines through the best point are worth using."),
                letter_for(game, side, used[0]),
                about_side(
                    side_name(game, found.mixer),
                    N_("For you, {a} and {b} earn the same when:"),
                    N_("For {side}, {a} and {b} earn the same when:"),
                    a=option_names(game, found.mixer)[0],
                    b=option_names(game, found.mixer)[1],
                ),
                maths(*set_equal(equation, "pq"[side])),
            ]
    return [*parts, _plays(game, side, found.reply)]


def linear_programme(game: MatrixGame) -> Working:
    found = programme(game)
    assert found is not None
    x, y = (
        [f"{letter}{at + 1}".translate(_SUBSCRIPTS) for at in range(size)]
        for letter, size in zip("xy", game.shape, strict=True)
    )
    row, column = (side_name(game, side) for side in SIDES)
    setting = [
        about_side(
            row,
            N_("Add {shift} to all your payoffs, to make them positive. No mix changes."),
            N_("Add {shift} to every payoff for {side}, to make them positive. No mix changes."),
            shift=payoff(found.shift),
        )
        if found.shift
        else "",
        _(
            "Let V be the value of that table. Each variable is an option's chance divided by V: "
            "{rows}; {columns}.",
            rows=_key(x, option_names(game, ROW)),
            columns=_key(y, option_names(game, COLUMN)),
        ),
    ]
    primal = [
        _("To hold every row to V or less, with V as small as it can be:"),
        maths(f"max {' + '.join(y)}", *_constraints(found.matrix, y, "≤")),
    ]
    dual = [
        _("To get V or more in every column, with V as large as it can be:"),
        maths(f"min {' + '.join(x)}", *_constraints(zip(*found.matrix, strict=True), x, "≥")),
    ]
    values = (
        f"{name} = ({', '.join(map(str, each))})" for name, each in (("y", found.y), ("x", found.x))
    )
    solution = [
        maths(*values),
        _(
            "Both meet their constraints and add up to {total}, which proves them optimal.",
            total=result(found.optimum),
        ),
        "" if found.unique else _("Other solutions are just as good."),
    ]
    shifted = 1 / found.optimum
    unshifted = [f"v = V - {format_exact(found.shift)} = {found.value}"] if found.shift else []
    back = [
        _("Each total is 1/V, and each variable times V is a chance."),
        maths(f"V = {shifted}", *unshifted),
        *(_plays(game, side, found.mixes[side]) for side in SIDES),
    ]
    return Working(
        _value_is(found.value),
        [
            Section(_("Setting it up"), setting),
            Section(
                about_side(column, N_("The programme, for you"), N_("The programme, for {side}")),
                primal,
            ),
            Section(about_side(row, N_("Its dual, for you"), N_("Its dual, for {side}")), dual),
            Section(_("The solution"), solution),
            Section(_("Back to the game"), back),
        ],
    )


def _key(variables: list[str], names: list[str]) -> str:
    return listed(f"{each} ({name})" for each, name in zip(variables, names, strict=True))


def _constraints(rows: Iterable[Sequence[Fraction]], variables: list[str], sign: str) -> list[str]:
    limits = [f"{linear(zip(row, variables, strict=True))} {sign} 1" for row in rows]
    return [*dict.fromkeys(limits), f"{', '.join(variables)} ≥ 0"]


def _plays(game: MatrixGame, side: int, mix: Sequence[Fraction]) -> str:
    return about_side(
        side_name(game, side),
        N_("You should play {mix}."),
        N_("{side} should play {mix}."),
        mix=mix_text(game, side, mix),
    )


def _value_is(value: Fraction) -> str:
    return _("The value of the game is {value}.", value=rounded_if_long(value))
