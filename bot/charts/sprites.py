"""Small cached images on one shared palette, for pictures that are drawn on the event loop.

Pasting them costs about a hundredth of a matplotlib figure. They are opaque, so each is made for
the ground that it will lie on.
"""

from collections.abc import Callable
from functools import cache, lru_cache

from PIL import Image, ImageColor, ImageDraw

from bot.charts import theme
from bot.charts.theme import font

Box = tuple[float, float, float, float]
Point = tuple[float, float]
Colour = str | tuple[int, ...]

_INKS = (
    *(theme.TEXT, theme.MUTED, theme.PLAYER, theme.OPPONENT, theme.HIGHLIGHT),
    *(*theme.MOVE_COLOURS, theme.VIOLET, theme.STEEL, theme.LIME, theme.GRID),
)
_SHADES = 8
# Pillow's shapes have hard edges, so they are drawn larger and shrunk.
_OVERSIZE = 3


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
        """Clockwise, in degrees from three o'clock. A great `width` fills it."""
        self._draw.arc(self._scaled(*box), start, end, colour, round(width * self._unit))

    def _scaled(self, *values: float) -> list[float]:
        return [value * self._unit for value in values]


def drawing(draw: Callable[[Pen], None], size: int, ground: str) -> Image.Image:
    image = Image.new("RGB", (size * _OVERSIZE, size * _OVERSIZE), ground)
    draw(Pen(image, ground))
    return paletted(image.reduce(_OVERSIZE))


@lru_cache(maxsize=512)
def text(
    words: str, size: int, colour: str, ground: str, room: int = theme.WIDTH, bold: bool = True
) -> Image.Image:
    """One line, in smaller type if it would be wider than `room`."""
    while size > 1 and font(size, bold).getlength(words) > room:
        size -= 1
    width = round(font(size, bold).getlength(words)) + 2
    image = Image.new("RGB", (width, round(size * 1.2)), ground)
    ImageDraw.Draw(image).text((1, image.height / 2), words, colour, font(size, bold), "lm")
    return paletted(image)


def place(image: Image.Image, sprite: Image.Image, x: float, y: float, across: float = 0.5) -> None:
    """Paste `sprite` centred on `y`. `across` is 0 to start it at `x`, and 1 to end it there."""
    image.paste(sprite, (round(x - across * sprite.width), round(y - sprite.height / 2)))


def shade(colour: str, strength: float, ground: str = theme.PANEL) -> tuple[int, ...]:
    pairs = zip(ImageColor.getrgb(colour), ImageColor.getrgb(ground), strict=True)
    return tuple(round(strength * ink + (1 - strength) * under) for ink, under in pairs)


@cache
def ink(colour: str, strength: float = 1) -> int:
    """The place in the palette of a colour, faded towards a panel."""
    return paletted(Image.new("RGB", (1, 1), shade(colour, strength))).tobytes()[0]


def paletted(image: Image.Image) -> Image.Image:
    return image.quantize(palette=_palette(), dither=Image.Dither.NONE)


@cache
def _palette() -> Image.Image:
    """Each ink in steps over each ground, which keeps edges smooth."""
    shades = dict.fromkeys(
        shade(colour, step / _SHADES, ground)
        for ground in (theme.BACKGROUND, theme.PANEL)
        for colour in _INKS
        for step in range(_SHADES + 1)
    )
    palette = Image.new("P", (1, 1))
    palette.putpalette([channel for colour in shades for channel in colour])
    return palette
