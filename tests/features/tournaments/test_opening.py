"""The opening post as a tournament goes on, and a one-off's name and role."""

from datetime import timedelta

from sqlalchemy import select

from bot.db.tables.outbox import posts
from bot.features.tournaments.service import privacy
from tests.features.tournaments.helpers import (
    MINUTE,
    delete_data,
    enter,
    headings,
    hide,
    pinged,
    run_out,
    schedule,
)


async def test_it_shows_entrants_and_leaders_at_most_once_a_minute(world):
    post = await schedule(world)
    await enter(world, world.ann, 12)
    await hide(world.bob)
    await enter(world, world.bob, 30, rounds=40)
    stage = await world.admin.click(post, "Play")
    await world.tick(timedelta(seconds=59))
    assert "No one has entered" in post.text
    await world.tick(timedelta(seconds=1))
    assert "**3 players** so far\n🥇 **+12** ann\n🥈 **+30** *Anonymous* · after 40 of" in post.text
    assert "admin" not in post.text

    await world.admin.play(stage, "R" * 20)
    await world.tick(MINUTE)
    assert "admin · after 20 of 100 rounds" in post.text
    await delete_data(world.ann)
    await world.tick(MINUTE)
    assert "**2 players**" in post.text
    assert "** ann" not in post.text


async def test_a_one_off_has_its_own_name_and_role(world):
    role = world.guild.create_role("Class", mentionable=True)
    await world.admin.run("tournament-admin once", minutes=30, name=" Econ  *101* ", role=role)
    await world.tick()
    assert headings(world) == [r"Econ \*101\*"]
    assert pinged(world.posts()[0]) == ([role.id], [], False)
    await enter(world, world.ann, 3)
    await run_out(world)
    assert headings(world) == [r"Econ \*101\* has closed", r"Econ \*101\*: results"]
    [file_name] = (await world.admin.run("tournament-admin export")).files
    assert file_name.startswith("econ-101-2026")
    assert pinged(await schedule(world)) == ([], [], False)


async def test_hiding_and_deleting_reach_every_post_that_names_someone(world):
    await schedule(world)
    for _ in range(2):
        await enter(world, world.ann, 12)
        await enter(world, world.bob, 5)
        await run_out(world)
    await enter(world, world.ann, 12)
    await world.tick(MINUTE)

    async def posts_with(words):
        await world.tick(MINUTE)
        return sum(words in post.text for post in world.posts())

    assert await posts_with("**+12** ann") == 3
    card = await world.ann.run("privacy hide")
    assert await posts_with("**+12** *Anonymous*") == 3
    await world.ann.click(card, "Stop hiding")
    assert await posts_with("**+12** ann") == 3
    await delete_data(world.ann)
    assert await posts_with("+12") == 0
    assert await posts_with("The winner has deleted their data.\n🥈 **+5** bob") == 2


async def test_erasing_a_server_leaves_its_posted_results(world):
    await schedule(world)
    await enter(world, world.ann, 12)
    await run_out(world)
    await privacy.erase_server(world.ctx, world.guild.id)
    await world.tick(MINUTE)
    assert "**+12** ann" in world.posts()[1].text
    assert await world.rows(select(posts)) == []
