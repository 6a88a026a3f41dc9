"""The solver's worst cases: the largest tables, the longest numbers and the most ties.

Each time is the worker's, in CPU seconds: reading the text, solving it, writing the full answer
and drawing the table. It is also given as a multiple of an ordinary table's of the same size.
"""

import math
import random
import time
from collections.abc import Callable

import numpy as np

from bot.charts.games.table import payoff_table
from bot.core.games.game import from_payoffs
from bot.core.games.writing import written
from bot.features.solve.service import solve_table

BIG = 10**30 - 1
TRIALS = 5

Cell = Callable[[int, int], int]


def most_vertices(rng: random.Random) -> Cell:
    """Payoffs whose polytope is dual to a cyclic one, with all 660 vertices that 8×8 allows.

    The construction is von Stengel's (1999), on the trigonometric moment curve.
    """
    angles = 2 * math.pi * np.arange(16) / 16
    facets = np.hstack([wave(np.outer(angles, range(1, 5))) for wave in (np.cos, np.sin)])
    rest = facets[8:] @ np.linalg.inv(facets[:8])
    matrix = -rest / (1 - rest.sum(axis=1))[:, None]
    matrix *= 0.9 * BIG / np.abs(matrix).max()
    return lambda row, column: int(matrix[row, column]) + rng.randrange(10**12)


def klee_minty(row: int, column: int) -> int:
    """The cube on which the textbook pivot rule visits every corner, scaled into a game."""
    entry = 2 ** (row - column + 1) if column < row else int(column == row)
    return entry * 2**column * 5 ** (24 - row)


def cases(rng: random.Random) -> dict[int, dict[str, Cell]]:
    common: dict[str, Cell] = {
        "ordinary": lambda *_: rng.randint(-99, 99),
        "30 digits": lambda *_: rng.randint(-BIG, BIG),
        "small numbers, many ties": lambda *_: rng.choice((0, 0, 1)),
        "all tied": lambda *_: BIG,
        "30 digits, many ties": lambda *_: rng.choice((-BIG, 1, BIG)),
        "30 digits, every option played": lambda row, column: (
            BIG if row == column else rng.randrange(BIG // 100)
        ),
    }
    return {
        8: common | {"30 digits, most vertices": most_vertices(rng)},
        25: common | {"Klee-Minty": klee_minty},
    }


def seconds(size: int, cell: Cell) -> float:
    options = range(size)
    mine = [[cell(row, column) for column in options] for row in options]
    theirs = [[cell(column, row) for column in options] for row in options]
    text = written(from_payoffs(mine, theirs if size == 8 else None))
    start = time.process_time()
    payoff_table(solve_table(text).game)
    return time.process_time() - start


def main() -> None:
    seconds(2, lambda *_: 0)  # Loads the fonts.
    for size, cells in cases(random.Random(0)).items():
        worst = {
            name: max(seconds(size, cell) for _ in range(TRIALS)) for name, cell in cells.items()
        }
        for name, taken in worst.items():
            print(f"{size}×{size} {name:32} {taken:5.2f} s {taken / worst['ordinary']:5.1f}×")


if __name__ == "__main__":
    main()
