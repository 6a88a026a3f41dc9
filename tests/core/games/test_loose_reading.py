"""Text that no grammar accounts for is offered as it was meant."""

import pytest

from bot.core.games import parse
from bot.core.games.reading.result import AmbiguousTableError, Kind
from bot.core.games.reading.table import readings
from tests.core.games.test_formats import table


def offered(text):
    return [table(each.game) for each in readings(text)]


@pytest.mark.parametrize(
    "text",
    [
        "payoffs = {('C','C'): (3,2), ('C','D'): (0,5), ('D','C'): (7,1), ('D','D'): (4,6)}",
        "PAYOFFS = {\n  (COOPERATE, COOPERATE): (3, 2),  # reward\n"
        "  (DEFECT, DEFECT): (4, 6),\n  (COOPERATE, DEFECT): (0, 5), # 1 sucker\n"
        "  (DEFECT, COOPERATE): (7, 1)\n}",
        "m = {\n(0, 0): (3, 2),\n(0, 1): (0, 5),\n(1, 0): (7, 1),\n(1, 1): (4, 6)}",
        '{"CC": [3, 2], "CD": [0, 5], "DC": [7, 1], "DD": [4, 6]}',
        "p = {'U': {'L': (3, 2), 'R': (0, 5)}, 'D': {'L': (7, 1), 'R': (4, 6)}}",
        '{\n "U": {"L": [3, 2], "R": [0, 5]},\n "D": {"L": [7, 1], "R": [4, 6]}\n}',
        '{"Up": [(3,2),(0,5)], "Down": [(7,1),(4,6)]}',
        "A <- matrix(c(3,7,0,4), 2, 2)\nB <- matrix(c(2,1,5,6), 2, 2)",
        "p1 = matrix(c(3, 0, 7, 4), ncol = 2, byrow = TRUE)\n"
        "p2 = matrix(c(2, 5, 1, 6), ncol = 2, byrow = TRUE)",
        "| | L | R |\n|-|-|-|\n| U | __3__, 2 | 0, *5* |\n| D | 7*, 1 | 4*, 6* |",
        "| | L | R |\n|-|-|-|\n| U | (3, 2) | (0, 5) |\n| D | (7, 1) | (4, 6) ← NE (2 of them) |",
        "| | L | R |\n|-|-|-|\n| U | (3, 2) Pareto optimal | (0, 5) |\n"
        "| D | (7, 1) | **(4, 6)** (Nash) |",
        "L R\nU 3,2 0,5\nD 7,1 4,6 <- Nash",
        "| | L | R |\n|-|-|-|\n| U | 3 years, 2 years | 0 years, 5 years |\n"
        "| D | 7 years, 1 year | 4 years, 6 years |",
        "\tL\tR\nU\t€3k, €2k\t€0k, €5k\nD\t€7k, €1k\t€4k, €6k",
        "| | L | R |\n|-|-|-|\n| U | 3 pts / 2 pts | 0 pts / 5 pts |\n"
        "| D | 7 pts / 1 pt | 4 pts / 6 pts |",
        "| | L | R |\n|-|-|-|\n| U | 3 · 2 | 0 · 5 |\n| D | 7 · 1 | 4 · 6 |",
        "| | L | R |\n|-|-|-|\n| U | P1: 3, P2: 2 | P1: 0, P2: 5 |\n"
        "| D | P1: 7, P2: 1 | P1: 4, P2: 6 |",
        "| | L | R |\n|-|-|-|\n| U | Firm 1: 3<br>Firm 2: 2 | Firm 1: 0<br>Firm 2: 5 |\n"
        "| D | Firm 1: 7<br>Firm 2: 1 | Firm 1: 4<br>Firm 2: 6 |",
        "| | L | R |\n|-|-|-|\n| U | A = 3, B = 2 | A = 0, B = 5 |\n"
        "| D | A = 7, B = 1 | A = 4, B = 6 |",
        "| | B stays | B talks |\n|-|-|-|\n"
        "| A stays | A gets 3, B gets 2 | A gets 0, B gets 5 |\n"
        "| A talks | A gets 7, B gets 1 | A gets 4, B gets 6 |",
        "Player 1,Player 2,Payoff 1,Payoff 2\nU,L,3,2\nU,R,0,5\nD,L,7,1\nD,R,4,6",
        "Player 1  Player 2  Score 1  Score 2\nU  L  3  2\nU  R  0  5\nD  L  7  1\nD  R  4  6",
        "U vs L: 3, 2\nU vs R: 0, 5\nD vs L: 7, 1\nD vs R: 4, 6",
        "{{Payoff matrix | Name = Fig. 1: Stag hunt\n| 2L = Stag | 2R = Hare |\n"
        "1U = Stag | UL = 3, 2 | UR = 0, 5 |\n1D = Hare | DL = 7, 1 | DR = 4, 6 }}",
        "{{Payoff matrix\n| Name = X\n| 2L = Stag\n| 2R = Hare\n| 1U = Stag\n| UL = 3, 2\n"
        "| UR = 0, 5\n| 1D = Hare\n| DL = 7, 1\n| DR = 4, 6\n}}",
        '{| class="wikitable"\n|-\n! !! L !! R\n|-\n! U\n| 3, 2 || 0, 5\n|-\n! D\n'
        "| 7, 1 || 4, 6\n|}",
        "<table><tr><th></th><th>L</th><th>R</th></tr><tr><th>U</th><td>3, 2</td><td>"
        "0, 5</td></tr><tr><th>D</th><td>7, 1</td><td>4, 6</td></tr></table>",
        ">>> import nashpy as nash\n>>> A = [[3, 0], [7, 4]]\n>>> B = [[2, 5], [1, 6]]\n"
        ">>> g = nash.Game(A, B)\n>>> list(g.support_enumeration())\n"
        "[(array([0., 1.]), array([0., 1.]))]",
        "import quantecon.game_theory as gt\nb = [[(3, 2), (0, 5)],\n"
        "     [(7, 1), (4, 6)]]\ng = gt.NormalFormGame(b)\nprint(g)",
        "p1 = Player([3 0; 7 4])\np2 = Player([2 1; 5 6])\ng = NormalFormGame((p1, p2))",
        "g = NormalFormGame(Player([3 0; 7 4]), Player([2 1; 5 6]))",
        "p1 = Player([[3, 0], [7, 4]])\np2 = Player([[2, 1], [5, 6]])",
        "Player 2\nLeft\nRight\nPlayer 1\nUp\n3, 2\n0, 5\nDown\n7, 1\n4, 6",
        "Left\n\nRight\n\nUp\n\n(3,2)\n\n(0,5)\n\nDown\n\n(7,1)\n\n(4,6)",
        "        Firm 2\n      Hi    Lo\nFirm 1\nHi   3,2   0,5\nLo   7,1   4,6",
        "Prisoner 2\nStay silent Confess\nPrisoner 1 Stay silent 3,2 0,5\nConfess 7,1 4,6",
        "Bob\nL R\nAlice U 3,2 0,5\nD 7,1 4,6",
        "上 3,2 0,5\n下 7,1 4,6",
    ],
)
def test_pairs_in_code_markup_and_words(text):
    assert "3,2 0,5 / 7,1 4,6" in offered(text)[:2]


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        (
            "x = {\n ('a', 'l'): 3,\n ('a', 'r'): 0,\n ('b', 'l'): 7,\n ('b', 'r'): 4,\n}",
            "3 0 / 7 4",
        ),
        ("m <- matrix(c(1,4,2,5,3,6), nrow=2)", "1 2 3 / 4 5 6"),
        ("m <- matrix(c(1,2,3,4), 2)", "1 3 / 2 4"),
        (
            "m <- matrix(c(1,2,\n 3,4,\n 5,6), nrow=3, ncol=2, byrow=T,\n"
            " dimnames=list(c('a','b','c'), c('x','y')))",
            "1 2 / 3 4 / 5 6",
        ),
        ("A <- matrix(c(\n 1, 2, 3,\n 4, 5, 6\n), nrow = 2)", "1 3 5 / 2 4 6"),
        ("A <- matrix(\n c(1, 2, 3,\n 4, 5, 6),\n ncol = 2\n)", "1 4 / 2 5 / 3 6"),
        ("     [,1] [,2]\n[1,]    3    0\n[2,]    7    4", "3 0 / 7 4"),
        ("A <- rbind(c(3, 0), c(7, 4))", "3 0 / 7 4"),
        ("L R\nU 3,2 0,5 best\nM 1,1 2,2\nD 7,1 4,6", "3,2 0,5 / 1,1 2,2 / 7,1 4,6"),
        ("L R\nU 64,36 91,09\nD 88,12 55,45", "64,36 91,9 / 88,12 55,45"),
        (
            "| | L | R |\n|-|-|-|\n| U | (64,36) | (95,05) |\n| D | (08,92) | (55,45) |",
            "64,36 95,5 / 8,92 55,45",
        ),
        (
            ">>> A = np.array([[3, 0], [7, 4]])\n>>> g = nash.Game(A)\n>>> g\n"
            "Zero sum game with payoff matrices:\n\nRow player:\n[[3 0]\n [7 4]]\n\n"
            "Column player:\n[[-3  0]\n [-7 -4]]",
            "3 0 / 7 4",
        ),
        ("L\nR\nU\n3\n0\nD\n7\n4", "3 0 / 7 4"),
        ("L R T 3 -1 B 0 1", "3 -1 / 0 1"),
        (",L,R,Row min\nT,5,-2,-2\nB,-1,4,-1\nColumn max,5,4", "5 -2 / -1 4"),
        ("1. 3 -1\n2. 0 1", "3 -1 / 0 1"),
        ("Bid 10 3 -1\nBid 20 0 1", "3 -1 / 0 1"),
        ("   0  1\n0  3 -1\n1  0  1", "3 -1 / 0 1"),
        ("A = [1 2; 3 4]\nB = A'", "1,1 2,3 / 3,2 4,4"),
        ("Top: 3, -1\nBottom: 0, 1", "3 -1 / 0 1"),
    ],
)
def test_other_layouts(text, meant):
    assert meant in offered(text)[:2]


