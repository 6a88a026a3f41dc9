"""The three charts of the group games: a trend, a histogram and a scatter plot."""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import pairwise
from statistics import fmean
from typing import NamedTuple

from PIL import Image

from bot.charts import theme
from bot.charts.png import palette_png
from bot.charts.sprites import (
    Colour,
    Pen,
    Point,
    Sprite,
    blank,
    paletted,
    paste,
    place,
    shade,
    text,
)
from bot.charts.theme import BACKGROUND, GRID, MUTED, PANEL, SMALL, TEXT, WIDTH
from bot.core.groups.game import GroupGame
from bot.core.groups.learner import practised
from bot.core.groups.results import Move, compare
from bot.i18n import _, number, percent
from bot.screens.groups.games import group_screen
from bot.screens.groups.screen import Chart

HEIGHT = 600

_PEOPLE, _REFUSED, _THEORY, _LEARNERS = theme.PLAYER, theme.OPPONENT, theme.HIGHLIGHT, theme.VIOLET
# The length and the spacing of each colour's dashes, so that lines differ in more than colour.
_DASHES = {_THEORY: (14, 28), _LEARNERS: (0, 13), MUTED: (8, 18)}
_BOTTOM, _PADDING, _OVERSIZE = 512, 22, 2


class Series(NamedTuple):
    """People's moves under one set of rules."""

    game: GroupGame
    rounds: Sequence[Sequence[Move]]
    length: int
    """How many rounds there is room for."""
    label: str = ""
    """What sets it apart from another treatment."""
    alone: bool = False
    """The moves are all one player's."""

    def moves(self, role: int, at: int | None = None) -> list[Move]:
        """A role's moves in all rounds, or in the round at this index."""
        rounds = self.rounds if at is None or not self.rounds else [self.rounds[at]]
        return [each for moves in rounds for each in moves if each.role == role]


class _Plot:
    """A panel that is drawn on in the data's own units. Sizes are in pixels."""

    def __init__(self, width: int, height: int, xs: Point, ys: Point) -> None:
        self.width, self.height, self.xs, self.ys = width, height, xs, ys
        self.labels: list[tuple[Sprite, Point]] = []
        self.key: dict[str, str] = {}
        """What each colour stands for."""
        self._image = Image.new("RGB", (width * _OVERSIZE, height * _OVERSIZE), PANEL)
        self._pen, self._unit = Pen(self._image, PANEL), 100 / width

    def pixel(self, x: float, y: float) -> Point:
        across, up = ((v - low) / (high - low) for v, (low, high) in ((x, self.xs), (y, self.ys)))
        width, height = self.width - 2 * _PADDING, self.height - 2 * _PADDING
        return _PADDING + across * width, _PADDING + (1 - up) * height

    def dot(self, x: float, y: float, radius: float, colour: Colour) -> None:
        self._pen.disc(*self._on_pen((x, y)), radius * self._unit, colour)

    def bar(self, left: float, right: float, top: float, colour: str) -> None:
        self._pen.box((*self._on_pen((left, top)), *self._on_pen((right, 0))), 0, colour)

    def line(self, colour: str, points: Sequence[Point], width: float = 6, name: str = "") -> None:
        if name:
            self.key[colour] = name
        path = [*map(self._on_pen, points)]
        if colour not in _DASHES:
            self._pen.line(colour, width * self._unit, *path)
            return
        (dash, spacing), travelled = _DASHES[colour], 0
        for (x, y), (next_x, next_y) in pairwise(path):
            steps = round(math.hypot(next_x - x, next_y - y) / self._unit)
            for step in range(steps):
                if (travelled + step) % spacing <= dash:
                    at = x + (next_x - x) * step / steps, y + (next_y - y) * step / steps
                    self._pen.disc(*at, width * self._unit / 2, colour)
            travelled += steps

    def sprite(self) -> Sprite:
        image = paletted(self._image.reduce(_OVERSIZE))
        for label, point in self.labels:
            place(image, label, *point)
        return image

    def _on_pen(self, point: Point) -> Point:
        x, y = self.pixel(*point)
        return x * self._unit, y * self._unit


