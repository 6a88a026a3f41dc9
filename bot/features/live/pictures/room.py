"""A class: its table, and then its mix round by round."""

from collections.abc import Sequence
from itertools import accumulate

from bot.charts.png import palette_png
from bot.charts.sprites import Sprite, blank, fill, paste, place, text
from bot.charts.theme import (
    BACKGROUND,
    MUTED,
    OPTION_COLOURS,
    PANEL,
    SIDE_COLOURS,
    SMALL,
    TEXT,
    WIDTH,
)
from bot.core.games.matrix_game import MatrixGame
from bot.core.games.solution import equilibria
from bot.core.games.view import most_mixed_equilibrium
from bot.features.live.rules.experiment import Experiment, Mix, RoundCounts
from bot.i18n import _, percent
from bot.screens.pictures.grid import MARGIN, Grid
from bot.screens.pictures.labels import clipped, legible
from bot.screens.pictures.payoff_table import headings, payoff_cells
from bot.screens.words.amounts import amount

HEIGHT = 556

_MARGIN, _BARS_END, _NASH_WIDTH, _KEY = 18, 496, 54, 590


def prepared(game: MatrixGame) -> str:
    """An `Experiment`, as it is stored. Slow: for the worker."""
    found = dict.fromkeys([most_mixed_equilibrium(game), *equilibria(game)])
    mixes = [[list(map(float, mix)) for mix in each] for each in found]
    return Experiment(game, legible(game), mixes).dumps()


def table(experiment: Experiment, names: MatrixGame) -> bytes:
    """The payoff table, with the sides and options named as in `names`."""
    game = experiment.matrix
    texts = {payoff: amount(payoff, game) for payoff in game.distinct_payoffs}
    # In a symmetric constant-sum game, one payoff in each cell is enough.
    pairs = game.constant_sum is None or len(experiment.sides) > 1
    grid = Grid(*headings(names), height=HEIGHT - MARGIN)
    image = blank(WIDTH, HEIGHT, BACKGROUND)
    paste(image, grid.draw(payoff_cells(game, texts, pairs=pairs), SIDE_COLOURS), 0, 0)
    return palette_png(image)


def mixes(
    experiment: Experiment,
    names: MatrixGame,
    tallies: Sequence[RoundCounts],
    rounds: int,
    overall: Sequence[Mix] = (),
) -> bytes:
    """A stacked bar for each round, beside one for the equilibrium, for each side.

    The key's figures are the latest round's, or else each side's mix in `overall`.
    """
    image, sides = blank(WIDTH, HEIGHT, BACKGROUND), experiment.sides
    height, width = (HEIGHT - 46) // len(sides), (_BARS_END - _MARGIN) / rounds
    for side in sides:
        top, bottom = side * height + 62, (side + 1) * height
        title = names.sides[side] if sides[1:] else _("The room's picks")
        colour = SIDE_COLOURS[side] if sides[1:] else TEXT
        place(image, _label(title, 34, colour, _BARS_END - 50), _MARGIN, top - 28, 0)
        played = [_shares(tally.counts[side]) for tally in tallies]
        for at in range(rounds):
            left, right = (round(_MARGIN + (at + end) * width) for end in (0, 1))
            box = (left, top, right - (2 if rounds > 15 else 5), bottom)
            _bar(image, box, played[at] if at < len(played) else ())
        nash = experiment.equilibria[0][side]
        _equilibrium(image, nash, top, bottom)
        _key(image, names.options(side), overall[side] if overall else played[-1], top, bottom)
    step = 1 if rounds <= 10 else 5
    for at in range(step, rounds + 1, step):
        figure = text(str(at), SMALL, MUTED, BACKGROUND, bold=False)
        place(image, figure, _MARGIN + (at - 0.5) * width - 2, HEIGHT - 24)
    period = _("All rounds") if overall else _("Round {number}", number=len(tallies))
    place(image, text(period, SMALL, MUTED, BACKGROUND, 180, False), _KEY + 12, 34, 0)
    return palette_png(image)


def _bar(image: Sprite, box: tuple[int, int, int, int], mix: Mix) -> None:
    left, top, right, bottom = box
    fill(image, box, PANEL)
    edges = [round(top + share * (bottom - top)) for share in accumulate(mix, initial=0)]
    for colour, start, end in zip(OPTION_COLOURS, edges, edges[1:], strict=False):
        fill(image, (left, start, right, end), colour)


def _equilibrium(image: Sprite, mix: Mix, top: int, bottom: int) -> None:
    left = _BARS_END + 18
    _bar(image, (left, top, left + _NASH_WIDTH, bottom), mix)
    place(image, text(_("Nash"), SMALL, TEXT, BACKGROUND, 90), left + _NASH_WIDTH / 2, top - 28)
    for share in accumulate(mix[:-1]):
        y = round(top + share * (bottom - top))
        for x in range(_MARGIN, left + _NASH_WIDTH - 10, 22) if top < y < bottom else ():
            fill(image, (x - 2, y - 4, x + 14, y + 4), BACKGROUND)
            fill(image, (x, y - 2, x + 12, y + 2), TEXT)


def _key(image: Sprite, options: Sequence[str], mix: Mix, top: int, bottom: int) -> None:
    """In the order of the stack, which tells options apart as well as their colours do."""
    height, left = (bottom - top) / len(options), _KEY + 12
    room = WIDTH - left - 8
    for at, name in enumerate(options):
        y, colour = top + (at + 0.5) * height, OPTION_COLOURS[at]
        share = percent(mix[at]) if mix else "–"
        if height >= 84:
            place(image, _label(name, 30, colour, room), left, y - 24, 0)
            place(image, text(share, 46, colour, BACKGROUND, room), left, y + 20, 0)
        else:
            place(image, _label(name, SMALL, colour, room - 78), left, y, 0)
            place(image, text(share, SMALL, colour, BACKGROUND, 72), WIDTH - 8, y, 1)


def _shares(counts: Sequence[int]) -> Mix:
    return [count / sum(counts) for count in counts] if any(counts) else ()


def _label(name: str, size: int, colour: str, room: int) -> Sprite:
    """A little smaller if need be, and after that cut short."""
    return text(clipped(name, room * 1.15), size, colour, BACKGROUND, room)
