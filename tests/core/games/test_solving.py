import random
from fractions import Fraction
from itertools import combinations, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.core import games
from bot.core.games import equilibria, parse
from bot.core.games.dominance import Dominated, dominated_options
from bot.core.games.fictitious_play import fictitious_play
from bot.core.games.indifference import indifference
from bot.core.games.matrix_game import COLUMN, ROW, SIDES, from_payoffs
from bot.core.games.minimax import minimax
from bot.core.games.presets import PRESETS
from bot.core.games.replies import earnings, expected_payoffs, pure_equilibria
from bot.core.games.solution import solve


def mixes(*texts):
    return [tuple(tuple(map(Fraction, side.split())) for side in text.split("|")) for text in texts]


def test_public_names():
    tables = {"best_correlated", "equilibria", "parse", "undominated"}
    assert set(games.__all__) == tables | {"parse_tree", "solve_tree"}


KNOWN = {
    "matching-pennies": ("0", "1/2 1/2 | 1/2 1/2"),
    "archers-knights-footmen": ("0", "1/4 1/4 1/2 | 1/4 1/4 1/2"),
    "stag-hunt": ("4", "1 0 | 1 0", "0 1 | 0 1", "3/4 1/4 | 3/4 1/4"),
    "rock-paper-scissors": ("0", "1/3 1/3 1/3 | 1/3 1/3 1/3"),
    "lizard-spock": ("0", "1/5 " * 5 + "|" + " 1/5" * 5),
    "two-by-two": ("3/5", "1/5 4/5 | 2/5 3/5"),
    "cake-cutting": ("-1", "1 0 | 1 0"),
    "prisoners-dilemma": ("-3", "0 1 | 0 1"),
    "chicken": ("-3", "1 0 | 0 1", "0 1 | 1 0", "2/3 1/3 | 2/3 1/3"),
    "battle-of-the-sexes": ("2", "1 0 | 1 0", "0 1 | 0 1", "2/3 1/3 | 1/3 2/3"),
    "no-pure-equilibrium": ("3/2", "1/2 1/2 | 1/2 1/2"),
    "penalty-kick": ("191/240", "23/60 37/60 | 5/12 7/12"),
    "penalty-centre": ("23/30", "1/3 1/3 1/3 | 1/3 1/3 1/3"),
    "penalty-weak-centre": ("7/10", "1/2 0 1/2 | 1/2 0 1/2"),
    "third-and-short": ("167/260", "7/13 6/13 | 9/13 4/13"),
}


@pytest.mark.parametrize("key", PRESETS)
def test_presets(key):
    game, (value, *expected) = PRESETS[key], KNOWN[key]
    assert equilibria(game) == mixes(*expected)
    assert expected_payoffs(game, equilibria(game)[0])[ROW] == Fraction(value)
    assert not solve(game).infinite
    if game.constant_sum is not None:
        assert [minimax(game.row_payoffs).equilibrium] == mixes(*expected)


def test_a_symmetric_penalty_gives_halves():
    assert equilibria(parse("0.3 0.8 / 0.8 0.3")) == mixes("1/2 1/2 | 1/2 1/2")


def test_a_weak_centre_earns_less_than_the_value():
    game = PRESETS["penalty-weak-centre"]
    [(_, keeper)] = equilibria(game)
    assert [10 * earned for earned in earnings(game, ROW, keeper)] == [7, 6, 7]


HALVES, THIRDS = "1/2 0 1/2 0", "1/3 1/3 0 1/3"
SMALL, LARGE = "333333333/1333333333", "1000000000/1333333333"


@pytest.mark.parametrize(
    ("table", "expected", "infinite"),
    [
        (
            "0 1 0 -1 / -1 0 1 1 / 0 -1 0 1 / 1 -1 -1 0",
            [f"{row} | {column}" for row, column in product([HALVES, THIRDS], repeat=2)],
            True,
        ),
        ("(-3,2) (3,7) / (-3,4) (5,2)", ["0 1 | 1 0", "2/7 5/7 | 1 0"], True),
        (
            "(3,3) (3,2) / (2,2) (5,6) / (0,3) (6,1)",
            ["1 0 0 | 1 0", "4/5 1/5 0 | 2/3 1/3", "0 1/3 2/3 | 1/3 2/3"],
            False,
        ),
        (
            "(-1,-1) (-1,-1) (-1,-1) / (0,0) (0,0) (0,0) / (-1,-1) (-1,-1) (-10000,-10000)",
            ["0 1 0 | 1 0 0", "0 1 0 | 0 1 0", "0 1 0 | 0 0 1"],
            True,
        ),
        ("0 0 / 0 0", ["1 0 | 1 0", "1 0 | 0 1", "0 1 | 1 0", "0 1 | 0 1"], True),
        (
            "-100 0 0 -100 / 0 0 0 -100 / -100 0 0 0 / 0 0 0 -33.3333333",
            [f"0 0 {SMALL} {LARGE} | {SMALL} 0 0 {LARGE}"],
            False,
        ),
    ],
)
def test_games_that_trip_other_solvers(table, expected, infinite):
    solution = solve(parse(table))
    assert sorted(solution.equilibria) == sorted(mixes(*expected))
    assert solution.infinite == infinite


