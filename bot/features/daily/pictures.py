"""The banner of the daily post."""

from functools import lru_cache

from bot.charts.png import palette_png
from bot.charts.sprites import blank, place, text
from bot.charts.theme import MUTED, PANEL, TEXT, WIDTH
from bot.screens.pictures.faces import face

_HEIGHT, _FACE, _LEFT = 290, 230, 300


@lru_cache(maxsize=8)
def banner(character: str, caption: str, title: str) -> bytes:
    """Cached, since every server posts the same one at midnight."""
    image, room = blank(WIDTH, _HEIGHT, PANEL), WIDTH - _LEFT - 24
    place(image, face(character, 1, _FACE), _LEFT / 2, _HEIGHT / 2)
    place(image, text(caption, 44, MUTED, PANEL, room, False), _LEFT, 100, 0)
    place(image, text(title, 84, TEXT, PANEL, room), _LEFT, 180, 0)
    return palette_png(image)
