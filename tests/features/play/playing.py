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


async def why_page(person, card, label):
    """Open Why?, and turn to the page with this label."""
    page = await person.click(card, "Why?")
    for _ in range(5):
        [onward] = (each for each in page.buttons if each.endswith(" ›"))
        page = await person.click(page, onward)
        if onward == f"{label} ›":
            return page
    raise AssertionError(f"Why? has no page called {label}")


async def lesson_on(person, card, label):
    """Open the lesson on Regret or Nash, about the game whose result is on this card."""
    page = await why_page(person, card, label)
    return await person.click(page, "What is regret?" if label == "Regret" else "Learn more")


async def look(person, card):
    """Open Its mind, agreeing if it asks."""
    mind = await person.click(card, "Its mind")
    return await person.click(mind, "Look") if "Look" in mind.buttons else mind
