"""A tournament's podium. It has no names, since the font lacks many scripts."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from PIL import Image, ImageDraw

from bot.charts.png import palette_png
from bot.charts.sprites import Sprite, paletted, place, text
from bot.charts.theme import BACKGROUND, GRID, HIGHLIGHT, MUTED, OPPONENT, TEXT, WIDTH
from bot.i18n import N_, _, ngettext, signed

_HEIGHT, _FLOOR, _STEP_WIDTH, _GAP = 500, 470, 230, 12
_ROOM = _STEP_WIDTH - 20
# By place: what it is called, its colour and its height.
_LOOKS = ((N_("1st"), HIGHLIGHT, 270), (N_("2nd"), MUTED, 200), (N_("3rd"), OPPONENT, 150))
# By how many steps there are: where each stands. The second is to the left of the first.
_COLUMNS = {1: (0,), 2: (0.5, -0.5), 3: (0, -1, 1)}


class Step(NamedTuple):
    place: int
    score: int
    players: int


def podium(title: str, steps: Sequence[Step]) -> bytes:
    """`steps` are the places from first to third that anyone holds, best first.

    It is pasted together from sprites, since thousands may be due in the same minute.
    """
    image = _stage().copy()
    place(image, text(title, 42, TEXT, BACKGROUND), WIDTH / 2, 50)
    for column, step in zip(_COLUMNS[len(steps)], steps, strict=True):
        name, colour, height = _LOOKS[step.place - 1]
        x, top = WIDTH / 2 + column * (_STEP_WIDTH + _GAP), _FLOOR - height
        place(image, _block(colour, height), x, top + height / 2)
        place(image, text(signed(step.score), 72, colour, BACKGROUND), x, top - 48)
        place(image, text(_(name), 64, BACKGROUND, colour, _ROOM), x, top + 50)
        if step.players > 1:
            tied = ngettext("{count} tied", "{count} tied", step.players)
            place(image, text(tied, 36, BACKGROUND, colour, _ROOM), x, top + 112)
    return palette_png(image)


@cache
def _stage() -> Sprite:
    image = Image.new("RGB", (WIDTH, _HEIGHT), BACKGROUND)
    ImageDraw.Draw(image).line((24, _FLOOR + 2, WIDTH - 24, _FLOOR + 2), GRID, width=6)
    return paletted(image)


@cache
def _block(colour: str, height: int) -> Sprite:
    image = Image.new("RGB", (_STEP_WIDTH, height), BACKGROUND)
    box, corners = (0, 0, _STEP_WIDTH - 1, height), (True, True, False, False)
    ImageDraw.Draw(image).rounded_rectangle(box, 16, colour, corners=corners)
    return paletted(image)
