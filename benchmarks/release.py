"""A click's CPU, its picture's size and the first waits after a start, against release 1.1.0."""

import io
import subprocess
import tarfile
from functools import partial
from statistics import median

from benchmarks import command, rig

_RELEASE_1_1_0 = "1f15c752634155d2c80cf06b63279e78462e75b7"
_PLAIN = ("mwu", None)
_GAMES = (_PLAIN, ("mindreader", None), ("mwu", "penalty-kick"))
# 1.1.0 has none of these, so they are set against its rock-paper-scissors.
_NEW_GAMES = (
    ("mwu", "kuhn-poker"),
    ("regret-matching", "minimum-effort"),
    ("regret-matching", "guess"),
)
_FIRST_COMMANDS = {
    "explain": {"topic": "regret"},
    "solve": {"preset": "penalty-kick"},
    "rps play": {},
}


def _check_out(commit, folder):
    archive = subprocess.run(["git", "archive", commit], capture_output=True, check=True).stdout
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(folder, filter="data")


def _compared(before, now, written):
    return written(before), written(now), f"{now / before:.2f}"


def _kilobytes(size):
    return f"{size / 1000:.1f} KB"


async def _clicks(launchers, games, repeats):
    async with launchers[0]() as before, launchers[1]() as now:
        cases = [(bot, game) for game in _GAMES for bot in (before, now)]
        cases += [(now, game) for game in _NEW_GAMES]
        user_ids = range(1, 1 + games)
        measures = {(bot, game): partial(bot.cpu_a_click, user_ids, *game) for bot, game in cases}
        costs = await rig.in_turns(measures, repeats)
        sizes = {(bot, game): await bot.picture_bytes(1, *game) for bot, game in cases}
        memory = before.megabytes(), now.megabytes()
    rows = []
    for game in (*_GAMES, *_NEW_GAMES):
        old, new = (before, game if game in _GAMES else _PLAIN), (now, game)
        rows.append(
            (
                f"`{game[0]}` on `{game[1] or 'rock-paper-scissors'}`",
                *_compared(costs[old], costs[new], command.milliseconds),
                *_compared(sizes[old], sizes[new], _kilobytes),
            )
        )
    command.print_table(
        ("Game", "CPU in 1.1.0", "Now", "Ratio", "Picture in 1.1.0", "Now", "Ratio"), *rows
    )
    return memory


async def _first_wait(launch, name):
    """Seconds to answer a command that is sent as soon as the bot has connected."""
    async with launch() as bot:
        exchange = await bot.player(1).person.start_run(name, **_FIRST_COMMANDS[name])
        if not (await exchange.answer()).files:
            raise RuntimeError(f"/{name} drew no picture, so this would not measure one")
        return exchange.answered_after


async def _measure(folder, games, repeats, starts):
    _check_out(_RELEASE_1_1_0, folder / "source")
    # An installed bot starts from cached bytecode.
    launch = partial(rig.running, PYTHONDONTWRITEBYTECODE="")
    launchers = (
        partial(launch, folder / "before", PYTHONPATH=str(folder / "source")),
        partial(launch, folder / "now"),
    )
    memory = await _clicks(launchers, games, repeats)
    rows = []
    for name in _FIRST_COMMANDS:
        turns = [[await _first_wait(each, name) for each in launchers] for _ in range(starts)]
        waits = map(median, zip(*turns, strict=True))
        rows.append((f"The first `/{name}`", *_compared(*waits, command.milliseconds)))
    rows.append(("PSS after the games", *_compared(*memory, "{:.0f} MB".format)))
    command.print_table(("Measure", "1.1.0", "Now", "Ratio"), *rows)


if __name__ == "__main__":
    command.run(
        _measure,
        __doc__,
        games=(4, "games in each turn"),
        repeats=(5, "turns after the warm-up, of which the median counts"),
        starts=(3, "starts for each first command, of which the median counts"),
    )
