"""A side named "You" is never put into a sentence as a name."""

import re
from dataclasses import replace

import pytest

from bot.core.games.parsed_table import ParsedTable
from bot.core.games.presets import PRESETS
from bot.features.solve.service import solve_table
from bot.features.solve.working.catalog import TOPICS, topics_for
from bot.i18n import _, using_locale


@pytest.mark.parametrize("side", [0, 1])
@pytest.mark.parametrize("locale", ["en-GB", "de", "es-ES", "fr", "pt-BR"])
@pytest.mark.parametrize("key", ["two-by-two", "prisoners-dilemma", "chicken"])
def test_you_is_only_ever_a_label(key, locale, side):
    with using_locale(locale):
        # Its odd capitals show where the name was filled in.
        you = _("You").swapcase()
        game = replace(PRESETS[key], sides=((you, "Ann"), ("Ann", you))[side])
        texts = [TOPICS[topic].work(game).text for topic in topics_for(game)]
        texts.append(solve_table(ParsedTable(game, "")).report)
    # A label is a heading, or comes before a colon or a figure.
    label = rf"^{you}$|^[• ]*{you}\s?:|(?<=[:,] ){you} -?\d"
    unlabelled = re.sub(label, "", "\n".join(texts), flags=re.MULTILINE)
    assert [line for line in unlabelled.splitlines() if you in line] == []


async def test_the_answer_speaks_to_you(world):
    card = await world.ann.run("solve", preset="chicken")
    assert "the first payoff of a pair is yours" in card.text
