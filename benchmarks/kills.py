"""Kills the bot at random while people play every mode, then audits it, on both databases."""

import asyncio
import pickle
import tempfile

from benchmarks import command, postgres
from kit.kills.audit import audit, read_stored
from kit.kills.storm import survive


async def _trial(folder, address, kills, seed):
    folder.mkdir()
    seen = await survive(folder, address, kills, seed)
    return seen, await read_stored(address)


async def _measure(folder, kills, seed):
    with postgres.running(folder) as server:
        addresses = {"SQLite": f"sqlite:///{folder / 'rpsbot.db'}", "PostgreSQL": server}
        trials = await asyncio.gather(
            *(_trial(folder / f"on {name}", it, kills, seed) for name, it in addresses.items())
        )
    audits = [audit(*each) for each in trials]
    command.print_table(
        (
            f"After {kills:,} kills on each",
            *(heading for name in addresses for heading in (f"Checked on {name}", "Wrong")),
        ),
        *(
            (claim, *(cell for each in audits for cell in _cells(each[claim])))
            for claim in audits[0]
        ),
    )
    for name, (seen, _) in zip(addresses, trials, strict=True):
        print(f"On {name}, {seen.hands_cut} kills came in the middle of a hand of poker,")
        print(f"and these just as Discord took a post: {dict(seen.sends_cut)}")
    if not all(cases and all(cases) for claims in audits for cases in claims.values()):
        with tempfile.NamedTemporaryFile(prefix="rpsbot-kills-", delete=False) as kept:
            pickle.dump(trials, kept)
        raise SystemExit(f"The audit failed. What it compared is pickled in {kept.name}")


def _cells(cases):
    return f"{len(cases):,}", cases.count(False)


if __name__ == "__main__":
    command.run(
        _measure,
        __doc__,
        kills=(250, "times to kill it on each database"),
        seed=(1, "for people's choices and the moments of the kills"),
    )
