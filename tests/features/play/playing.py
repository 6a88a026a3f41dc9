async def give_up(person, card):
    """End a game that has a throw in it, and return its last card."""
    return await person.click(await person.click(card, "Give up"), "Yes, give up")
