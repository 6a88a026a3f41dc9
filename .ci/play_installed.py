"""Starts the installed bot on a new database, and plays a round against the stand-in Discord."""

import asyncio
import sys
from pathlib import Path

import bot
from kit.standin import StandIn


async def play(folder):
    async with StandIn().running() as discord, discord.bot(folder) as process:
        ann = discord.person()
        card = await ann.click(await ann.run("rps play"), "Rock")
        assert "Round 2 of 20" in card.text, process.log
        assert any(file.startswith(b"\x89PNG") for file in card.files.values()), process.log
        assert "Migrating the database from empty" in process.log, process.log
        process.process.terminate()
        assert await process.ended() == 0, process.log


assert Path(bot.__file__).is_relative_to(sys.prefix), f"{bot.__file__} is not the installed copy"
asyncio.run(play(Path.cwd()))
print("Migrated, and played a round.")
