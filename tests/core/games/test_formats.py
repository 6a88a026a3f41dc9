"""Each format is read as it was meant, and a text with two meanings is asked about."""

import pickle
import random
import re
from dataclasses import replace
from fractions import Fraction

import pytest

from bot.core.errors import UserError
from bot.core.games import parse
from bot.core.games.matrix_game import from_payoffs
from bot.core.games.reading.result import AmbiguousTableError, Kind
from bot.core.games.reading.table import readings
from bot.core.games.spelling import in_ascii, respelled
from bot.core.games.writing import as_latex, as_nfg, as_text
from tests.core.games.tables import WITH_NAMES, WITHOUT_NAMES, random_game


def table(game):
    """The payoffs in short, as "1 2 / 3 4" or "1,5 2,6 / 3,7 4,8"."""
    zero_sum = game.constant_sum == 0
    return " / ".join(
        " ".join(f"{a}" if zero_sum else f"{a},{b}" for a, b in zip(*both, strict=True))
        for both in zip(game.row_payoffs, game.column_payoffs, strict=True)
    )


@pytest.mark.parametrize(
    "text",
    [
        "Column player's payoffs:\n5 6\n7 8\n\nRow player's payoffs:\n1 2\n3 4",
        "A =\n\n  1 2\n  3 4\n\nB =\n\n  5 6\n  7 8",
        "A: 1 2 / 3 4\nB: 5 6 / 7 8",
        "A = [1 2; 3 4]; B = -[-5 -6; -7 -8];",
        "Row player: [[1,2],[3,4]]\nColumn player: [[5,6],[7,8]]",
        "Bi matrix game with payoff matrices:\n\nRow player:\n[[1 2]\n [3 4]]\n\n"
        "Column player:\n[[5 6]\n [7 8]]",
        ">>> B\narray([[5, 6],\n       [7, 8]])\n>>> A\narray([[1, 2],\n       [3, 4]])",
        '{"B": [[5, 6], [7, 8]], "A": [[1, 2], [3, 4]]}',
        "A, B = [[1, 2], [3, 4]], [[5, 6], [7, 8]]",
        "rows = [[1, 2], [3, 4]]\nA = np.array(rows)\nB = np.array([[5, 7], [6, 8]]).T",
        "import nashpy as nash\nX = np.array([[5, 6], [7, 8]])  # theirs\n"
        "Y = np.array([[2, 4], [6, 8]], dtype=float) / 2\ngame = nash.Game(Y, X)\n"
        "for each in game.support_enumeration():\n    print(each)",
        "2 2\n1 2\n3 4\n\n5 6\n7 8\n\n* A remark",
        'NFG 1 D "" { "A" "B" } { { "T" "B" } { "L" "R" } } "A remark" 1 5 3 7 2 6 4.0 16/2',
        'NFG 1 R "" { "A" "B" } { 2 2 }\n'
        '{ { "w" 4, 8 } { "x" 1 5 } { "y" 2 6 } { "z" 3 7 } } 2 4 3 1',
        r"\[A=\begin{pmatrix}1&2\\3&4\end{pmatrix},\quad B=\begin{pmatrix}5&6\\7&8\end{pmatrix}\]",
        r"\begin{array}{c|cc} & L & R \\ \hline "
        r"T & 1,5 & 2,6 \\ B & 3,7 & \underline{4},8^*\end{array}",
        "1 , 5  2 , 6\n3 , 7  4 , 8",
        "T 1 ,5 2 ,6\nB 3 ,7 4 ,8",
        "\tL\tR\nT\t1 5\t2 6\nB\t3 7\t4 8",
        "Us,Them,Ours,Theirs\nT,L,1,5\nB,R,4,8\nT,R,2,6\nB,L,3,7",
    ],
)
def test_two_sets_of_payoffs(text):
    assert table(parse(text)) == "1,5 2,6 / 3,7 4,8"


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize(
    "form",
    [
        "{} player\n{} {}\n{} {}",
        "{} player: {} {} / {} {}",
        "{} player payoffs = [{} {}; {} {}]",
        "{} player\n\\begin{{pmatrix}}{}&{}\\\\{}&{}\\end{{pmatrix}}",
    ],
)
def test_each_matrix_goes_to_the_side_that_it_names(form, order):
    both = [form.format("Row", 1, 2, 3, 4), form.format("Column", 5, 6, 7, 8)]
    assert table(parse("\n".join(both[::order]))) == "1,5 2,6 / 3,7 4,8"


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("sides", [("Row", "Column"), ("Player 1", "Player 2"), ("P1", "P2")])
@pytest.mark.parametrize(
    "form",
    [
        "{}\n{} {}\n{} {}",
        "{} (row by column):\n{} {}\n{} {}",
        "{}\n[[{}, {}], [{}, {}]]",
        "The {} side has M = [{} {}; {} {}]",
    ],
)
def test_labels_that_the_manual_lacks_only_order_the_proposal(form, sides, order):
    both = [form.format(sides[0], 1, 2, 3, 4), form.format(sides[1], 5, 6, 7, 8)]
    first = readings("\n".join(both[::order]))[0]
    assert (table(first.game), first.sure) == ("1,5 2,6 / 3,7 4,8", False)


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("[[ 7,-1, 2,-6]\n [ 0,-5, 3,-2]]", "7 -1 2 -6 / 0 -5 3 -2"),
        ("[[3 -1], [0 -1]]", "3 -1 / 0 -1"),
        ("M = -numpy.array([[1/3, 0.1], [0, 1_000]])", "-1/3 -1/10 / 0 -1000"),
        ("Our game\nM = -np.array([[1, 2], [3, 4]])", "-1 -2 / -3 -4"),
        (
            ">>> M = np.array([[1, 2],\n...   [3, 4]])\n>>> M\narray([[1, 2],\n  [3, 4]])",
            "1 2 / 3 4",
        ),
        (
            r"$-\left[\begin{matrix}\frac34 & -\dfrac{1}{2}\\0{,}5 & 10\%\end{matrix}\right]$",
            "-3/4 1/2 / -1/2 -1/10",
        ),
        ("In [3]: M\nOut[3]:\narray([[1, 2],\n  [3, 4]])", "1 2 / 3 4"),
        (">>> M = np.array([[1/3], [2]])\n>>> M\narray([[0.33333333], [2.]])", "1/3 / 2"),
        ("−np.array([[1, −2], [3, 4]], dtype=float)", "-1 2 / -3 -4"),
        ("1 & 2 \\\\\n3 & 4", "1 2 / 3 4"),
        (";L;R\nT;1.234,5;-2\nB;0,25;3 €", "2469/2 -2 / 1/4 3"),
        (";L;R\nT;1,5;-2,3\nB;0,2;3,7", "3/2 -23/10 / 1/5 37/10"),
        ("0,05\t0,95\n0,93\t0,70", "1/20 19/20 / 93/100 7/10"),
        ("1\u202f500 2\n3\u202f000 4", "1500 2 / 3000 4"),
        ("1,0 1,2 0,1\n0,3 0,1 2,0", "1,0 1,2 0,1 / 0,3 0,1 2,0"),
        ("3/3 0/5\n5/0 1/1", "3,3 0,5 / 5,0 1,1"),
        ("3/2 1/4\n5/3 2/7", "3/2 1/4 / 5/3 2/7"),
        ("1.000 0.500\n200 2.000", "1 1/2 / 200 2"),
        ("A,1,2\nB,3,4\nTotal,4,7", "1 2 / 3 4 / 4 7"),
        ("1 0 0\n0 1 0", "1 0 0 / 0 1 0"),
        ("\tL\tR\nBuy 1\t3\t-1\nSell 2\t0\t1", "3 -1 / 0 1"),
        ("1 2\n3 4\n5 6", "1 2 / 3 4 / 5 6"),
        (";L;R\nT;0,5;1,25\nB;4,75;2,5", "1/2 5/4 / 19/4 5/2"),
        ("\t20\t10\n20\t5\t8\n10\t2\t6", "5 8 / 2 6"),
        ("High Low\nHigh 9;9 2;15\nLow 15;2 5;5", "9,9 2,15 / 15,2 5,5"),
    ],
)
def test_no_question_is_needed(text, meant):
    assert table(parse(text)) == meant


