"""A tournament's podium. It has no names, since the font lacks many scripts."""

import io
from collections.abc import Sequence
from typing import NamedTuple

from PIL import Image, ImageDraw

from bot.charts import theme
from bot.i18n import N_, _, ngettext, signed

_HEIGHT, _FLOOR, _STEP_WIDTH, _GAP = 500, 470, 230, 12
# By place: what it is called, its colour and its height.
_LOOKS = ((N_("1st"), "#f5c542", 270), (N_("2nd"), "#c5ccd9", 200), (N_("3rd"), "#d9925b", 150))
# By how many steps there are: where each stands. The second is to the left of the first.
_COLUMNS = {1: (0,), 2: (0.5, -0.5), 3: (0, -1, 1)}


class Step(NamedTuple):
    place: int
    score: int
    players: int


def podium(title: str, steps: Sequence[Step]) -> bytes:
    """`steps` are the places from first to third that anyone holds, best first."""
    image = Image.new("RGB", (theme.WIDTH, _HEIGHT), theme.BACKGROUND)
    pen = ImageDraw.Draw(image)

    def write(x: int, y: int, words: str, colour: str, size: int) -> None:
        pen.text((x, y), words, colour, theme.font(size, True), "ms")

    write(theme.WIDTH // 2, 66, title, theme.TEXT, 42)
    for column, step in zip(_COLUMNS[len(steps)], steps, strict=True):
        name, colour, height = _LOOKS[step.place - 1]
        x = theme.WIDTH // 2 + round(column * (_STEP_WIDTH + _GAP))
        top = _FLOOR - height
        box = (x - _STEP_WIDTH // 2, top, x + _STEP_WIDTH // 2, _FLOOR)
        pen.rounded_rectangle(box, 16, colour, corners=(True, True, False, False))
        write(x, top - 22, signed(step.score), colour, 72)
        write(x, top + 76, _(name), theme.BACKGROUND, 64)
        if step.players > 1:
            tied = ngettext("{count} tied", "{count} tied", step.players)
            write(x, top + 124, tied, theme.BACKGROUND, 36)
    pen.line((24, _FLOOR + 2, theme.WIDTH - 24, _FLOOR + 2), theme.GRID, width=6)

    png = io.BytesIO()
    # Thousands may be drawn at one close, and most of the time goes on compressing.
    image.save(png, "PNG", compress_level=1)
    return png.getvalue()
