"""Every CSV comes with a copy for Excel where decimals take a comma."""

import csv
import io

import pytest

from bot.i18n import using_locale
from bot.services.csv_files import csv_files
from tests.features.live.helpers import play_round, started
from tests.features.tournaments.helpers import enter, schedule


def cells(content, separator=","):
    return list(csv.reader(io.StringIO(content.decode("utf-8-sig")), delimiter=separator))


def check_copies(card):
    """The card's CSV files come in pairs, which differ only in separators and decimal marks."""
    files = {name: content for name, content in card.files.items() if name.endswith(".csv")}
    standard = [name for name in files if not name.endswith("-excel.csv")]
    assert len(files) == 2 * len(standard) > 0
    for name in standard:
        expected = [[cell.replace(".", ",") for cell in row] for row in cells(files[name])]
        assert cells(files[name.replace(".csv", "-excel.csv")], ";") == expected


@pytest.mark.parametrize("locale", ["de", "fr", "es-ES", "pt-BR"])
def test_numbers_take_a_comma_text_is_left_alone_and_programs_keep_their_file(locale):
    header, rows = ["name", "payoff", "odds"], [["J. R.", -0.25, 1.5e-06], ["a,=1;b", 1234, 2.0]]
    english = csv_files("a.csv", header, rows)
    with using_locale(locale):
        files = csv_files("a.csv", header, iter(rows))
    assert english == {"a.csv": files["a.csv"]}
    assert files["a-excel.csv"] == (
        b'\xef\xbb\xbfname;payoff;odds\r\nJ. R.;-0,25;1,5e-06\r\n"a,\'=1;b";1234;2,0\r\n'
    )


def test_latin_america_writes_decimal_points_and_needs_no_copy():
    with using_locale("es-419"):
        assert list(csv_files("a.csv", ["odds"], [[0.5]])) == ["a.csv"]


@pytest.mark.parametrize("game", ["rock-paper-scissors", "penalty-kick"])
async def test_autoplay(world, game):
    world.ann.speaks("fr")
    check_copies(await world.ann.run("rps autoplay", player="mwu", opponent="mwu", game=game))


async def test_a_games_rounds_and_the_export(world):
    ann = world.ann
    results = [await ann.play(await ann.run("rps play"), "RP" * 10)]
    card = await ann.run("play", game="penalty-kick")
    while "Shoot left" in card.buttons:
        card = await ann.click(card, "Shoot left")
    ann.speaks("de")
    for result in (*results, card):
        check_copies(await ann.click(await ann.click(result, "Why?"), "‹ Runden"))
    check_copies(await ann.run("privacy export"))


async def test_a_class_and_a_tournament(world):
    people, table = [world.ann, world.bob], "A | B / A | (0.5,0.5) | (0,2) / B | (2,0) | (1,1)"
    await started(world, people, table=table, rounds=1)
    await play_round(world, dict.fromkeys(people, "A"))
    await schedule(world)
    await enter(world, world.ann, 5)
    world.admin.speaks("de")
    card = await world.admin.run("live data")
    check_copies(card)
    assert next(iter(card.files.values())).endswith(b";0,5;0,5\r\n")
    check_copies(await world.admin.run("tournament-admin export"))
