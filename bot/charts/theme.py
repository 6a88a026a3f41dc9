"""One look for every picture: drawn 800 px wide, for a phone that shows it at about 280."""

from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from PIL import ImageFont

WIDTH = 800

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

# Font sizes in pixels. Nothing is smaller than SMALL, the least that a phone can read.
SMALL = 27
LABEL = 30
TITLE = 33

ZERO_LINE: dict[str, Any] = {"color": MUTED, "linewidth": 1.5, "linestyle": "--"}


@cache
def font(size: int = SMALL, bold: bool = False) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(font_file(bold), size)


def font_file(bold: bool = False) -> Path:
    """The font that matplotlib ships, found without paying for its import."""
    spec = find_spec("matplotlib")
    assert spec is not None
    name = "DejaVuSans-Bold.ttf" if bold else "DejaVuSans.ttf"
    return Path(str(spec.origin)).parent / "mpl-data" / "fonts" / "ttf" / name
