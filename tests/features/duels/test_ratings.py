"""Where duels show up afterwards."""

from bot.features.duels.rules import Skill, after_duel
from kit.world import Person
from tests.features.duels.playing import beat
from tests.features.tournaments.helpers import board, hide


async def duel_board(person, *place):
    card = await person.run("leaderboard", *place)
    return await person.click(card, "Duels") if "Duels" in card.buttons else card


async def test_meeting_five_people_ends_being_provisional_and_ranks_first(world):
    assert "No one is rated yet" in (await duel_board(world.ann)).text
    for number in range(5):
        await beat(world.person(f"rival{number}"), world.ann)
    first, *others = board(await duel_board(world.ann))
    assert first.endswith("ann (you)")
    assert int(first.split()[1]) < 1000
    assert [line.endswith("provisional") for line in others] == [True] * 5


async def test_statistics_and_boards_keep_to_their_server(world):
    await beat(world.ann, world.bob)
    winner, _ = after_duel(Skill(), Skill())
    line = f"**Duels:** won 1, lost 0. Rated {winner.rating} (provisional) here."
    assert line in (await world.bob.run("stats", user=world.ann.actor)).text

    guild = world.env.create_guild("Another")
    channel = guild.create_text_channel("games")
    ann, bob = (Person(world, guild.add_member(each.actor.user)) for each in (world.ann, world.bob))
    assert board(await duel_board(bob, channel)) == []
    assert "Duels" not in (await bob.run("stats", channel, user=ann.actor)).text
    assert "**Duels:** won 1, lost 0." in (await ann.run("stats", channel)).text.splitlines()


async def test_a_hidden_player_is_anonymous_in_the_result_and_on_the_board(world):
    await hide(world.ann)
    card = await beat(world.ann, world.bob)
    assert "Anonymous beat bob" in card.text
    assert "ann" not in card.text
    assert card.text.count("is rated") == 1
    assert "Anonymous" in board(await duel_board(world.bob))[0]
