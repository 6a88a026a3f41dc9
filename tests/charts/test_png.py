import io
import zlib
from random import Random

import numpy as np
import pytest
from PIL import Image

from bot.charts import png
from bot.charts.figure import new_figure, to_png
from bot.charts.sprites import PALETTE


@pytest.mark.parametrize("compress", [png.compress, zlib.compress])
@pytest.mark.parametrize("size", [(1, 1), (7, 3), (800, 52)])
def test_pillow_reads_back_every_pixel(monkeypatch, compress, size):
    monkeypatch.setattr(png, "compress", compress)
    random = Random(0)
    colours = np.frombuffer(PALETTE, np.uint8).reshape(-1, 3)
    places = random.choices(range(len(colours)), k=size[0] * size[1])
    image = np.array(places, np.uint8).reshape(size[::-1])
    written = png.palette_png(image)
    Image.open(io.BytesIO(written)).verify()
    read = Image.open(io.BytesIO(written))
    assert (read.size, read.convert("RGB").tobytes()) == (size, colours[image].tobytes())


def test_a_figure_has_the_pixels_that_matplotlib_would_save():
    def figure():
        made = new_figure(title="A title")
        made.subplots().plot([0, 2, 1])
        return made

    saved = io.BytesIO()
    figure().savefig(saved, format="png")
    read, expected = Image.open(io.BytesIO(to_png(figure()))), Image.open(saved)
    assert (read.size, read.tobytes()) == (expected.size, expected.tobytes())
