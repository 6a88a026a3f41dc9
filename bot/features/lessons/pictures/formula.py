"""Formulas, typeset by matplotlib's mathtext or flattened to plain text."""

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

from bot.charts import theme
from bot.charts.figure import new_figure, to_png
from bot.screens.words.amounts import decimals

if TYPE_CHECKING:
    from matplotlib.font_manager import FontProperties

_LARGEST = 64
_MARGIN, _GAP = 40, 40
_COMMANDS = str.maketrans(
    {"≤": r"\leq ", "≥": r"\geq ", "×": r"\times ", "←": r"\leftarrow ", "→": r"\rightarrow "}
)
_PLAIN = (
    (r"\\text\{([^{}]*)\}", r"\1"),
    (r"([_^])\{([^{}]*)\}", r"\1(\2)"),
    (r"\\d?frac\{([\w.]+)\}\{([\w.]+)\}", r"\1/\2"),
    (r"\\d?frac\{([^{}]*)\}\{([^{}]*)\}", r"(\1)/(\2)"),
    (r"\\sqrt\{([^{}]*)\}", r"√(\1)"),
    (r"\\sum", "Σ"),
    (r"\\(quad|[ ,;])", " "),
    (r"\\(left|right)?|[{}]", ""),
    (r" +", " "),
)


def typeset(lines: Sequence[str]) -> bytes:
    """Draw the lines one under another, as large as the widest allows."""
    from matplotlib.textpath import text_to_path

    font = _font(fitting_size(lines))
    sizes = [text_to_path.get_text_width_height_descent(line, font, True) for line in _maths(lines)]
    heights = [height for _width, height, _descent in sizes]
    used = sum(heights) + _GAP * (len(lines) - 1)
    total = max(theme.MIN_HEIGHT, round(used + 2 * _MARGIN))
    figure = new_figure(total)
    top = (total + used) / 2
    for line, (_width, height, descent) in zip(_maths(lines), sizes, strict=True):
        figure.text(0.5, (top - height + descent) / total, line, ha="center", fontproperties=font)
        top -= round(height) + _GAP
    return to_png(figure)


def fitting_size(lines: Sequence[str]) -> float:
    from matplotlib.textpath import text_to_path

    measure = text_to_path.get_text_width_height_descent
    widest = max(measure(line, _font(_LARGEST), True)[0] for line in _maths(lines))
    return _LARGEST * min(1, (theme.WIDTH - 2 * _MARGIN) / widest)


def in_plain_text(lines: Sequence[str]) -> str:
    """The formulas as plain text, for screen readers and for when typesetting fails."""
    text = "\n".join(lines)
    for pattern, replacement in _PLAIN:
        text = re.sub(pattern, replacement, text)
    return decimals(text)


def _maths(lines: Sequence[str]) -> list[str]:
    # mathtext spaces a sign that is spelt as a command, but not the same sign typed as itself.
    spelt = (decimals(line).translate(_COMMANDS) for line in lines)
    # It would also put a space after a decimal comma.
    return ["$" + re.sub(r"(?<=\d),(?=\d)", "{,}", line) + "$" for line in spelt]


def _font(size: float) -> "FontProperties":
    from matplotlib.font_manager import FontProperties

    return FontProperties(size=size, math_fontfamily="stix")
