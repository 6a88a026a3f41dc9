import random

import pytest

from bot.chat.cards import Download
from bot.chat.links import PLAY_PRESET, PLAY_TABLE, SOLVE_PRESET
from bot.core.games import parse
from bot.core.games.presets import PRESETS
from bot.screens import table_input_cards as cards


def fields(form):
    """What the form holds, by each field's id."""
    inputs = [label["component"] for label in form.modal["components"] if "component" in label]
    assert len(form.modal["components"]) <= 5
    assert all(len(field["value"]) <= 4000 for field in inputs)
    return {field["custom_id"]: field["value"] for field in inputs}


def random_table(size, digits, pairs=False, name=""):
    rng = random.Random(size)

    def cell():
        numbers = [str(rng.randrange(10**digits)) for _ in range(1 + pairs)]
        return f"({','.join(numbers)})" if pairs else numbers[0]

    names = [f"{at}{name}" for at in range(size)]
    rows = [[label, *(cell() for _ in names)] for label in names]
    return "\n".join("\t".join(row) for row in [["A \\ B", *(f"c{each}" for each in names)], *rows])


async def test_a_preset_is_solved_privately_on_a_short_card(world):
    card = await world.ann.run("solve", preset="penalty-kick")
    assert card.private
    for expected in (
        "Shoot left **23/60** (38.3%)",
        "Dive left **5/12** (41.7%)",
        "value of the game is **191/240",
    ):
        assert expected in card.text
    assert list(card.files) == ["picture-0.png"]
    assert len(card.text) < 500


async def test_a_pure_equilibrium_in_a_direct_message(world):
    card = await world.ann.run_in_dm("solve", table="-1,-1 -5,0 / 0,-5 -3,-3")
    assert "**Row** · R2 · payoff −3\n**Column** · C2 · payoff −3" in card.text


async def test_only_a_table_of_two_to_five_options_a_side_offers_play(world):
    preset = await world.ann.run("solve", preset="lizard-spock")
    assert preset.buttons["Play"] == PLAY_PRESET("lizard-spock")
    typed = await world.ann.run("solve", table="3 -1 / 0 1")
    assert typed.buttons["Play"] == PLAY_TABLE()
    for table in ("1 2 3 4 5 6 / 6 5 4 3 2 1", "1 / 2"):
        card = await world.ann.submit(await world.ann.run("solve"), table=table.replace("/", "\n"))
        assert "Share" in card.buttons
        assert "Play" not in card.buttons


async def test_play_starts_a_game_of_the_typed_table(world):
    card = await world.ann.run("solve", table="Left Right / Jab 3 -1 / Hook 0 1")
    game = await world.ann.click(card, "Play")
    assert {"Jab", "Hook"} <= set(game.buttons)
    assert "Jab **1/5**" in card.text


async def test_prose_that_was_set_aside_is_shown(world):
    table = "Homework\n3 -1\n0 1\n\n# from the second lecture"
    card = await world.ann.run("solve", file=("a.txt", table.encode()))
    assert "### Homework" in card.text
    assert "from the second lecture" in card.text


async def test_the_downloads_read_back_as_the_same_game(world):
    card = await world.ann.run("solve", preset="chicken")
    await world.ann.choose(card, "downloads")
    assert "Equilibrium 3" in card.files["solution.txt"].decode()
    for name in ("game.tex", "game.nfg"):
        again = await world.ann.run("solve", file=(name, card.files[name]))
        form = await world.ann.click(again, "Edit")
        assert parse(fields(form)["table"]) == PRESETS["chicken"]


async def test_infinitely_many_are_announced_and_the_rest_attached(world):
    card = await world.ann.run("solve", table="0 0 0 0 / 0 0 0 0")
    assert "Infinitely many equilibria\n8 are extreme" in card.text
    assert "Equilibrium 8: X2 with Y4" in card.files["solution.txt"].decode()


async def test_the_form_edit_and_share_outlive_restarts(world):
    form = await world.ann.run("solve")
    assert parse(fields(form)["table"]).shape == (2, 2)
    await world.restart()
    card = await world.ann.submit(form, table="1 0 0\n0 2 3")
    assert card.private
    assert "R1 **2/3**" in card.text

    await world.restart()
    form = await world.ann.click(card, "Edit")
    assert fields(form) == {"table": "1 0 0\n0 2 3"}
    await world.ann.submit(form, table="1 0 0\n0 4 5")
    assert "R1 **4/5**" in card.text

    await world.restart()
    await world.ann.click(card, "Share")
    [shared] = world.posts()
    assert "R1 **4/5**" in shared.text
    assert "Shared by ann" in shared.text

    form = await world.bob.click(shared, "Edit a copy")
    copy = await world.bob.submit(form, table="1 0 0\n0 6 7")
    assert copy.private
    assert "R1 **6/7**" in copy.text
    assert "R1 **4/5**" in shared.text


