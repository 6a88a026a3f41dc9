"""The catalogues are whole and sound, and each card is in its reader's language."""

import re
from datetime import timedelta
from string import Formatter

import discord
import pytest

from bot.features.lessons.course.search import search
from bot.i18n import _, using_locale
from scripts.catalogues import read, template
from tests.features.tournaments.helpers import schedule

every_language = pytest.mark.parametrize("code", ["de", "es", "fr", "pt_BR"])
# Discord's limits for what a message may end up as.
_LONGEST_DESCRIPTION, _LONGEST_COMMAND, _MOST_SUGGESTIONS = 100, 8000, 25


@pytest.fixture(scope="module")
def marked():
    return {(each.context, each.id) for each in template() if each.id}


def forms(text):
    return (text,) if isinstance(text, str) else text


def fixed_parts(text):
    """What a translation must keep: placeholders, code, commands and bold marks."""
    fields = {field[1:] for field in Formatter().parse(text) if field[1]}
    return fields, sorted(re.findall(r"`[^`]*`|\*\*", text))


def said(locale, sentence, **facts):
    with using_locale(locale):
        translated = _(sentence, **facts)
    assert translated != _(sentence, **facts)
    return translated


@every_language
def test_a_catalogue_has_every_message_and_no_other(code, marked):
    catalogue = [each for each in read(code) if each.id]
    assert {(each.context, each.id) for each in catalogue} == marked, "python -m scripts.catalogues"
    assert [each.id for each in catalogue if each.fuzzy or not all(forms(each.string))] == []


@every_language
def test_a_translation_keeps_its_placeholders_and_marks(code):
    wrong = [
        translated
        for each in read(code)
        if each.id
        for english, translated in zip(forms(each.id), forms(each.string), strict=False)
        if fixed_parts(english)[1] != fixed_parts(translated)[1]
        or not fixed_parts(english)[0] <= fixed_parts(translated)[0]
        or not fixed_parts(translated)[0] <= fixed_parts(forms(each.id)[-1])[0]
    ]
    assert wrong == []


def described(part):
    yield part
    for inner in (*part.get("options", ()), *part.get("choices", ())):
        yield from described(inner)


async def test_descriptions_and_choices_are_translated_and_names_are_not(world):
    tree, missing = world.client.tree, []
    for command in tree.get_commands(type=discord.AppCommandType.chat_input):
        size = 0
        for part in described(await command.get_translated_payload(tree, tree.translator)):
            key = "name" if "value" in part else "description"
            texts = part.get(f"{key}_localizations") or {}
            assert key == "name" or not part.get("name_localizations")
            assert all(len(text) <= _LONGEST_DESCRIPTION for text in texts.values())
            # A short name, such as a game's, can be the same in another language.
            if len(part[key]) > 20:
                lacking = {"de", "es-ES", "es-419", "fr", "pt-BR"} - set(texts)
                missing += [(locale, part[key]) for locale in lacking]
            size += max(map(len, (part[key], *texts.values())))
            size += len(str(part.get("value", part["name"])))
        assert size <= _LONGEST_COMMAND
    assert missing == []


async def test_suggestions_fit_in_every_language_and_are_found_again_by_their_names(world):
    for locale in ("de", "es-419", "fr", "pt-BR"):
        world.ann.speaks(locale)
        everything = await world.ann.actor.autocomplete(world.channel, "explain", "topic", "")
        assert len(everything) <= _MOST_SUGGESTIONS
        assert said(locale, "Zero-sum games") in [choice["name"] for choice in everything]
        with using_locale(locale):
            for choice in everything:
                longest = _("Not covered. Nearest: {lesson}", lesson=choice["name"])
                assert len(longest) <= _LONGEST_DESCRIPTION
                # Discord sends the name, not the value, once the person has edited the command.
                assert search(choice["name"])[0].lesson.topic == choice["value"]


async def test_people_who_click_at_once_each_get_their_own_language(world):
    people = {"de": world.ann, "es-419": world.bob, "ja": world.admin}
    for locale, person in people.items():
        person.speaks(locale)
    cards = [await person.run("explain") for person in people.values()]
    # A refusal from the event loop, then a card that the worker words.
    for custom_id, sentence in (
        ("no-such-button", "I don't recognise that button. Run the command again for a new one."),
        (
            "lesson:zero-sum",
            "You cut a cake, and then your rival picks a piece. Whatever you gain, they lose. "
            "How do you cut?",
        ),
    ):
        clicks = (
            (person, card, custom_id) for person, card in zip(people.values(), cards, strict=True)
        )
        german, spanish, other = await world.at_once(*clicks)
        assert said("de", sentence) in german.text
        assert said("es-ES", sentence) in spanish.text
        assert sentence in other.text


async def test_a_shared_card_follows_the_server_and_a_refusal_the_clicker(world):
    await world.admin.choose(await world.admin.run("rps-admin language"), "fr")
    cat = world.person("cat")
    cat.speaks("pt-BR")
    card = await world.ann.run("duel", user=world.bob.actor)
    await world.bob.click(card, said("fr", "Accept"))
    refusal = await cat.click(card, said("fr", "Rock"))
    sentence = "That duel is between two other people. `/duel` starts one of your own."
    assert said("pt-BR", sentence) in refusal.text
    assert "Round 1 of 20" in (await world.ann.run("rps play")).text

    await world.tick(timedelta(minutes=6))
    sentence = "The duel was abandoned, so it counts for no one. {command} starts another."
    assert said("fr", sentence, command="`/duel`") in card.text


async def test_timed_posts_follow_the_servers_locale_until_an_admin_chooses(world):
    world.locales[world.guild.id] = "de"
    await schedule(world)
    await world.tick()
    assert said("de", "Week {n} is open", n=1) in world.posts()[-1].text
    await world.admin.choose(await world.admin.run("rps-admin language"), "en_GB")
    await world.admin.run("tournament-admin close")
    await world.tick()
    assert "Week 2 is open" in world.posts()[-1].text


@pytest.mark.parametrize(
    ("locale", "typed", "title"),
    [
        ("de", "gefangenendilemma", "Prisoner's dilemma"),
        ("es-ES", "suma cero", "Zero-sum games"),
        ("fr", "zero-sum", "Zero-sum games"),
    ],
)
async def test_a_lesson_is_found_by_its_translated_name_too(world, locale, typed, title):
    world.ann.speaks(locale)
    assert f"### {said(locale, title)}" in (await world.ann.run("explain", topic=typed)).text
