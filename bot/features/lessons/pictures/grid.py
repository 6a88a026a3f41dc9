"""A small table whose cells are coloured."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.charts import theme
from bot.features.lessons.pictures.canvas import Canvas

_RIGHT, _TOP, _BOTTOM, _GAP = 778, 168, 522, 8


class Cell(NamedTuple):
    text: str
    colour: str
    strength: float
    """From 0, which is colourless, to 1."""
    outlined: bool = False


class Heading(NamedTuple):
    caption: str
    names: Sequence[str]
    colours: Sequence[str] = ()


def grid_chart(
    title: str, rows: Heading, columns: Heading, cells: Sequence[Sequence[Cell]]
) -> bytes:
    canvas = Canvas(title, 540)
    margin = 76 + 17 * max(map(len, rows.names))
    width, height = (_RIGHT - margin) / len(columns.names), (_BOTTOM - _TOP) / len(rows.names)
    canvas.text(((margin + _RIGHT) / 2, 94), columns.caption, theme.MUTED)
    canvas.text((32, (_TOP + _BOTTOM) / 2), rows.caption, theme.MUTED, rotation=90)
    for index, name in enumerate(columns.names):
        at = (margin + (index + 0.5) * width, _TOP - 28)
        canvas.text(at, name, _colour(columns, index), bold=True)
    for index, (name, row) in enumerate(zip(rows.names, cells, strict=True)):
        top = _TOP + index * height
        middle = top + height / 2
        canvas.text((margin - 14, middle), name, _colour(rows, index), bold=True, align="right")
        for column, cell in enumerate(row):
            left = margin + column * width
            corner, size = (left + _GAP / 2, top + _GAP / 2), (width - _GAP, height - _GAP)
            edge = theme.HIGHLIGHT if cell.outlined else "none"
            canvas.box(corner, size, theme.PANEL)
            canvas.box(corner, size, cell.colour, 0.6 * cell.strength, edge)
            font = max(theme.LABEL, int(height * 0.4))
            canvas.text((left + width / 2, middle + 2), cell.text, size=font, bold=True)
    return canvas.png()


def _colour(heading: Heading, index: int) -> str:
    return heading.colours[index] if heading.colours else theme.TEXT
