"""CPU a click in this checkout, against the same click in an earlier release."""

import io
import subprocess
import tarfile
from functools import partial

from benchmarks import command, rig

_RELEASE_1_1_0 = "1f15c752634155d2c80cf06b63279e78462e75b7"
_GAMES = (("mwu", None), ("mindreader", None), ("mwu", "penalty-kick"), ("mwu", "lizard-spock"))


def _check_out(commit, folder):
    archive = subprocess.run(["git", "archive", commit], capture_output=True, check=True).stdout
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(folder, filter="data")


async def _measure(folder, games, repeats):
    user_ids, source = range(1, 1 + games), folder / "source"
    _check_out(_RELEASE_1_1_0, source)
    async with (
        rig.running(folder / "before", PYTHONPATH=str(source)) as before,
        rig.running(folder / "now") as now,
    ):
        measures = {
            (bot, case): partial(bot.cpu_a_click, user_ids, *case)
            for case in _GAMES
            for bot in (before, now)
        }
        costs = await rig.in_turns(measures, repeats)
    command.print_table(
        ("Game", "1.1.0", "Now", "Ratio"),
        *(
            (
                f"`{case[0]}` on `{case[1] or 'rock-paper-scissors'}`",
                command.milliseconds(costs[before, case]),
                command.milliseconds(costs[now, case]),
                f"{costs[now, case] / costs[before, case]:.2f}",
            )
            for case in _GAMES
        ),
    )


if __name__ == "__main__":
    command.run(
        _measure,
        __doc__,
        games=(8, "games in each turn"),
        repeats=(5, "turns after the warm-up, of which the median counts"),
    )
