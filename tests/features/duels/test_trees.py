"""Poker against a friend, each on a private card."""

import json
from datetime import timedelta

from sqlalchemy import select, update

from bot.db.tables.play import players
from bot.features.duels.tables import duels
from tests.features.play.test_trees import DEALS, TYPED, everything, exported
from tests.features.tournaments.helpers import delete_data


async def seated(world, deal=None, **options):
    """The public card, Ann's and Bob's. `deal` is the deal of every hand."""
    public = await world.ann.run("play", rival=world.bob.actor, **options)
    await world.bob.click(public, "Accept")
    if deal:
        await redeal(world, deal)
    ann, bob = [await each.click(public, "Open my hand") for each in (world.ann, world.bob)]
    return public, ann, bob


async def redeal(world, deal):
    await world.execute(update(duels).values(rolls=DEALS[deal].to_bytes(16) * 20))


async def test_each_move_reaches_the_other_card_and_both_see_the_showdown(world):
    public, ann, bob = await seated(world, "QK", game="kuhn-poker")
    assert (ann.private, bob.private, list(bob.buttons)) == (True, True, ["Refresh"])
    assert "You: K" in bob.alt_texts[0]
    bet = ann.buttons["Bet"]
    await world.at_once((world.ann, ann, bet), (world.ann, ann, bet))
    assert (list(ann.buttons), list(bob.buttons)) == (["Refresh"], ["Fold", "Call"])
    await world.bob.click(bob, "Call")
    assert "Last: Q / K" in ann.alt_texts[0]
    assert "Last: K / Q" in bob.alt_texts[0]
    await world.ann.press(ann, bet)
    assert list(ann.buttons) == ["Check", "Bet"]
    assert "two other people" in (await world.admin.click(public, "Open my hand")).text

    for _ in range(19):
        await world.ann.click(ann, "Check")
        await world.bob.click(bob, "Check")
    await world.tick(timedelta(seconds=30))
    for card in (public, ann, bob):
        assert "Duel won" in card.text
        assert "-21, " in card.alt_texts[0].replace("−", "-")


async def test_accepting_opens_a_hand_that_keeps_up(world):
    public = await world.ann.run("play", rival=world.bob.actor, game="entry")
    await world.bob.click(public, "Accept")
    [bob] = world.followups
    await world.ann.click(await world.ann.click(public, "Open my hand"), "Move in")
    assert list(bob.buttons) == ["Fight", "Make room", "Tree"]


async def test_a_card_shows_only_to_its_holder(world):
    public, ann, bob = await seated(world, "QK", game="kuhn-poker")
    await world.ann.click(ann, "Bet")
    seen = []
    for deal in ("QK", "QJ"):
        await redeal(world, deal)
        await world.ann.click(ann, "Refresh")
        await world.tick(timedelta(seconds=30))
        [duel] = json.loads((await exported(world.ann))["rpsbot.json"])["duels"]
        seen.append(((everything(public), everything(ann), duel), everything(bob)))
    assert seen[0][0] == seen[1][0]
    assert seen[0][1] != seen[1][1]


async def test_whoever_has_the_turn_forfeits_when_time_is_up(world):
    public, ann, bob = await seated(world, game="kuhn-poker")
    await world.ann.click(ann, "Bet")
    await world.tick(timedelta(minutes=6))
    [duel] = await world.rows(select(duels))
    assert (duel.status, duel.winner) == ("forfeited", 0)
    assert all("won by forfeit" in card.text for card in (public, ann, bob))


async def test_deleting_data_takes_a_typed_trees_words_and_keeps_its_hands(world):
    _public, ann, bob = await seated(world, tree=TYPED)
    await world.ann.click(ann, "In")
    await world.bob.click(bob, "Share")
    await delete_data(world.ann)
    [duel] = json.loads((await exported(world.bob))["rpsbot.json"])["duels"]
    assert duel["hands"] == [["M2", "M2"]]
    assert not any(word in duel["tree"] for word in ("Ann", "Fight"))


async def test_a_private_card_names_the_other_player_unless_they_are_hidden(world):
    _public, ann, bob = await seated(world, game="kuhn-poker")
    assert "bob: ?" in ann.alt_texts[0]
    assert "ann: ?" in bob.alt_texts[0]
    await world.execute(update(players).filter_by(id=world.bob.id).values(hidden=True))
    await world.ann.click(ann, "Bet")
    assert "Rival: ?" in ann.alt_texts[0]
    assert "bob" not in ann.text + ann.alt_texts[0]
