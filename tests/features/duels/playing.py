async def accepted(challenger, rival, *place, **options):
    card = await challenger.run("duel", *place, user=rival.actor, **options)
    return await rival.click(card, "Accept")


async def throw_both(card, first, first_moves, second, second_moves):
    for one, other in zip(first_moves, second_moves, strict=True):
        await first.play(card, one)
        await second.play(card, other)
    return card


async def beat(winner, loser, *place, wins=3):
    card = await accepted(winner, loser, *place, wins=wins)
    return await throw_both(card, winner, "P" * wins, loser, "R" * wins)


async def on_table(challenger, rival, **options):
    card = await challenger.run("play", rival=rival.actor, **options)
    return await rival.click(card, "Accept")


async def pick_both(card, first, first_label, second, second_label, times=1):
    for _ in range(times):
        await first.click(card, first_label)
        await second.click(card, second_label)
    return card
