"""Writes a sprite as a PNG, in a tenth of Pillow's time: that was a third of a click."""

import struct

import numpy as np

from bot.charts.sprites import PALETTE, Sprite

try:
    from isal.isal_zlib import compress, crc32
except ImportError:  # ISA-L has no wheel for Windows on Arm.
    from zlib import compress, crc32

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_BITS, _PALETTE_COLOUR = 8, 3


def palette_png(image: Sprite) -> bytes:
    height, width = image.shape
    # Each row must open with a zero, meaning "no filter".
    rows = np.concatenate([np.zeros((height, 1), np.uint8), image], axis=1)
    chunks = (
        (b"IHDR", struct.pack(">IIBBxxx", width, height, _BITS, _PALETTE_COLOUR)),
        (b"PLTE", PALETTE),
        (b"IDAT", compress(rows.data, 1)),
        (b"IEND", b""),
    )
    return _SIGNATURE + b"".join(
        len(data).to_bytes(4) + name + data + crc32(name + data).to_bytes(4)
        for name, data in chunks
    )
