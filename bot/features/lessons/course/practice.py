"""Generates 2×2 zero-sum problems from a seed, with worked solutions."""

from dataclasses import replace
from fractions import Fraction
from functools import partial
from random import Random

from bot.charts import theme
from bot.core.games.indifference import PayoffLine, indifference
from bot.core.games.matrix_game import ROW, MatrixGame, from_payoffs
from bot.core.games.replies import expected_payoffs, pure_equilibria
from bot.core.games.solution import equilibria
from bot.features.lessons.course.notation import fraction, text_table, with_directions
from bot.features.lessons.course.questions import Question, number_question
from bot.features.lessons.pictures.plots import Axis, Line, line_chart
from bot.i18n import _, listed
from bot.screens.figure import Figure

_COLOURS = (theme.PLAYER, theme.OPPONENT)
_PAYOFFS = range(-5, 10)
_SADDLE_SHARE = 0.2


def problem(random: Random) -> Question:
    game = with_directions(_random_game(random))
    [((p, _bottom), (q, _right))] = equilibria(game)
    prompt = _(
        "You pick a row and win the number shown, which your rival loses. "
        "With what chance should you play Top?"
    )
    mistakes = (1 - p, q, 1 - q, *(Fraction(sixths, 6) for sixths in (0, 2, 3, 4, 6)))
    working = _saddle_working(game) if pure_equilibria(game) else _mixed_working(game)
    question = number_question(random, f"{prompt}\n{text_table(game)}", p, mistakes, working)
    return replace(question, figure=worst_case_figure(game, p))


def worst_case(game: MatrixGame, p: Fraction) -> Fraction:
    """What playing Top with chance `p` earns against the best reply."""
    return min(line.at(p) for line in _own_lines(game))


def worst_case_figure(game: MatrixGame, p: Fraction) -> Figure:
    bends = sorted({Fraction(0), indifference(game, ROW).crossing or Fraction(0), Fraction(1)})
    floor = [(float(at), float(worst_case(game, at))) for at in bends]
    lines = [Line(_("Worst case"), theme.GRID, floor, width=20)]
    for name, colour, line in zip(game.column_names, _COLOURS, _own_lines(game), strict=True):
        ends = [(0, float(line.against_second)), (1, float(line.against_first))]
        lines.append(Line(name, colour, ends))
    axes = Axis(_("How often you play Top"), percent=True, span=(0, 1)), Axis(_("You earn"))
    worst = worst_case(game, p)
    return Figure(
        _("A line for what you earn against each column, with the lower one marked."),
        partial(line_chart, _("Against each column"), *axes, lines, [(float(p), float(worst))]),
    )


def _random_game(random: Random) -> MatrixGame:
    """Four different payoffs, so there is just one equilibrium. A few have a saddle point."""
    saddle = random.random() < _SADDLE_SHARE
    while True:
        a, b, c, d = random.sample(_PAYOFFS, 4)
        game = from_payoffs([(a, b), (c, d)])
        if bool(pure_equilibria(game)) == saddle:
            return game


def _own_lines(game: MatrixGame) -> list[PayoffLine]:
    return [PayoffLine(*column) for column in zip(*game.row_payoffs, strict=True)]


def _saddle_working(game: MatrixGame) -> str:
    [(row, column)] = pure_equilibria(game)
    return _(
        "1. The rows' worst cases are {worst}.\n"
        "2. The most that each column can give away: {best}.\n"
        "3. {value} is in both lists, so it is a saddle point, and the value. Always play {row}.",
        worst=listed(fraction(min(each)) for each in game.row_payoffs),
        best=listed(fraction(max(each)) for each in zip(*game.row_payoffs, strict=True)),
        value=fraction(game.row_payoffs[row][column]),
        row=game.row_names[row],
    )


def _mixed_working(game: MatrixGame) -> str:
    left, right = (_linear(line.slope, line.against_second) for line in _own_lines(game))
    [mixes] = equilibria(game)
    equation = indifference(game, ROW)
    return _(
        "1. There is no saddle point, so play Top with chance p.\n"
        "2. Against Left you earn {left}, and against Right {right}.\n"
        "3. Set them equal: {equation}, so p = {answer}.\n"
        "4. Either line then gives the value, {value}.",
        left=left,
        right=right,
        equation=f"{abs(equation.coefficient)}p = {abs(equation.constant)}",
        answer=mixes[ROW][0],
        value=fraction(expected_payoffs(game, mixes)[ROW]),
    )


def _linear(slope: Fraction, constant: Fraction) -> str:
    term = {1: "p", -1: "−p"}.get(int(slope), f"{fraction(slope)}p")
    return f"{term} {'+' if constant > 0 else '−'} {abs(constant)}" if constant else term
