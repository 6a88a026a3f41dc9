"""Does skill win a tournament? Seeded weeks of habit spotters against random entrants.

python -m benchmarks.gauntlet [--weeks 2000] [--seed 1]
"""

import argparse
from random import Random
from statistics import fmean

from bot.core.gauntlet import HABITS
from kit.spotters import SPOTTERS, Spotter, share_won, weekly_scores


def _main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--weeks", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    random = Random(args.seed)

    print("| Spotter | Mean score | Beats 9 | Beats 1,000 |\n|---|---|---|---|")
    for label, spotter in SPOTTERS.items():
        scores = weekly_scores(spotter, args.weeks, random)
        nine, thousand = (share_won(scores, rivals, random) for rivals in (9, 1000))
        print(f"| {label} | {fmean(scores):+.1f} | {nine:.1%} | {thousand:.1%} |")

    print("\n| Opponent | Mean score | Worst rule | Best rule |\n|---|---|---|---|")
    for name, habit in HABITS.items():
        means = [
            fmean(Spotter().play(name, rule, random) for _ in range(args.weeks // 2))
            for rule in habit.rules
        ]
        print(f"| {habit.title} | {fmean(means):+.1f} | {min(means):+.1f} | {max(means):+.1f} |")


if __name__ == "__main__":
    _main()
