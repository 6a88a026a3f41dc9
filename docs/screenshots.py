"""Plays a seeded game and films its cards for the README: `make screenshots`."""

import asyncio
import io
import tempfile
from pathlib import Path

from PIL import Image

from bot.services.worker import Worker
from kit.browser import phone, photograph
from kit.world import World

_TARGET = Path(__file__).parent / "images" / "game.gif"
# Someone who starts well, and then slides into a cycle.
_MOVES = "RSSPRPSRPSRPSRPSRPSR"
# The page shades its left edge, which a GIF would show in bands.
_SHADOW = 24
_SLOW_ROUNDS = 7
_SLOW, _QUICK, _STILL = 1100, 250, 3500
"""Milliseconds for a frame."""


async def _film(folder: str) -> list[tuple[bytes, int]]:
    frames, worker = [], Worker()
    async with (
        World(f"sqlite:///{folder}/rpsbot.db", worker).running() as world,
        phone("about:blank", height=1800) as page,
    ):
        you = world.person("you")
        card = await you.run("rps play", opponent="mindreader")
        for number, move in enumerate(_MOVES):
            shot = await photograph(page, world, you, card)
            frames.append((shot, _SLOW if number < _SLOW_ROUNDS else _QUICK))
            await you.play(card, move)
        frames.append((await photograph(page, world, you, card), _STILL))
        shared = await you.click(await you.click(card, "Share"), "With it")
        frames.append((await photograph(page, world, you, shared), _STILL))
    worker.close()
    return frames


def _save(frames: list[tuple[bytes, int]]) -> None:
    """All at the first card's size and on one palette, so that only what changes is stored."""
    whole = (Image.open(io.BytesIO(png)).convert("RGB") for png, _ in frames)
    shots = [shot.crop((_SHADOW, 0, shot.width, shot.height)) for shot in whole]
    width, height = shots[0].size
    strip = Image.new("RGB", (width, height * len(shots)), shots[0].getpixel((width - 1, 0)))
    for number, shot in enumerate(shots):
        strip.paste(shot.crop((0, 0, width, min(height, shot.height))), (0, number * height))
    strip = strip.quantize(255, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE)
    first, *rest = (
        strip.crop((0, top, width, top + height)) for top in range(0, strip.height, height)
    )
    durations = [duration for _, duration in frames]
    first.save(
        _TARGET, save_all=True, append_images=rest, duration=durations, loop=0, optimize=True
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        _save(asyncio.run(_film(scratch)))