@pytest.mark.parametrize(
    ("text", "kinds", "meant"),
    [
        ("1 2\n3 4\n\n5 6\n7 8", "TWO_TABLES PLAIN", "1,5 2,6 / 3,7 4,8"),
        ("Game 1\n1 2\n3 4\nGame 2\n5 6\n7 8", "TWO_TABLES FIRST_TABLE SECOND_TABLE", "5 6 / 7 8"),
        ("2 2\n1 2\n3 4\n5 6\n7 8", "SIZE_FIRST PLAIN", "1,5 2,6 / 3,7 4,8"),
        ("1 5 | 2 6\n3 7 | 4 8", "PLAIN PAIRS TWO_TABLES", "1,5 2,6 / 3,7 4,8"),
        ("1,5 2,6\n3,7 4,8", "PAIRS DECIMALS", "3/2 13/5 / 37/10 24/5"),
        ("0,3\t1,0\n0,4\t0,2", "PAIRS DECIMALS", "3/10 1 / 2/5 1/5"),
        ("1,5;2,6\n3,7;4,8", "PAIRS DECIMALS", "1,5 2,6 / 3,7 4,8"),
        (
            "Ours\n[[1, 5], [2, 6]]\n[[3, 7], [4, 8]]\nFrom a book",
            "TWO_TABLES PAIRS",
            "1,5 2,6 / 3,7 4,8",
        ),
        ("2,1;0,0\n0,0;1,2", "PAIRS DECIMALS", "2,1 0,0 / 0,0 1,2"),
        ("$1,000 $500\n$250 $4,000", "DECIMALS THOUSANDS", "1000 500 / 250 4000"),
        ("3.000 -200\n700 1.250", "DECIMALS THOUSANDS", "3000 -200 / 700 1250"),
        ("2.000 0\n-1.500 3.000", "DECIMALS THOUSANDS", "2000 0 / -1500 3000"),
        ("0,58\t1,0\n0,93\t0,7", "PAIRS DECIMALS", "29/50 1 / 93/100 7/10"),
        ("3 0\n5 1\n---\n3 5\n0 1", "TWO_TABLES PLAIN", "3,3 0,5 / 5,0 1,1"),
        ("CC 3 3\nCD 0 5\nDC 5 0\nDD 1 1", "PLAIN OUTCOMES", "3,3 0,5 / 5,0 1,1"),
        ("3/3 1/5\n5/1 2/2", "FRACTIONS PAIRS", "3,3 1,5 / 5,1 2,2"),
        (" 7,-1, 2,-6\n 0,-5, 3,-2", "PAIRS PLAIN", "7 -1 2 -6 / 0 -5 3 -2"),
        (
            "Stay in Go out 1 5\nStay in Wait 2 6\nGo Go out 3 7\nGo Wait 4 8",
            "PLAIN PAIRS",
            "1,5 2,6 / 3,7 4,8",
        ),
        ("L R Worst\nT 5 -2 -2\nB -1 4 -1", "PLAIN WITHOUT_SUMMARY", "5 -2 / -1 4"),
        (",L,R,Razem\nT,5,-2,3\nB,1,4,5", "PLAIN WITHOUT_SUMMARY", "5 -2 / 1 4"),
        ("A,1,2\nB,3,4\nTotal,4,6", "PLAIN WITHOUT_SUMMARY", "1 2 / 3 4"),
        ("Top 1, 2, 7\nLow 4, 5, 6", "PLAIN", "1 2 7 / 4 5 6"),
        ("Bid 10 3 -1\nBid 20 0 1", "PLAIN NUMBERS_AS_NAMES", "3 -1 / 0 1"),
        ("| 1 | 2 |\n|---|---|\n| 3 | -1 |\n| 0 | 1 |", "PLAIN NUMBERS_AS_NAMES", "3 -1 / 0 1"),
        (";L;R\nT;5,2;1,3\nB;4,1;2,6", "PAIRS DECIMALS", "5,2 1,3 / 4,1 2,6"),
        ("2|1 0|0\n0|0 1|2", "PLAIN PAIRS", "2,1 0,0 / 0,0 1,2"),
        ("Price 10 20\nLow 5 8\nHigh 2 6", "PLAIN NUMBERS_AS_NAMES", "5 8 / 2 6"),
        ("{{1,-2, 3,4},{0,1, 2,2}}", "PAIRS PLAIN", "1 -2 3 4 / 0 1 2 2"),
        ("Rows choose first\n1 2 3\n4 5 6", "PLAIN TITLE", "1 2 3 / 4 5 6"),
        ("Fight Give Up\nIn 1 2\nOut 3 4", "COLUMN_NAMES TITLE", "1 2 / 3 4"),
    ],
)
def test_two_meanings_are_asked_about(text, kinds, meant):
    with pytest.raises(AmbiguousTableError) as caught:
        parse(text)
    error = pickle.loads(pickle.dumps(caught.value))  # As it comes back from the worker.
    assert {each.kind for each in error.readings} >= {Kind[kind] for kind in kinds.split()}
    assert meant in [table(each.game) for each in error.readings]
    for each in error.readings:
        assert each.kind.value in str(error)
        assert parse(as_text(each.game)) == parse(as_latex(each.game)) == each.game


