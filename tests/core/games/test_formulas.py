import random
from fractions import Fraction

import pytest

from bot.core.errors import UserError
from bot.core.games import parse
from bot.core.games.arithmetic import Formula
from bot.core.games.formulas import expanded
from bot.core.games.replies import pure_equilibria


@pytest.mark.parametrize(
    "text",
    [
        "u1 = q1*(12-q1-q2)\nu2 = q2*(12-q1-q2)\nq1, q2 = 0..12",
        "q1*(12-q1-q2) and q2*(12-q1-q2) for 0 to 12",
        "q1(12-q1-q2), q2(12-q1-q2), q1, q2 from 0 to 12",
        "u1 = 12q1 - q1^2 - q1q2 / u2 = 12q2 − q2² − q1×q2 / q = 0..12",
        "# Cournot\r\nπ₂(q₁, q₂) = q₂·(12 − q₁ − q₂)\r\n"
        "π₁(q₁, q₂) = q₁·(12 − q₁ − q₂)\r\nq₂, q₁ ∈ {0, 1, …, 12}",
        "a = 14, b = 1, c = 2\nQ = q_1 + q_2\nP = a - bQ\n"
        "Ann: (P - c)q_1\nBob: (P - c)q_2\n0 <= q1, q2 <= 12",
        "u1 = q1*[a-q1-q2] u2 = q2*[a-q1-q2] a = 12 q1, q2 = 0..12",
        "Cournot duopoly\nu1 = x(12-x-y)\nu2 = y(12-x-y)\ny = 0..12\nx = 0,1,2,...,12",
        "x in 0..12; y in 0..12; x(12-x-y); y(12-x-y)",
        "```\nFirm 1: q1 (12 - q1 - q2)\nFirm 2: q2 (12 - q1 - q2)\nq1 and q2 from 0 to 12.\n```",
    ],
)
def test_cournot_as_students_type_it(text):
    game = parse(text)
    assert game.row_payoffs == tuple(tuple(a * (12 - a - b) for b in range(13)) for a in range(13))
    assert game.payoffs(1) == game.row_payoffs
    assert game.row_names == game.column_names == tuple(map(str, range(13)))
    assert pure_equilibria(game) == [(3, 5), (4, 4), (5, 3)]


@pytest.mark.parametrize(
    "form",
    [
        "(A-2)(10-A) if A < B else (A-2)(10-A)/2 if A = B else 0",
        "if A<B then (A-2)*(10-A) else if A==B then 0.5(A-2)(10-A) else 0",
        "(A-2) max(0, 10-A) ((A<B) + (A≤B and A≥B)/2)",
    ],
)
def test_bertrand(form):
    first, second = (form.replace("A", a).replace("B", b) for a, b in (("p1", "p2"), ("p2", "p1")))
    game = parse(f"u1 = {first}\nu2 = {second}\np1, p2 = 0..10")
    assert game.row_payoffs[5][4:7] == (0, Fraction(15, 2), 15)
    assert pure_equilibria(game) == [(2, 2), (3, 3)]


def test_typeset_numbers_keep_their_value():
    assert parse("V=2; 1½V V¹⁰ / 10%V -V²").row_payoffs == ((3, 1024), (Fraction(1, 5), -4))


def test_each_side_has_its_own_range():
    game = parse("u1 = |x - y|; u2 = -u1; x = 0..20 step 10; y in {1, 3, ..., 5}")
    assert (game.sides, game.constant_sum) == (("x", "y"), 0)
    assert game.row_payoffs == ((1, 3, 5), (9, 7, 5), (19, 17, 15))
    assert parse("u1 = 2x; u2 = y; x in {1, 5}; y = 0,1,7").row_payoffs == ((2,) * 3, (10,) * 3)


@pytest.mark.parametrize(
    "text",
    [
        "V = 4\nC = 8\n((V-C)/2, (V-C)/2) (V, 0)\n(0, V) (V/2, V/2)",
        "((V-C)/2,(V-C)/2) (V,0) / (0,V) (V/2,V/2) with V=4, C=8",
        "V=4; C=8; (V - C)/2, (V - C)/2  V, 0; 0, V  0.5V, ½V",
        "| | Hawk | Dove |\n|-|-|-|\n| Hawk | (V−C)/2, (V−C)/2 | V, 0 |\n"
        "| Dove | 0, V | V/2, V/2 |\nwhere V=4 and C=8",
        "T=4, R=2, P=-2, S=0\nRow \\ Column | L | R\nT | (P,P) | (T,S)\nB | (S,T) | (R,R)",
        "T=4 R=2 P=-2 S=0\n  L R\nT P,P T,S\nB S,T R,R",
    ],
)
def test_constants_in_cells(text):
    game = parse(text)
    assert game.row_payoffs == game.payoffs(1) == ((-2, 4), (0, 2))