def draw(chart: Chart, treatments: Sequence[Series], *, final: bool) -> bytes:
    """A panel for each treatment, on one scale. A `final` chart adds theory and the learners."""
    first = treatments[0]
    screen, role = group_screen(first.game), (first.game.roles - 1) * (chart is Chart.SCATTER)
    most = max(each.game.choices(0, None)[-1] for each in treatments)
    title, x_name = _(screen.measures[role]), _("Round")
    y_label: Callable[[float], str] = percent if screen.is_yes_or_no(role) else _whole
    xs: Point = (0, most)
    ys: Point = (first.game.choices(0, None)[0], most)
    x_ticks: Sequence[float] = (0, most / 2, most)
    if chart is Chart.TREND:
        length = max(each.length for each in treatments)
        xs = (0.7, length + 0.3)
        step = 1 if length * len(treatments) <= 12 else 5 if length * len(treatments) <= 40 else 10
        x_ticks = sorted({1, *range(step, length + 1, step)})
    elif chart is Chart.SCATTER:
        title, x_name = _(screen.charted), _(screen.seen_axis)
        ys = (0, max([most, *(m.move for each in treatments for m in each.moves(role))]))
    else:
        title, x_name, ys = _(screen.charted), "", (0, 1)

    image, key = blank(WIDTH, HEIGHT, BACKGROUND), dict[str, str]()
    left, top = 18 if chart is Chart.HISTOGRAM else 100, 140 if first.label else 104
    width = (WIDTH - left) // len(treatments) - 18
    for at, series in enumerate(treatments):
        plot, x = _Plot(width, _BOTTOM - top, xs, ys), left + at * (width + 18)
        for y in (ys[0], fmean(ys), ys[1]) if chart is not Chart.HISTOGRAM else ():
            plot.line(GRID, [(xs[0], y), (xs[1], y)], 2)
            place(image, _small(y_label(y)), left - 8, top + plot.pixel(0, y)[1], 1)
        caption = _CHARTS[chart](plot, series, final)
        paste(image, plot.sprite(), x, top)
        if not series.rounds:
            waiting = text(_("No result yet."), 40, MUTED, PANEL, width - 20)
            place(image, waiting, x + width / 2, top + plot.height / 3)
        for tick in x_ticks:
            place(image, _small(_whole(tick)), x + plot.pixel(tick, 0)[0], _BOTTOM + 22)
        place(image, _small(caption or x_name or " ", width), x + width / 2, HEIGHT - 28)
        if series.label:
            place(image, text(series.label, SMALL, TEXT, BACKGROUND, width), x, top - 22, 0)
        key |= plot.key
    place(image, text(title, 36, TEXT, BACKGROUND, WIDTH - 36), 18, 30, 0)
    _key(image, key)
    return palette_png(image)


def _trend(plot: _Plot, series: Series, final: bool) -> str | None:
    screen = group_screen(series.game)
    rounds = {at + 1: series.moves(0, at) for at in range(len(series.rounds))}
    for at, moves in rounds.items() if not screen.is_yes_or_no(0) else ():
        for move, count in Counter(each.move for each in moves).items():
            plot.dot(at, move, 4 + 12 * math.sqrt(count / len(moves)), shade(_PEOPLE, 0.4))
    if final and series.moves(0):
        found = compare(series.moves(0))
        if found.theory is not None:
            plot.line(_THEORY, [(x, found.theory) for x in plot.xs], name=_("Theory"))
        plot.line(_LEARNERS, [(x, found.learners) for x in plot.xs], 8, _("Learners"))
    means = [(at, fmean(each.move for each in moves)) for at, moves in rounds.items() if moves]
    if means:
        plot.line(_PEOPLE, means, name=_who(series))
        for point in means:
            plot.dot(*point, 9, _PEOPLE)
    return _caption(series, len(series.rounds))


