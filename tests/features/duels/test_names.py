"""Challenging from a person's menu, and the names and past duels on a duel's card."""

from datetime import timedelta

from bot.features.duels.commands.challenging import duel_menu
from tests.features.duels.playing import accepted, beat


async def right_click(world, person, other, channel=None):
    menu = person.actor.context_menu(channel or world.channel, "Challenge to a duel", other.actor)
    return world.answer(await menu)


async def test_right_clicking_a_person_challenges_them_wherever_duel_works(world):
    assert "cannot duel yourself" in (await right_click(world, world.ann, world.ann)).text
    for place in (world, await world.elsewhere(), await world.elsewhere(group_dm=True)):
        card = await right_click(world, place.ann, place.bob, place.channel)
        assert not card.private
        assert "Round 1 · first to 3" in (await place.bob.click(card, "Accept")).text


async def test_help_mentions_the_menu_and_it_is_named_in_every_language(world):
    commands = await world.ann.click(await world.ann.run("help"), "All commands")
    assert "right-click" in (await world.ann.choose(commands, "duel")).text
    tree = world.client.tree
    payload = await duel_menu.get_translated_payload(tree, tree.translator)
    assert set(payload["name_localizations"]) == {"de", "es-ES", "es-419", "fr", "pt-BR"}


async def test_a_challenge_lists_the_head_to_head_unless_someone_hides(world):
    ann, bob = world.ann, world.bob
    for winner, loser, wins in ((ann, bob, 1), (bob, ann, 2), (bob, ann, 1), (ann, bob, 1)):
        await beat(winner, loser, wins=wins)
        world.now += timedelta(minutes=1)
    card = await bob.run("duel", user=ann.actor)
    assert "Head to head: bob **2–2** ann" in card.text
    listed = [line.partition(" · ")[0] for line in card.text.splitlines() if " won " in line]
    assert listed == ["-# ann won 1–0", "-# bob won 1–0", "-# bob won 2–0"]
    await ann.run("privacy hide")
    assert " won " not in (await bob.run("duel")).text


async def test_the_board_has_no_name_that_is_hidden_or_cannot_be_drawn(world):
    await world.ann.run("privacy hide")
    card = await accepted(world.ann, world.person("小明"))
    assert card.alt_texts[0].startswith("Score: Challenger 0, Rival 0")


async def test_an_open_duel_stops_naming_someone_who_hides(world):
    card = await accepted(world.ann, world.bob)
    await world.ann.run("privacy hide")
    await world.tick()
    assert "ann" not in card.text
    assert "bob" in card.text
    await world.bob.play(card, "R")
    assert "ann" not in card.text
    cat = world.person("cat")
    await cat.run("privacy hide")
    assert "Anonymous challenges anyone" in (await cat.run("duel")).text
