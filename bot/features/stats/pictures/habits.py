"""A player's mix on a triangle, above bars of what follows each move and each result."""

from collections.abc import Mapping, Sequence
from functools import partial

from bot.charts import theme
from bot.charts.canvas import Canvas
from bot.core.habits import AFTER_MOVES, AFTER_RESULTS, Cue
from bot.core.rps import MOVES, normalised
from bot.i18n import _, number, percent
from bot.screens.words.moves import move_name, move_titles

_LEFT, _RIGHT = 22, theme.WIDTH - 22
_BAR_LEFT, _BAR_WIDTH, _BAR_HEIGHT, _ROW = 190, 490, 60, 68
_NARROWEST_LABELLED = 0.19
_STEP_COLOURS = (theme.PLAYER, theme.MUTED, theme.OPPONENT)


def habits_chart(counts: Mapping[Cue, Sequence[int]]) -> bytes:
    canvas, mix = Canvas("", 1110), normalised(counts[Cue.NOTHING])
    names = [f"{name} {percent(share)}" for name, share in zip(move_titles(), mix, strict=True)]
    corners = canvas.triangle((440, 72), 310, names, 175, size=theme.LARGE, room=340)
    canvas.mark_mix(corners, mix, (_("Mix thrown"), _("Nash point")), 0)

    canvas.heading((_LEFT, 440), _("After each move"))
    rows = dict(zip(move_titles(), (counts[cue] for cue in AFTER_MOVES), strict=True))
    _bars(canvas, 525, rows, [move_name(move) for move in MOVES], theme.MOVE_COLOURS)

    canvas.heading((_LEFT, 785), _("After each result, from the last move"))
    results = (_("Win"), _("Loss"), _("Tie"))
    rows = dict(zip(results, (counts[cue] for cue in AFTER_RESULTS), strict=True))
    _bars(canvas, 870, rows, (_("repeat it"), _("beat it"), _("lose to it")), _STEP_COLOURS)
    return canvas.png()


def _bars(
    canvas: Canvas,
    top: int,
    rows: Mapping[str, Sequence[int]],
    columns: Sequence[str],
    colours: Sequence[str],
) -> None:
    ground, write = theme.BACKGROUND, partial(canvas.text, size=theme.LARGE)
    for index, align in enumerate(("left", "center", "right")):
        at = (_BAR_LEFT + index * _BAR_WIDTH / 2, top - 28)
        write(at, columns[index], colours[index], align=align, room=_BAR_WIDTH / 3 - 8)
    write((_RIGHT, top - 28), _("times"), theme.MUTED, align="right", room=86)
    for index, (name, counts) in enumerate(rows.items()):
        left, y = float(_BAR_LEFT), top + index * _ROW
        middle = y + _BAR_HEIGHT / 2 + 2
        write((_LEFT, middle), name, align="left", room=_BAR_LEFT - _LEFT - 10)
        write((_RIGHT, middle), number(sum(counts)), theme.MUTED, align="right", room=90)
        if not any(counts):
            canvas.axes.barh(y, _BAR_WIDTH, _BAR_HEIGHT, left, align="edge", fc=theme.PANEL)
            continue
        for share, colour in zip(normalised(counts), colours, strict=True):
            width = share * _BAR_WIDTH
            canvas.axes.barh(y, width, _BAR_HEIGHT, left, align="edge", fc=colour, ec=ground, lw=3)
            if share >= _NARROWEST_LABELLED:
                write((left + width / 2, middle), percent(share), ground, room=width - 8)
            left += width