@pytest.mark.parametrize(
    ("heading", "rows", "columns"),
    [
        ("Enter Stay Out", ("Enter", "Stay Out"), ("Enter", "Stay Out")),
        ("Kicker Near Far", ("Near", "Far"), ("Near", "Far")),
        ("Kind Mean", ("Kind", "Mean"), ("Kind", "Mean")),
    ],
)
def test_names_of_several_words(heading, rows, columns):
    game = parse(f"{heading}\n{rows[0]} 1 2\n{rows[1]} 3 4")
    assert (game.row_names, game.column_names) == (rows, columns)


@pytest.mark.parametrize(
    "text",
    [
        "| | | Bob | |\n|-|-|-|-|\n| | | L | R |\n| Ann | T | 1 | 2 |\n| | B | 3 | 4 |",
        ",,Bob,Bob\n,,L,R\nAnn,T,1,2\nAnn,B,3,4",
        "\tBob\nAnn\tL\tR\nT\t1\t2\nB\t3\t4",
        "\\begin{game}{2}{2}[Ann][Bob]\n& $L$ & $R$\\\\\n$T$ & 1 & 2\\\\\n$B$ & 3 & 4\n\\end{game}",
        r"""\begin{tabular}{cc|c|c|} % Two players
        & \multicolumn{1}{c}{} & \multicolumn{2}{c}{\textbf{Bob}} \\
        & & L & R \\ \cline{3-4}
        \multirow{2}*{Ann} & T & 1 & 2 \\ & B & 3 & 4 \\ \end{tabular}""",
    ],
)
def test_players_beside_their_options(text):
    plain = from_payoffs([[1, 2], [3, 4]])
    names = {"row_names": ("T", "B"), "column_names": ("L", "R"), "sides": ("Ann", "Bob")}
    assert parse(text) == replace(plain, **names)


