"""Whatever rests on a linear programme, against known answers and against scipy's solver."""

import random
from fractions import Fraction as F  # noqa: N817
from itertools import permutations

import numpy as np
import pytest
from scipy.optimize import linprog

from bot.core.games import best_correlated, equilibria, linear_programme, parse, undominated
from bot.core.games.correlated import correlated
from bot.core.games.elimination import Removal, eliminate
from bot.core.games.lifting import PRIME, solve_with_transpose
from bot.core.games.matrix_game import COLUMN, ROW, SIDES, from_payoffs
from bot.core.games.programme import programme
from bot.core.games.replies import earnings, expected_payoffs
from bot.core.games.welfare import security

BIG = 10**29


def random_game(seed, largest=8, zero_sum=False):
    """Narrow ranges give ties, and a repeated row gives degeneracy."""
    rng = random.Random(seed)
    rows, columns = rng.randint(1, largest), rng.randint(1, largest)
    reach = rng.choice((1, 2, 5, 50))
    tables = [
        [[F(rng.randint(-reach, reach), scale) for _ in range(columns)] for _ in range(rows)]
        for scale in (1, rng.choice((1, 3)))
    ]
    if seed % 4 == 0:
        for table in tables:
            table[-1] = table[0]
    return from_payoffs(tables[0], None if zero_sum else tables[1])


def maximin(payoffs):
    rows, columns = payoffs.shape
    return -linprog(
        [0] * rows + [-1],
        A_ub=np.hstack([-payoffs.T, np.ones((columns, 1))]),
        b_ub=np.zeros(columns),
        A_eq=[[1] * rows + [0]],
        b_eq=[1],
        bounds=[(0, None)] * rows + [(None, None)],
    ).fun


def survivors(game):
    """Removes in a different order from the product: all of a side's at once, columns first."""
    left, before = [tuple(range(size)) for size in game.shape], None
    while left != before:
        before = left.copy()
        for side in (COLUMN, ROW):
            table = np.array(game.payoffs(side), dtype=float)[np.ix_(left[side], left[1 - side])]
            kept = zip(left[side], table, strict=True)
            left[side] = tuple(at for at, own in kept if maximin(table - own) < 1e-8)
    return tuple(left)


def disobedience(game):
    """A row for each way to disobey, with its exact gain in each cell."""
    gains = []
    for side in SIDES:
        payoffs = np.array(game.payoffs(side))
        for told, instead in permutations(range(len(payoffs)), 2):
            gain = np.zeros_like(payoffs)
            gain[told] = payoffs[instead] - payoffs[told]
            gains.append((gain if side == ROW else gain.T).ravel())
    return np.array(gains or [[0]])


def checked_total(game):
    table = best_correlated(game)
    chances = np.ravel(table)
    assert np.shape(table) == game.shape
    assert all(type(chance) is F and chance >= 0 for chance in chances)
    assert sum(chances) == 1
    assert all(sum(gain[gain != 0] * chances[gain != 0]) <= 0 for gain in disobedience(game))
    return chances @ np.add(game.row_payoffs, game.column_payoffs).ravel()


def test_gibbons_game_loses_a_column_a_row_and_a_column():
    game = parse("(1,0) (1,2) (0,1) / (0,3) (0,1) (2,0)")
    assert eliminate(game).steps == (
        Removal(COLUMN, 2, (1,), (1,), (0, 1), (1, 0), (2, 1)),
        Removal(ROW, 1, (0,), (1,), (0, 1), (0, 0), (1, 1)),
        Removal(COLUMN, 0, (1,), (1,), (0,), (0,), (2,)),
    )
    assert undominated(game) == ((0,), (1,))


def test_halves_dominate_a_row_that_no_single_row_does():
    [step] = eliminate(parse("(3,0) (0,1) / (0,1) (3,0) / (1,0) (1,0)")).steps
    assert step == Removal(ROW, 2, (0, 1), (F(1, 2),) * 2, (0, 1), (1, 1), (F(3, 2),) * 2)


@pytest.mark.parametrize("seed", range(60))
def test_elimination_agrees_with_scipy_and_every_step_holds(seed):
    game = random_game(seed, 13 if seed % 5 == 0 else 6, zero_sum=seed % 5 == 0)
    assert undominated(game) == survivors(game)
    left = [list(range(size)) for size in game.shape]
    for step in eliminate(game).steps:
        left[step.side].remove(step.option)
        assert set(step.by) <= set(left[step.side])
        assert list(step.against) == left[1 - step.side]
        assert sum(step.mix) == 1
        assert min(step.mix) > 0
        payoffs = np.array(game.payoffs(step.side))[:, step.against]
        assert step.worse == tuple(payoffs[step.option])
        assert step.better == tuple(step.mix @ payoffs[list(step.by)])
        assert all(np.greater(step.better, step.worse))


