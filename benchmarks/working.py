"""The working's worst cases, in CPU seconds. Fails if any answer takes as long as `LIMIT`.

Each time is the worker's whole share of a click: parsing the card's table, solving it, writing
the text and drawing the picture. The tables are those of `benchmarks.solver`, and others made to
defeat floats or to need large mixes. Each time is also given as a multiple of the slowest for an
ordinary 2×2 table.
An argument sets the number of trials.
"""

import random
import sys
import time
from collections.abc import Callable
from fractions import Fraction

from benchmarks.solver import BIG, Cell, cases
from bot.core.games.matrix_game import MAX_GENERAL_OPTIONS, SIDES, MatrixGame, from_payoffs
from bot.core.games.parsed_table import tables_in
from bot.core.games.writing import as_text
from bot.features.solve.service import files_for, solve_table, work_out
from bot.features.solve.working.catalog import TOPICS, topics_for
from bot.screens.pictures.payoff_table import payoff_table

LIMIT = 2
TRIALS = 3
CHOICES = ("answer", *TOPICS, "downloads")


def table(size: int, cell: Cell) -> list[list[int]]:
    return [[cell(row, column) for column in range(size)] for row in range(size)]


def mixed_rows(rng: random.Random, size: int, noise: int) -> list[list[int]]:
    """A third of the rows are mixes of all the others, give or take `noise`."""
    count = size - size // 3
    rows = table(size, lambda *_: rng.randint(-BIG, BIG) // 2000 * 1000)[:count]
    columns = list(zip(*rows, strict=True))
    while len(rows) < size:
        drawn = rng.choices(range(count), k=1000)
        rows.append(
            [sum(c[at] for at in drawn) // 1000 + rng.randint(-noise, noise) for c in columns]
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


def games(rng: random.Random, size: int) -> dict[str, MatrixGame]:
    def game(make: Callable[[], list[list[int]]]) -> MatrixGame:
        general = size <= MAX_GENERAL_OPTIONS or rng.random() < 0.5
        return from_payoffs(make(), zip(*make(), strict=True) if general else None)

    def scattered(*_: int) -> int:
        return rng.choice((-1, 1)) * rng.randrange(10 ** rng.randint(0, 30))

    cells = cases(rng)[size] | {
        "1 to 30 digits": scattered,
        "30 digits, many near ties": lambda *_: rng.choice((0, 0, BIG - 2)) + rng.randint(0, 2),
    }
    found = {name: game(lambda cell=cell: table(size, cell)) for name, cell in cells.items()}
    found["30-digit fractions"] = game(
        lambda: table(size, lambda *_: Fraction(rng.randint(-BIG, BIG), BIG - 10))
    )
    for noise in (0, 1):
        found[f"rows are mixes, ±{noise}"] = game(lambda noise=noise: mixed_rows(rng, size, noise))
    for rank in (1, 3, size // 2):
        found[f"nearly rank {rank}"] = game(lambda rank=rank: low_rank(rng, size, rank))
    for core in (size // 2, size * 3 // 4):
        found[f"a mix of {core} at every step"] = from_payoffs(chain(rng, size, core))
    if size <= MAX_GENERAL_OPTIONS:
        mine = table(size, lambda r, c: (r != c or r == 0) * BIG // 2)
        found["symmetric, with ties"] = from_payoffs(mine, zip(*mine, strict=True))
        for digits in (1, 15, 27):
            mine = table(size, lambda r, c: (r == c) * BIG // 2 + rng.randrange(BIG // 100))
            theirs = [[rng.randrange(10**digits) - payoff for payoff in row] for row in mine]
            found[f"zero-sum but for {digits} digits"] = from_payoffs(mine, theirs)
        mine = table(size, lambda r, c: (c - r in (1, -2)) * (BIG - 3) + rng.randint(0, 3))
        theirs = [[rng.randint(0, 1) - payoff for payoff in row] for row in mine]
        found["nearly zero-sum, near ties"] = from_payoffs(mine, theirs)
    return found


def seconds(choice: str, text: str) -> float:
    start = time.process_time()
    given = tables_in(text)[0]
    if choice == "answer":
        solve_table(given)
        payoff_table(given.game)
    elif choice == "downloads":
        files_for(given)
    elif chart := work_out(given, choice).working.chart:
        chart.draw()
    return time.process_time() - start


def timed(game: MatrixGame) -> dict[str, float]:
    text = as_text(game)
    return {choice: seconds(choice, text) for choice in ("answer", *topics_for(game), "downloads")}


def small_games(rng: random.Random) -> dict[str, MatrixGame]:
    """For the methods that only fit a narrow table."""
    rows, unit = table(25, lambda *_: rng.randint(-BIG, BIG)), BIG // 7
    stakes = [[3 * unit + 1, 0], [5 * unit, unit + 2]]
    return {
        "2×25": from_payoffs(rows[:2]),
        "3×3": from_payoffs(row[:3] for row in rows[:3]),
        "2×2 dilemma": from_payoffs(stakes, zip(*stakes, strict=True)),
    }


def main() -> None:
    rng = random.Random(0)
    trials = int(sys.argv[1]) if sys.argv[1:] else TRIALS
    ordinary = from_payoffs(table(2, lambda *_: rng.randint(-99, 99)))
    timed(ordinary)  # Loads matplotlib and the fonts.
    base = max(timed(ordinary).values())
    times: dict[str, list[tuple[float, str]]] = {choice: [] for choice in CHOICES}
    for _ in range(trials):
        large = {f"{n}×{n} {name}": game for n in (8, 25) for name, game in games(rng, n).items()}
        for name, game in (large | small_games(rng)).items():
            for choice, taken in timed(game).items():
                times[choice].append((taken, name))
    worst = {choice: max(each) for choice, each in times.items()}
    for choice, (taken, name) in worst.items():
        print(f"{choice:12} {taken:5.2f} s {taken / base:5.1f}×  {name}")
    if (slowest := max(worst.values())[0]) >= LIMIT:
        sys.exit(f"The slowest answer took {slowest:.2f} s, and the limit is {LIMIT} s.")


if __name__ == "__main__":
    main()