def test_a_first_word_that_may_be_a_player_is_asked_about():
    found = [each.game for each in readings("Bob\nC D\nAnn C 3,3 0,5\nD 5,0 1,1")]
    assert [(game.sides[0], *game.row_names) for game in found] == [
        ("Row", "Ann C", "D"),
        ("Ann", "C", "D"),
    ]
    for first in ("Stay Home", "Go left"):
        assert parse(f"C D\n{first} 3 0\nD 5 1").row_names == (first, "D")


@pytest.mark.parametrize(
    ("text", "title", "notes"),
    [
        ("Econ 101\n1 2\n3 4", "Econ 101", ()),
        ("L R\nT 1 2\nB 3 4\nA day at sea", "A day at sea", ()),
        ("1 2\n3 4\n# Figure 2.1", "Figure 2.1", ()),
        (
            "# Week 2\nDue soon\n\n1 2\n# 0 0\n3 4\n\nGood luck",
            "Week 2",
            ("Due soon", "0 0", "Good luck"),
        ),
    ],
)
def test_prose_is_kept_as_a_title_or_a_note(text, title, notes):
    [reading] = readings(text)
    assert (table(reading.game), reading.game.title, reading.notes) == ("1 2 / 3 4", title, notes)


def meaning(game, named):
    return game.row_payoffs, game.column_payoffs, named and (game.row_names, game.column_names)


