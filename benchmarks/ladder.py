"""Do the ladder's stars take skill? Random play against a script that knows each trick.

python -m benchmarks.ladder [--games 1000] [--seed 1]
"""

import argparse
from random import Random
from statistics import fmean

from bot.core.luck import chance_of_at_least
from bot.core.rps import ROUNDS
from bot.features.ladder.rules import RUNGS
from kit.puzzle_solvers import climb


def _main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    random = Random(args.seed)

    print("| Rung | Stars at | Random: a star | Script: mean | A star | Three |")
    print("|---|---|---|---|---|---|")
    for rung in RUNGS.values():
        nets = [climb(rung, random) for _ in range(args.games)]
        one, three = (fmean(rung.stars(net) >= stars for net in nets) for stars in (1, 3))
        print(
            f"| {rung.title} | {', '.join(f'{net:+}' for net in rung.thresholds)} "
            f"| {chance_of_at_least(rung.thresholds[0], ROUNDS):.1%} "
            f"| {fmean(nets):+.1f} | {one:.0%} | {three:.0%} |"
        )


if __name__ == "__main__":
    _main()
