"""Shortcuts for arena tests."""

from datetime import timedelta

ROCK = "game: rock-paper-scissors\nname: {name}\nwatch: nothing\nalways: rock"
SPOTTER = "game: rock-paper-scissors\nname: {name}\nlearner: pattern\nmemory: 1"


async def paste(person, text):
    building = await person.click(await person.run("arena"), "Build")
    return await person.submit(await person.click(building, "As text"), text=text)


async def enter(person, text, name):
    building = await paste(person, text.format(name=name))
    return await person.click(await person.click(building, "Done"), "Enter")


async def run_league(world):
    card = await world.admin.click(await world.admin.run("arena"), "Run…")
    await world.admin.click(card, "Run it now")
    await world.tick()
    return world.posts()[-1]


async def dare(world, person, name="Boulder"):
    building = await paste(person, ROCK.format(name=name))
    await person.click(await person.click(building, "Done"), "Dare")
    await world.tick()
    return [post for post in world.posts() if "dares you" in post.text][-1]


async def redraw(world):
    await world.tick(timedelta(seconds=6))


async def use_its_tables(world):
    post = await dare(world, world.ann)
    await world.bob.play(await world.bob.click(post, "Play"), "P" * 20)
    await enter(world.ann, SPOTTER, "Hawk")
    await run_league(world)