def _histogram(plot: _Plot, series: Series, final: bool) -> str | None:
    """The latest round during play. Afterwards it is the first, which experiments report."""
    screen, at = group_screen(series.game), 0 if final else -1
    if not (moves := series.moves(0, at)):
        return None
    width = max(1, plot.xs[1] // 20)
    counts = Counter(width * round(each.move / width) for each in moves)
    replies = series.moves(1, at)
    refused = Counter(width * round((each.seen or 0) / width) for each in replies if not each.move)
    for colour, bars in ((_PEOPLE, counts), (_REFUSED, refused)):
        for middle, count in bars.items():
            # The top of the panel is left free for the marks' labels.
            height = min(count, counts[middle]) / max(counts.values())
            half = width * (0.44 if colour == _PEOPLE else 0.3)
            plot.bar(middle - half, middle + half, height * (0.66 if screen.marks() else 1), colour)
    if replies:
        plot.key |= {_PEOPLE: _("Accepted"), _REFUSED: _("Refused")}
    for step, mark in enumerate(screen.marks()):
        x, y = plot.pixel(mark, top := 1 - step * 0.09)
        plot.line(MUTED, [(mark, top - 0.06), (mark, 0)], 3, _("Steps of reasoning"))
        plot.labels.append((text(_whole(mark), SMALL, TEXT, PANEL), (x, y)))
    return _caption(series, 1 if final else len(series.rounds))


def _scatter(plot: _Plot, series: Series, final: bool) -> None:
    role, top = series.game.roles - 1, series.game.choices(0, None)[-1]
    plot.line(GRID, [(0, 0), (top, top)], 3)
    moves, latest = series.moves(role), series.moves(role, -1)
    radius = 9 if len(moves) < 100 else 6
    for colour, some in ((shade(_PEOPLE, 0.5), moves), (_PEOPLE, () if final else latest)):
        for seen, move in {(each.seen or 0, each.move) for each in some}:
            plot.dot(min(max(seen, -0.03 * top), 1.03 * top), move, radius, colour)
    if final and moves:
        game = Counter(each.game for each in moves).most_common(1)[0][0]
        plot.key[_PEOPLE], learner = _who(series), practised(game)
        theory = [(seen, game.benchmark(role, seen) or 0) for seen in range(0, top + 1, top // 10)]
        plot.line(_THEORY, theory, name=_("Theory"))
        # The middle of each of the learner's bands.
        middles = [math.ceil((band + 0.5) * top / 10) for band in range(10)]
        plot.line(_LEARNERS, [(x, learner.average(role, x)) for x in middles], 8, _("Learners"))


_CHARTS: dict[Chart, Callable[[_Plot, Series, bool], str | None]] = {
    Chart.TREND: _trend,
    Chart.HISTOGRAM: _histogram,
    Chart.SCATTER: _scatter,
}


def _who(series: Series) -> str:
    return _("Player") if series.alone else _("People")


def _caption(series: Series, shown: int) -> str | None:
    if series.alone or not (moves := series.moves(0, shown - 1)):
        return None
    average = group_screen(series.game).average(0, fmean(each.move for each in moves))
    return _("Round {number}: average {average}", number=shown, average=average)


def _key(image: Sprite, names: dict[str, str]) -> None:
    x = 18
    for colour, name in sorted(names.items(), key=lambda item: item[0] != _PEOPLE):
        swatch = {_THEORY: "╍╍", _LEARNERS: "•••", MUTED: "┆", _REFUSED: "▮"}.get(colour, "●")
        label = text(f"{swatch} {name}", SMALL, colour, BACKGROUND, 720 // len(names))
        place(image, label, x, 76, 0)
        x += label.shape[1] + 24


def _whole(value: float) -> str:
    return number(round(value))


def _small(words: str, room: int = 88) -> Sprite:
    return text(words, SMALL, MUTED, BACKGROUND, room, bold=False)
