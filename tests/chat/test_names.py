"""People's own words stay visible, harmless text, on cards and in spreadsheets."""

import csv
import io
import re
import sys
import unicodedata

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from bot.chat.cards import Card, Download, Picture, Portrait, plain
from bot.core.invisible import without_invisible
from bot.services.csv_files import to_csv

DIRECTION_CONTROLS = set("\u061c\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")
SCOTLAND = "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"
PIECES = [
    *("discord", ".gg", "/abc", "example", ".com", "https://", "@everyone", "<@1>", "שרה", "é"),
    *".,;\t\r\n \xa0\"'=+-@\uff1d\uff0b\uff0d\uff20a1\\\u200b\u200d\ufe0f\u202e\u2067\u3164\x00",
    SCOTLAND,
]
names = st.lists(st.sampled_from(PIECES) | st.characters(), max_size=8).map("".join)


def cells(written, separator=","):
    text = io.StringIO(written.decode("utf-8-sig"), newline="")
    return list(csv.reader(text, delimiter=separator))


@pytest.mark.parametrize(
    "name",
    [
        *("Zoë", "J. R. Smith", "3.5", "山田", "1\ufe0f\u20e3", "❤\ufe0f", SCOTLAND),
        *("👩🏽\u200d🚀", "🏳\ufe0f\u200d🌈", "क्\u200dष"),
    ],
)
def test_real_names_and_emoji_are_left_alone(name):
    assert plain(name) == name
    assert cells(to_csv(["name"], [[name]]))[1] == [name]


@pytest.mark.parametrize("name", ["שרה", "محمد", "نیک\u200cبخت"])
def test_a_right_to_left_name_is_whole_and_ends_its_own_direction(name):
    assert plain(name) == name + "\N{LEFT-TO-RIGHT MARK}"
    assert cells(to_csv(["name"], [[name]]))[1] == [name]


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("discord.gg/abc", "discord.\u200bgg/abc"),
        ("discord.\u200dg\xadg/abc", "discord.\u200bgg/abc"),
        ("ann\u202e1#", "ann1\\#"),
        ("\u3164\u2800", "(blank)"),
        ("é" + "\u200d" * 30, "é\u200d"),
        ("a" * 36 + SCOTLAND, "a" * 36 + "🏴…"),
    ],
)
def test_tricks_are_undone(typed, shown):
    assert plain(typed) == shown


def test_no_control_in_unicode_passes_between_letters():
    everything = map(chr, range(sys.maxunicode + 1))
    controls = (each for each in everything if unicodedata.category(each) in ("Cc", "Cf", "Cs"))
    passed = [each for each in controls if without_invisible(f"a{each}b") != "ab"]
    # What is left is white space, and the number signs of Arabic and its like, which are drawn.
    drawn = ("ARABIC", "SYRIAC", "KAITHI")
    assert all(each.isspace() or unicodedata.name(each).startswith(drawn) for each in passed)


@settings(max_examples=300)
@given(names, st.integers(2, 40))
def test_no_name_links_pings_or_turns_a_line(name, longest):
    shown = plain(name, longest).removesuffix("\N{LEFT-TO-RIGHT MARK}")
    assert not re.search(r"\.[A-Za-z]{2}|://|@\w", shown.replace("\\:", ""))
    assert not DIRECTION_CONTROLS.intersection(shown)
    assert len(shown.splitlines()) <= 1


@settings(max_examples=300)
@given(names, names)
@example("a;=1+1", "a\t\uff1d1+1")
@example('a;"=1+1', "\u200b=1+1")
def test_no_name_is_a_formula_however_a_spreadsheet_splits_it(first, second):
    written = to_csv(["place", "name", "rival", "score"], [[1, first, second, 3]])
    assert not DIRECTION_CONTROLS.intersection(written.decode())
    for separator in ",;\t":
        for cell in (cell for row in cells(written, separator) for cell in row):
            assert not unicodedata.normalize("NFKC", cell.strip()).startswith(tuple("=+-@"))
    [_header, row] = cells(written)
    assert row[1].replace("'", "") == without_invisible(first).replace("'", "")


def test_a_name_with_a_semicolon_keeps_to_its_column():
    assert to_csv(["name", "net"], [["a;=1+1", -3]]).endswith(b'"a;\'=1+1",-3\r\n')


def test_a_card_in_words_defuses_alt_text_and_still_fits():
    uploads = Picture(b"png", "discord.gg/abc " * 60), Download("rounds.csv", b"1")
    card = Card("x" * 3500, *uploads).without_uploads()
    assert not card.has_uploads
    assert card.parts[1].startswith("discord.\u200bgg/abc")
    assert sum(map(len, card.parts)) == 4000


def test_the_text_beside_an_avatar_counts_towards_a_card_in_words():
    card = Card(Portrait("x" * 3500, "https://cdn.invalid/a.png"), Picture(b"png", "y" * 900))
    assert card.without_uploads().render()[0].content_length() == 4000


async def test_a_tricky_name_is_harmless_on_the_board_and_in_its_export(world):
    await world.admin.run("tournament-admin once", minutes=20)
    await world.tick()
    eve = world.person("\u202ediscord.gg/abc;=1")
    await eve.play(await eve.run("tournament play"), "R")
    board = await world.ann.run("tournament standings")
    assert "discord.\u200bgg/abc" in board.text
    assert "\u202e" not in board.text
    [written] = (await world.admin.run("tournament-admin export")).files.values()
    assert cells(written)[1][1] == "discord.gg/abc;'=1"


async def test_a_tricky_name_is_harmless_in_a_solved_table(world):
    table = "x,discord.gg/abc,b\u202ec\nexample.com,1,0\nd\u202ee,0,1"
    card = await world.ann.run("solve", file=("table.csv", table.encode()))
    assert "example.\u200bcom" in card.text
    assert "\u202e" not in card.text + "".join(card.alt_texts)
    # Discord links nothing in a code block, where the table stands ready to copy.
    assert "discord.gg" not in "".join(card.text.split("```")[::2])