@pytest.mark.parametrize(
    ("text", "rows", "columns"),
    [
        ("My game\n3 -1\n0 1", "R1|R2", "C1|C2"),
        ("Left Right\n3 -1\n0 1", "R1|R2", "Left|Right"),
        ("Prisoner's Dilemma\nT 3 -1\nB 0 1", "T|B", "C1|C2"),
        ("Battle of the Sexes\nT 3 -1\nB 0 1", "T|B", "C1|C2"),
        ("Game 3\nT 3 -1\nB 0 1", "T|B", "C1|C2"),
        ("Col 1 Col 2\nRow 1 3 -1\nRow 2 0 1", "Row 1|Row 2", "Col 1|Col 2"),
        ("Row 1,3,-1\nRow 2,0,1", "Row 1|Row 2", "C1|C2"),
        ("Row,L,R\n1,3,-1\n2,0,1", "1|2", "L|R"),
        ("| Bid | 1 | 2 |\n|---|---|---|\n| Low | 3 | -1 |\n| High | 0 | 1 |", "Low|High", "1|2"),
        ("Buy Don't buy\nT 3 -1\nB 0 1", "T|B", "Buy|Don't buy"),
        ("dive left dive right\nT 3 -1\nB 0 1", "T|B", "dive left|dive right"),
        ("        Bob\n        L  R\nAnn  T  3 -1\n     B  0  1", "T|B", "L|R"),
        ("       Bob\n       L  R\n    T  3 -1\nAnn\n    B  0  1", "T|B", "L|R"),
        ("     Bob\n     L    R\nAnn\nT | 3 | -1\nB | 0 | 1", "T|B", "L|R"),
        ("Left Right\nT | 3 | -1\nB | 0 | 1", "T|B", "Left|Right"),
        ("Seller\nS1\nS2\nBuyer\nB1\n3\n-1\nB2\n0\n1", "B1|B2", "S1|S2"),
    ],
)
def test_names_that_take_a_guess_are_confirmed(text, rows, columns):
    with pytest.raises(AmbiguousTableError) as caught:
        parse(text)
    games = [each.game for each in caught.value.readings]
    named = [(table(game), "|".join(game.row_names), "|".join(game.column_names)) for game in games]
    assert ("3 -1 / 0 1", rows, columns) in named


