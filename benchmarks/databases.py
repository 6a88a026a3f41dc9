"""SQLite against a throwaway PostgreSQL on loopback, both flushing every commit to disk."""

import os
import secrets
import shutil
import socket
import subprocess
import time
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from benchmarks import command, rig
from kit import crowd

_PLAYERS, _PERIOD = 200, 2


async def _measure(folder, seconds):
    with _postgres(folder) as address:
        async with (
            rig.running(folder) as sqlite,
            rig.running(folder, DATABASE_URL=address) as postgres,
        ):
            bots = {"SQLite": sqlite, "PostgreSQL": postgres}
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


@contextmanager
def _postgres(folder):
    found = shutil.which("initdb") or max(
        Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=0
    )
    if not found:
        raise SystemExit("This benchmark needs PostgreSQL's server: install it, or add it to PATH.")
    home, password = folder / "postgres", secrets.token_hex(12)
    home.mkdir()
    (home / "password").write_text(password, encoding="ascii")
    # The server will not run as root.
    user = "postgres" if os.name == "posix" and os.geteuid() == 0 else None
    if user:
        folder.chmod(0o711)
        shutil.chown(home, user)

    def run(program, *arguments):
        line = [Path(found).resolve().with_name(program), "-D", "data", *arguments]
        subprocess.run(line, cwd=home, user=user, check=True, stdout=subprocess.DEVNULL)

    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    run("initdb", "-U", "rpsbot", "--pwfile", "password", "-A", "scram-sha-256", "-E", "UTF8")
    run("pg_ctl", "start", "--wait", "-l", "log", "-o", f"-h 127.0.0.1 -p {port} -k ''")
    try:
        yield f"postgresql://rpsbot:{password}@127.0.0.1:{port}/postgres"
    finally:
        run("pg_ctl", "stop", "-m", "immediate")


if __name__ == "__main__":
    command.run(_measure, __doc__, seconds=(20, "length of the paced run on each database"))
