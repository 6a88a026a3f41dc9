import random
import re
from fractions import Fraction

import pytest

from bot.core.errors import UserError
from bot.core.games import parse_tree
from bot.core.games.trees import efg, outline
from bot.core.games.trees.presets import TREE_PRESETS
from bot.i18n import languages, using_locale
from bot.screens.words.presets import tree_in_language
from kit.trees import random_efg

POKER = """Chance: King 1/2, Queen 1/2
King > Ann: Bet, Don't (-1, 1)
Queen > Ann: Bet, Don't (-1, 1)
King > Bet > Bob (a bet): Call (2, -2), Fold (1, -1)
Queen > Bet > Bob (a bet): Call (-2, 2), Fold (1, -1)
"""
HEAD = 'EFG 2 R "" { "A" "B" }\n'


@pytest.mark.parametrize(
    "typed",
    [
        POKER.replace("\n", "; "),
        POKER.replace("\n", "\r\n\r\n"),
        POKER.replace("\n", ". \n   "),
        POKER.replace("-", "–"),
        POKER.replace(" > ", "->"),
        POKER.replace(">", "—>"),
        POKER.replace(">", "→"),
        POKER.replace(" > ", ">").replace(", ", ",").replace(": ", ":").replace(" (", "("),
        POKER.replace(":", "\u202f:"),
        POKER.replace("1/2", "50%"),
        POKER.replace("1/2", "= 0.5"),
        POKER.replace("1/2", "½"),
        POKER.replace("(2, -2)", "(2,0; -2)"),
        POKER.replace("Chance", "zufall"),
        POKER.replace("Queen > Bet > Bob (a bet)", "QUEEN > bet > bob (A bet)"),
        POKER.replace("Queen > Bet", "Bet"),
        POKER.replace("Ann", "“Ann”"),
        POKER.replace("Call (-2, 2), Fold (1, -1)", "Fold (1, -1), Call (-2, 2)"),
        f"\ufeff```text\n{POKER}```",
    ],
)
def test_an_outline_survives_a_keyboard(typed):
    assert parse_tree(typed) == parse_tree(POKER)


def test_an_outline_gives_its_players_chances_sets_and_payoffs():
    tree = parse_tree("Title: One: card\nPlayers: Bob, Ann\n" + POKER)
    assert (tree.title, tree.players) == ("One: card", ("Bob", "Ann"))
    assert tree.nodes[0].chances == (Fraction(1, 2), Fraction(1, 2))
    assert tree.information_sets == (((2, 7),), ((1,), (6,)))
    assert (tree.history(8), tree.nodes[8].payoffs) == (("Queen", "Bet", "Call"), (-2, 2))


def test_a_gambit_file_may_leave_out_whatever_it_has_said_before():
    tree = parse_tree(
        r"""EFG 2 D "A \"quoted\" \\ title" { "" "" } "A comment,
        with { braces }"
        c "" 1 "" { "" 0.333333 "" .333333 "x" 3.33333e-1 } 1 "ante" { 1, 1/2 }
        p "" 2 7 "(2,7)" { "a" "A" } 0
        t "" 2 "win" { 1 -1 }   t "" 0
        p "" 2 7 1   t "" 2   t "" 2 "win"
        c "" 1 0  t "" 0  t "" 1  t "" 2 "win" { 1, -1 }"""
    )
    assert (tree.title, tree.players) == ('A "quoted" \\ title', ("Player 1", "Player 2"))
    assert tree.nodes[0].chances == tree.nodes[7].chances == (Fraction(1, 3),) * 3
    assert (tree.nodes[0].moves, tree.nodes[4].moves) == (("1", "2", "x"), ("a", "A 2"))
    assert tree.information_sets == ((), ((1, 4),))
    assert [node.payoffs[0] for node in tree.nodes if not node.moves] == [2, 1, 3, 3, 1, 2, 2]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("A: x, y (0,0)\nx > B: z\nz > C: w (1,1)", "Line 3 has a third player, “C”"),
        ("A: x (1, 2, 3)", "Line 1 has payoffs for three"),
        ('EFG 2 R ""\n{ "A" "B" "C" }', "Line 2 has a third player"),
        ("A: x, y\nx > A (s): z (0,0)\ny > A (s): z (0,0)", "Lines 2 and 3 .* perfect recall"),
        ("A (s): x (0,0), y\ny > A (s): x (0,0), y (0,0)", "Lines 1 and 2 .* perfect recall"),
        ("A: x; x > Chance: a 1/2 (0,0), b 1/3 (0,0)", "line 2 add up to 5/6"),
        (HEAD + 'c "" 1 "" { "" .33 "" .66 } 0 t "" 0 t "" 0', "line 2 add up to 99/100"),
        ("Chance: a -1 (0,0), b 2 (0,0)", "Line 1 has a chance below 0"),
        ("Chance: a (0,0), b (0,0)", "line 1, .* its chance"),
        ("A: x\n" + "x > A: x\n" * 600, "line 500, .* 500 nodes"),
        (HEAD + "".join(f'p "" 1 {n} "" {{ "" }} 0\n' for n in range(600)), "line 502, .* 500"),
        ("A: x, y\nx > B (s): a (0,0)\ny > B (s): b (0,0)", "Lines 2 and 3 .* same moves"),
        ("A: x (0,0), y", "Nothing follows “y” on line 1"),
        ("A: x\nB: y (0,0)", "Line 2 must start with the move"),
        ("A: x\nz > B: y (0,0)", "Line 2 follows “z”"),
        ("A: x, y\nx > B: z\ny > B: z\nz > A: w (0,0)", "line 4, “z” fits several"),
        ("A: x (0,0), X (1,1)", "Line 1 has “X” twice"),
        ("A: x (0,0) y (1,1)", "cannot read .* line 1"),
        ("A: x (0,5, 1)", "a payoff for each player"),
        ("A: x (1/0, 1)", "Line 1 has “1/0”"),
        ("A: x (1 2, 1)", "Line 1 has “1 2”"),
        ("A: x (1e40, 1)", "line 1, .* 30 digits"),
        ("A: x x > B: y (0,0)", "Line 1 needs one colon"),
        (HEAD + 'p "" 1 1 "" { "" "" } 1 "" { 1 1 }\nt "" 1 "" { 2 2 }', "Line 3 gives new"),
        (HEAD + 'p "" 1 1 "" { "" "" } 0\nt "" 0', "stops on line 3"),
        (HEAD + 't "" 0\nt "" 0', "Line 3 has “t”"),
        ("", "first turn"),
        ("x" * 200_001, "too long"),
    ],
    ids=lambda value: value[:30],
)
def test_a_refusal_names_the_cause_and_the_line(text, cause):
    with pytest.raises(UserError, match=cause):
        parse_tree(text)


