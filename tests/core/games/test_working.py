"""Graphs, efficient cells, dilemmas and the fate of fictitious play."""

import random
from fractions import Fraction as F  # noqa: N817
from itertools import pairwise, product

import numpy as np
import pytest

from bot.core.games import equilibria, parse
from bot.core.games.convergence import Verdict, convergence
from bot.core.games.dilemma import dilemma
from bot.core.games.graphical import graphical, reply_curves
from bot.core.games.matrix_game import COLUMN, ROW, SIDES, from_payoffs
from bot.core.games.presets import PRESETS
from bot.core.games.replies import earnings, expected_payoffs, pure_equilibria
from bot.core.games.welfare import pareto

SHAPLEY = from_payoffs([[1, 0, 0], [0, 1, 0], [0, 0, 1]], [[0, 1, 0], [0, 0, 1], [1, 0, 0]])


def table(rng, rows, columns, reach=3):
    return [[rng.randint(-reach, reach) for _ in range(columns)] for _ in range(rows)]


def test_the_graphical_method_finds_the_top_of_the_lower_envelope():
    graph = graphical(parse("2 3 11 / 7 5 2"))
    assert graph.envelope == ((0, 2), (F(3, 11), F(49, 11)), (F(2, 3), F(11, 3)), (1, 2))
    assert (graph.mixer, graph.optimum, graph.value) == (ROW, (F(3, 11), F(3, 11)), F(49, 11))
    assert (graph.active, graph.reply) == ((1, 2), (0, F(9, 11), F(2, 11)))


@pytest.mark.parametrize(
    ("text", "row", "column", "value"),
    [
        ("3 -1 / 0 1", F(1, 5), F(2, 5), F(3, 5)),
        ("-1 1 / -10 10", 1, 1, -1),
        ("(0.58,0.42) (0.95,0.05) / (0.93,0.07) (0.70,0.30)", F(23, 60), F(5, 12), F(191, 240)),
        ("0.55 0.85 / 0.75 0.40", F(7, 13), F(9, 13), F(167, 260)),
    ],
)
def test_known_two_by_two_graphs(text, row, column, value):
    graph = graphical(parse(text))
    assert (graph.optimum, graph.reply[0], graph.value) == ((row, row), column, value)


@pytest.mark.parametrize("seed", range(60))
def test_a_graph_agrees_with_the_equilibria(seed):
    rng = random.Random(seed)
    game = from_payoffs(table(rng, *rng.sample((2, rng.randint(1, 7)), 2)))
    graph, found = graphical(game), equilibria(game)
    chances = [mixes[graph.mixer][0] for mixes in found]
    assert graph.optimum == (min(chances), max(chances))
    assert graph.value == expected_payoffs(game, found[0])[ROW]
    assert graph.reply in [mixes[1 - graph.mixer] for mixes in found]
    assert set(np.flatnonzero(graph.reply)) <= set(graph.active)
    worst = min if graph.mixer == ROW else max
    for (p0, y0), (p1, y1) in pairwise(graph.envelope):
        assert worst(line.at((p0 + p1) / 2) for line in graph.lines) == (y0 + y1) / 2


def test_working_that_does_not_fit_the_table_is_absent():
    assert graphical(PRESETS["chicken"]) is None
    assert graphical(PRESETS["rock-paper-scissors"]) is None
    assert reply_curves(SHAPLEY) is None
    assert dilemma(SHAPLEY) is None


def test_reply_curves_of_the_battle_of_the_sexes():
    row, column = reply_curves(parse("(2,1) (0,0) / (0,0) (1,2)"))
    assert row.path == ((0, 0), (0, F(1, 3)), (1, F(1, 3)), (1, 1))
    assert column.path == ((0, 0), (F(2, 3), 0), (F(2, 3), 1), (1, 1))
    assert (row.switch, column.switch) == (F(1, 3), F(2, 3))


