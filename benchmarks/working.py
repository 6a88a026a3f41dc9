"""The working's worst cases, in CPU seconds. Fails if any answer takes as long as `LIMIT`.

The tables are the solver's, and others made to defeat floats or to need large mixes. The
slowest answer for each is also given as a multiple of an ordinary table's of the same size.
"""

import random
import sys
import time
from collections.abc import Callable

from benchmarks.solver import BIG, Cell, cases
from bot.core.games.correlated import correlated
from bot.core.games.elimination import eliminate
from bot.core.games.game import MAX_GENERAL_OPTIONS, SIDES, Game, from_payoffs
from bot.core.games.graphical import graphical
from bot.core.games.programme import programme
from bot.core.games.settling import settling
from bot.core.games.welfare import pareto, security

LIMIT = 2
TRIALS = 3

ANSWERS: dict[str, Callable[[Game], object]] = {
    "eliminate": eliminate,
    "correlated": lambda game: max(game.shape) > MAX_GENERAL_OPTIONS or correlated(game),
    "security": lambda game: [security(game, side) for side in SIDES],
    "pareto": pareto,
    "programme": programme,
    "graphical": lambda game: graphical(from_payoffs(game.row_payoffs[:2])),
    "settling": settling,
}


def table(size: int, cell: Cell) -> list[list[int]]:
    return [[cell(row, column) for column in range(size)] for row in range(size)]


def blends(rng: random.Random, size: int, blur: int) -> list[list[int]]:
    """A third of the rows are mixes of all the others, give or take `blur`."""
    count = size - size // 3
    rows = table(size, lambda *_: rng.randint(-BIG, BIG) // 2000 * 1000)[:count]
    columns = list(zip(*rows, strict=True))
    while len(rows) < size:
        drawn = rng.choices(range(count), k=1000)
        rows.append(
            [sum(c[at] for at in drawn) // 1000 + rng.randint(-blur, blur) for c in columns]
        )
    return rows


def low_rank(rng: random.Random, size: int, rank: int) -> list[list[int]]:
    """All but the last digit comes from `rank` factors, so floats see only ties."""
    left, right = (table(size, lambda *_: rng.randint(-(10**14), 10**14)) for _ in SIDES)
    return table(
        size, lambda r, c: sum(left[r][k] * right[c][k] for k in range(rank)) + rng.randint(-9, 9)
    )


def chain(rng: random.Random, size: int, core: int) -> list[list[int]]:
    """Past the first `core`, each option loses narrowly to an even mix of those, but only once
    the option before it has gone."""
    cycle = [rng.randrange(BIG // 100) for _ in range(core - 1)]
    cycle.append(-sum(cycle))

    def cell(row: int, column: int) -> int:
        if row < core and column < core:
            return cycle[row - column]
        if row < core or column < core:
            return 1 if row < core else -1
        return 5 * (row == column + 1) - 5 * (row == column)

    return table(size, cell)


def games(rng: random.Random, size: int) -> dict[str, Game]:
    def game(make: Callable[[], list[list[int]]]) -> Game:
        general = size <= MAX_GENERAL_OPTIONS
        return from_payoffs(make(), zip(*make(), strict=True) if general else None)

    def scattered(*_: int) -> int:
        return rng.choice((-1, 1)) * rng.randrange(10 ** rng.randint(0, 30))

    cells = cases(rng)[size] | {
        "1 to 30 digits": scattered,
        "30 digits, many near ties": lambda *_: rng.choice((0, 0, BIG - 2)) + rng.randint(0, 2),
    }
    found = {name: game(lambda cell=cell: table(size, cell)) for name, cell in cells.items()}
    for blur in (0, 1):
        found[f"rows are mixes, ±{blur}"] = game(lambda blur=blur: blends(rng, size, blur))
    for rank in (1, 3, size // 2):
        found[f"nearly rank {rank}"] = game(lambda rank=rank: low_rank(rng, size, rank))
    for core in (size // 2, size * 3 // 4):
        found[f"a mix of {core} at every step"] = from_payoffs(chain(rng, size, core))
    if size <= MAX_GENERAL_OPTIONS:
        for digits in (1, 15, 27):
            mine = table(size, lambda r, c: (r == c) * BIG // 2 + rng.randrange(BIG // 100))
            theirs = [[rng.randrange(10**digits) - payoff for payoff in row] for row in mine]
            found[f"zero-sum but for {digits} digits"] = from_payoffs(mine, theirs)
        mine = table(size, lambda r, c: (c - r in (1, -2)) * (BIG - 3) + rng.randint(0, 3))
        theirs = [[rng.randint(0, 1) - payoff for payoff in row] for row in mine]
        found["nearly zero-sum, near ties"] = from_payoffs(mine, theirs)
    return found


def seconds(answer: Callable[[Game], object], game: Game) -> float:
    start = time.process_time()
    answer(game)
    return time.process_time() - start


def main() -> None:
    rng = random.Random(0)
    slowest = 0.0
    print(" " * 38, *(f"{name:>10}" for name in ANSWERS))
    for size in (8, 25):
        trials = [games(rng, size) for _ in range(TRIALS)]
        worst = {}
        for name in trials[0]:
            taken = [max(seconds(a, trial[name]) for trial in trials) for a in ANSWERS.values()]
            worst[name] = max(taken)
            ratio = f"{worst[name] / worst['ordinary']:5.1f}×"
            print(f"{f'{size}×{size} {name}':38}", *(f"{each:10.2f}" for each in taken), ratio)
        slowest = max(slowest, *worst.values())
    if slowest >= LIMIT:
        sys.exit(f"The slowest answer took {slowest:.2f} s, and the limit is {LIMIT} s.")


if __name__ == "__main__":
    main()
