"""Plays a seeded game and photographs it for the README: `make screenshots`."""

import asyncio
import tempfile
from pathlib import Path

from PIL import Image

from bot.services.worker import Worker
from kit.browser import screenshot
from kit.world import World

_TARGET = Path(__file__).parent / "images" / "game.png"


async def _photograph(folder: Path) -> list[Path]:
    shots = [folder / f"{number}.png" for number in range(3)]
    worker = Worker()
    async with World(f"sqlite:///{folder / 'rpsbot.db'}", worker).running() as world:
        you = world.person("you")
        card = await you.play(await you.run("rps play"), "RRPSRRPRSRRPR")
        await screenshot(world, you, card, shots[0])
        await screenshot(world, you, await you.play(card, "RSRRSRR"), shots[1])
        await screenshot(world, you, await you.click(card, "Regret"), shots[2])
    worker.close()
    return shots


def _side_by_side(shots: list[Path]) -> Image.Image:
    images = [Image.open(shot).convert("RGB") for shot in shots]
    width, ground = images[0].width, images[0].getpixel((images[0].width - 1, 0))
    sheet = Image.new("RGB", (width * len(images), max(each.height for each in images)), ground)
    for number, image in enumerate(images):
        sheet.paste(image, (number * width, 0))
    return sheet


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        _side_by_side(asyncio.run(_photograph(Path(scratch)))).save(_TARGET, optimize=True)
