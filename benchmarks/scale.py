"""CPU a click with ten times the history, players or servers, and with a very long memory."""

import itertools
from contextlib import AsyncExitStack
from functools import partial

from benchmarks import command, history, rig
from bot.core.opponents.catalog import OPPONENTS
from bot.core.rps import ROUNDS

_GAMES, _SERVERS = 10, 100
_EACH_OPPONENT = len(OPPONENTS)


async def _measure(folder, players, rounds, repeats):
    sizes = {
        "The base": (players, _GAMES, _SERVERS),
        "Ten times the history": (players, 10 * _GAMES, _SERVERS),
        "Ten times the players": (10 * players, _GAMES, _SERVERS),
        "Ten times the servers": (players, _GAMES, 10 * _SERVERS),
    }
    measures = {}
    async with AsyncExitStack() as stack:
        for name, (people, games, servers) in sizes.items():
            await history.fill(folder / name, range(1, 1 + people), games)
            bot = await stack.enter_async_context(rig.running(folder / name, servers))
            measures[name] = _next_players(bot, range(1, 1 + people))
        costs = await rig.in_turns(measures, repeats)
    command.print_table(
        ("Size", "Players", "Games each", "Servers", "CPU a click", "Change"),
        *(
            (name, *(f"{count:,}" for count in size), *_compared(costs[name], costs["The base"]))
            for name, size in sizes.items()
        ),
    )
    await _measure_memories(folder, rounds, repeats)


async def _measure_memories(folder, rounds, repeats):
    # Every turn needs players of its own, since playing lengthens a memory.
    novices = range(1 + _EACH_OPPONENT, 1 + _EACH_OPPONENT * (2 + 3 * (1 + repeats)))
    veterans = range(1, 1 + _EACH_OPPONENT)
    await history.fill(folder, novices, 1)
    await history.fill(folder, veterans, rounds // ROUNDS)
    async with rig.running(folder) as bot:
        measures = {
            f"{ROUNDS}": _next_players(bot, novices, 3),
            f"{rounds:,}": partial(_again, bot, veterans, 3),
        }
        costs = await rig.in_turns(measures, repeats)
    command.print_table(
        ("Rounds remembered", "CPU a click", "Change"),
        *((name, *_compared(cost, costs[f"{ROUNDS}"])) for name, cost in costs.items()),
    )


def _next_players(bot, user_ids, each=2):
    """A measure that takes new players every time, `each` of them for each opponent."""
    waiting = itertools.cycle(user_ids)
    return lambda: bot.cpu_a_click(list(itertools.islice(waiting, each * _EACH_OPPONENT)))


async def _again(bot, user_ids, games):
    return sum([await bot.cpu_a_click(user_ids) for _ in range(games)]) / games


def _compared(cost, base):
    return command.milliseconds(cost), f"{cost / base - 1:+.0%}"


if __name__ == "__main__":
    command.run(
        _measure,
        __doc__,
        players=(1000, "players in the base"),
        rounds=(100_000, "rounds in the long memory"),
        repeats=(7, "turns after the warm-up, of which the median counts"),
    )