@pytest.mark.parametrize(
    ("text", "left_out"),
    [
        ("Top 1\nMid 1 2\nLow 3 4", "Top 1"),
        ("1 2\n3 4\nMiddle 2", "Middle 2"),
        ("Game 1\n3 -1\n0 1", "Game 1"),
        ("A game for 2 players\n3 -1\n0 1", "A game for 2 players"),
        ("3,-1\n0,1\nSource: lecture 2", "Source: lecture 2"),
        ("L R\nT 1 2\nB 3 4\nNote: (1, 2) is stable", "Note: (1, 2) is stable"),
        ("1 2\nx y\n5 6", "x y"),
        ("A 1 2\nB 3 4\nC x y", "C x y"),
        ("A,1,2\nB,3,4\nC,,", "C,,"),
        ("\tL\tR\nT\t\t\nM\t1\t2\nB\t3\t4", "T"),
        ("Left Right\nUp 3 -1 7\nDown 0 1 3", "Left Right"),
        (",In,Out\n,kg,cm\nUp,1,2\nDown,3,4", ",In,Out"),
        ("A = np.array([[1, 2], [3, 4]])\nB = np.flip(A)", "B = np.flip(A)"),
    ],
)
def test_a_line_that_may_be_a_row_is_left_out_only_in_plain_view(text, left_out):
    with pytest.raises(AmbiguousTableError) as caught:
        parse(text)
    assert any(left_out in (each.game.title, *each.notes) for each in caught.value.readings)


