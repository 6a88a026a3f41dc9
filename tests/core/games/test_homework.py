import random
from fractions import Fraction
from itertools import product

import pytest

from bot.core.games import equilibria, parse
from bot.core.games.convergence import Verdict, convergence
from bot.core.games.enumeration import extreme_equilibria
from bot.core.games.evolution import populations
from bot.core.games.matrix_game import from_payoffs
from bot.core.games.solution import solve
from bot.core.games.weak_deletion import weak_endings


def random_table(rng, rows, columns, most):
    return [[rng.randint(0, most) for _ in range(columns)] for _ in range(rows)]


def symmetric(table):
    return from_payoffs(table, zip(*table, strict=True))


def cournot(size):
    return symmetric([[a * (12 - a - b) for b in range(size)] for a in range(size)])


@pytest.mark.parametrize("size", [9, 13, 25])
def test_cournot_is_solved_in_full(size):
    found = solve(cournot(size))
    pure = {(x.index(1), y.index(1)) for x, y in found.equilibria if 1 in x and 1 in y}
    assert pure == {(4, 4), (3, 5), (5, 3)}
    assert found.complete


def test_elimination_first_gives_what_a_search_of_the_whole_table_does():
    rng, searched = random.Random(1), 0
    for _ in range(40):
        game = from_payoffs(random_table(rng, 10, 3, 9), random_table(rng, 10, 3, 9))
        if solve(game).complete:
            searched += 1
            assert equilibria(game) == extreme_equilibria(game)
    assert searched > 30


def test_a_table_that_stays_large_gives_only_its_pure_equilibria():
    found = solve(symmetric([[int(r == c) for c in range(9)] for r in range(9)]))
    assert [(x.index(1), y.index(1)) for x, y in found.equilibria] == [(n, n) for n in range(9)]
    assert (found.unsearched, found.complete) == ((9, 9), False)


def test_equilibria_that_were_not_searched_for_prove_nothing_about_fictitious_play():
    game = symmetric([[int(r == (c + 1) % 9) for c in range(9)] for r in range(9)])
    assert equilibria(game) == []
    assert convergence(game, 50).verdict is Verdict.UNKNOWN


def test_weak_deletion_depends_on_the_order():
    endings, every_order = weak_endings(parse("(1,1) (0,0) / (1,1) (2,1) / (0,0) (2,1)"))
    first_to_go = {each.left: each.steps[0].option for each in endings}
    assert every_order
    assert first_to_go[(1, 2), (1,)] == 0
    assert first_to_go[(0, 1), (0,)] == 2


def every_ending(game, left):
    found = set()
    for side in (0, 1):
        payoffs = game.payoffs(side)
        for worse, better in product(left[side], repeat=2):
            gains = [payoffs[better][at] - payoffs[worse][at] for at in left[1 - side]]
            if min(gains) >= 0 < max(gains):
                kept = tuple(at for at in left[side] if at != worse)
                found |= every_ending(game, (left[0], kept) if side else (kept, left[1]))
    return found or {left}


def test_weak_deletion_finds_the_ending_of_every_order():
    rng = random.Random(2)
    for _ in range(60):
        game = from_payoffs(random_table(rng, 4, 3, 2), random_table(rng, 4, 3, 2))
        endings, _every_order = weak_endings(game)
        assert {each.left for each in endings} == every_ending(game, ((0, 1, 2, 3), (0, 1, 2)))


def test_a_search_of_orders_that_is_cut_short_says_so():
    endings, every_order = weak_endings(cournot(25))
    assert endings
    assert not every_order


@pytest.mark.parametrize(
    ("table", "stable"),
    [
        ([[-2, 4], [0, 2]], [(Fraction(1, 2),) * 2]),
        ([[4, 0], [3, 3]], [(1, 0), (0, 1)]),
        ([[0, -1, 1], [1, 0, -1], [-1, 1, 0]], []),
        ([[0, -1, 2], [2, 0, -1], [-1, 2, 0]], [(Fraction(1, 3),) * 3]),
        ([[1, 1], [1, 1]], []),
        # The first option resists each of the others, but not the two together.
        ([[1, 1, 1], [1, 0, 3], [1, 3, 0]], [(0, Fraction(1, 2), Fraction(1, 2))]),
    ],
)
def test_known_stable_mixes(table, stable):
    assert [each.mix for each in populations(symmetric(table)) if each.stable] == stable


def test_stability_agrees_with_trying_every_newcomer_on_a_grid():
    rng = random.Random(3)
    grid = [(a, b, 24 - a - b) for a in range(25) for b in range(25 - a)]

    def earns(table, x, y):
        return sum(x[r] * table[r][c] * y[c] for r in range(3) for c in range(3))

    def resists(table, x):
        replies = [earns(table, y, x) for y in ((24, 0, 0), (0, 24, 0), (0, 0, 24))]
        return max(replies) == earns(table, x, x) and all(
            (earns(table, x, x), earns(table, x, y)) > (earns(table, y, x), earns(table, y, y))
            for y in grid
            if y != x
        )

    for _ in range(40):
        table = random_table(rng, 3, 3, 2)
        stable = [each.mix for each in populations(symmetric(table)) if each.stable]
        scaled = {tuple(24 * share for share in mix) for mix in stable}
        assert scaled & set(grid) == {x for x in grid if resists(table, x)}, table
