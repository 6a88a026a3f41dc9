"""The arena's pictures. All but `evolution` are pasted from sprites, on the event loop."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.charts.figure import new_figure, to_png
from bot.charts.png import palette_png
from bot.charts.sprites import Sprite, blank, fill, place, rounded_box, text
from bot.charts.theme import (
    BACKGROUND,
    GRID,
    HIGHLIGHT,
    MIN_HEIGHT,
    MUTED,
    OPPONENT,
    OPTION_COLOURS,
    PANEL,
    PLAYER,
    TEXT,
    WIDTH,
)
from bot.core.rps import payoff
from bot.features.arena.rules.league import Pair
from bot.i18n import _
from bot.screens.pictures.board import Seat
from bot.screens.pictures.faces import face
from bot.screens.pictures.icons import move_icon

REPLAYED = 30
_LINE, _ACROSS, _CELL = 84, 10, 68


class Line(NamedTuple):
    bot: Seat
    place: str
    score: str
    colour: str
    mood: int


def banner(bot: Seat, caption: str) -> bytes:
    image, left = blank(WIDTH, 250, PANEL), 260
    place(image, face(bot.face, 1, 200), left / 2, 125)
    place(image, text(caption, 40, MUTED, PANEL, WIDTH - left - 24, False), left, 80, 0)
    place(image, text(bot.label, 72, TEXT, PANEL, WIDTH - left - 24), left, 155, 0)
    return palette_png(image)


def table(title: str, lines: Sequence[Line]) -> bytes:
    image = blank(WIDTH, max(MIN_HEIGHT, 84 + _LINE * len(lines)), BACKGROUND)
    place(image, text(title, 36, MUTED, BACKGROUND, WIDTH - 40, False), WIDTH - 20, 40, 1)
    for row, line in enumerate(lines):
        top = 76 + row * _LINE
        middle, left = top + 38, 90 if line.place else 24
        rounded_box(image, (8, top, WIDTH - 8, top + 76), 16, PANEL)
        place(image, text(line.place, 40, line.colour, PANEL, 70), 50, middle)
        place(image, face(line.bot.face, line.mood, 68), left, middle, 0)
        place(image, text(line.bot.label, 40, line.colour, PANEL, 530 - left), left + 84, middle, 0)
        place(image, text(line.score, 44, line.colour, PANEL), WIDTH - 26, middle, 1)
    return palette_png(image)


def replay(bots: tuple[Seat, Seat], hands: Sequence[Pair], is_dilemma: bool) -> bytes:
    """The first rounds in bands of ten, with the first bot's moves above the second's."""
    band = 2 * _CELL + 56
    image = blank(WIDTH, 8 + band * REPLAYED // _ACROSS, BACKGROUND)
    for number, hand in enumerate(hands[:REPLAYED]):
        row, column = divmod(number, _ACROSS)
        top, x = 8 + row * band, 136 + column * _CELL
        if not column:
            rounded_box(image, (8, top, WIDTH - 8, top + band - 10), 16, PANEL)
        for side, move in enumerate(hand):
            y = top + 46 + side * (_CELL + 22)
            if not column:
                place(image, face(bots[side].face, 0, _CELL), 52, y)
            place(image, _choice(move) if is_dilemma else move_icon(move, _CELL - 6), x, y)
            if not is_dilemma and payoff(move, hand[1 - side]) > 0:
                edge = y + (37 if side == 0 else -43)
                fill(image, (x - 24, edge, x + 24, edge + 6), HIGHLIGHT)
    return palette_png(image)


def _choice(move: int) -> Sprite:
    return text("●✖"[move], 56, (PLAYER, OPPONENT)[move], PANEL)


def evolution(shares: Sequence[Sequence[float]], names: dict[int, str]) -> bytes:
    """A stacked chart of each seat's share. Those without a name here are merged in grey."""
    figure = new_figure(700, _("Share of the population"))
    axes = figure.subplots()
    named = [shares[seat] for seat in names]
    rest = [1 - sum(generation) for generation in zip(*named, strict=True)]
    colours = [*OPTION_COLOURS[: len(named)], GRID]
    areas = axes.stackplot(range(len(rest)), *named, rest, colors=colours, ec=BACKGROUND, lw=2)
    axes.set(xlim=(0, len(rest) - 1), ylim=(0, 1), yticks=[], xlabel=_("Generation"))
    legend = figure.legend(areas, [""] * len(areas), loc="outside lower center", ncols=2)
    # The names are set afterwards, since a legend skips "_name" and would typeset "$name$".
    for label, name in zip(legend.get_texts(), [*names.values(), _("The rest")], strict=True):
        label.set(text=name, parse_math=False)
    return to_png(figure)
