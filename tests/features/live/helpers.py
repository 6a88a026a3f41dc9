"""Shortcuts for tests of live events."""

import csv
import io
from datetime import timedelta

from bot.features.live.cards.parts import PICK

SECOND = timedelta(seconds=1)
GAP = 2 * SECOND


async def shared(world, later=GAP):
    """The shared card, once the outbox has caught up."""
    await world.tick(later)
    return world.posts()[-1]


async def lobby(world, kind="class", **options):
    await world.admin.run(f"live {kind}", **options)
    return await shared(world, None)


async def started(world, people, kind="class", **options):
    """The shared card in round 1, and each person's own card."""
    card = await lobby(world, kind, **options)
    own = [await person.click(card, "Join") for person in people]
    await world.admin.click(card, "Start")
    return await shared(world), own


async def play_round(world, picks):
    """`picks` gives each person's button. Returns the shared card as it then is."""
    card = world.posts()[-1]
    await world.at_once(*((person, card, card.buttons[label]) for person, label in picks.items()))
    return await shared(world)


def table_in(card):
    [content] = card.files.values()
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))


def private_cards(world, person):
    stored = world.env.backend.messages[world.channel.id].values()
    return [each for each in stored if each.is_ephemeral and each.visible_to(person.id)]


async def use_its_tables(world):
    """It leaves the clock alone, so it presses picks that the card does not show yet."""
    card = await lobby(world, rounds=1)
    for person in (world.ann, world.bob):
        await person.click(card, "Join")
    await world.admin.click(card, "Start")
    event_id = int(card.buttons["Join"].split(":")[1])
    for person in (world.ann, world.bob):
        await person.press(card, PICK(event_id, 1, 0, 0))
