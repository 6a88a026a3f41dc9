from random import Random

import numpy as np
from PIL import Image

from bot.charts.sprites import paste


def test_a_paste_is_cut_off_at_the_edges_as_pillow_cuts_it():
    random = Random(0)
    for _ in range(500):
        sprite = np.frombuffer(random.randbytes(12), np.uint8).reshape(3, 4)
        image, expected = np.zeros((5, 6), np.uint8), Image.new("L", (6, 5))
        left, top = random.randint(-8, 8), random.randint(-8, 8)
        paste(image, sprite, left, top)
        expected.paste(Image.fromarray(sprite), (left, top))
        assert image.tobytes() == expected.tobytes(), (left, top)
