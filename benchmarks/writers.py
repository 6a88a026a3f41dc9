"""SQLite's group-commit writer against a plain one, under the load benchmark's first scene."""

import asyncio
import shutil
import time
from contextlib import AsyncExitStack
from functools import partial

from sqlalchemy import bindparam, update

from benchmarks import command, history, rig
from benchmarks.load import ASKERS, GAMES, PERIOD
from benchmarks.yardsticks.plain_writer import PlainWriter
from bot.db.address import parse_address
from bot.db.sqlite_writer import SqliteWriter
from bot.db.tables.play import players as player_table
from kit import crowd

_WRITERS = {
    "Group commit": (SqliteWriter, {}),
    "Plain": (PlainWriter, {"module": "benchmarks.yardsticks.plain_writer"}),
}
_TURN_SECONDS = 10
_WRITE = (
    update(player_table)
    .where(player_table.c.id == bindparam("player"))
    .execution_options(by_key=True)
)


class _Scene:
    """One bot, its players, and what has been measured of it."""

    def __init__(self, bot, players):
        everyone = [bot.player(1 + number) for number in range(players + ASKERS)]
        self._bot, self._playing, self._asking = bot, everyone[:players], everyone[players:]
        self.clicks = crowd.Waits()

    async def warm_up(self):
        await crowd.spread_out(self._playing)
        await (await self._asking[0].ask()).answer()

    async def take_turn(self):
        play = crowd.play(self._playing, _TURN_SECONDS // PERIOD, PERIOD, self.clicks)
        await crowd.alongside(play, [asker.ask for asker in self._asking], 2, crowd.Waits())

    async def cpu_a_click(self):
        before = self._bot.cpu_seconds()
        for player in self._playing:
            await (await player.step()).answer()
        return (self._bot.cpu_seconds() - before) / len(self._playing)


async def _writes_a_second(kind, folder, at_once):
    """Each changes one row, and returns once it is on the disk."""
    writer, each = kind(parse_address(f"sqlite:///{folder / 'rpsbot.db'}"), 10), 400 // at_once

    async def keep_writing(player):
        for _ in range(each):
            async with writer.begin() as connection:
                change = {"player": player, "preferences": {"at": time.time()}}
                await connection.execute(_WRITE, change)

    start = time.perf_counter()
    await asyncio.gather(*map(keep_writing, range(1, 1 + at_once)))
    seconds = time.perf_counter() - start
    await writer.dispose()
    return each * at_once / seconds


async def _measure(folder, players, turns):
    (filled := folder / "filled").mkdir()
    await history.fill(filled, range(1, 1 + players + ASKERS), GAMES)
    scenes = {}
    async with AsyncExitStack() as stack:
        for name, (kind, launch) in _WRITERS.items():
            home = shutil.copytree(filled, folder / kind.__name__)
            bot = await stack.enter_async_context(rig.running(home, guilds=20, **launch))
            scenes[name] = _Scene(bot, players)
            await scenes[name].warm_up()
        for _ in range(turns):
            for scene in scenes.values():
                await scene.take_turn()
        cpu = await rig.in_turns({name: it.cpu_a_click for name, it in scenes.items()}, 3)
    writes = {
        (name, at_once): partial(_writes_a_second, kind, filled, at_once)
        for name, (kind, _) in _WRITERS.items()
        for at_once in (1, 20)
    }
    rates = await rig.in_turns(writes, 3)
    command.print_table(
        ("Writer", "Median", "99%", "Missed", "CPU a click", "Writes a second", "With 20 at once"),
        *(
            (
                name,
                *(
                    command.milliseconds(crowd.percentile(scene.clicks.served, share))
                    for share in (0.5, 0.99)
                ),
                scene.clicks.missed + len(scene.clicks.refused),
                command.milliseconds(cpu[name]),
                *(f"{rates[name, at_once]:,.0f}" for at_once in (1, 20)),
            )
            for name, scene in scenes.items()
        ),
    )


if __name__ == "__main__":
    command.run(
        _measure,
        __doc__,
        players=(200, "people playing"),
        turns=(3, f"turns of {_TURN_SECONDS} seconds for each writer"),
    )
