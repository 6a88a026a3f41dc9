"""Records the text drawn in this process's pictures, and makes a pseudo-language."""

import re
from pathlib import Path

from babel.messages import Catalog
from babel.messages.pofile import write_po
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.text import Text
from PIL import ImageDraw

from bot.i18n import catalogues

PSEUDO = "ru"
"""Its letters, lists and months are not Latin, so any English that is left stands out."""

_LATIN = "abcdefghijklmnopqrstuvwxyz"
_CYRILLIC = "".join(map(chr, range(0x430, 0x430 + len(_LATIN))))
_LETTERS = str.maketrans(_LATIN + _LATIN.upper(), _CYRILLIC + _CYRILLIC.upper())
_KEPT = re.compile(r"(\{[^{}]*\}|`[^`]*`|\\[a-z]+)")

_drawn, _cut_off = set(), set()


def write_pseudo_catalogue(template, file):
    def disguised(text):
        parts = _KEPT.split(text)
        return "".join(part if n % 2 else part.translate(_LETTERS) for n, part in enumerate(parts))

    catalogue = Catalog(PSEUDO, fuzzy=False)
    for each in template:
        if each.pluralizable:
            forms = (each.id[0], each.id[1], each.id[1])
            catalogue.add(each.id, tuple(map(disguised, forms)), context=each.context)
        elif each.id:
            catalogue.add(each.id, disguised(each.id), context=each.context)
    with Path(file).open("wb") as written:
        write_po(written, catalogue)


def watch(pseudo_file, setattr=setattr, setitem=dict.__setitem__):
    """Install the pseudo-language, and note every label from now on."""
    render, write = FigureCanvasAgg.draw, ImageDraw.ImageDraw.text

    def rendering(canvas):
        shown, draw = [], Text.draw
        Text.draw = lambda text, renderer: (shown.append(text), draw(text, renderer))[1]
        try:
            render(canvas)
        finally:
            Text.draw = draw
        for text in shown:
            if text.get_visible() and text.get_text().strip():
                box = text.get_window_extent()
                _note(text.get_text(), box.x0, box.x1, canvas.figure.bbox.width)

    def writing(pen, at, text, fill=None, font=None, anchor=None, *args, **options):
        left, _, right, _ = pen.textbbox(at, text, font, anchor)
        _note(text, left, right, pen.im.size[0])
        write(pen, at, text, fill, font, anchor, *args, **options)

    setitem(catalogues.FILES, PSEUDO, Path(pseudo_file))
    setattr(FigureCanvasAgg, "draw", rendering)
    setattr(ImageDraw.ImageDraw, "text", writing)


def seen():
    """The labels since the last call, and those of them that ran off their picture."""
    found = _drawn.copy(), _cut_off.copy()
    _drawn.clear()
    _cut_off.clear()
    return found


def _note(text, left, right, width):
    _drawn.add(text)
    if left < -2 or right > width + 2:
        _cut_off.add(text)
