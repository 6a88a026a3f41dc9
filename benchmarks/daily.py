"""Does the week get harder, and can every puzzle be solved from its hint?

python -m benchmarks.daily [--games 200] [--seed 1]
"""

import argparse
from calendar import day_name
from random import Random
from statistics import fmean

from bot.features.daily.rules.calendar import WEEKDAYS
from bot.features.daily.rules.puzzle import Puzzle
from bot.features.daily.rules.results import points
from kit.puzzle_solvers import READERS, HintReader, mean_worth


def _report(reader: HintReader, games: int, random: Random) -> None:
    print("| Day | Net score | Luck aside | Points | Right guess | Lowest puzzle |")
    print("|---|---|---|---|---|---|")
    for day, puzzles in zip(day_name, WEEKDAYS, strict=True):
        played = {puzzle: reader.attempts(puzzle, games, random) for puzzle in puzzles}
        nets = {
            puzzle.key: fmean(sum(each.result for each in attempt.rounds) for attempt in attempts)
            for puzzle, attempts in played.items()
        }
        everything = [attempt for attempts in played.values() for attempt in attempts]
        lowest = min(nets, key=nets.__getitem__)
        print(
            f"| {day} | {fmean(nets.values()):+.1f} | {mean_worth(everything):+.1f} "
            f"| {fmean(points(attempt.rounds) for attempt in everything):.0f} "
            f"| {fmean(attempt.guessed_right for attempt in everything):.0%} "
            f"| {nets[lowest]:+.1f} ({lowest}) |"
        )


def _gap_between_rules(puzzle: Puzzle, games: int, random: Random) -> float:
    means = [
        mean_worth(HintReader().play(puzzle, rule, random) for _ in range(games))
        for rule in puzzle.choices
    ]
    return max(means) - min(means)


def _main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200, help="for each puzzle")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    random = Random(args.seed)

    for label, reader in READERS.items():
        print(f"\n{label}\n")
        _report(reader, args.games, random)

    gaps = {
        puzzle.key: _gap_between_rules(puzzle, args.games, random)
        for puzzles in WEEKDAYS
        for puzzle in puzzles
    }
    widest = max(gaps, key=gaps.__getitem__)
    print(
        f"\nBetween a puzzle's easiest and hardest rule: {fmean(gaps.values()):.1f} on average, "
        f"{gaps[widest]:.1f} at most ({widest})."
    )


if __name__ == "__main__":
    _main()
