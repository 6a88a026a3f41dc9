import re


async def seal(person, card):
    """The commitment for the round on the card, which is about to be played."""
    shown = await person.click(card, "Details" if "Details" in card.buttons else "Verify")
    return re.search("🔒.*\n`([0-9a-f]{64})`", shown.text)[1]


async def give_up(person, card):
    """End a game that has a throw in it, and return its last card."""
    return await person.click(await person.click(card, "Give up"), "Yes, give up")


async def details(person, card):
    return await person.click(card, "Details")


async def lesson_on(person, card, label):
    """Open a lesson about the game whose result is on this card."""
    return await person.click(await person.click(card, "Why?"), label)


async def look(person, card):
    """Open Its mind, agreeing if it asks."""
    mind = await person.click(card, "Its mind")
    return await person.click(mind, "Look") if "Look" in mind.buttons else mind
