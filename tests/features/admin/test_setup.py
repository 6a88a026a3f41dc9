"""`/rps-admin setup`."""

from datetime import timedelta

from tests.features.tournaments.helpers import deny

DAY = timedelta(days=1)


def daily_posts(world, channel=None):
    return [post for post in world.posts(channel) if "Daily puzzle" in post.text]


async def test_a_tap_each_turns_both_on_and_a_double_tap_doubles_nothing(world):
    admin = world.admin
    card = await admin.run("rps-admin setup")
    assert card.private
    for label in ("Post it here", "Start it here"):
        await world.at_once(*[(admin, card, card.buttons[label])] * 2)
    await world.tick()
    assert card.text.count(f"On in <#{world.channel.id}>") == 2
    assert (len(world.posts()), len(daily_posts(world))) == (2, 1)

    await admin.click(await admin.click(card, "Stop…"), "Cancel")
    assert card.text.count("On in") == 2
    await admin.click(await admin.click(card, "Stop…"), "Stop it")
    await admin.click(card, "Stop posting")
    await world.tick(7 * DAY)
    assert card.text.count("Off") == len(world.posts()) == 2


async def test_it_holds_the_channels_and_the_language_and_only_managers_may_use_it(world):
    admin = world.admin
    card = await admin.run("rps-admin setup")
    start = card.buttons["Post it here"]
    assert "Manage Server" in (await world.ann.press(await world.ann.run("help"), start)).text
    await admin.choose(card, world.channel)
    await admin.choose(card, "de", menu=1)
    assert f"public in <#{world.channel.id}>" in card.text
    assert "are in **Deutsch**" in card.text
    await admin.click(card, "Post it here")
    await world.tick()
    assert "Spielen" in world.posts()[0].buttons


async def test_a_lost_permission_is_shown_and_posts_come_back_with_it(world):
    admin, hall = world.admin, world.guild.create_text_channel("hall")
    await admin.click(await admin.run("rps-admin setup", hall), "Post it here")
    await deny(world, hall, send_messages=True)
    await world.tick()
    card = await admin.run("rps-admin setup")
    assert "⚠️ I need **Send Messages and Attach Files** there." in card.text
    assert "I can't post in" in (await admin.click(card, "Try again")).text

    await deny(world, hall)
    assert "Discord refused my last post" in (await admin.run("rps-admin setup")).text
    await world.tick(DAY)
    assert ["Tue 6 Jan" in post.text for post in world.posts(hall)] == [True]
    assert "⚠️" not in (await admin.run("rps-admin setup")).text


async def test_a_deleted_channel_is_shown_and_one_tap_moves_the_post(world):
    admin, hall = world.admin, world.guild.create_text_channel("hall")
    card = await admin.run("rps-admin setup", hall)
    await admin.click(await admin.click(card, "Post it here"), "Start it here")
    await world.tick()
    world.env.backend.delete_channel(hall.id)
    await world.env.settle()
    assert (await admin.run("rps-admin setup")).text.count("That channel was deleted") == 2

    await world.tick(DAY)
    await world.tick(6 * DAY)
    card = await admin.run("rps-admin setup")
    assert "A tournament stopped because its channel was deleted" in card.text
    await admin.click(card, "Move it here")
    await world.tick()
    assert len(daily_posts(world)) == 1
