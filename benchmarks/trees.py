"""Times the tree solver: `python -m benchmarks.trees [FOLDER]`.

With a folder of .efg files, it compares with Gambit's exact `lcp_solve`, which needs pygambit.
"""

import argparse
import random
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path

from bot.core.errors import UserError
from bot.core.games import parse_tree, solve_tree
from bot.core.games.trees.reading import MAX_CHARACTERS
from kit.trees import random_efg, regrets


def _seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def _ours(text: str) -> float:
    """The time to read and solve a tree. The answer is then checked."""
    start = time.process_time()
    tree = parse_tree(text)
    solution = solve_tree(tree)
    seconds = time.process_time() - start
    if any(regrets(tree, solution.strategies)):
        raise SystemExit(f"Not subgame perfect: {tree.title}")
    return seconds


def _against_gambit(folder: Path) -> None:
    import pygambit

    def gambit(path: Path) -> object:
        return pygambit.nash.lcp_solve(pygambit.read_efg(str(path)), rational=True)

    paths = sorted(folder.glob("*.efg"))
    ours = [_ours(path.read_text(encoding="utf-8")) for path in paths]
    theirs = [_seconds(partial(gambit, path)) for path in paths]
    print(f"{len(paths)} trees: {sum(ours):.2f} s, and at most {max(ours):.2f} s for one")
    print(f"Gambit: {sum(theirs):.2f} s, and at most {max(theirs):.2f} s for one")
    print(f"Ratio: {sum(ours) / sum(theirs):.2f}")


def _payoffs(rng: random.Random, moves: int) -> str:
    pairs = ((rng.randint(-99, 99), rng.randint(-99, 99)) for _ in range(moves))
    return ", ".join(f"m{move} {pair}" for move, pair in enumerate(pairs))


def _private_types(rng: random.Random, types: int, moves: int, *, signal: bool) -> str:
    """Each player sees only their own type. With `signal`, the second sees the first's move too."""
    deals = [(mine, theirs) for mine in range(types) for theirs in range(types)]
    lines = ["Chance: " + ", ".join(f"d{a}x{b} 1/{len(deals)}" for a, b in deals)]
    for a, b in deals:
        lines.append(f"d{a}x{b} > A ({a}): " + ", ".join(f"m{move}" for move in range(moves)))
        for move in range(moves):
            lines.append(f"d{a}x{b} > m{move} > B ({b} {move * signal}): {_payoffs(rng, moves)}")
    return "\n".join(lines)


def _many_types(rng: random.Random, types: int, others: int) -> str:
    """The first player has a set for every deal, and the second cannot tell many apart."""
    lines = ["Chance: " + ", ".join(f"d{deal} 1/{types}" for deal in range(types))]
    for deal in range(types):
        lines.append(f"d{deal} > A: x, y")
        lines += [f"d{deal} > {m} > B ({rng.randrange(others)}): {_payoffs(rng, 2)}" for m in "xy"]
    return "\n".join(lines)


def _centipede(rng: random.Random, turns: int) -> str:
    """Neither player learns how the coin fell, so the whole game is its only subgame."""
    lines = ["Chance: heads 1/3, tails 2/3"]
    for side in ("heads", "tails"):
        for turn in range(turns):
            last = " (0, 0)" * (turn == turns - 1)
            mover = f"{'AB'[turn % 2]} ({turn})"
            lines.append(f"{'on' if turn else side} > {mover}: {_payoffs(rng, 1)}, on{last}")
    return "\n".join(lines)


def _at_the_limit() -> Iterator[tuple[str, Callable[[random.Random], str]]]:
    yield "Random, with hidden moves", lambda rng: random_efg(rng, 500, spread=99, seen=0.7)
    yield "A 21×21 table", lambda rng: _private_types(rng, 1, 21, signal=False)
    yield "8 types a side", lambda rng: _private_types(rng, 8, 2, signal=False)
    yield "6 types a side, with a signal", lambda rng: _private_types(rng, 6, 3, signal=True)
    yield "71 types against 35 sets", lambda rng: _many_types(rng, 71, 35)
    yield "124 turns, with no subgame", lambda rng: _centipede(rng, 124)


def _slowest_refusal() -> float:
    """The longest time to refuse a text at the limit, made of a few awkward characters."""
    rng, times = random.Random(0), []
    for start in ("", "A: ", "Chance: ", "A: x (", 'EFG 2 R "" { "" "" } c "" 1 "" { ') * 12:
        piece = "".join(rng.choices('"(){}:;,>-=`\\\n 1x', k=rng.randint(1, 4)))
        times.append(_seconds(partial(_refuse, (start + piece * MAX_CHARACTERS)[:MAX_CHARACTERS])))
    return max(times)


def _refuse(text: str) -> None:
    with suppress(UserError):
        parse_tree(text)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path)
    if folder := parser.parse_args().folder:
        _against_gambit(folder)
    for name, make in _at_the_limit():
        slowest = max(_ours(make(random.Random(seed))) for seed in range(3))
        print(f"{name}: at most {slowest:.2f} s")
    print(f"Refusing nonsense: at most {_slowest_refusal():.2f} s")


if __name__ == "__main__":
    main()
