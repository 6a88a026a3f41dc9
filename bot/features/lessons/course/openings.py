"""Parts that the lessons' opening exercises share.

In an opening of several rounds, the state is each past round's cell and then the new choice.
"""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from functools import partial

from bot.charts import theme
from bot.core.games.matrix_game import MatrixGame
from bot.core.opponents.base import Opponent
from bot.features.lessons.course.lesson import Choice, Scene, Turn
from bot.features.lessons.course.notation import amount, cell_text, each_with, fraction
from bot.features.lessons.pictures.diagrams import grid_chart
from bot.features.lessons.pictures.plots import Bar, bar_chart
from bot.i18n import _
from bot.screens.figure import Figure
from bot.screens.pictures.grid import Cell, Heading
from bot.screens.pictures.payoff_table import payoff_table
from bot.screens.words.moves import move_titles
from bot.screens.words.presets import preset

Cells = list[tuple[int, int]]
"""The reader's option and the other side's, round by round."""


def rps_table() -> MatrixGame:
    return preset("rock-paper-scissors")


def states(options: int, rounds: int) -> tuple[range, ...]:
    return (range(options**2),) * rounds


def against_mix(turn: Turn, mix: Callable[[Cells], Sequence[float]], options: int) -> Cells:
    """The rounds so far. The last is played now, against a mix based on the earlier ones."""
    if not turn.state:
        return []
    *past, choice = turn.state
    cells = [divmod(cell, options) for cell in past]
    [reply] = turn.random.choices(range(options), mix(cells))
    return [*cells, (choice % options, reply)]


def against(turn: Turn, opponent: Opponent) -> Cells:
    """The rounds so far against a new `opponent`, which observes all of them."""

    def watched(cells: Cells) -> Sequence[float]:
        for own, other in cells:
            opponent.observe(other, own)
        return opponent.mix()

    cells = against_mix(turn, watched, len(opponent.mix()))
    watched(cells[-1:])
    return cells


def scene(
    task: str, figure: Figure, game: MatrixGame, cells: Cells, rounds: int, moral: str
) -> Scene:
    past = [own * len(game.row_names) + other for own, other in cells]
    choices = [Choice(name, (*past, option)) for option, name in enumerate(game.row_names)]
    if not cells:
        return Scene(task, figure, [choices])
    own, other = cells[-1]
    outcome = _(
        "Round {number} of {count}: your **{own}** met **{other}**. Your total is **{total}**.",
        number=len(cells),
        count=rounds,
        own=game.row_names[own],
        other=game.column_names[other],
        total=fraction(sum(game.row_payoffs[row][column] for row, column in cells)),
    )
    if len(cells) < rounds:
        return Scene(task, figure, [choices], outcome)
    return Scene(task, figure, [], f"{outcome}\n{moral}", done=True)


def table_figure(game: MatrixGame, lit: Sequence[tuple[int, int]] = ()) -> Figure:
    """The table, greener where the reader does better, with the cells of `lit` outlined."""
    low, high = min(map(min, game.row_payoffs)), max(map(max, game.row_payoffs))

    def cell(row: int, column: int) -> Cell:
        height = float(2 * (game.row_payoffs[row][column] - low) / (high - low) - 1)
        colour = theme.PLAYER if height > 0 else theme.OPPONENT
        return Cell(cell_text(game, row, column), colour, abs(height), (row, column) in lit)

    rows, columns = map(range, game.shape)
    cells = [[cell(row, column) for column in columns] for row in rows]
    title = _("Your payoff, then theirs") if game.constant_sum is None else _("What you get")
    headings = Heading(game.sides[0], game.row_names), Heading(game.sides[1], game.column_names)
    read_out = (
        f"{name}: {each_with(game.column_names, (each.text for each in row))}."
        for name, row in zip(game.row_names, cells, strict=True)
    )
    return Figure(" ".join([f"{title}.", *read_out]), partial(grid_chart, title, *headings, cells))


def replies_figure(game: MatrixGame) -> Figure:
    """The table as `/solve` draws it, with best replies and pure equilibria marked."""
    return Figure(table_figure(game).alt_text, partial(payoff_table, game))


def bars_figure(
    title: str,
    bars: Sequence[Bar],
    span: tuple[float, float],
    mark: tuple[float, str] | None = None,
) -> Figure:
    readings = each_with((bar.name for bar in bars), (bar.reading for bar in bars))
    return Figure(f"{title}: {readings}", partial(bar_chart, title, bars, span, mark))


def amounts_figure(
    title: str,
    amounts: Iterable[tuple[str, float | Fraction]],
    span: tuple[float, float],
    lit: int | None = None,
    mark: tuple[float, str] | None = None,
) -> Figure:
    """A bar for each named amount. If `lit` is given, only the bar in that place is coloured."""
    bars = [
        Bar(name, float(value), amount(value), theme.PLAYER if lit in (None, at) else theme.GRID)
        for at, (name, value) in enumerate(amounts)
    ]
    return bars_figure(title, bars, span, mark)


def unknown_figure(title: str, names: Iterable[str]) -> Figure:
    """Empty bars for an opening to fill, so that its buttons do not move when it does."""
    return bars_figure(title, [Bar(name, 0, "?", theme.GRID) for name in names], (0, 1))


def moves_figure(
    title: str, values: Sequence[float], write: Callable[[float], str], span: tuple[float, float]
) -> Figure:
    """A bar for each move."""
    bars = map(Bar, move_titles(), values, map(write, values), theme.MOVE_COLOURS)
    return bars_figure(title, list(bars), span)


def pick_one(names: Sequence[str]) -> list[list[Choice]]:
    """For an opening of one choice, whose state is that choice's index."""
    return [[Choice(name, (index,)) for index, name in enumerate(names)]]
