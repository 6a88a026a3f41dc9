import io
import zlib
from random import Random

import numpy as np
import pytest
from PIL import Image

from bot.charts import png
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
