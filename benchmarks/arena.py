"""Does another seed change a league's winner, and what does a league cost?

python -m benchmarks.arena [--leagues 4] [--seeds 3] [--sizes 2 10 30 100]
"""

import argparse
import asyncio
import time
from collections import Counter
from itertools import combinations
from random import Random
from statistics import median

from bot.features.arena.rules import league
from bot.features.arena.rules.designs import SPORTS, THROWS, Design
from bot.features.arena.rules.house import HOUSE
from bot.features.arena.service.leagues import play_in_pieces
from bot.services.worker import Worker
from kit.designs import random_design


def _steadiness(leagues: int, seeds: int, sizes: list[int]) -> None:
    print("| Game | Entries | Games a pairing | Same top scorer | Top scorer still first ", end="")
    print("| Sharing first, median | Random play first |\n|---|---|---|---|---|---|---|")
    for sport in SPORTS.values():
        for size in sizes:
            counts, sharing = Counter[str](), []
            for number in range(leagues):
                random = Random(number)
                # The last house bot plays at random.
                designs = [*(random_design(sport, random) for _ in range(size)), *HOUSE[sport.key]]
                games = league.games_for(len(designs))
                runs = [
                    league.play(designs, 1000 * seed, games, place_all=True)
                    for seed in range(seeds)
                ]
                sharing += [run.places.count(1) for run in runs]
                counts["random"] += sum(run.places[-1] == 1 for run in runs)
                for one, other in combinations(runs, 2):
                    counts["pairs"] += 1
                    counts["same"] += one.order[0] == other.order[0]
                    counts["first"] += other.places[one.order[0]] == 1
            print(
                f"| {sport.key} | {size} | {games} | {counts['same']} of {counts['pairs']} "
                f"| {counts['first']} of {counts['pairs']} | {median(sharing):g} "
                f"| {counts['random']} of {len(sharing)} |",
                flush=True,
            )


def _cost() -> None:
    random, blank = Random(0), Design(THROWS.key, "", "", "")
    fields = {
        **{
            f"mixed, {key}": [random_design(each, random) for _ in range(100)]
            for key, each in SPORTS.items()
        },
        "pattern spotters": [blank.with_brain("pattern")] * 100,
    }
    print("\n| Entries | Kind | CPU, s | A game, ms |\n|---|---|---|---|")
    for kind, field in fields.items():
        for size in (50, 100):
            designs = [*field[:size], *HOUSE[field[0].game]]
            bots, began = len(designs), time.process_time()
            league.play(designs, 0, league.games_for(bots))
            seconds, games = (
                time.process_time() - began,
                league.games_for(bots) * bots * (bots + 1) / 2,
            )
            print(f"| {size} | {kind} | {seconds:.1f} | {1000 * seconds / games:.2f} |", flush=True)


async def _waits() -> None:
    """Time a command's job in the worker, with and without a full league under way."""
    worker, random = Worker(), Random(0)
    designs = [*(random_design(THROWS, random) for _ in range(100)), *HOUSE[THROWS.key]]

    async def job() -> float:
        await asyncio.sleep(0.1)
        began = time.perf_counter()
        await worker.run(1, league.play, HOUSE[THROWS.key], 0, 2, True)
        return 1000 * (time.perf_counter() - began)

    idle, busy = [await job() for _ in range(30)][1:], []
    playing = asyncio.create_task(play_in_pieces(worker, 2, designs, 0))
    while not playing.done():
        busy.append(await job())
    worker.close()
    for when, waits in (("no league", idle), ("a league of 100", busy)):
        print(f"A job with {when}: median {median(waits):.0f} ms, longest {max(waits):.0f} ms")


def _main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--leagues", type=int, default=4)
    parser.add_argument("--seeds", type=int, default=3)
    parser.add_argument("--sizes", type=int, nargs="*", default=[2, 10, 30, 100])
    args = parser.parse_args()
    _cost()
    asyncio.run(_waits())
    _steadiness(args.leagues, args.seeds, args.sizes)


if __name__ == "__main__":
    _main()