def _assert_both_forms_keep(tree):
    assert parse_tree(outline.write(tree)) == tree
    # A Gambit file is depth first, which can renumber the information sets.
    again = parse_tree(efg.write(tree))
    assert list(map(sorted, again.information_sets)) == list(map(sorted, tree.information_sets))
    for before, after in zip(tree.nodes, again.nodes, strict=True):
        assert (before.moves, before.chances) == (after.moves, after.chances)
        assert (before.player, before.payoffs) == (after.player, after.payoffs)


def test_any_tree_with_any_names_is_written_and_read_back():
    pieces = [*"aA1 .,:;()>-=%/`'’“→½", '\\"', "\\\\", "Chance", "title", " 1/2", "😀", "\n"]
    for seed in range(300):
        rng = random.Random(seed)
        text = random_efg(rng, rng.randint(1, 60)).replace('"A" "B"', '"" ""')
        named = [part + "".join(rng.choices(pieces, k=rng.randint(0, 3))) for part in ['"'] * 400]
        _assert_both_forms_keep(parse_tree(re.sub('""', lambda _, n=named: n.pop() + '"', text)))


def test_names_are_respelled_for_gambit():
    tree = parse_tree('"Chance": 日本 (0, 0), a\\ (0, 0), é (0, 0), e; e > Zoë: x (1, 2)')
    again = parse_tree(efg.for_gambit(tree))
    assert (again.players, again.nodes[0].moves) == (("Player 1", "Zoe"), ("1", "a/", "e", "e 4"))


@pytest.mark.parametrize("locale", languages())
def test_presets_can_be_edited_in_every_language(locale):
    with using_locale(locale):
        for tree in TREE_PRESETS.values():
            _assert_both_forms_keep(tree_in_language(tree))


@pytest.mark.parametrize("write", [outline.write, efg.write])
def test_damaged_text_is_read_or_refused(write):
    rng, read = random.Random(0), 0
    texts = [write(tree) for tree in TREE_PRESETS.values()]
    pieces = [*'"(){}:;,>\n\\-/.0 9e%²٣\x00\ud800', "", "", "9" * 5000, "Chance", "Players:"]
    for _ in range(1500):
        text = rng.choice(texts)
        for _ in range(rng.randint(1, 2)):
            at = rng.randrange(len(text))
            text = text[:at] + rng.choice(pieces) + text[at + rng.choice((0, 1, 1, 8)) :]
        try:
            tree = parse_tree(text)
        except UserError:
            continue
        _assert_both_forms_keep(tree)
        read += 1
    assert 50 < read < 1000


def test_luck_under_another_name_is_not_taken_for_a_player():
    with pytest.raises(ValueError, match="line 2 look like chances"):
        parse_tree("Ann: Safe (1, 1), Risk; Risk > Luck: Win 1/2 (4, 0), Lose 50% (-4, 0)")


@pytest.mark.parametrize("moves", ['"Win 1/2"|"Lose 1/2"', "Give 20%|Give 80%", "Low 0|High 1"])
def test_a_players_moves_may_end_in_numbers(moves):
    tree = parse_tree("Ann: {} ($1, -$2), {} (0, 1)".format(*moves.split("|")))
    assert (tree.nodes[0].player, tree.nodes[1].payoffs) == (0, (1, -2))
    assert parse_tree(outline.write(tree)) == tree


def test_when_player_2_moves_first_the_order_of_payoffs_must_be_given():
    turns = "Player 2: Out (0, 2), In\nIn > Player 1: Fight (-1, -1), Share (1, 3)"
    with pytest.raises(ValueError, match="“Players: Player 1, Player 2”"):
        parse_tree(turns)
    for order in (("Player 1", "Player 2"), ("Player 2", "Player 1")):
        tree = parse_tree(f"Players: {', '.join(order)}\n{turns}")
        assert tree.players == order
        assert parse_tree(outline.write(tree)) == tree


@pytest.mark.parametrize(
    ("first", "second", "line"),
    [(" (a bet)", " (a bte)", 5), (" (a bet)", "", 4), (" (Bet)", "", 4), (" (King)", " (x)", 5)],
)
def test_a_label_that_may_be_mistyped_is_refused(first, second, line):
    with pytest.raises(UserError, match=f"Only line {line} has the label"):
        parse_tree(POKER.replace(" (a bet)", "{}").format(first, second))


@pytest.mark.parametrize("labels", [("King", "Queen"), ('"high"', '"low"')])
def test_a_turn_may_have_a_label_of_its_own_on_purpose(labels):
    tree = parse_tree(POKER.replace("a bet", "{}").format(*labels))
    assert len({node.information_set for node in tree.nodes if node.player == 1}) == 2
    assert parse_tree(outline.write(tree)) == tree
