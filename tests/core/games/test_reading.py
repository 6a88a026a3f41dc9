# ruff: noqa: RUF001
import csv
import io
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.core.errors import UserError
from bot.core.games import parse
from bot.core.games.matrix_game import from_payoffs
from bot.core.games.presets import PRESETS
from bot.core.games.reading.table import readings
from bot.core.games.writing import as_latex, as_nfg, as_text, format_exact
from bot.features.solve.uploads import decoded

ZERO_SUM = from_payoffs([[3, -1], [0, 1]])
BATTLE = from_payoffs([[2, 0], [0, 1]], [[1, 0], [0, 2]])


def payoffs(game):
    return game.row_payoffs, game.column_payoffs


@pytest.mark.parametrize(
    "text",
    [
        "3 -1\n0 1",
        "3,-1\r\n0,1\r\n",
        "3, -1\r0, 1",
        "3\t-1\n0\t1",
        "\t3 -1\n\t0 1",
        "3 \t-1\n0  1",
        "3;-1\n0;1",
        "3 -1;\n0 1;",
        "3 -1,\n0 1",
        "sep=;\n3;-1\n0;1",
        '\ufeff"3","-1"\n"0","1"',
        "3,-1,,\n0,1,,\n,,,\n",
        ",,\n,3,-1\n,0,1",
        "\n\n3 -1\n\n0 1\n\n",
        "3 -1 / 0 1",
        "3 -1/ 0 1",
        "3, -1 / 0, 1",
        "3;-1 / 0;1",
        "3 -1; 0 1",
        "3,-1;0,1",
        "[3 -1; 0 1]",
        "A = [3, -1; 0, 1];",
        "[[3,-1],[0,1]]",
        "A = [[3, -1], [0, 1]]",
        "np.array([[3, -1],\n          [0, 1]])",
        "[[ 3. -1.]\n [ 0.  1.]]",
        "[\n  [\n    3,\n    -1\n  ],\n  [\n    0,\n    1\n  ]\n]",
        "{{3,-1},{0,1}}",
        "((3,-1),(0,1))",
        "[(3,-1),(0,1)]",
        "[3 -1] [0 1]",
        "[3, -1],\n[0, 1]",
        "[3 -1\n 0 1]",
        "| 3 | -1 |\n| 0 | 1 |",
        "| 3 -1 |\n| 0 1 |",
        "| 3 | -1 |\n|---|---|\n| 0 | 1 |",
        "+---+----+\n| 3 | -1 |\n+---+----+\n| 0 | 1 |\n+---+----+",
        "```\n3 -1\n0 1\n```",
        "```text\n3 -1\n0 1```",
        "```3 -1 / 0 1```",
        "`3 -1 / 0 1`",
        "> 3 -1\n> 0 1",
        "+3 \u22121\n0 +1",
        "3\u00a0\u20131\n0\u00a01",
        "３，－１\n０，１",
        "٣ -١\n٠ ١",
        "$3 -$1\n$0 $1",
        "300% -100 %\n0% 1e0",
        "6/2 -1.0\n0/5 .1e1",
        "Game 1\n[3 -1; 0 1]\nFrom lecture 2",
        "Table 2: payoffs to the kicker\n3 -1\n0 1",
        "2x2\n3 -1\n0 1",
        "Homework\n3 -1 / 0 1",
        "3 -1\n0 1\n\nFrom the second lecture",
        "3,-1\n0,1\nSource: a lecture",
        "(3,-3) (-1,1)\n(0,0) (1,-1)",
    ],
)
def test_zero_sum_table_in_many_hands(text):
    assert payoffs(parse(text)) == payoffs(ZERO_SUM)