@pytest.mark.parametrize(
    ("formula", "cause"),
    [
        ("1/2x", "two things"),
        ("x/2(y+1)", "two things"),
        ("2^-x y", "two things"),
        ("x 2", "two things"),
        ("0,5*x", "decimals with a point"),
        ("x*(y", "can't read"),
        ("x//y", "can't read"),
        ("x.real + y", "can't read"),
        ("max(x) + y", "can't read"),
        ("x if x < y", "can't read"),
        ("x/y", "divides by zero"),
        ("x^0.5", "whole number"),
        ("x + 9^9^9", "whole number"),
        ("x + (9^99)^99", "too long"),
        ("x+" * 150 + "y", "200 characters"),
        ("x - c", "c has no value"),
        ("x + u1", "u1 has no value"),
    ],
)
def test_a_faulty_formula_is_refused_with_its_cause(formula, cause):
    with pytest.raises(UserError, match=cause):
        parse(f"u1 = {formula}\nu2 = x*y\nx, y = 0..3")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("u1 = x*y; u2 = x+y", "whole numbers that each"),
        ("x*y; x, y = 0..3", "formula for each side"),
        ("q1*(9-q1-q2)\nq2*(9-q1-q2)", "whole numbers that each"),
        ("x*y; x+y; x, y = {0, 1, 5, ..., 7}", "whole numbers that each"),
        ("q2*(3-q1); q1*(5-q2); 0..3", "u1 = "),
        ("a*b; a+b; 0..3", "whole numbers that each"),
        ("x*y; x+y; x, y = 0..999999999", "limit is 25×25"),
        ("c = 1; c = 2; x*c; y*c; 0..3", "c is given two values"),
        ("V=4; (V-C)/2 V / 0 V/2", "C has no value"),
        ("T=5, S=0, P=1; R S / T P", "R has no value"),
        ("T=5, R=3, P=1; R S / T P", "S has no value"),
        ("T=5, P=1; R S / T P", "R has no value"),
        ("V=4, V=5; V 0 / 0 V", "V is given two values"),
    ],
)
def test_an_incomplete_game_is_refused_with_its_cause(text, cause):
    with pytest.raises(UserError, match=cause):
        parse(text)


@pytest.mark.parametrize(
    "text",
    [
        "A = [1 2; 3 4]\nB = -A",
        "A <- matrix(c(1,2,3,4), nrow=2)",
        "UL = 5, 5\nUR = 0, 1",
        "x | p=1 | p=2\np=1 | 3 | 4\np=2 | 5 | 6",
        "Prices 1 to 2\nLow (1,2) (3,4)\nHigh (5,6) (7,8)",
        "# With T=5\nRow \\ Column | L | R\nT | 1 | 2\nB | 3 | 4",
    ],
)
def test_other_tables_are_left_alone(text):
    assert expanded(text) == text


def test_random_expressions_have_the_value_they_were_built_with():
    rng, values = random.Random(4), {"x": Fraction(3), "q1": Fraction(-2, 7)}

    def build(depth):
        if not depth:
            return rng.choice([*values.items(), ("0.1", Fraction(1, 10)), ("12", 12)])
        (a, x), (b, y) = build(depth - 1), build(rng.randrange(depth))
        forms = [(f"({a}+{b})", x + y), (f"({a} - {b})", x - y), (f"(({a})({b}))", x * y)]
        forms += [(f"(-{a}^2)", -(x**2)), (f"min({a}, {b})", min(x, y)), (f"(2({a}))", 2 * x)]
        return rng.choice([*forms, (f"({a}/7)", Fraction(x) / 7)])

    for _ in range(300):
        text, value = build(3)
        assert Formula(text, values).at(values) == value, text


def test_any_jumble_is_worked_out_or_refused():
    rng = random.Random(5)
    pieces = [*"xyV20()()+-*/^,=<;|'\\\0٣", ".5", "..", "if", "else", "then", "min", "abs", "and"]
    outcomes = set()
    for _ in range(1500):
        jumble = rng.choice(["", " "]).join(rng.choices(pieces, k=rng.randint(1, 6)))
        for text in (f"u1 = {jumble}\nu2 = x*y\nx, y = 0..1", f"V=4\n{jumble} V\n1 2"):
            try:
                outcomes.add(type(expanded(text)))
            except UserError:
                outcomes.add(UserError)
    assert outcomes == {str, UserError}


@pytest.mark.parametrize(
    ("text", "spare"),
    [
        ("u1 = 2x - y\nu2 = 2y - x\nx, y = 0..3\nx + y <= 4", "x [+] y <= 4"),
        ("u1 = x(4-y)\n- 2x\nu2 = y(4-x)\nx, y = 0..2", "- 2x"),
    ],
)
def test_no_line_of_a_formula_is_dropped(text, spare):
    with pytest.raises(UserError, match=f"“{spare}” is not part of either"):
        parse(text)


@pytest.mark.parametrize("labels", [("uA", "uB"), ("u1(a, b)", "u2(a, b)")])
def test_labels_say_who_chooses_what_whichever_range_is_first(labels):
    game = parse("{} = 2a - b\n{} = a*b\nb = 0..1\na = 0..2".format(*labels))
    assert (game.sides, game.row_payoffs) == (("a", "b"), ((0, -1), (2, 1), (4, 3)))
