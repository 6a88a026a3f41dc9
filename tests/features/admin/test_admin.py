import discord
import pytest
from simcord import SetupError

from tests.features.play.playing import give_up


@pytest.fixture
async def arcade(world):
    """The only channel where cards may be public."""
    arcade = world.guild.create_text_channel("arcade")
    await world.admin.choose(await world.admin.run("rps-admin channels"), arcade)
    return arcade


async def test_needs_manage_server(world):
    with pytest.raises(SetupError, match="default-member-permissions"):
        await world.ann.run("rps-admin channels")


async def test_elsewhere_games_work_privately_and_cannot_be_shared(world, arcade):
    card = await world.ann.play(await world.ann.run("rps play"), "R")
    await give_up(world.ann, card)
    assert f"<#{arcade.id}>" in (await world.ann.click(card, "Share")).text
    assert world.posts() == []
    assert not (await world.ann.run("rps play", arcade)).private
    assert (await world.ann.run("rps play")).private


async def test_a_thread_follows_its_channel(world, arcade):
    with world.env.time_context():
        await world.client.get_channel(arcade.id).create_thread(name="practice")
    await world.env.settle()
    card = await world.admin.run("rps play", arcade.threads[0])
    assert not card.private
    assert "Round 2" in (await world.admin.play(card, "R")).text


async def test_can_be_lifted(world, arcade):
    card = await world.admin.run("rps-admin channels")
    assert f"<#{arcade.id}>" in card.text
    await world.admin.click(card, "Allow every channel")
    assert not (await world.ann.run("rps play")).private


async def test_a_button_posts_nothing_for_someone_who_may_not_post(world):
    read_only = {world.ann.actor: discord.PermissionOverwrite(send_messages=False)}
    news = world.guild.create_text_channel("news", overwrites=read_only)
    note = await world.ann.click(await world.bob.run("rps play", news), "Rock")
    assert (await world.ann.click(note, "Play a game of your own")).private
    assert len(world.posts(news)) == 1
