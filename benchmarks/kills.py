"""Kills the bot at random moments under load, then audits the database against what people saw."""

from benchmarks import command
from kit.kills import audit, survive


async def _measure(folder, kills, players):
    claims = await audit(folder, *await survive(folder, kills, players))
    command.print_table(
        (f"After {kills} kills", "Checked", "Wrong"),
        *((claim, f"{len(cases):,}", cases.count(False)) for claim, cases in claims.items()),
    )
    if not all(map(all, claims.values())):
        raise SystemExit("The audit failed.")


if __name__ == "__main__":
    command.run(
        _measure, __doc__, kills=(200, "times to kill it"), players=(20, "people playing at once")
    )
