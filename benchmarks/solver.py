"""The solver's worst cases: the largest tables, the longest numbers and the most ties.

Each time is the worker's, in CPU seconds: reading the text, solving it, writing the full answer
and drawing the table. It is also given as a multiple of an ordinary table's of the same size.

The reader's worst cases follow, each as a multiple of reading the largest plain table.
"""

import io
import math
import random
import time
import zipfile
from collections.abc import Callable
from contextlib import suppress

import numpy as np

from bot.core.errors import UserError
from bot.core.games import parse
from bot.core.games.matrix_game import from_payoffs
from bot.core.games.parsed_table import tables_in
from bot.core.games.reading.cleaning import MAX_CHARACTERS
from bot.core.games.reading.workbooks import MAX_UNZIPPED_BYTES
from bot.core.games.writing import as_latex, as_nfg, as_text
from bot.features.solve.service import solve_table
from bot.features.solve.uploads import MAX_BYTES, decoded
from bot.screens.pictures.payoff_table import payoff_table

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
    text = as_text(from_payoffs(mine, theirs if size == 8 else None))
    start = time.process_time()
    [table] = tables_in(text)
    solve_table(table)
    payoff_table(table.game)
    return time.process_time() - start


def hard_to_read(rng: random.Random) -> dict[str, str | bytes]:
    def table(cell: Callable[[], str], between: str = " ") -> str:
        return "\n".join(between.join(cell() for _ in range(25)) for _ in range(25))

    rows = [[rng.randint(-BIG, BIG) for _ in range(25)] for _ in range(25)]
    game, room = from_payoffs(rows), MAX_CHARACTERS - 100
    workbook = io.BytesIO()
    with zipfile.ZipFile(workbook, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("sheet.xml", "<a>" + "<c/>" * (MAX_UNZIPPED_BYTES // 4 - 2) + "</a>")
    return {
        "plain": as_text(game),
        "LaTeX": as_latex(game),
        "Gambit": as_nfg(game),
        "Python": f"A = np.array({rows})\nB = -A",
        "three notations": table(lambda: f"{rng.randint(1, 999)},{rng.randint(100, 999)}"),
        "two tables, three notations": "\n\n".join([table(lambda: "1,500", "\t")] * 2),
        "long denominators": table(lambda: f"1/{rng.randrange(10**150)}"),
        "a run of bars": "(1" + "|" * room + " 1 1)",
        "a run of separators": "1 " + ",;|\t" * 5000 + "(" * (room - 20_000) + " 1",
        "a name of digits": "A " + "1" * room + " x,1,2\nB,3,4",
        "many titles": "Game 1 of 2\n" * 690 + "1 2\n3 4",
        "a file of random letters": bytes(rng.choices(range(32, 256), k=MAX_BYTES)),
        "a workbook of empty cells": workbook.getvalue(),
    }


def seconds_to_read(source: str | bytes) -> float:
    start = time.process_time()
    with suppress(UserError):
        parse(source if isinstance(source, str) else decoded(source))
    return time.process_time() - start


def main() -> None:
    seconds(2, lambda *_: 0)  # Loads the fonts.
    for size, cells in cases(random.Random(0)).items():
        worst = {
            name: max(seconds(size, cell) for _ in range(TRIALS)) for name, cell in cells.items()
        }
        for name, taken in worst.items():
            print(f"{size}×{size} {name:32} {taken:5.2f} s {taken / worst['ordinary']:5.1f}×")
    reading = {name: seconds_to_read(each) for name, each in hard_to_read(random.Random(0)).items()}
    for name, taken in reading.items():
        print(f"Reading {name:30} {taken:5.2f} s {taken / reading['plain']:5.1f}×")


if __name__ == "__main__":
    main()
