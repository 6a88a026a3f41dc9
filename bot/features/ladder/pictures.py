"""The ladder as a path that winds upwards, with each rung's face and stars."""

import math
from collections.abc import Mapping
from functools import cache

from bot.charts.png import palette_png
from bot.charts.sprites import Pen, Sprite, blank, drawing, fill, place, rounded_box, text
from bot.charts.theme import BACKGROUND, GRID, HIGHLIGHT, MUTED, PANEL, PLAYER, SMALL, TEXT, WIDTH
from bot.screens.pictures.faces import face

_COLUMNS, _ROWS = 5, 3
_MARGIN, _GAP = 14, 18
_TILE_WIDTH = (WIDTH - 2 * _MARGIN + _GAP) // _COLUMNS - _GAP
_TILE_HEIGHT = 170
_HEIGHT = 2 * _MARGIN + _ROWS * (_TILE_HEIGHT + _GAP) - _GAP
_MOST_STARS = 3


def ladder_picture(stars: Mapping[str, int], chosen: str) -> bytes:
    """`stars` maps each opponent's name to its stars, from the bottom up. `chosen` is outlined."""
    image = _path(tuple(count > 0 for count in stars.values()), list(stars).index(chosen))
    for index, (name, count) in enumerate(stars.items()):
        x, y = _centre(index)
        place(image, face(name, -1 if count else 0, 86), x + 6, y - 12)
        number = text(str(index + 1), SMALL - 3, MUTED, PANEL, _TILE_WIDTH, False)
        place(image, number, x - _TILE_WIDTH / 2 + 11, y - 62, 0)
        for star in range(_MOST_STARS):
            place(image, _star(star < count, 38, PANEL), x + 40 * (star - 1), y + 55)
    x, y = _centre(len(stars))
    total = f"{sum(stars.values())}/{_MOST_STARS * len(stars)}"
    middle = x + (_TILE_WIDTH + _GAP) / 2
    place(image, _star(True, 76, BACKGROUND), middle, y - 38)
    place(image, text(total, 64, TEXT, BACKGROUND), middle, y + 42)
    return palette_png(image)


def _centre(index: int) -> tuple[int, int]:
    row, step = divmod(index, _COLUMNS)
    column = _COLUMNS - 1 - step if row % 2 else step
    return (
        _MARGIN + column * (_TILE_WIDTH + _GAP) + _TILE_WIDTH // 2,
        _HEIGHT - _MARGIN - row * (_TILE_HEIGHT + _GAP) - _TILE_HEIGHT // 2,
    )


def _path(starred: tuple[bool, ...], chosen: int) -> Sprite:
    """The empty tiles. The link from one to the next is highlighted once it has a star."""
    image = blank(WIDTH, _HEIGHT, BACKGROUND)
    for index, lit in enumerate(starred[:-1]):
        (left, right), (top, bottom) = map(
            sorted, zip(_centre(index), _centre(index + 1), strict=True)
        )
        fill(image, (left - 11, top - 11, right + 11, bottom + 11), PLAYER if lit else GRID)
    for index in range(len(starred)):
        (x, y), across, down = _centre(index), _TILE_WIDTH // 2, _TILE_HEIGHT // 2
        box = (x - across, y - down, x + across, y + down)
        rounded_box(image, box, 18, PANEL)
        if index == chosen:
            rounded_box(image, box, 18, TEXT, outline=6)
    return image


@cache
def _star(earned: bool, size: int, background: str) -> Sprite:
    def draw(pen: Pen) -> None:
        corners = ((23 if step % 2 else 51, step * math.pi / 5) for step in range(10))
        points = ((50 + r * math.sin(turn), 54 - r * math.cos(turn)) for r, turn in corners)
        pen.shape(HIGHLIGHT if earned else GRID, *points)

    return drawing(draw, size, background)