@pytest.mark.parametrize(
    "text",
    [
        "(2,1) (0,0)\n(0,0) (1,2)",
        "(2, 1), (0, 0)\n(0, 0), (1, 2)",
        "(2,1)(0,0)\n(0,0)(1,2)",
        "( 2 1 ) ( 0 0 )\n( 0 0 ) ( 1 2 )",
        "(2;1);(0;0)\n(0;0);(1;2)",
        "[2,1] [0,0]\n[0,0] [1,2]",
        "2,1 0,0\n0,0 1,2",
        "2, 1   0, 0\n0, 0   1, 2",
        "2,1\t0,0\n0,0\t1,2",
        "2, 1 | 0, 0\n0, 0 | 1, 2",
        '"2,1","0,0"\n"0,0","1,2"',
        '"(2, 1)","(0, 0)"\n"(0, 0)","(1, 2)"',
        "2,1 0,0 / 0,0 1,2",
        "2,1 0,0; 0,0 1,2",
        "(2,1) (0,0)/(0,0) (1,2)",
        "(2,1) (0,0); (0,0) (1,2)",
        "[(2,1) (0,0); (0,0) (1,2)]",
        "[[(2,1),(0,0)],[(0,0),(1,2)]]",
        "[[[2,1],[0,0]],[[0,0],[1,2]]]",
        "[(2,1), (0,0)]\n[(0,0), (1,2)]",
        "| | A | B |\n|-|-|-|\n| A | **2, 1** | 0, 0 |\n| B | 0, 0 | **(1, 2)** |",
    ],
)
def test_pairs_in_many_hands(text):
    assert payoffs(parse(text)) == payoffs(BATTLE)


@pytest.mark.parametrize(
    ("text", "rows", "columns"),
    [
        ("L R\nT 3 -1\nB 0 1", "T|B", "L|R"),
        ("L R / T 3 -1 / B 0 1", "T|B", "L|R"),
        (",L,R;T,3,-1;B,0,1", "T|B", "L|R"),
        ("#a 3 -1\n#b 0 1", "#a|#b", "C1|C2"),
        ("T 3 -1\nB 0 1", "T|B", "C1|C2"),
        ("Top: 3, -1\nBottom: 0, 1", "Top|Bottom", "C1|C2"),
        ("Top [3, -1]\nBottom [0, 1]", "Top|Bottom", "C1|C2"),
        ("  Go left  Go right\nHold out 3 -1\nGive in 0 1", "Hold out|Give in", "Go left|Go right"),
        ("Title,,\n,,\n,L,R,\nT,3,-1,\nB,0,1,", "T|B", "L|R"),
        ("Move;L;R\nT;3;-1\nB;0;1", "T|B", "L|R"),
        ("\tL\tR\nT\t3\t-1\nB\t0\t1", "T|B", "L|R"),
        (',"a, b","c ""d"""\n"two\nlines",3,-1\nB,0,1', "two lines|B", 'a, b|c "d"'),
        ("| | **L** | **R** |\n|:--|--:|--:|\n| **T** | 3 | -1 |\n| **B** | 0 | 1 |", "T|B", "L|R"),
        ("左 右\n上 3 -1\n下 0 1", "上|下", "左|右"),
        (",يسار,يمين\nверх,3,-1\n🪨,0,1", "верх|🪨", "يسار|يمين"),
        (",1,2\n1,3,-1\n2,0,1", "1|2", "1|2"),
        (",10,20\nT,3,-1\nB,0,1", "T|B", "10|20"),
        (",L,R\n10,3,-1\n20,0,1", "10|20", "L|R"),
        ("Price,10,20\n10,3,-1\n20,0,1", "10|20", "10|20"),
        ("Us\\Them 7 5\n9 3 -1\n9.5 0 1", "9|9.5", "7|5"),
        ("A A\nT 3 -1\nB 0 1", "T|B", "1. A|2. A"),
    ],
)
def test_names(text, rows, columns):
    game = parse(text)
    assert payoffs(game) == payoffs(ZERO_SUM)
    assert ("|".join(game.row_names), "|".join(game.column_names)) == (rows, columns)