@pytest.mark.parametrize("form", WITH_NAMES | WITHOUT_NAMES)
def test_a_game_is_read_back_or_asked_about_and_never_taken_for_another(form):
    rng, named, read = random.Random(form), form in WITH_NAMES, 0
    for _ in range(30):
        game = random_game(rng)
        text = (WITH_NAMES | WITHOUT_NAMES)[form](game)
        found = readings(text)
        game = respelled(game, in_ascii) if form == "as_nfg" else game
        solved = len(found) == 1 and found[0].sure
        # With one space between many words, there are too many ways to part them to offer all.
        exact = named and (solved or form not in ("spaces", "one line"))
        assert meaning(game, exact) in [meaning(each.game, exact) for each in found], text
        read += solved
    assert read >= {"stacked": 0, "firms": 0, "spaces": 5, "one line": 5, "captioned": 20}.get(
        form, 25
    )


def slips(game, write, rng):
    """The text with one cell dropped, and with its names in another case or longer."""
    marked = [[*row] for row in game.row_payoffs]
    marked[rng.randrange(game.shape[0])][rng.randrange(game.shape[1])] = Fraction(777)
    holed = replace(game, row_payoffs=tuple(map(tuple, marked)))
    if game.constant_sum == 0:
        holed = replace(holed, column_payoffs=from_payoffs(marked).column_payoffs)
    cell = r'"?\$?(?:\(777[^)]*\)|777)\$?"?'
    if game.constant_sum != 0 and re.search(r"777 ?,", write(holed)) and "\n" in write(holed):
        yield re.sub(r'"?\$?777 ?, ?[-\d./]+\$?"?|' + cell, "", write(holed), count=1)
    yield re.sub(cell, "", write(holed), count=1)
    yield re.sub(r"[,;|\t&]? *" + cell, "", write(holed), count=1)
    for change in (str.lower, str.upper, str.title, "{} of the whole market".format):
        rows, columns = (tuple(map(change, game.options(side))) for side in (0, 1))
        yield write(replace(game, row_names=rows, column_names=columns))
        longer = replace(holed, row_names=rows)
        yield re.sub(r"[,;|\t&]? *" + cell, "", write(longer), count=1)


@pytest.mark.parametrize("form", WITH_NAMES | WITHOUT_NAMES)
def test_a_slip_never_leads_to_another_game_unasked(form):
    rng = random.Random(form)
    for _ in range(12):
        game = random_game(rng)
        for text in slips(game, (WITH_NAMES | WITHOUT_NAMES)[form], rng):
            try:
                solved = parse(text)
            except UserError:
                continue
            assert table(solved) == table(game), text


