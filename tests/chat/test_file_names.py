import pytest

from bot.chat.file_names import slug
from tests.features.tournaments.helpers import enter, run_out


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Büro", "buro"),
        ("Straße, Łódź", "strasse-lodz"),
        ("Œuvre–ÉTÉ", "oeuvre-ete"),
        ("石 1", "1"),
    ],
)
def test_accented_letters_keep_their_place(text, name):
    assert slug(text) == name


async def test_a_tournaments_file_is_named_after_it(world):
    await world.admin.run("tournament-admin once", minutes=10, name="Büro")
    await enter(world, world.ann, 1)
    await run_out(world)
    [name] = (await world.admin.run("tournament-admin export")).files
    assert name.startswith("buro-2026")