def test_title_and_sides():
    game = parse("## Shoot-out 2\nKicker \\ Keeper | L | R\nL | 58% | 0.95\nR | 93/100 | ¾")
    assert (game.title, game.sides) == ("Shoot-out 2", ("Kicker", "Keeper"))
    assert [[100 * payoff for payoff in row] for row in game.row_payoffs] == [[58, 95], [93, 75]]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no numbers"),
        ("hello there", "no numbers"),
        ("1 2\n3", "Row 2, on line 2, .* 1, where another row has 2"),
        ("1 2\n3 4 5\n6 7 8", "Row 1, .* 2, where another row has 3"),
        ("Top,2\n1,-7,-9\n6,3,0", "Line 1"),
        ("1,,2\n3,4,5", "Line 1 has an empty cell"),
        (",2\n3,4", "Line 1 has an empty cell"),
        (",-1,2\n0,1,5\n4,4,-2", "Line 1 has an empty cell"),
        ("n/a,1,2\n0,1,5\n4,4,-2", "Line 1 has “n/a”"),
        ("1 x\n3 4\n5 6", "Line 1 has “x”"),
        ("x 2\n3 4\n5 6", "Line 1 has “x 2”"),
        ("Top 1 two\nLow 3 4", "Line 1 has “Top 1 two”"),
        ("T,1..2,3..4\nM,1,2\nB,3,4", "line 1, “T,1..2"),
        ("1 2\n3 (4,5)", "Line 2 has “\\(4,5\\)”, but the table starts with “1”"),
        ("(1,2,3) (4,5,6)\n(1,2,3) (4,5,6)", "Line 1 .* three or more players"),
        ("nan 1\ninf 2", "Line 1 has “nan”"),
        ("1,#DIV/0!\n2,3", "Line 1 has “#DIV/0!”"),
        ("1 2\n3 4/0", "Line 2 .* divides by zero"),
        ("1 10²\n3 4", "Line 1 has “10²”"),
        ("1½ 1\n2½ 4", "Line 1 has “1½”"),
        ("1 2**3\n3 4", "Line 1 has"),
        ("3 1/2 4", "Line 1 has a /"),
        ("1 1e999999999\n2 3", "Line 1 .* 30 digits"),
        ("1 1e-999999999\n2 3", "Line 1 .* 30 digits"),
        ("1 2\n3 " + "9" * 5000, "Line 2 .* 30 digits"),
        ("1 2\n3 1e30", "Row 2 .* 30 digits"),
        ("1e15 2\n3 1e-15", "Row 1 .* common denominator"),
        ("1 2\n" * 26, "26×2, and the limit is 25×25"),
        ("1 2\n" * 5000, "too large"),
        ("1 " * 40_000, "too large"),
        ("1" * 200_000, "too long"),
        ("\n\nTitle\n\n1 2\n3 x", "Line 6 has “x”"),
        ("1 2 / 3 4 / 5", "Row 3, on line 1,"),
        ("Us \\ Them | In | Out\nUp | 3 | -1 | 7\nDown | 0 | 1 | 3", "heading on line 1"),
        ("Us \\ Them In Out\nUp 3 -1 7\nDown 0 1 3", "heading on line 1"),
        ("Firm,High,Low\nHigh,3,-1,7\nLow,0,1,3", "heading on line 1"),
        ("L R\nUp win lose\nDown 3 4", "line 2"),
        (",In,Out\nUp,x,y\nDown,3,4", "Line 1 has “,In,Out”"),
        ("L R\nU 1,2,3 4,5,6\nD 1,2,3 4,5,6", "Line 2 .* three or more players"),
        ("[[(1,2,3),(1,2,3)],[(1,2,3),(1,2,3)]]", "three or more players"),
        ("\n".join(f"{a} {b} {c} 1 2 4" for a in "UD" for b in "LR" for c in "XY"), "three or"),
        ('NFG 1 R "" { "A" "B" "C" } { 1 1 1 } 1 2 3', "three or more players"),
        ("A = [1 2; 3 4]\nB = [1 2 3; 4 5 6]", "Line 2 starts a second table"),
        ('NFG 1 R "" { "A" "B" } { 2 2 }\n1 2 3 4 5 6 7', "stops on line 2"),
        ('NFG 1 R "" { "A" "B" } { 1 1 }\n1 2\n3', "Line 3 has “3”"),
        ('NFG 1 R "" { "A" "B" } { 1 1 } { { "" 1 2 } }\n2', "Line 2 has “2”"),
        ('NFG 1 R "" { "A" "B" } { 99999 99999 }', "the limit is 25×25"),
        ('EFG 2 R "" { "A" "B" }', "game tree, not a table. Give it to /solve"),
        ("np.array([[1, 2], [3, __import__('os').getpid()]])", "can't work out"),
        ("A = [[1, 2], [3, 4]] * 2", "can't work out"),
        ("A = [1 2; 3 4]'", "can't work out"),
        ("A = 2*[1 2; 3 4]", "can't work out"),
        ("\\frac12\\begin{bmatrix}1&2\\\\3&4\\end{bmatrix}", "can't work out"),
        ("\\begin{bmatrix}1&2\\\\3&4\\end{bmatrix}^T", "can't work out"),
        ("\\begin{bmatrix}1&2\\\\\n3&\\sqrt{4}\\end{bmatrix}", "Line 2 .*sqrt"),
        ("\\begin{bmatrix}1&2\\\\3&1\\frac12\\end{bmatrix}", "frac"),
        ("\\begin{bmatrix}1&2\\\\3", "never ends"),
        ("A = [1 2; 3 4]\nB = [5 6; 7 8]\nC = [9 0; 1 2]", "Line 3 starts a third table"),
        ("L R\nIn 1,2 3,4\nOut 5,6 7,8\nStay out of the market 0,2", "Row 3, on line 4"),
        ("L R\nIn 1 2\nOut 5 6\n\nStay out of the market 0", "Line 5 has “Stay out"),
        ("L R\nEnter the whole market 1\nIn 1 2\nOut 5 6", "(?i)line 2"),
        ("U,L,1\nU,R,3\nD,L,5", "each pair of options"),
        ("Move,L,C,R\nT,3,,9\nM,0,1,2\nB,4,2,7", "Line 2 has an empty cell"),
        ("Move,L,R\nT,3,(2)\nB,0,1", "Line 2 has “\\(2\\)”"),
        ("Move,L,R\nT,3,2-\nB,0,1", "Line 2 has “2-”"),
        ("L R / In 1 2 / Out 3 4 / Stay out of it 0", "Line 1 has “Stay out"),
        ("Up 1\nDown 2", "just one row or column"),
        ("A | $4m | $500k\nB | $2m | $1m", "Line 1 has"),
        ("% \\begin{bmatrix}", "no numbers"),
        ("[" * 21 + "1" + "]" * 21, "more than 20 deep"),
        ("A = [[1, 2]]\n" + "A = [A, A, A, A]\n" * 40, "too large"),
        ("A = np.array([[1]])\nk = 99\n" + "k = k * k\n" * 40, "too large"),
    ],
    ids=lambda value: value[:30],
)
def test_refusals_name_the_cause(text, message):
    with pytest.raises(ValueError, match=message):
        parse(text)