async def test_a_preset_opens_from_a_button_and_can_be_edited(world):
    other = await world.ann.run("solve", table="oops")
    card = await world.ann.press(other, SOLVE_PRESET("lizard-spock"))
    assert card.text.count("**1/5** (20%)") == 10
    assert parse(fields(await world.ann.click(card, "Edit"))["table"]) == PRESETS["lizard-spock"]
    assert "can't find" in (await world.ann.press(other, SOLVE_PRESET("nothing"))).text


async def test_sharing_is_rate_limited(world):
    card = await world.ann.run("solve", preset="lizard-spock")
    answers = [await world.ann.click(card, "Share") for _ in range(4)]
    assert len(world.posts()) == 3
    assert "Try again" in answers[-1].text


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ("1 2 / 3", "Row 2, on line 1, has the wrong number"),
        ("3 -1 0 1", "runs pasted lines together"),
        ("1 ```@everyone``` / 2 3", "not a number"),
    ],
)
async def test_a_refusal_names_the_cause_and_keeps_the_text(world, table, cause):
    card = await world.ann.run("solve", table=table)
    assert card.private
    assert cause in card.text
    assert "@everyone" not in card.text
    await world.restart()
    assert fields(await world.ann.click(card, "Edit")) == {"table": table}


async def test_several_readings_are_shown_to_tap(world):
    card = await world.ann.run("solve", table="0,58 0,95 / 0,93 0,70")
    assert card.private
    assert "Which table do you mean?" in card.text
    assert set(card.alt_texts) == {"0.58 0.95\n0.93 0.7", "(0, 58) (0, 95)\n(0, 93) (0, 70)"}
    place = card.alt_texts.index("0.58 0.95\n0.93 0.7") + 1
    await world.restart()
    await world.ann.click(card, f"Use table {place}")
    assert "R1 **23/60**" in card.text


async def test_the_form_after_a_refusal_shows_an_example(world):
    card = await world.ann.run("solve", table="win lose")
    assert "no numbers" in card.text
    form = await world.ann.click(card, "Edit")
    assert fields(form) == {"table": "win lose"}
    assert "Top | 3 | -1" in form.modal["components"][1]["content"]


async def test_a_loose_reading_is_drawn_and_confirmed(world):
    card = await world.ann.run("solve", table="L R Top 3 -1 Low 0 1")
    assert "Is this your table?" in card.text
    assert card.alt_texts == ["Row \\ Column | L | R\nTop | 3 | -1\nLow | 0 | 1"]
    await world.restart()
    await world.ann.click(card, "Yes, use it")
    assert "Top **1/5**" in card.text


@pytest.mark.parametrize(("place", "finding"), [(1, "ero-sum"), (2, "3 equilibria")])
async def test_one_number_a_cell_with_the_same_names_is_asked_about(world, place, finding):
    card = await world.ann.run("solve", table="Stag Hare / Stag 4 0 / Hare 3 3")
    assert "Symmetric" in card.text
    await world.ann.click(card, f"Use table {place}")
    assert finding in card.text
    assert "Which table" not in card.text


async def test_a_symmetric_zero_sum_game_is_solved_at_once(world):
    card = await world.ann.run("solve", table="R P S / R 0 -1 1 / P 1 0 -1 / S -1 1 0")
    assert "**1/3**" in card.text


async def test_an_edit_of_a_refused_table_is_solved(world):
    card = await world.ann.run("solve", table="3 -1 / 0")
    await world.ann.submit(await world.ann.click(card, "Edit"), table="3 -1\n0 1")
    assert "R1 **1/5**" in card.text


async def test_a_bad_edit_loses_neither_the_answer_nor_the_edit(world):
    card = await world.ann.run("solve", preset="lizard-spock")
    refusal = await world.ann.submit(await world.ann.click(card, "Edit"), table="1 2\n3 x")
    assert "**1/5**" in card.text
    assert fields(await world.ann.click(refusal, "Edit")) == {"table": "1 2\n3 x"}


