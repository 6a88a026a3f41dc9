"""Prepares people's names for pictures. The font lacks many scripts, and most emoji."""

import unicodedata
from functools import lru_cache

from bot.charts.theme import SMALL, font
from bot.core.invisible import without_invisible

_NO_SUCH_CHARACTER = "\uffff"


@lru_cache(maxsize=512)
def drawn_name(name: str | None, key: str, room: int = 220) -> str:
    """`name` cut to `room` pixels of small bold text, or `key` if it is None or cannot be drawn.

    Decorations that the font lacks are left out. The card's text should give the whole name.
    """
    # This turns the ornamental alphabets that are common in names into ordinary letters.
    letters = unicodedata.normalize("NFKC", without_invisible(name or ""))
    alphanumeric = [*filter(str.isalnum, letters)]
    if not alphanumeric or not all(map(_can_draw, alphanumeric)):
        return key
    whole = fitted = " ".join("".join(filter(_can_draw, letters)).split())
    while len(whole) > 1 and font(SMALL, True).getlength(fitted) > room:
        whole = whole[:-1].rstrip()
        fitted = whole + "…"
    return fitted


@lru_cache(maxsize=2048)
def _can_draw(letter: str) -> bool:
    # Right-to-left scripts need shaping, and stacked accents would spill out of their line.
    if unicodedata.bidirectional(letter) in ("R", "AL", "NSM"):
        return False
    # The font's character map would need matplotlib, which is too slow to import during a click.
    glyph = font(SMALL, True).getmask
    return bytes(glyph(letter)) != bytes(glyph(_NO_SUCH_CHARACTER))
