FIVE = "lizard-spock"
DILEMMA = "You \\ Partner | Share | Grab / Share | (3,3) | (0,5) / Grab | (5,0) | (1,1)"


async def choose(person, card, *labels):
    for label in labels:
        card = await person.click(card, label)
    return card


async def give_up(person, card):
    return await choose(person, card, "Give up", "Yes, give up")


async def use_its_tables(world):
    """Leaves an ended game on a table, which `matches` holds."""
    card = await world.ann.run("play", game="penalty-kick")
    await give_up(world.ann, await world.ann.click(card, "Shoot left"))
