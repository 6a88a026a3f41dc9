"""Pictures of regret and of Nash play, for a finished game and for autoplay."""

from collections.abc import Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, Any

import numpy as np

from bot.charts import theme
from bot.charts.canvas import Canvas
from bot.core.games.matrix_game import MatrixGame
from bot.core.regret import Hindsight
from bot.core.rps import UNIFORM, Mix
from bot.i18n import _, percent
from bot.screens.pictures.labels import drawable, plot_label
from bot.screens.words.moves import move_titles
from bot.screens.words.regret import total_in_words

if TYPE_CHECKING:
    from matplotlib.lines import Line2D

STAR: dict[str, Any] = {"ms": 40, "mec": theme.BACKGROUND, "color": theme.HIGHLIGHT, "zorder": 5}
_LEFT, _RIGHT, _BAR, _ROW = 260, 610, 56, 76


def hindsight_chart(found: Hindsight, whose: str) -> bytes:
    """Bars for what each option would have scored and for the real score, with the gap marked."""
    regret, game = found.regret, found.game
    names = [plot_label(name, 170) for name in drawable(game).options(found.side)]
    totals: Sequence[float | Fraction] = regret.totals
    rows = [*zip(names, totals, theme.OPTION_COLOURS, strict=False)]
    rows.append((whose, regret.earned, theme.TEXT))
    height = max(theme.MIN_HEIGHT, 250 + _ROW * len(rows))
    canvas = Canvas(_("If it had been one move every round"), height)
    ends = [0, *(float(value) for __, value, __ in rows)]
    low, span = min(ends), max(ends) - min(ends) or 1
    zero, *tips = (_LEFT + (_RIGHT - _LEFT) * (end - low) / span for end in ends)
    tops = [92 + _ROW * row for row in range(len(names))] + [height - 190]
    for (name, value, colour), tip, top in zip(rows, tips, tops, strict=True):
        middle = top + _BAR / 2
        canvas.text((_LEFT - 22, middle), name, colour, 42, align="right", room=226)
        canvas.box((min(zero, tip), top), (max(abs(tip - zero), 4), _BAR), colour)
        reading = total_in_words(value, game)
        canvas.text((782, middle), reading, colour, 46, bold=True, align="right", room=160)
    canvas.line((zero, 80), (zero, tops[-1] + _BAR + 10))
    canvas.line((22, tops[-1] - 18), (782, tops[-1] - 18), width=2)
    best, real, y = tips[regret.best_move], tips[-1], height - 100
    for x, top in ((best, tops[regret.best_move]), (real, tops[-1])):
        canvas.axes.plot((x, x), (top, y), color=theme.HIGHLIGHT, lw=3, ls=(0, (2, 2)))
    canvas.line((real, y), (best, y), colour=theme.HIGHLIGHT, width=12)
    label = _("Regret {regret}", regret=total_in_words(regret.amount, game, plus=False))
    canvas.text(
        (min((best + real) / 2, 560), y + 52), label, theme.HIGHLIGHT, 52, bold=True, room=440
    )
    return canvas.png()


def running_average(mixes: Sequence[Mix] | np.ndarray) -> np.ndarray:
    return np.asarray(np.cumsum(mixes, axis=0) / np.arange(1, len(mixes) + 1)[:, None])


def draw_triangle(canvas: Canvas, paths: Sequence[tuple[str, str, np.ndarray, float]]) -> None:
    """Draw mixes that move about Nash play. A path is a name, a colour, its mixes and a width."""
    from matplotlib.collections import LineCollection

    corners = canvas.triangle((470, 135), 600, move_titles(), 10, size=42)
    key: list[Line2D] = []
    for name, colour, mixes, width in paths:
        points = mixes @ corners
        steps = np.stack([points[:-1], points[1:]], axis=1)
        # Earlier rounds are fainter, which shows the direction of travel.
        fading = [(colour, float(alpha)) for alpha in np.linspace(0.45, 1, len(steps))]
        canvas.axes.add_collection(LineCollection(list(steps), colors=fading, linewidths=width))
        key += canvas.axes.plot(
            *points[-1], "o", color=colour, ms=30, mec=theme.BACKGROUND, label=name
        )
    key += canvas.axes.plot(*(UNIFORM @ corners), "*", label=_("Nash"), **STAR)
    place = {"bbox_to_anchor": (-14, 80), "bbox_transform": canvas.axes.transData}
    canvas.axes.legend(handles=key, loc="upper left", handletextpad=0.2, fontsize=38, **place)


def triangle_chart(thrown: Sequence[Mix], odds: Sequence[Mix], names: tuple[str, str]) -> bytes:
    """The share of each move in a person's throws so far, and the opponent's odds."""
    canvas = Canvas(_("Nearer a corner, more of that move"), 740)
    own = names[0], theme.PLAYER, running_average(thrown), 8
    draw_triangle(canvas, [own, (names[1], theme.OPPONENT, np.array(odds), 8)])
    return canvas.png()


def shares_chart(game: MatrixGame, sides: Sequence[tuple[int, str, Mix, Sequence[float]]]) -> bytes:
    """Bars for how often each option was played, with a star at the equilibrium's share.

    Each of `sides` is its number, its player's name, the shares played and the equilibrium's.
    """
    height = max(theme.MIN_HEIGHT, 260 + _ROW * sum(game.shape))
    canvas, top = Canvas(_("How often each was played"), height), 100
    for (side, whose, shares, aims), colour in zip(sides, theme.SIDE_COLOURS, strict=True):
        canvas.text((22, top), whose, colour, 40, bold=True, align="left")
        for name, share, aim in zip(drawable(game).options(side), shares, aims, strict=True):
            top += _ROW - 10
            canvas.text((_LEFT - 22, top), plot_label(name, 170), size=38, align="right", room=226)
            canvas.box((_LEFT, top - 22), (_RIGHT - _LEFT, 44), theme.PANEL)
            canvas.box((_LEFT, top - 22), ((_RIGHT - _LEFT) * share, 44), colour)
            canvas.axes.plot(_LEFT + (_RIGHT - _LEFT) * aim, top, "*", **STAR)
            canvas.text((782, top), percent(share), colour, 42, bold=True, align="right")
        top += _ROW
    canvas.axes.plot(_LEFT, height - 40, "*", **STAR)
    canvas.text(
        (_LEFT + 34, height - 40),
        _("Nash equilibrium"),
        theme.HIGHLIGHT,
        38,
        align="left",
        room=490,
    )
    return canvas.png()
