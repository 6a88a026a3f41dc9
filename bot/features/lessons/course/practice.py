"""Endless 2×2 zero-sum problems, each made from its seed, with the working."""

from fractions import Fraction
from functools import partial
from random import Random

from bot.charts import theme
from bot.core.games.game import COLUMN, ROW, Game, from_payoffs
from bot.core.games.indifference import PayoffLine, indifference
from bot.core.games.replies import expected_payoffs, pure_equilibria
from bot.core.games.solution import equilibria
from bot.features.lessons.course.lesson import Figure, Question
from bot.features.lessons.course.notation import fraction
from bot.features.lessons.pictures.plots import Axis, Line, line_chart

_ROWS, _COLUMNS = ("Top", "Bottom"), ("Left", "Right")
_COLOURS = (theme.PLAYER, theme.OPPONENT)
_PAYOFFS = range(-5, 10)
_SADDLE_SHARE = 0.2
_WRONG_CHOICES = 3


def problem(seed: int) -> Question:
    """Buttons hold only the seed, so a change here changes problems already on screen."""
    random = Random(seed)
    game = _random_game(random)
    [((p, _), (q, _))] = equilibria(game)
    slips = {1 - p, q, 1 - q, *(Fraction(sixths, 6) for sixths in (0, 2, 3, 4, 6))} - {p}
    choices = sorted([p, *random.sample(sorted(slips), _WRONG_CHOICES)])
    return Question(
        f"You pick a row and win the number shown, which your rival loses.\n{table(game)}\n"
        "With what chance should you play Top?",
        tuple(map(fraction, choices)),
        fraction(p),
        _saddle_working(game) if pure_equilibria(game) else _mixed_working(game),
        worst_case_figure(game, p),
    )


def table(game: Game) -> str:
    rows: list[tuple[str, ...]] = [("", *_COLUMNS)]
    rows += [(name, *map(fraction, row)) for name, row in zip(_ROWS, game.row_payoffs, strict=True)]
    return "\n".join(["```", *(f"{name:6}{a:>6}{b:>7}" for name, a, b in rows), "```"])


def worst_case(game: Game, p: Fraction) -> Fraction:
    """What playing Top with chance `p` earns against the best reply."""
    return min(line.at(p) for line in _own_lines(game))


def worst_case_figure(game: Game, p: Fraction) -> Figure:
    bends = sorted({Fraction(0), indifference(game, ROW).crossing or Fraction(0), Fraction(1)})
    floor = [(float(at), float(worst_case(game, at))) for at in bends]
    lines = [Line("Worst case", theme.GRID, floor, width=20)]
    for name, colour, line in zip(_COLUMNS, _COLOURS, _own_lines(game), strict=True):
        ends = [(0, float(line.against_second)), (1, float(line.against_first))]
        lines.append(Line(name, colour, ends))
    axes = Axis("How often you play Top", percent=True, span=(0, 1)), Axis("You earn")
    worst = worst_case(game, p)
    return Figure(
        f"A line for what you earn against each column. At {p}, the lower is {fraction(worst)}.",
        partial(line_chart, "Against each column", *axes, lines, [(float(p), float(worst))]),
    )


def _random_game(random: Random) -> Game:
    """Four different payoffs, so there is just one equilibrium. A few have a saddle point."""
    saddle = random.random() < _SADDLE_SHARE
    while True:
        a, b, c, d = random.sample(_PAYOFFS, 4)
        game = from_payoffs([(a, b), (c, d)])
        if bool(pure_equilibria(game)) == saddle:
            return game


def _own_lines(game: Game) -> list[PayoffLine]:
    return [PayoffLine(*column) for column in zip(*game.row_payoffs, strict=True)]


def _saddle_working(game: Game) -> str:
    [(row, column)] = pure_equilibria(game)
    worst = " and ".join(fraction(min(each)) for each in game.row_payoffs)
    best = " and ".join(fraction(max(each)) for each in zip(*game.row_payoffs, strict=True))
    return (
        f"1. The rows' worst cases are {worst}.\n"
        f"2. The most that each column can give away: {best}.\n"
        f"3. {fraction(game.row_payoffs[row][column])} is in both lists, so it is a saddle point, "
        f"and the value. Always play {_ROWS[row]}; your rival plays {_COLUMNS[column]}."
    )


def _mixed_working(game: Game) -> str:
    left, right = (_linear(line.slope, line.against_second) for line in _own_lines(game))
    [mixes] = equilibria(game)
    equation = indifference(game, ROW)
    return (
        "1. No cell is lowest in its row and highest in its column, so mix. "
        "Play Top with chance p.\n"
        f"2. Against Left you earn {left}, and against Right {right}.\n"
        f"3. Set them equal: {abs(equation.coefficient)}p = {abs(equation.constant)}, "
        f"so p = {mixes[ROW][0]}.\n"
        f"4. Either line then gives the value, {fraction(expected_payoffs(game, mixes)[ROW])}. "
        f"By the same steps, your rival plays Left with chance {mixes[COLUMN][0]}."
    )


def _linear(slope: Fraction, constant: Fraction) -> str:
    term = {1: "p", -1: "−p"}.get(int(slope), f"{fraction(slope)}p")
    return f"{term} {'+' if constant > 0 else '−'} {abs(constant)}" if constant else term
