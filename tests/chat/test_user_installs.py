"""The bot as people bring it along, to servers that have not added it and to group DMs."""

import discord
import pytest

from kit.standin_client import connected

everywhere = pytest.mark.parametrize("group_dm", [False, True], ids=["server", "group DM"])


@everywhere
async def test_a_game_is_played_and_shared(world, group_dm):
    place = await world.elsewhere(group_dm=group_dm)
    card = await place.ann.run("rps play", charts=False, private=True)
    asked = await place.ann.click(await place.ann.play(card, "RPSR" * 5), "Share")
    shared = await place.ann.click(asked, next(iter(asked.buttons)))
    assert [post.id for post in world.posts(place.channel)] == [shared.id]
    with pytest.raises(discord.Forbidden):
        await world.client.get_partial_messageable(place.channel.id).send("Hello")


@everywhere
async def test_on_the_wire_only_the_interactions_token_works(address, worker, group_dm):
    async with connected(address, worker) as (standin, client):
        ann, bob = (standin.person_elsewhere(group_dm=group_dm) for _ in range(2))
        card = await ann.click(await ann.run("rps play"), "Rock")
        assert "Round 2 of 20" in card.text
        click = await bob.start_click(card, "Rock")
        assert click.payload["authorizing_integration_owners"] == {"1": str(ann.id)}
        assert "Play a game of your own" in (await click.answer()).buttons
        channel = client.get_partial_messageable(int(card.payload["channel_id"]))
        with pytest.raises(discord.Forbidden):
            await channel.get_partial_message(int(card.payload["id"])).edit(content="Hello")


@everywhere
async def test_a_bystander_is_offered_a_game_of_their_own(world, group_dm):
    place = await world.elsewhere(group_dm=group_dm)
    card = await place.ann.run("rps play", charts=False)
    offer = await place.bob.click(card, "Rock")
    assert offer.private
    own = await place.bob.click(offer, "Play a game of your own")
    assert "Round 2 of 20" in (await place.bob.play(own, "R")).text
    assert "Round 1 of 20" in card.text


async def test_use_external_apps_binds_a_bystander_as_it_does_the_installer(world):
    place = await world.elsewhere()
    card = await place.ann.run("rps play", charts=False)
    everyone = world.env.backend.get_guild(place.guild.id).roles[place.guild.id]
    everyone.permissions &= ~discord.Permissions.use_external_apps.flag
    own = await place.bob.click(await place.bob.click(card, "Rock"), "Play a game of your own")
    assert own.private
    assert (await place.ann.run("rps play")).private
    assert [post.id for post in world.posts(place.channel)] == [card.id]


@everywhere
async def test_help_lists_only_what_works_there(world, group_dm):
    place = await world.elsewhere(group_dm=group_dm)
    brought_along = (await place.ann.click(await place.ann.run("help"), "All commands")).text
    assert "/duel" in brought_along
    assert "/tournament" not in brought_along
    assert (
        "/tournament" in (await world.ann.click(await world.ann.run("help"), "All commands")).text
    )
