"""The pictures on a tournament's posts, pasted from sprites since thousands may be due at once."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.charts.png import palette_png
from bot.charts.sprites import blank, fill, place, rounded_box, text
from bot.charts.theme import (
    BACKGROUND,
    GRID,
    HIGHLIGHT,
    MIN_HEIGHT,
    MUTED,
    OPPONENT,
    PANEL,
    TEXT,
    WIDTH,
)
from bot.core.gauntlet import HABITS
from bot.i18n import N_, _, ngettext, signed
from bot.screens.pictures.faces import face
from bot.screens.pictures.icons import RESULT_COLOURS
from bot.screens.pictures.names import drawn_name

_FLOOR, _STEP_WIDTH, _GAP = 486, 250, 12
_TEXT_WIDTH = _STEP_WIDTH - 20
_MOST_NAMED = 3
# The name, colour and height of each place.
_PLACES = ((N_("1st"), HIGHLIGHT, 270), (N_("2nd"), MUTED, 195), (N_("3rd"), OPPONENT, 145))
# The steps' offsets from the centre, by the number of steps. Second place is left of first.
_COLUMNS = {1: (0,), 2: (0.5, -0.5), 3: (0, -1, 1)}


class Step(NamedTuple):
    place: int
    score: int
    players: int
    names: Sequence[str | None]
    """The first few players' names, with None for anyone who is hidden."""


def podium(title: str, steps: Sequence[Step]) -> bytes:
    """Draw a podium. `steps` holds the occupied places from first to third, best first."""
    image = blank(WIDTH, MIN_HEIGHT, BACKGROUND)
    place(image, text(title, 42, TEXT, BACKGROUND), WIDTH / 2, 44)
    for column, step in zip(_COLUMNS[len(steps)], steps, strict=True):
        name, colour, height = _PLACES[step.place - 1]
        x, top = round(WIDTH / 2 + column * (_STEP_WIDTH + _GAP)), _FLOOR - height
        left, right = x - _STEP_WIDTH // 2, x + _STEP_WIDTH // 2
        rounded_box(image, (left, top, right, top + 32), 16, colour)
        fill(image, (left, top + 16, right, _FLOOR), colour)
        place(image, text(_(name), 44, BACKGROUND, colour, _TEXT_WIDTH), x, top + 36)
        place(image, text(signed(step.score), 68, BACKGROUND, colour), x, top + 100)
        # A champion's name stands above the others, unless a tie stacks those up beside it.
        has_room = step.place == 1 and all(each.players == 1 for each in steps)
        room = 2 * _STEP_WIDTH if has_room else _STEP_WIDTH
        for row, label in enumerate(_labels(step, room)[::-1]):
            size = 54 if step.players == 1 else 36
            place(
                image,
                text(label, size, colour, BACKGROUND, room),
                x,
                top - size * (0.75 + 1.25 * row),
            )
    fill(image, (24, _FLOOR, WIDTH - 24, _FLOOR + 6), GRID)
    return palette_png(image)


def _labels(step: Step, room: int) -> list[str]:
    """The names above a step. Its place is the key to any others, which the card's text gives."""
    names = [drawn for name in step.names if (drawn := drawn_name(name, "", room))]
    if step.players == 1 or len(names) == step.players <= _MOST_NAMED:
        return names
    return [ngettext("{count} tied", "{count} tied", step.players)]


def line_up(opponents: Sequence[str], scores: Sequence[int] = ()) -> bytes:
    """Draw the five opponents in the order of play, with an entry's score against each if given."""
    image, height = blank(WIDTH, MIN_HEIGHT, BACKGROUND), (MIN_HEIGHT - 3 * _GAP) // 2
    for at, opponent in enumerate(opponents):
        row, column = divmod(at, 3)
        x = round(WIDTH / 2 + (column - 1 + row / 2) * (_STEP_WIDTH + _GAP))
        top, left = _GAP + row * (height + _GAP), x - _STEP_WIDTH // 2
        rounded_box(image, (left, top, left + _STEP_WIDTH, top + height), 20, PANEL)
        if scores:
            result = (scores[at] > 0) - (scores[at] < 0)
            place(image, face(opponent, -result, 112), x, top + 66)
            place(image, text(signed(scores[at]), 56, RESULT_COLOURS[result], PANEL), x, top + 156)
        else:
            place(image, face(opponent, 1, 160), x, top + 100)
        place(image, text(str(at + 1), 30, MUTED, PANEL), left + 26, top + 30)
        title = text(_(HABITS[opponent].title), 30, TEXT, PANEL, _STEP_WIDTH - 12)
        place(image, title, x, top + height - 28)
    return palette_png(image)