def test_limits_are_inclusive():
    assert parse(("9" * 30 + " ") * 25 + ("\n" + "1 " * 25) * 24).shape == (25, 25)
    assert parse(("(1,2) " * 7 + "(0,0)\n") * 8).shape == (8, 8)
    assert parse(("(1,2) " * 24 + "(3,0)\n") * 25).constant_sum == 3


numbers = st.integers(-3, 3).map(Fraction) | st.fractions(-999, 999, max_denominator=20)


@st.composite
def games(draw, smallest=2):
    height, width = draw(st.integers(smallest, 4)), draw(st.integers(smallest, 4))
    row = st.lists(numbers, min_size=width, max_size=width)
    table = st.lists(row, min_size=height, max_size=height)
    return from_payoffs(draw(table), draw(st.none() | table))


@settings(max_examples=60)
@given(
    games(),
    st.sampled_from([" ", "   ", ",", ", ", "\t", ";", " | "]),
    st.sampled_from(["\n", "\r\n", "\n\n", " / "]),
    st.sampled_from(["", "A title\n", "Game 3\n\n"]),
    st.booleans(),
)
def test_any_layout_gives_the_same_payoffs(game, between_cells, between_rows, title, named):
    rows = [
        [
            format_exact(mine) if game.constant_sum == 0 else f"({mine},{theirs})"
            for mine, theirs in zip(*both, strict=True)
        ]
        for both in zip(*payoffs(game), strict=True)
    ]
    if named:
        rows = [["", *game.column_names]] + [[f"r{at}", *row] for at, row in enumerate(rows)]
    text = title + between_rows.join(between_cells.join(row) for row in rows)
    assert payoffs(game) in [payoffs(each.game) for each in readings(text)]


