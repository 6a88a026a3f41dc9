"""A player's mix on a triangle, above bars of what follows each move and each result."""

from collections.abc import Mapping, Sequence

from bot.charts import theme
from bot.charts.canvas import Canvas
from bot.core.habits import AFTER_MOVES, AFTER_RESULTS, Cue
from bot.core.rps import MOVES, normalised
from bot.i18n import _, number, percent
from bot.screens.words.moves import move_name, move_titles

_LEFT, _RIGHT = 22, theme.WIDTH - 22
_BAR_LEFT, _BAR_WIDTH, _BAR_HEIGHT, _ROW = 160, 490, 48, 56
_NARROWEST_LABELLED = 0.14
_STEP_COLOURS = (theme.PLAYER, theme.MUTED, theme.OPPONENT)


def habits_chart(counts: Mapping[Cue, Sequence[int]]) -> bytes:
    canvas, mix = Canvas("", 1010), normalised(counts[Cue.NOTHING])
    names = [f"{name} {percent(share)}" for name, share in zip(move_titles(), mix, strict=True)]
    corners = canvas.triangle((400, 72), 310, names, 110, size=theme.LABEL, bold=True)
    canvas.mark_mix(corners, mix, (_("Mix thrown"), _("Nash point")), 0)

    canvas.heading((_LEFT, 440), _("After each move"))
    rows = dict(zip(move_titles(), (counts[cue] for cue in AFTER_MOVES), strict=True))
    _bars(canvas, 510, rows, [move_name(move) for move in MOVES], theme.MOVE_COLOURS)

    canvas.heading((_LEFT, 745), _("After each result, from the last move"))
    results = (_("Win"), _("Loss"), _("Tie"))
    rows = dict(zip(results, (counts[cue] for cue in AFTER_RESULTS), strict=True))
    _bars(canvas, 815, rows, (_("repeat it"), _("beat it"), _("lose to it")), _STEP_COLOURS)
    return canvas.png()


def _bars(
    canvas: Canvas,
    top: int,
    rows: Mapping[str, Sequence[int]],
    columns: Sequence[str],
    colours: Sequence[str],
) -> None:
    ground = theme.BACKGROUND
    for index, align in enumerate(("left", "center", "right")):
        at = (_BAR_LEFT + index * _BAR_WIDTH / 2, top - 22)
        canvas.text(at, columns[index], colours[index], bold=True, align=align)
    canvas.text((_RIGHT, top - 22), _("times"), theme.MUTED, align="right")
    for index, (name, counts) in enumerate(rows.items()):
        left, y = float(_BAR_LEFT), top + index * _ROW
        middle = y + _BAR_HEIGHT / 2 + 2
        canvas.text((_LEFT, middle), name, align="left")
        canvas.text((_RIGHT, middle), number(sum(counts)), theme.MUTED, align="right")
        if not any(counts):
            canvas.axes.barh(y, _BAR_WIDTH, _BAR_HEIGHT, left, align="edge", fc=theme.PANEL)
            continue
        for share, colour in zip(normalised(counts), colours, strict=True):
            width = share * _BAR_WIDTH
            canvas.axes.barh(y, width, _BAR_HEIGHT, left, align="edge", fc=colour, ec=ground, lw=3)
            if share >= _NARROWEST_LABELLED:
                canvas.text((left + width / 2, middle), percent(share), ground)
            left += width
