"""Small cached images on one shared palette, for pictures that are drawn on the event loop.

Pasting them costs about a hundredth of a matplotlib figure. They are opaque, so each is drawn
on its `ground`: the colour of the background that it will be pasted onto.
"""

from collections.abc import Callable
from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageColor, ImageDraw

from bot.charts import theme
from bot.charts.theme import font

Box = tuple[float, float, float, float]
PixelBox = tuple[int, int, int, int]
"""Left, top, right and bottom. The right and bottom edges are outside the box."""
Point = tuple[float, float]
Colour = str | tuple[int, ...]
Sprite = NDArray[np.uint8]
"""Rows of indexes into `PALETTE`. Pasting into an array is four times as fast as in Pillow."""

_INKS = (
    *(theme.TEXT, theme.MUTED, theme.PLAYER, theme.OPPONENT, theme.HIGHLIGHT),
    *(*theme.MOVE_COLOURS, theme.VIOLET, theme.STEEL, theme.LIME, theme.GRID),
)
_SHADES = 8
# Pillow's shapes have hard edges, so they are drawn larger and shrunk.
_OVERSIZE = 3


def shade(colour: str, strength: float, ground: str = theme.PANEL) -> tuple[int, ...]:
    pairs = zip(ImageColor.getrgb(colour), ImageColor.getrgb(ground), strict=True)
    return tuple(round(strength * ink + (1 - strength) * under) for ink, under in pairs)


PALETTE = b"".join(
    dict.fromkeys(
        bytes(shade(colour, step / _SHADES, ground))
        for ground in (theme.BACKGROUND, theme.PANEL)
        for colour in _INKS
        for step in range(_SHADES + 1)
    )
)
"""Each colour blended in steps with each background, so that edges can be anti-aliased."""


class Pen:
    """Draws on a square that is 100 units wide, whatever its size in pixels."""

    def __init__(self, image: Image.Image, ground: str) -> None:
        self.ground = ground
        self._draw = ImageDraw.Draw(image)
        self._unit = image.width / 100

    def disc(self, x: float, y: float, radius: float, colour: Colour) -> None:
        self._draw.circle(self._scaled(x, y), radius * self._unit, colour)

    def box(self, box: Box, radius: float, colour: Colour) -> None:
        self._draw.rounded_rectangle(self._scaled(*box), radius * self._unit, colour)

    def shape(self, colour: Colour, *points: Point) -> None:
        self._draw.polygon([self._scaled(*point) for point in points], colour)

    def line(self, colour: Colour, width: float, *points: Point) -> None:
        self._draw.line([self._scaled(*each) for each in points], colour, round(width * self._unit))
        for x, y in points:
            self.disc(x, y, width / 2, colour)

    def arc(self, box: Box, start: float, end: float, width: float, colour: Colour) -> None:
        """Angles are degrees clockwise from three o'clock. A large `width` fills the arc."""
        self._draw.arc(self._scaled(*box), start, end, colour, round(width * self._unit))

    def _scaled(self, *values: float) -> tuple[float, ...]:
        # Pillow 11.0 refuses a point that is a list.
        return tuple(value * self._unit for value in values)


def drawing(draw: Callable[[Pen], None], size: int, ground: str) -> Sprite:
    image = Image.new("RGB", (size * _OVERSIZE, size * _OVERSIZE), ground)
    draw(Pen(image, ground))
    return paletted(image.reduce(_OVERSIZE))


@lru_cache(maxsize=512)
def text(
    words: str, size: int, colour: str, ground: Colour, room: int = theme.WIDTH, bold: bool = True
) -> Sprite:
    """One line of text, in a smaller font if it would be wider than `room`."""
    size = theme.fitting_size(words, size, room, bold)
    # The hook of a J reaches left of where the text starts.
    left = max(1, -round(font(size, bold).getbbox(words[:1])[0]))
    width = left + round(font(size, bold).getlength(words)) + 1
    image = Image.new("RGB", (width, round(size * 1.2)), ground)
    ImageDraw.Draw(image).text((left, image.height / 2), words, colour, font(size, bold), "lm")
    return paletted(image)


def changing_text(words: str, size: int, colour: str) -> Sprite:
    """Text on a panel, joined from cached characters. It is for numbers that change every round."""
    letters = [text(letter, size, colour, theme.PANEL)[:, 1:-1] for letter in words]
    return np.concatenate(letters, axis=1)


def blank(width: int, height: int, colour: str) -> Sprite:
    return np.full((height, width), ink(colour), np.uint8)


def paste(image: Sprite, sprite: Sprite, left: int, top: int) -> None:
    """Copy `sprite` onto `image`, cutting off whatever falls outside."""
    if left < 0 or top < 0:
        sprite, left, top = sprite[max(0, -top) :, max(0, -left) :], max(0, left), max(0, top)
    height, width = sprite.shape
    room = image[top : top + height, left : left + width]
    room[...] = sprite if room.shape == sprite.shape else sprite[: len(room), : room.shape[1]]


def place(image: Sprite, sprite: Sprite, x: float, y: float, across: float = 0.5) -> None:
    """Paste `sprite` centred on `y`. `across` is 0 to start it at `x`, and 1 to end it there."""
    height, width = sprite.shape
    paste(image, sprite, round(x - across * width), round(y - height / 2))


def overlay(image: Sprite, sprite: Sprite, x: float, y: float) -> None:
    """Centre `sprite` on a point, leaving out the colour of its corner as if it were clear."""
    height, width = sprite.shape
    left, top = round(x - width / 2), round(y - height / 2)
    np.copyto(image[top : top + height, left : left + width], sprite, where=sprite != sprite[0, 0])


def fill(image: Sprite, box: PixelBox, colour: str, strength: float = 1) -> None:
    left, top, right, bottom = box
    image[top:bottom, left:right] = ink(colour, strength)


def rounded_box(
    image: Sprite, box: PixelBox, radius: int, colour: str, strength: float = 1, outline: int = 0
) -> None:
    """Fill a box with round corners, or draw only its outline, `outline` pixels wide."""
    left, top, right, bottom = box
    mask = _rounded_mask(right - left, bottom - top, radius, outline)
    image[top:bottom, left:right][mask] = ink(colour, strength)


@lru_cache(maxsize=128)
def _rounded_mask(width: int, height: int, radius: int, outline: int) -> NDArray[np.bool_]:
    mask = Image.new("1", (width, height))
    box = (0, 0, width - 1, height - 1)
    ImageDraw.Draw(mask).rounded_rectangle(box, radius, int(not outline), 1, outline)
    return np.array(mask)


@cache
def ink(colour: str, strength: float = 1) -> int:
    """The palette index of a colour, blended with a panel's colour if `strength` is below 1."""
    return int(paletted(Image.new("RGB", (1, 1), shade(colour, strength)))[0, 0])


def paletted(image: Image.Image) -> Sprite:
    return np.array(image.quantize(palette=_palette(), dither=Image.Dither.NONE))


@cache
def _palette() -> Image.Image:
    palette = Image.new("P", (1, 1))
    palette.putpalette(PALETTE)
    return palette