STAG_HUNT = "Hare Stag\nStag 0 4\nHare 3 2"


@pytest.mark.parametrize(
    "text",
    [
        ",Stag,Hare\nStag,4,0\nHare,2,3\nWhat you earn",
        "Stag hare\nStag 4 0\nHare 2 3\n\n# Yours",
        "A symmetric game\n,Stag,Hare\nStag,4,0\nHare,2,3",
    ],
)
def test_the_same_names_and_a_caption_may_mean_a_symmetric_game(text):
    assert offered(text) == ["4 0 / 2 3", "4,4 0,2 / 2,0 3,3"]


def test_without_a_caption_only_the_bot_asks():
    assert table(parse(STAG_HUNT)) == "0 4 / 3 2"
    zero_sum, symmetric = readings(STAG_HUNT, ask_symmetric=True)
    assert (zero_sum.kind, symmetric.kind) == (Kind.ZERO_SUM, Kind.SYMMETRIC)
    assert table(symmetric.game) == "0,2 4,4 / 3,3 2,0"


@pytest.mark.parametrize(
    "text",
    [
        "[(3, 2), (0, 5), (7, 1), (4, 6)]",
        "(3,2) (0,5) (7,1) (4,6)",
        "Price A,Price B,Profit A,Profit B\n10,10,3,2\n10,20,0,5\n20,10,7,1\n20,20,4,6",
        "Both swerve | 3 | 2\nI swerve | 0 | 5\nYou swerve | 7 | 1\nCrash | 4 | 6",
        "Outcome,Me,You\nPeace,3,2\nI_yield,0,5\nVictory,7,1\nWar,4,6",
        "cc 3 2\ncd 0 5\ndc 7 1\ndd 4 6",
        "0 0 3 2\n0 1 0 5\n1 0 7 1\n1 1 4 6",
        "Ann,Bob,Bob gets,Ann gets\nU,L,2,3\nU,R,5,0\nD,L,1,7\nD,R,6,4",
        "P1|P2|Pay to 2|Pay to 1\nU|L|2|3\nU|R|5|0\nD|L|1|7\nD|R|6|4",
        ",Left,Left,Right,Right\nUp,3,2,0,5\nDown,7,1,4,6",
        "Ann Bob Ann Bob\nUp 3 2 0 5\nDown 7 1 4 6",
    ],
)
def test_a_tidy_grid_that_may_stand_for_another_table_is_asked_about(text):
    with pytest.raises(AmbiguousTableError) as asked:
        parse(text)
    meant = table(parse("(3,2) (0,5) / (7,1) (4,6)"))
    assert meant in [table(each.game) for each in asked.value.readings]


def test_a_symmetric_games_outcomes_are_asked_about_whatever_their_names():
    assert "3,3 0,5 / 5,0 1,1" in offered("Reward,3,3\nSucker,0,5\nTemptation,5,0\nPunishment,1,1")