async def test_a_spreadsheets_file(world):
    saved = "sep=;\r\n;Été;Hiver;Rien;\r\nHaut;3;–1;9;\r\nBas;0;1;9;\r\n;;;;\r\n".encode("cp1252")
    card = await world.ann.run("solve", file=("jeu.csv", saved))
    assert "Été **2/5** (40%)" in card.text


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"file": ("a.xlsx", b"PK\x03\x04\x14\x00\x06\x00")}, "can't open that"),
        ({"file": ("a.csv", b"1 " * 200_000)}, "too large"),
        ({"file": ("a.csv", b"")}, "no numbers"),
        ({"file": ("a.csv", b"1,2\n" * 26)}, "limit is 25×25"),
        ({"preset": "chicken", "table": "1 2 / 3 4"}, "just one"),
    ],
)
async def test_unusable_requests(world, options, cause):
    card = await world.ann.run("solve", **options)
    assert card.private
    assert cause in card.text


async def test_the_largest_table_is_edited_across_several_fields(world):
    table = random_table(25, digits=12)
    card = await world.ann.run("solve", file=("big.tsv", table.encode()))
    assert card.files["solution.txt"].decode().count(" earns ") == 50
    await world.restart()
    form = await world.ann.click(card, "Edit")
    parts = fields(form)
    assert len(parts) > 1
    assert parse("\n".join(parts.values())) == parse(table)
    await world.ann.submit(form, **parts | {"table": "# Edited\n" + parts["table"]})
    assert "### Edited\n-# 25×25" in card.text


async def test_a_table_too_long_for_the_form_can_be_downloaded(world):
    table = random_table(25, digits=30, name="*" * 30)
    card = await world.ann.run("solve", file=("big.tsv", table.encode()))
    assert "Download it" in (await world.ann.click(card, "Edit")).text
    assert parse(card.files["table.txt"].decode()) == parse(table)


@pytest.mark.parametrize("size", [2, 4, 8])
async def test_long_names_and_numbers_fit_the_card(world, size):
    table = random_table(size, digits=30, pairs=True, name="🪨_" * 15)
    card = await world.ann.run("solve", file=("long.tsv", table.encode()))
    assert len(card.text.encode("utf-16-le")) <= 2 * 4000
    assert "Equilibrium 1: X1 with Y1" in card.files["solution.txt"].decode()


async def test_names_stay_text(world):
    table = "# [a](https://b.c)\n,<@1>,@everyone,*x*\n石头,1,0,5\n$a_$,0,1,5"
    card = await world.ann.run("solve", file=("names.csv", table.encode()))
    words = card.text.partition("```")[0]
    assert not any(raw in words for raw in ("<@1>", "@everyone", "*x*", "[a]("))
    assert "R1 is 石头" in words


async def test_the_table_is_found_whatever_its_caption_says(world, monkeypatch):
    monkeypatch.setattr(cards, "_", lambda words, **facts: words.replace("The table", "La tabla"))
    card = await world.ann.run("solve", table="7 -1 / 0 1")
    assert "La tabla" in card.text
    assert fields(await world.ann.click(card, "Edit")) == {"table": "7 -1\n0 1"}


@pytest.mark.parametrize("in_a_file", [False, True])
async def test_an_untagged_table_is_never_read(world, monkeypatch, in_a_file):
    # Release 1.0.0 put tables on cards like this, and this one has several readings.
    table = "1.125 400\n300 2.375"
    part = Download("table.txt", table.encode()) if in_a_file else f"```\n{table}\n```"
    monkeypatch.setattr(cards, "Tagged", lambda _text: part)
    card = await world.ann.run("solve", table="1 2 / 3 0")
    for label in ("Share", "Edit", "Play"):
        answer = await world.ann.click(card, label)
        assert answer.private
        assert "Run the command again" in answer.text


async def test_an_edit_stays_zero_sum_until_the_options_change(world):
    card = await world.ann.run("solve", table="Stag Hare / Stag 4 0 / Hare 3 3")
    await world.ann.click(card, "Use table 1")
    form = await world.ann.click(card, "Edit")
    await world.ann.submit(form, table=fields(form)["table"].replace("4", "9"))
    assert "zero-sum" in card.text
    assert "Stag | 9 | 0" in card.text
    form = await world.ann.click(card, "Edit")
    asked = await world.ann.submit(form, table="Hawk Dove\nHawk -1 4\nDove 0 2")
    assert "Which table" in asked.text


async def test_an_edit_of_a_zero_sum_preset_asks_nothing(world):
    card = await world.ann.run("solve", preset="matching-pennies")
    form = await world.ann.click(card, "Edit")
    await world.ann.submit(form, table=fields(form)["table"].replace("| 1", "| 3", 1))
    assert "**1/3**" in card.text


async def test_formulas_are_offered_on_the_form_and_among_the_presets(world):
    tip = (await world.ann.run("solve")).modal["components"][1]["content"]
    form = await world.ann.run("solve", preset="own-formulas")
    assert fields(form)["table"] in tip
    assert "13×13" in (await world.ann.submit(form, **fields(form))).text
