"""The picture of a tournament's podium. It shows no names, since the font lacks many scripts."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.charts.png import palette_png
from bot.charts.sprites import blank, fill, place, rounded_box, text
from bot.charts.theme import BACKGROUND, GRID, HIGHLIGHT, MUTED, OPPONENT, TEXT, WIDTH
from bot.i18n import N_, _, ngettext, signed

_HEIGHT, _FLOOR, _STEP_WIDTH, _GAP = 500, 470, 230, 12
_TEXT_WIDTH = _STEP_WIDTH - 20
# The name, colour and height of each place.
_PLACES = ((N_("1st"), HIGHLIGHT, 270), (N_("2nd"), MUTED, 200), (N_("3rd"), OPPONENT, 150))
# The steps' offsets from the centre, by the number of steps. Second place is left of first.
_COLUMNS = {1: (0,), 2: (0.5, -0.5), 3: (0, -1, 1)}


class Step(NamedTuple):
    place: int
    score: int
    players: int


def podium(title: str, steps: Sequence[Step]) -> bytes:
    """Draw a podium. `steps` holds the occupied places from first to third, best first.

    It is pasted together from sprites, since thousands of podiums may be due in the same minute.
    """
    image = blank(WIDTH, _HEIGHT, BACKGROUND)
    place(image, text(title, 42, TEXT, BACKGROUND), WIDTH / 2, 50)
    for column, step in zip(_COLUMNS[len(steps)], steps, strict=True):
        name, colour, height = _PLACES[step.place - 1]
        x, top = round(WIDTH / 2 + column * (_STEP_WIDTH + _GAP)), _FLOOR - height
        left, right = x - _STEP_WIDTH // 2, x + _STEP_WIDTH // 2
        rounded_box(image, (left, top, right, top + 32), 16, colour)
        fill(image, (left, top + 16, right, _FLOOR), colour)
        place(image, text(signed(step.score), 72, colour, BACKGROUND), x, top - 48)
        place(image, text(_(name), 64, BACKGROUND, colour, _TEXT_WIDTH), x, top + 50)
        if step.players > 1:
            tied = ngettext("{count} tied", "{count} tied", step.players)
            place(image, text(tied, 36, BACKGROUND, colour, _TEXT_WIDTH), x, top + 112)
    fill(image, (24, _FLOOR, WIDTH - 24, _FLOOR + 6), GRID)
    return palette_png(image)