@pytest.mark.parametrize("mark", [" ", ",", ";", "\t", " | "])
@pytest.mark.parametrize("named", [False, True])
def test_a_short_row_at_either_end_is_never_prose(mark, named):
    rng = random.Random(mark)
    for _ in range(60):
        width = rng.randint(2, 4)
        rows = [
            [name] * named + [str(rng.randint(-9, 9)) for _ in range(width)]
            for name in ("Up", "Down", "Out")[: rng.randint(2, 3)]
        ]
        name = rng.choice(["Middle", "stay out of it", "Player", "Game", "Source:", "Note: mid"])
        short = [
            name,
            *rng.choices(["2", "-1", "0.5", "½", "$3", "40%"], k=rng.randrange(1, width)),
        ]
        # The manual makes names of numbers that rise both ways from a corner.
        lines = [mark.join(row) for row in sorted(rows, key=lambda row: -int(row[named]))]
        line, gap = rng.choice([mark, " "]).join(short), rng.choice([[], [""]])
        text = "\n".join(rng.choice([[*lines, *gap, line], [line, *gap, *lines]]))
        with pytest.raises(UserError):
            pytest.fail(f"{text!r} was solved as {table(parse(text))}")


@pytest.mark.parametrize("form", WITH_NAMES | WITHOUT_NAMES)
def test_no_payoff_goes_unread(form):
    """A change to any one number is a change to what is read."""
    text = (WITH_NAMES | WITHOUT_NAMES)[form](
        replace(
            from_payoffs([[11, 12], [13, 14]], [[15, 16], [17, 18]]),
            row_names=("Go left", "Wait"),
            column_names=("Go left", "Wait"),
        )
    )
    for number in range(11, 19):
        changed = readings(re.sub(rf"\b{number}\b", "99", text))
        assert not {table(each.game) for each in changed} & {
            table(each.game) for each in readings(text)
        }


def test_the_downloads():
    game = replace(parse("R&D \\ Rival | 50% | B\nA_1 | (1/3, 2) | (-0.5, 4)"), title='A "race"')
    assert game.row_payoffs == ((Fraction(1, 3), Fraction(-1, 2)),)
    assert as_latex(game).splitlines()[2:-1] == [
        r'\caption{A "race"}',
        r"\begin{tabular}{l|cc}",
        r"R\&D $\backslash$ Rival & 50\% & B \\ \hline",
        r"A\_1 & $(\frac{1}{3}, 2)$ & $(-0.5, 4)$ \\",
        r"\end{tabular}",
    ]
    assert " ".join(as_nfg(game).split()) == (
        r'NFG 1 R "A \"race\"" { "R&D" "Rival" } { { "A_1" } { "50%" "B" } } "" '
        '{ { "" 1/3, 2 } { "" -1/2, 4 } } 1 2'
    )
    assert parse(as_latex(game)) == parse(as_nfg(game)) == game


@pytest.mark.parametrize("form", WITH_NAMES | WITHOUT_NAMES)
def test_every_format_holds_the_largest_table(form):
    rng = random.Random(0)
    game = from_payoffs([[rng.randrange(-(10**29), 10**29) for _ in range(25)] for _ in range(25)])
    found = readings((WITH_NAMES | WITHOUT_NAMES)[form](game))
    assert table(game) in [table(each.game) for each in found]


@pytest.mark.parametrize(
    "text",
    [
        ",L,C,R\nT,1,2\nB,3,4",
        "Us \\ Them | L\nT | 1 | 2\nB | 3 | 4",
        "Rock Paper Scissors\nRock 0 -1\nPaper 1 0\nScissors -1 1",
    ],
)
def test_a_heading_with_a_name_too_few_or_too_many_is_refused(text):
    with pytest.raises(ValueError, match="heading on line 1"):
        parse(text)


@pytest.mark.parametrize("form", ["spaces", "one line"])
def test_single_spaces_raise_no_question_when_each_name_is_one_word(form):
    rng = random.Random(form)
    for _ in range(30):
        game = random_game(rng)
        game = replace(
            game,
            row_names=("Up", "Mid", "Down", "Out")[: game.shape[0]],
            column_names=("Left", "Centre", "Right", "Wait")[: game.shape[1]],
        )
        text = WITH_NAMES[form](game)
        assert meaning(parse(text), True) == meaning(game, True), text