awkward = st.text("ab1 2,;|/\\\"'()[]#*`:.-=>%é上", min_size=1, max_size=8).filter(str.strip)


@settings(max_examples=60)
@given(games(smallest=1), st.lists(awkward, min_size=9, max_size=9))
def test_whatever_is_read_can_be_written_and_read_again(game, names):
    height, width = game.shape
    game = replace(game, row_names=tuple(names[:height]), column_names=tuple(names[4 : 4 + width]))
    read = parse(as_text(replace(game, title=f"A {names[8]}")))
    assert payoffs(read) == payoffs(game)
    assert parse(as_text(read)) == read
    assert payoffs(parse(as_nfg(read))) == payoffs(read)


@pytest.mark.parametrize("key", PRESETS)
@pytest.mark.parametrize("delimiter", ",;\t")
def test_presets_survive_editing_and_a_spreadsheet(key, delimiter):
    game = PRESETS[key]
    assert parse(as_text(game)) == parse(as_latex(game)) == parse(as_nfg(game)) == game
    saved = io.StringIO()
    rows = (line.removeprefix("# ").split(" | ") for line in as_text(game).splitlines())
    csv.writer(saved, delimiter=delimiter).writerows(rows)
    assert parse(saved.getvalue()) == game


PIECES = [
    *' \n\n\t,;|/\\()[]{}"-.%:#=e`½',
    "1",
    "2",
    "0",
    "1 2",
    "(1,2)",
    "Top",
    "---",
    "sep=",
    "٣",
]


@settings(max_examples=200)
@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join) | st.text())
def test_any_text_is_a_game_or_a_message_for_the_player(text):
    with suppress(UserError):
        game = parse(text)
        assert {len(row) for row in game.row_payoffs} == {len(game.column_names)}
        assert payoffs(parse(as_text(game))) == payoffs(game)


@pytest.mark.parametrize(
    ("name", "encoding", "locale"),
    [
        *(("Côté", each, "ru") for each in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-32")),
        ("Côté", "cp1252", "fr"),
        ("Dół", "cp1250", "pl"),
        ("Верх", "cp1251", "ru"),
        ("石头", "cp936", "zh-CN"),
    ],
)
def test_saved_files(name, encoding, locale):
    game = parse(decoded(f"B,3,–1\r\n{name},0,1\r\n".encode(encoding), locale))
    assert (payoffs(game), game.row_names) == (payoffs(ZERO_SUM), ("B", name))


def test_a_backslash_in_the_first_rows_name_does_not_make_it_a_heading():
    game = parse("Ann \\ Bob | L | R\nGo\\stay | 1 | 2\nWait | 3 | 4\nQuit | 5 | 6")
    assert (game.row_names[0], game.column_names) == ("Go\\stay", ("L", "R"))
