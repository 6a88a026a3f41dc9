"""How often the statistics find something in random play, and how often they find a real habit.

python -m benchmarks.habits [--players 10000]
"""

import argparse
import sys

from bot.core.opponents.catalog import OPPONENTS
from kit.habits import LENGTHS, Player, Told, power, random_games, repeater_games, told

MOST_FALSE_ALARMS, LEAST_POWER = 0.05, 0.9


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=10_000)
    players = parser.parse_args().players
    fewer = players // 10
    alarms, powers = [], []

    def row(label: str, player: Player, count: int) -> Told:
        shares = told(player, count)
        print(f"{label:34}{count:8,}", *(f"{share:9.1%}" for share in shares), sep="", flush=True)
        return shares

    print(f"{'Told of':34}{'players':>8}", *(f"{name:>9}" for name in Told._fields), sep="")
    for rounds in LENGTHS:
        label = f"Random, {rounds:,} rounds"
        alarms.append(row(label, lambda random, n=rounds: random_games(random, n), players))
    for name in OPPONENTS:
        label = f"Random, 200 against {name}"
        alarms.append(row(label, lambda r, name=name: repeater_games(r, 200, name, 1 / 3), fewer))
    row("Steady repeater, 2,000 rounds", lambda r: repeater_games(r, 2000, "nash", 0.7), fewer)
    row(
        "Always repeats for 500, then stops",
        lambda r: repeater_games(r, 500, "nash", 1) + random_games(r, 500),
        fewer,
    )

    print(f"\nTold that they repeat a winning move, of {fewer:,} who do so 70% of the time")
    for name in OPPONENTS:
        powers.append(power(name, fewer))
        print(f"{'200 rounds against ' + name:34}{powers[-1]:8.1%}", flush=True)
    quiet = all(shares.anything <= MOST_FALSE_ALARMS for shares in alarms)
    return 0 if quiet and min(powers) >= LEAST_POWER else 1


if __name__ == "__main__":
    sys.exit(main())
