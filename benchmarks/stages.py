"""What each stage of `linear_programme.maximise` saves, in CPU seconds.

It times the best correlated equilibrium of 8×8 tables with every stage, and then with one stage
left out. A run is stopped after five seconds. It needs a Unix timer.
"""

import random
import signal
import time
from contextlib import AbstractContextManager, nullcontext
from typing import NoReturn
from unittest.mock import patch

import numpy as np

from benchmarks.working import games, table
from bot.core.games import approximate_simplex, best_correlated, linear_programme
from bot.core.games.matrix_game import MatrixGame, from_payoffs
from bot.core.games.tableau import Tableau

LIMIT = 5


def solve_by_pivoting(
    matrix: np.ndarray, primal_rhs: np.ndarray, dual_rhs: np.ndarray
) -> tuple[np.ndarray, np.ndarray, int] | None:
    """What `lifting.solve_with_transpose` returns, found by integer pivoting instead."""
    size = len(matrix)
    tableau = Tableau.for_programme(dual_rhs.tolist(), matrix.tolist(), primal_rhs.tolist())
    for column in range(size):
        rows = [at for at in range(size) if tableau.basic[at] >= size and tableau.rows[at][column]]
        if not rows:
            return None
        tableau = tableau.pivoted(rows[0], column)
    sign = 1 if tableau.determinant > 0 else -1
    primal = np.array(tableau.values()[:size], dtype=object)
    dual = np.array(tableau.reduced_costs()[size:], dtype=object)
    return sign * primal, sign * dual, abs(tableau.determinant)


VARIANTS: dict[str, AbstractContextManager[object]] = {
    "every stage": nullcontext(),
    "exact pivoting only": patch.object(linear_programme, "candidate_bases", lambda _rows: []),
    "no lifting": patch.object(linear_programme, "solve_with_transpose", solve_by_pivoting),
    "no decimals": patch.object(approximate_simplex, "DECIMAL_DIGITS", ()),
}


def nearly_zero_sum(rng: random.Random, digits: int) -> MatrixGame:
    """A guessing game, like a penalty kick, in which every option is played."""
    unit = 10 ** (digits - 1)
    mine = table(8, lambda row, column: 5 * unit * (row == column) + rng.randrange(unit))
    return from_payoffs(mine, [[rng.randrange(unit) - payoff for payoff in row] for row in mine])


def stop(*_: object) -> NoReturn:
    raise TimeoutError


def seconds(game: MatrixGame) -> str:
    start = time.process_time()
    signal.setitimer(signal.ITIMER_PROF, LIMIT)
    try:
        best_correlated(game)
    except TimeoutError:
        return f"over {LIMIT}"
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
    return f"{time.process_time() - start:.2f}"


def main() -> None:
    signal.signal(signal.SIGPROF, stop)
    rng = random.Random(0)
    known = games(rng, 8)
    cases = {name: known[name] for name in ("ordinary", "1 to 30 digits")}
    cases |= {f"nearly zero-sum, {n} digits": nearly_zero_sum(rng, n) for n in (4, 16, 30)}
    print("Payoffs", *VARIANTS, sep=" | ")
    for name, game in cases.items():
        times = []
        for variant in VARIANTS.values():
            with variant:
                times.append(seconds(game))
        print(name, *times, sep=" | ", flush=True)


if __name__ == "__main__":
    main()
