"""A tour of every card, in each language. The fixtures hold every card to Discord's limits."""

import re
from pathlib import Path

import pytest

from bot.i18n.catalogues import FILES, languages
from bot.services.worker import Worker
from kit import lettering
from kit.databases import open_migrated
from kit.tour import Tour
from kit.world import World
from scripts.catalogues import template

pytestmark = pytest.mark.tour

# The names of commands and options, which are not translated.
SURFACE = Path(__file__).parent / "released" / "surface.txt"

# What is the same in every language: code, commands, mentions, formulas and people's own names.
UNTRANSLATED = re.compile(
    r"(?s)```.*?```|`[^`]*`|<[^>]*>|\$.*\$|/[a-z-]+|[0-9a-f]{32}|\b[A-Za-z]_[a-z]\b"
    r"|\b(ann|bob|admin|games|rpsbot[:\w]*|argmax|max|min|mod)(\b|_)"
)


@pytest.fixture
async def toured(sqlite_address, tmp_path, monkeypatch):
    worker, pseudo = Worker(cpu_seconds=60), tmp_path / "pseudo.po"
    lettering.write_pseudo_catalogue(template(), pseudo)
    lettering.watch(pseudo, monkeypatch.setattr, monkeypatch.setitem)

    async def run(locale):
        await worker.run(0, lettering.watch, pseudo)
        async with World(sqlite_address, worker, open_migrated).running() as world:
            for each in (world.ann, world.bob, world.admin, world.guild):
                world.locales[each.id] = locale
            tour = Tour(world)
            await tour.run()
        here, there = lettering.seen(), await worker.run(0, lettering.seen)
        return tour, here[0] | there[0], here[1] | there[1]

    yield run
    worker.close()


async def test_no_text_escaped_marking(toured):
    tour, drawn, _cut_off = await toured(lettering.PSEUDO)
    assert len(tour.pressed) > 60
    assert len(drawn) > 300
    names = set(
        re.findall(r"\w+", " ".join(re.findall(r"(?m)^/[a-z][\w \[-]+", SURFACE.read_text())))
    )
    texts = (tour.words | drawn) - set(languages().values())
    shown = (UNTRANSLATED.sub("", text) for text in texts)
    lines = {line for text in shown for line in text.split("\n")}
    english = sorted(line for line in lines if set(re.findall(r"[A-Za-z][a-z_]{2,}", line)) - names)
    assert not english, "\n".join(english)


@pytest.mark.parametrize("locale", ["en-GB", *(code.replace("_", "-") for code in FILES)])
async def test_every_card_fits_and_no_label_is_cut_off(toured, locale):
    _tour, drawn, cut_off = await toured({"es": "es-419"}.get(locale, locale))
    assert drawn
    assert not cut_off, "\n".join(sorted(cut_off))
