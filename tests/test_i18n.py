"""Marked text follows the language of its own task, in the worker too."""

import asyncio

import numpy as np
import pytest
from babel.messages import Catalog
from babel.messages.pofile import write_po

from bot import i18n
from bot.core.errors import UserError
from bot.i18n import _, catalogues, chance, listed, ngettext, number, refusal, set_locale, signed
from bot.services.worker import Worker


@pytest.fixture
def german(tmp_path, monkeypatch):
    catalogue = Catalog("de", fuzzy=False)
    catalogue.add("Line {line} is empty.", "Zeile {line} ist leer.")
    catalogue.add(("{count} round", "{count} rounds"), ("{count} Runde", "{count} Runden"))
    with (tmp_path / "de.po").open("wb") as file:
        write_po(file, catalogue)
    monkeypatch.setitem(catalogues.FILES, "de", tmp_path / "de.po")
    catalogues._catalogue.cache_clear()
    yield
    catalogues._catalogue.cache_clear()


async def said(locale):
    set_locale(locale)
    await asyncio.sleep(0)
    error = UserError("Line {line} is empty.", line=3)
    rounds = ngettext("{count} round", "{count} rounds", 2000)
    return refusal(error), str(error), rounds, signed(-0.25, 2), listed("abc", "or")


async def test_tasks_that_overlap_each_keep_their_language(german):
    english = ("Line 3 is empty.", "Line 3 is empty.", "2,000 rounds", "−0.25", "a, b or c")
    translated = ("Zeile 3 ist leer.", "Line 3 is empty.", "2.000 Runden", "−0,25", "a, b oder c")
    assert await asyncio.gather(*map(said, ("de", "en-US", "ja"))) == [translated, english, english]


async def test_a_job_is_sent_with_its_language(german, monkeypatch):
    heard, worker = [], Worker()
    monkeypatch.setattr(
        "bot.services.worker_queue.JobQueue._call", lambda _, job: heard.append(job)
    )

    async def ask(locale):
        set_locale(locale)
        await worker.run(1, i18n.language)

    await asyncio.gather(ask("de"), ask("en-US"))
    worker.close()
    assert [job[-1] for job in heard] == ["de", "en_GB"]


def test_numpys_numbers_are_written_as_any_other():
    assert [signed(each) for each in np.array([3.0, 0, -2])] == ["+3", "0", "−2"]
    assert [signed(each) for each in np.array([3000, 0, -2])] == ["+3,000", "0", "−2"]
    assert (number(np.float32(0.25), 2), chance(np.float64(0.005))) == ("0.25", "0.5%")


def test_what_fills_a_placeholder_is_not_read_as_one():
    assert _("{name} won.", name="{score}") == "{score} won."


@pytest.mark.parametrize(
    ("probability", "words"),
    [
        (0, "0%"),
        (1e-9, "under 0.1%"),
        (0.004, "0.4%"),
        (0.0099, "1.0%"),
        (0.109, "11%"),
        (0.9995, "over 99.9%"),
    ],
)
def test_a_chance_is_never_rounded_to_a_certainty(probability, words):
    assert chance(probability) == words


async def test_latin_america_has_spanish_words_and_its_own_numbers(world):
    world.ann.speaks("es-ES")
    world.bob.speaks("es-419")
    # The worker words this page, and caches it.
    for person, figure in ((world.ann, "79,6"), (world.bob, "79.6"), (world.ann, "79,6")):
        menu = await person.run("explain")
        [page] = await world.at_once((person, menu, "explain-at:0:read:penalty-kicks:0:"))
        assert figure in page.text
        assert "Lección" in page.text


async def test_a_server_can_choose_latin_american_spanish(world):
    card = await world.admin.choose(await world.admin.run("rps-admin language"), "es_419")
    assert "**Español (Latinoamérica)**" in card.text
    await world.ann.run("play", table="1234.5 0 / 0 1", rival=world.bob.actor)
    assert "Pagos contra" in world.posts()[-1].alt_texts[0]
    assert "1,234.5" in world.posts()[-1].alt_texts[0]