@pytest.mark.parametrize(("margin", "rows"), [(1, 12), (0, 13), (-1, 13)])
def test_a_margin_in_the_thirtieth_digit_decides(margin, rows):
    table = [[12 * (BIG // 2) * (row == column) for column in range(12)] for row in range(12)]
    game = from_payoffs([*table, [BIG // 2 - margin] * 12])
    assert undominated(game) == (tuple(range(rows)), tuple(range(12)))


def test_correlation_beats_the_mixed_equilibrium_of_chicken():
    game = parse("(6,6) (2,7) / (7,2) (0,0)")
    found = correlated(game)
    assert found.chances == best_correlated(game) == ((F(1, 2), F(1, 4)), (F(1, 4), 0))
    assert found.payoffs == (F(21, 4), F(21, 4))
    assert expected_payoffs(game, equilibria(game)[-1]) == (F(14, 3), F(14, 3))
    assert [(a.option, a.chance, a.belief, a.earnings) for a in found.recommendations] == 2 * [
        (0, F(3, 4), (F(2, 3), F(1, 3)), (F(14, 3), F(14, 3))),
        (1, F(1, 4), (1, 0), (6, 7)),
    ]


@pytest.mark.parametrize("seed", range(60))
def test_the_best_correlated_total_agrees_with_scipy(seed):
    game = random_game(seed, zero_sum=seed % 10 == 0)
    gains = disobedience(game).astype(float)
    totals = np.add(game.row_payoffs, game.column_payoffs).ravel().astype(float)
    best = linprog(-totals, gains, np.zeros(len(gains)), [np.ones(len(totals))], [1])
    total = checked_total(game)
    assert float(total) == pytest.approx(-best.fun, abs=1e-7)
    assert sum(correlated(game).payoffs) == total


@pytest.mark.parametrize("seed", range(8))
def test_payoffs_that_defeat_floats_give_the_total_that_exact_pivots_do(seed, monkeypatch):
    rng = random.Random(seed)
    mine = [[rng.randrange(BIG) for _ in range(4)] for _ in range(4)]
    game = from_payoffs(mine, [[rng.randrange(9) - payoff for payoff in row] for row in mine])
    total = checked_total(game)
    monkeypatch.setattr(linear_programme, "candidate_bases", lambda rows: [])
    assert checked_total(game) == total


@pytest.mark.parametrize("seed", range(10))
def test_wrong_guesses_cannot_change_an_optimum(seed, monkeypatch):
    rng = random.Random(seed)
    problem = [1, 2, 3], [[rng.randint(1, 4) for _ in range(3)] for _ in range(3)], [5, 6, 7]
    right = linear_programme.maximise(*problem)
    guesses = [(rng.sample(range(3), n), rng.sample(range(3), n)) for n in (0, 1, 1, 1, 2, 2, 2, 3)]
    monkeypatch.setattr(linear_programme, "SMALL", 0)
    monkeypatch.setattr(linear_programme, "candidate_bases", lambda rows: guesses)
    found = linear_programme.maximise(*problem)
    assert len({F(int(np.dot(v.primal, problem[0])), v.denominator) for v in (right, found)}) == 1


@pytest.mark.parametrize("size", [1, 2, 5, 12])
def test_lifting_solves_a_system_and_its_transpose(size):
    rng = random.Random(size)
    rows = [[rng.randint(-BIG, BIG) for _ in range(size)] for _ in range(size + 2)]
    table = np.array(rows, dtype=object)
    matrix, right, below = table[2:], table[0], table[1]
    x, y, denominator = solve_with_transpose(matrix, right, below)
    assert denominator > 0
    assert list(matrix @ x) == list(right * denominator)
    assert list(y @ matrix) == list(below * denominator)
    assert solve_with_transpose(matrix * PRIME, right, below) is None


def test_a_correlated_equilibrium_is_refused_past_eight_options():
    with pytest.raises(ValueError, match=r"9×2.*8×8"):
        best_correlated(from_payoffs([[1, 2]] * 9))


@pytest.mark.parametrize("seed", range(30))
def test_security_levels_agree_with_scipy(seed):
    game = random_game(seed)
    for side in SIDES:
        found, payoffs = security(game, side), np.array(game.payoffs(side))
        assert float(found.level) == pytest.approx(maximin(payoffs.astype(float)))
        assert found.earnings == tuple(found.mix @ payoffs)
        assert min(found.earnings) == found.level == max(earnings(game, side, found.threat))
        assert (1 in found.mix) == (max(found.worst_cases) == found.level)


def test_the_safest_mix_in_the_battle_of_the_sexes_is_not_the_equilibrium_mix():
    found = [security(parse("(2,1) (0,0) / (0,0) (1,2)"), side) for side in SIDES]
    assert [each.level for each in found] == [F(2, 3), F(2, 3)]
    assert [each.mix for each in found] == [(F(1, 3), F(2, 3)), (F(2, 3), F(1, 3))]


@pytest.mark.parametrize("seed", range(20))
def test_a_programme_and_its_dual_are_feasible_with_one_optimum(seed):
    game = random_game(seed, 12, zero_sum=True)
    found = programme(game)
    matrix = np.array(found.matrix)
    assert (matrix - found.shift == game.row_payoffs).all()
    assert matrix.min() > 0
    assert min(found.x + found.y) >= 0
    assert max(matrix @ found.y) == 1 == min(found.x @ matrix)
    assert sum(found.x) == sum(found.y) == found.optimum == 1 / (found.value + found.shift)


def test_a_positive_table_is_not_shifted_and_a_general_one_has_no_programme():
    found = programme(parse("2 3 11 / 7 5 2"))
    assert (found.shift, found.optimum, found.y) == (0, F(11, 49), (0, F(9, 49), F(2, 49)))
    assert programme(parse("(2,1) (0,0) / (0,0) (1,2)")) is None