def test_a_curve_holds_exactly_the_best_replies_whatever_the_ties():
    grid = [F(sixths, 6) for sixths in (0, 1, 2, 3, 4, 6)]
    for a, b, c, d in product(range(3), repeat=4):
        game = from_payoffs([[a, b], [c, d]], [[a, c], [b, d]])
        for (side, curve), point in product(enumerate(reply_curves(game)), product(grid, grid)):
            own, other = point[side], point[1 - side]
            first, second = earnings(game, side, (other, 1 - other))
            drawn = curve.always_indifferent or any(
                all(min(u, v) <= at <= max(u, v) for at, u, v in zip(point, *ends, strict=True))
                for ends in pairwise(curve.path)
            )
            assert drawn == (first == second or own == (first > second))


@pytest.mark.parametrize("seed", range(30))
def test_efficient_cells_meet_the_definition(seed):
    rng = random.Random(seed)
    pairs = np.dstack([table(rng, 3, 4, reach=2) for _ in SIDES])
    found = pareto(from_payoffs(pairs[..., 0].tolist(), pairs[..., 1].tolist()))
    cells = list(np.ndindex(3, 4))

    def beats(one, other):
        return all(pairs[one] >= pairs[other]) and any(pairs[one] > pairs[other])

    assert found.efficient == tuple(c for c in cells if not any(beats(o, c) for o in cells))
    assert sorted([*found.efficient, *dict(found.improvements)]) == cells
    assert all(beats(by, cell) and by in found.efficient for cell, by in found.improvements)


@pytest.mark.parametrize(("row", "column"), list(product(range(2), repeat=2)))
def test_a_lopsided_dilemma_is_found_wherever_cooperation_stands(row, column):
    tables = np.roll([[[3, 0], [5, 1]], [[2, 9], [-1, 0]]], (row, column), axis=(1, 2))
    found = dilemma(from_payoffs(*tables.tolist()))
    assert [(s.cooperate, s.defect) for s in found.sides] == [(row, 1 - row), (column, 1 - column)]
    assert [side.critical_discount for side in found.sides] == [F(1, 2), F(7, 9)]
    assert found.critical_discount == F(7, 9)


def test_only_a_dilemma_for_both_sides_counts():
    assert dilemma(PRESETS["prisoners-dilemma"]).critical_discount == F(1, 3)
    assert dilemma(PRESETS["chicken"]) is None
    assert dilemma(parse("(4,4) (0,3) / (3,0) (3,3)")) is None
    assert dilemma(parse("(3,3) (0,2) / (5,0) (1,1)")) is None


@pytest.mark.parametrize("opening", [(0, 0), (1, 2), (2, 0)])
def test_shapleys_game_cycles_in_ever_longer_runs(opening):
    assert equilibria(SHAPLEY) == [((F(1, 3),) * 3,) * 2]
    found = convergence(SHAPLEY, opening=opening)
    assert found.verdict is Verdict.NEVER
    assert found.reachable == ((0, 0), (0, 1), (1, 1), (1, 2), (2, 0), (2, 2))
    lengths = [length for _, length in found.runs]
    assert sum(lengths) == 1000
    assert all(earlier < later for earlier, later in pairwise(lengths[4:-1]))
    assert max(found.gains) > F(1, 10)


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        ("(-1,-1) (-5,0) / (0,-5) (-3,-3)", Verdict.LOCKED),
        ("0 -1 1 / 1 0 -1 / -1 1 0", Verdict.CONSTANT_SUM),
        ("(1,2) (2,1) / (2,0) (1,1)", Verdict.TWO_BY_TWO),
        ("(1,0) (0,2) (0,-1) / (0,1) (1,0) (0,-1)", Verdict.UNKNOWN),
    ],
)
def test_each_verdict_needs_its_own_proof(text, verdict):
    found = convergence(parse(text))
    assert found.verdict is verdict
    assert 0 <= min(found.gains) <= max(found.gains) < F(1, 10)


@pytest.mark.parametrize("seed", range(40))
def test_longer_play_bears_out_what_a_short_run_claimed(seed):
    rng = random.Random(seed)
    shape = rng.randint(1, 4), rng.randint(1, 4)
    game = from_payoffs(table(rng, *shape), table(rng, *shape))
    early, late = convergence(game, 4), convergence(game, 100)
    assert {step.cell for step in late.steps[3:]} <= set(early.reachable)
    if early.verdict is Verdict.LOCKED:
        assert early.reachable[0] in pure_equilibria(game)
    assert late.steps[-1].column_mix[0] == F(sum(not s.cell[COLUMN] for s in late.steps), 100)