def test_the_identity_game_has_an_equilibrium_on_every_set_of_options():
    identity = [[int(row == column) for column in range(8)] for row in range(8)]
    assert len(set(equilibria(from_payoffs(identity, identity)))) == 255


def solved(equations):
    """Gauss-Jordan elimination; None if the system is singular."""
    rows = [list(map(Fraction, row)) for row in equations]
    for at in range(len(rows)):
        rows[at:] = sorted(rows[at:], key=lambda row, at=at: not row[at])
        if not rows[at][at]:
            return None
        pivot = [entry / rows[at][at] for entry in rows[at]]
        rows = [[a - row[at] * b for a, b in zip(row, pivot, strict=True)] for row in rows]
        rows[at] = pivot
    return [row[-1] for row in rows]


def equalising_mixes(game, side):
    """Every mix that is fixed by a support and as many indifferent replies."""
    replies, size = game.payoffs(1 - side), game.shape[side]
    found = set()
    for count in range(1, min(game.shape) + 1):
        for support in combinations(range(size), count):
            for tied in combinations(replies, count):
                equations = [[*(reply[at] for at in support), -1, 0] for reply in tied]
                answer = solved([*equations, [1] * count + [0, 1]])
                if answer and min(answer[:-1]) >= 0:
                    weights = dict(zip(support, answer, strict=False))
                    mix = tuple(weights.get(at, 0) for at in range(size))
                    if max(earnings(game, 1 - side, mix)) == answer[-1]:
                        found.add(mix)
    return found


def is_equilibrium(game, pair):
    earned = expected_payoffs(game, pair)
    return all(
        sum(pair[side]) == 1
        and min(pair[side]) >= 0
        and max(earnings(game, side, pair[1 - side])) == earned[side]
        for side in SIDES
    )


@st.composite
def tables(draw, general=True):
    height, width = draw(st.integers(1, 4)), draw(st.integers(1, 4))
    spread, rng = draw(st.sampled_from([1, 2, 1000])), random.Random(draw(st.integers()))
    return from_payoffs(
        *(
            [
                [Fraction(rng.randint(-spread, spread), 3) for _ in range(width)]
                for _ in range(height)
            ]
            for _ in range(1 + general)
        )
    )


@settings(max_examples=120)
@given(tables() | tables(general=False))
def test_pivoting_agrees_with_support_enumeration(game):
    pairs = product(equalising_mixes(game, ROW), equalising_mixes(game, COLUMN))
    assert sorted(equilibria(game)) == sorted(pair for pair in pairs if is_equilibrium(game, pair))


@settings(max_examples=300)
@given(tables(general=False))
def test_the_final_tableau_tells_whether_the_equilibrium_is_unique(game):
    optimum, solution = minimax(game.row_payoffs), solve(game)
    assert optimum.equilibrium in solution.equilibria
    assert optimum.unique == (len(solution.equilibria) == 1) == (not solution.infinite)


@pytest.mark.parametrize("spread", [0, 1, 10**29])
def test_the_largest_tables_get_one_equilibrium(spread):
    rng = random.Random(spread)
    table = [[rng.randint(-spread, spread) for _ in range(25)] for _ in range(25)]
    game = from_payoffs(table, [[7 - payoff for payoff in row] for row in table])
    [found] = equilibria(game)
    assert is_equilibrium(game, found)


@given(tables())
def test_pure_equilibria_are_the_extreme_ones_without_mixing(game):
    pure = [(x.index(1), y.index(1)) for x, y in equilibria(game) if 1 in x and 1 in y]
    assert pure_equilibria(game) == pure


def test_dominance():
    dilemma = PRESETS["prisoners-dilemma"]
    assert [dominated_options(dilemma, side) for side in SIDES] == [[Dominated(0, 1, True)]] * 2
    game = parse("1 1 / 1 2 / 1 2 / 0 1")
    assert dominated_options(game, ROW) == [Dominated(0, 1, False), Dominated(3, 1, True)]
    assert dominated_options(game, COLUMN) == [Dominated(1, 0, False)]
    assert dominated_options(PRESETS["chicken"], ROW) == []


def test_payoff_lines_cross_at_the_equilibrium():
    row, column = (indifference(PRESETS["two-by-two"], side) for side in SIDES)
    assert (row.crossing, column.crossing) == (Fraction(1, 5), Fraction(2, 5))
    assert {line.at(column.crossing) for line in column.lines} == {Fraction(3, 5)}
    dilemma = indifference(PRESETS["prisoners-dilemma"], ROW)
    assert (dilemma.root, dilemma.crossing) == (2, None)
    assert indifference(parse("1 2 / 3 4"), ROW).root is None


@given(tables(general=False))
def test_fictitious_play_brackets_the_value_at_every_step(game):
    value = expected_payoffs(game, equilibria(game)[0])[ROW]
    for step in fictitious_play(game, 15):
        assert step.lower == -max(earnings(game, COLUMN, step.row_mix)) <= value
        assert step.upper == max(earnings(game, ROW, step.column_mix)) >= value


def test_fictitious_play_closes_in():
    last = fictitious_play(PRESETS["rock-paper-scissors"], 1000)[-1]
    assert last.upper - last.lower < 0.1
    assert last.row_mix == pytest.approx([1 / 3] * 3, abs=0.03)
