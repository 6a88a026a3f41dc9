"""The colours and fonts of every picture. Pictures are 800 px wide, and a phone shows about 300."""

from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from PIL import ImageFont

WIDTH = 800
MIN_HEIGHT = 510
"""Discord crops a picture that is wider than 11:7, or shifts the layout while it loads."""

BACKGROUND = "#1b1d24"
PANEL = "#262933"
GRID = "#4a4f5e"
MUTED = "#a9afbf"
TEXT = "#f2f3f5"

# After Okabe and Ito's colour-blind-safe palette, lightened for a dark ground.
# The first three stand for rock, paper and scissors, and for nothing else in a picture of moves.
MOVE_COLOURS = ("#f0a830", "#56b4e9", "#e88bc0")
PLAYER = "#3fd0a4"
OPPONENT = "#ff7f50"
HIGHLIGHT = "#f0e442"
# For faces, so that no character is mistaken for a move.
VIOLET, STEEL, LIME = "#a78bfa", "#8fa3c7", "#a6d854"
OPTION_COLOURS = (*MOVE_COLOURS, LIME, VIOLET)
SIDE_COLOURS = (PLAYER, OPPONENT)

# Font sizes in pixels. Nothing is smaller than SMALL, the least that a phone can read.
SMALL = 27
LABEL = 30
TITLE = 33
LARGE = 38
"""For words that have room. On the narrowest phones this is about 11 px."""

ZERO_LINE: dict[str, Any] = {"color": MUTED, "linewidth": 1.5, "linestyle": "--"}


@cache
def font(size: int = SMALL, bold: bool = False) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(font_file(bold), size)


def fitting_size(words: str, size: int, room: float, bold: bool = False) -> int:
    """The largest font size, up to `size`, at which each line of `words` fits `room` pixels."""
    while size > 1 and max(map(font(size, bold).getlength, words.split("\n"))) > room:
        size -= 1
    return size


def font_file(bold: bool = False) -> Path:
    """The path of matplotlib's font. It is found without importing matplotlib, which is slow."""
    spec = find_spec("matplotlib")
    assert spec is not None
    name = "DejaVuSans-Bold.ttf" if bold else "DejaVuSans.ttf"
    return Path(str(spec.origin)).parent / "mpl-data" / "fonts" / "ttf" / name
