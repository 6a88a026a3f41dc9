"""SQLite against a throwaway PostgreSQL on loopback, both flushing every commit to disk."""

import time
from functools import partial

from benchmarks import command, postgres, rig
from kit import crowd

_PLAYERS, _PERIOD = 200, 2


async def _measure(folder, seconds):
    with postgres.running(folder) as address:
        async with (
            rig.running(folder) as sqlite,
            rig.running(folder, DATABASE_URL=address) as server,
        ):
            bots = {"SQLite": sqlite, "PostgreSQL": server}
            measures = {name: partial(bot.cpu_a_click, range(1, 6)) for name, bot in bots.items()}
            costs = await rig.in_turns(measures, 3)
            rows = [
                (name, command.milliseconds(costs[name]), *await _under_load(bot, seconds))
                for name, bot in bots.items()
            ]
    command.print_table(
        ("Database", "The bot's CPU a click", "99% at 100 clicks a second", "Most clicks a second"),
        *rows,
    )


async def _under_load(bot, seconds):
    players = [bot.player(1 + number) for number in range(_PLAYERS)]
    paced, flat_out = crowd.Waits(), crowd.Waits()
    await crowd.spread_out(players)
    await crowd.play(players, seconds // _PERIOD, _PERIOD, paced)
    start = time.perf_counter()
    await crowd.play(players[:50], 2 * seconds, 0, flat_out)
    most = len(flat_out.served) / (time.perf_counter() - start)
    return command.milliseconds(crowd.percentile(paced.served, 0.99)), f"{most:.0f}"


if __name__ == "__main__":
    command.run(_measure, __doc__, seconds=(20, "length of the paced run on each database"))
