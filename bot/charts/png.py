"""A small PNG writer. It is ten times as fast as Pillow's, and every click writes a picture."""

import struct

import numpy as np
from numpy.typing import NDArray

from bot.charts.sprites import PALETTE, Sprite

try:
    from isal.isal_zlib import compress, crc32
except ImportError:  # ISA-L has no wheel for Windows on Arm.
    from zlib import compress, crc32

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_BITS, _PALETTE_COLOUR, _RGBA_COLOUR = 8, 3, 6


def palette_png(image: Sprite) -> bytes:
    return _png(image, _PALETTE_COLOUR, (b"PLTE", PALETTE))


def rgba_png(image: NDArray[np.uint8]) -> bytes:
    """`image` is indexed [row][column][channel]."""
    return _png(image, _RGBA_COLOUR)


def _png(image: NDArray[np.uint8], colour_type: int, *extras: tuple[bytes, bytes]) -> bytes:
    height, width = image.shape[:2]
    # Each row must open with a zero, meaning "no filter".
    rows = np.concatenate([np.zeros((height, 1), np.uint8), image.reshape(height, -1)], axis=1)
    chunks = (
        (b"IHDR", struct.pack(">IIBBxxx", width, height, _BITS, colour_type)),
        *extras,
        (b"IDAT", compress(rows.data, 1)),
        (b"IEND", b""),
    )
    return _SIGNATURE + b"".join(
        len(data).to_bytes(4) + name + data + crc32(name + data).to_bytes(4)
        for name, data in chunks
    )
