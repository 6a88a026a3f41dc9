"""Shortcuts for tests of live events."""

import csv
import io
from datetime import timedelta

from simcord.results import ResponseMessage

from kit.world import Shown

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


async def end(world, card, label):
    """Press Cancel or Stop as the host, and confirm."""
    question = await world.admin.click(card, label)
    await world.tick(GAP)
    await world.admin.click(question, f"{label} the event")


async def pick(world, person, label):
    """Tap a button on their private card, and return that card."""
    return await person.click(own_card(world, person), label)


async def send_number(world, person, typed):
    """Press Choose on their private card, and submit its form. Returns that card."""
    card = own_card(world, person)
    await person.submit(await person.click(card, "Choose"), number=str(typed))
    return card


async def adjust(world, card, *choices):
    """As the host, choose from the Settings menus: `seats=3`, or `second seats=3`."""
    settings = await world.admin.click(card, "Settings")
    for choice in choices:
        which, _, value = choice.rpartition(" ")
        ids = [menu["custom_id"].split(":")[-1] for menu in settings.menus]
        menu = ids.index(which or value.partition("=")[0])
        settings = await world.admin.choose(settings, value, menu=menu)
    return settings


async def play_round(world, picks):
    """`picks` gives each person's button. Returns the shared card as it then is."""
    own = {person: own_card(world, person) for person in picks}
    await world.at_once(*((it, own[it], own[it].buttons[label]) for it, label in picks.items()))
    return await shared(world)


def own_card(world, person):
    """Their latest private card that has Refresh."""
    cards = reversed(private_cards(world, person))
    shown = (Shown(world.env, ResponseMessage(world.env, each)) for each in cards)
    return next(card for card in shown if "live-refresh" in str(card.components))


def enabled(card):
    """The labels of the buttons that can be pressed."""
    return [each["label"] for each in card.components if "label" in each and not each["disabled"]]


def table_in(card):
    [content] = card.files.values()
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))


def private_cards(world, person):
    stored = world.env.backend.messages[world.channel.id].values()
    return [each for each in stored if each.is_ephemeral and each.visible_to(person.id)]


async def use_its_tables(world):
    """It leaves the clock alone, so people refresh their own cards."""
    card = await lobby(world, rounds=1)
    for person in (world.ann, world.bob):
        await person.click(card, "Join")
    await world.admin.click(card, "Start")
    for person in (world.ann, world.bob):
        await person.click(await pick(world, person, "Refresh"), "Rock")
    card = await lobby(world, game="volunteer", rounds=1)
    for person in (world.ann, world.bob):
        await person.click(card, "Join")
    await world.admin.click(card, "Start")
    for person in (world.ann, world.bob):
        await person.click(await pick(world, person, "Refresh"), "Volunteer")
