"""`/play rival:`, a duel on any table."""

import json
import re
from datetime import timedelta

import pytest
from sqlalchemy import select

from bot.db.tables.play import matches
from bot.features.duels.tables import duels, ratings
from tests.features.duels.playing import accepted, on_table, pick_both
from tests.features.tournaments.helpers import delete_data

FIVE_MINUTES = timedelta(minutes=5)
TYPED = r"Ann's *secret* game / Us \ Them | @everyone | =1+1 / **Up** | 3 | -1 / 石 | 0 | 1"


async def exported(person):
    files = (await person.run("privacy export")).files
    return json.loads(next(files[name] for name in files if name.endswith(".json")))["duels"]


async def test_a_dilemma_has_no_winner_and_makes_no_record(world):
    ann, bob = world.ann, world.bob
    card = await on_table(ann, bob, game="prisoners-dilemma")
    await pick_both(card, ann, "Confess", bob, "Hold out", 5)
    assert re.search(r"🟢 ann.*\n-# Last: .+ \(0\)\n.*\n🟠 bob.*\n-# Last: .+ \(−5\)", card.text)
    await world.restart()
    await pick_both(card, bob, "Confess", ann, "Confess", 15)
    assert "Together: −115" in card.text
    assert "This game has no winner." in card.text
    assert "Hold out with Hold out every round would have made −40." in card.text
    assert "ann earned **−45**, and bob earned **−70**." in card.text
    assert "**Regret:** 0 for ann, 10 for bob." in card.text
    assert "-# bob\nHold out: **25%** (0%)" in card.text
    assert card.alt_texts[0].startswith("ann −45, bob −70")
    assert [post.id for post in world.posts()] == [card.id]
    assert await world.rows(select(duels.c.status, duels.c.winner)) == [("finished", None)]
    assert await world.rows(select(matches)) == []


async def test_a_win_on_a_table_is_against_par_and_stays_out_of_the_records(world):
    ann, bob = world.ann, world.bob
    card = await on_table(ann, bob, game="cake-cutting", side="column")
    await pick_both(card, ann, "Bigger piece", bob, "Even cut", 20)
    assert "Duel drawn" in card.text
    assert "ann needed more than **20** to win" in card.text
    card = await on_table(ann, bob, game="rock-paper-scissors")
    assert "🏆 bob beat ann" in (await pick_both(card, ann, "Rock", bob, "Paper", 20)).text
    assert await world.rows(select(ratings)) == []
    card = await accepted(ann, bob, wins=1)
    assert (
        "Head to head: ann **1–0** bob" in (await pick_both(card, ann, "Paper", bob, "Rock")).text
    )
    assert "won 1, lost 0" in (await ann.run("stats")).text


async def test_each_picks_from_their_own_row_in_secret(world):
    ann, bob, seen = world.ann, world.bob, set()
    for shot in ("Shoot left", "Shoot right"):
        card = await on_table(ann, bob, game="penalty-kick")
        assert "other player's options" in (await ann.click(card, "Dive left")).text
        assert "one of your own" in (await world.admin.click(card, "Dive left")).text
        await ann.click(card, shot)
        assert "a pick is final" in (await ann.click(card, "Shoot left")).text
        assert (await exported(bob))[-1]["other_moves"] == ""
        seen.add((card.text, *card.alt_texts, *card.files.values()))
        await world.tick(FIVE_MINUTES)
        assert "Duel won by forfeit\n🏆 ann beat bob" in card.text
    assert len(seen) == 1


async def test_a_penalty_is_scored_by_its_roll_which_the_export_shows(world):
    ann, bob = world.ann, world.bob
    card = await on_table(ann, bob, game="penalty-kick", side="column")
    await pick_both(card, ann, "Dive left", bob, "Shoot left", 20)
    [duel] = await exported(bob)
    goals = sum(roll < 58 for roll in duel["rolls"])
    assert (len(duel["rolls"]), duel["moves"], duel["table_side"]) == (20, "1" * 20, "row")
    assert 0 < goals < 20
    assert f"bob earned **{goals}**" in card.text
    assert f"ann earned **{20 - goals}**" in card.text
    assert duel["won"] == (goals >= 16)


async def test_all_five_options_can_be_picked(world):
    card = await on_table(world.ann, world.bob, game="lizard-spock")
    await pick_both(card, world.ann, "Spock", world.bob, "Lizard")
    assert card.alt_texts[0].startswith("ann −1, bob 1\nLast round: Spock against Lizard")


@pytest.mark.parametrize(("picks", "words"), [(1, "Stopped in round 2"), (0, "`/play` starts")])
async def test_walking_away_from_a_game_with_no_winner(world, picks, words):
    card = await on_table(world.ann, world.bob, game="stag-hunt")
    await pick_both(card, world.ann, "Stag", world.bob, "Hare")
    if picks:
        await world.ann.click(card, "Hare")
    await world.tick(FIVE_MINUTES)
    assert words in card.text
    assert await world.rows(select(duels.c.winner)) == [(None,)]


async def test_a_rematch_keeps_the_table_and_the_sides(world):
    ann, bob = world.ann, world.bob
    card = await on_table(ann, bob, game="penalty-kick")
    await ann.click(card, "Shoot left")
    await world.tick(FIVE_MINUTES)
    assert "🟢 bob · Keeper\n🟠 ann · Kicker" in (await bob.click(card, "Rematch")).text
    again = await ann.click(card, "Rematch")
    assert "Round 2 of 20" in (await pick_both(again, ann, "Shoot left", bob, "Dive left")).text


async def test_an_open_game_comes_back_in_place_of_another(world):
    ann, bob = world.ann, world.bob
    await pick_both(await on_table(ann, bob, game="chicken"), ann, "Swerve", bob, "Swerve")
    assert "Round 2 of 20" in (await bob.run("duel")).text
    assert (
        "Round 2 of 20"
        in (await bob.run("play", game="chicken", side="column", rival=ann.actor)).text
    )
    assert world.followups == []
    assert "Chicken" in (await ann.run("play", game="stag-hunt", rival=bob.actor)).text
    assert "another game open" in world.followups[-1].text
    assert len(await world.rows(select(duels))) == 1


async def test_a_rival_is_another_person_who_takes_challenges(world):
    robot = world.guild.add_member(world.env.create_user("robot", bot=True))
    await world.bob.run("duel", challenges=False)
    refused = {robot: "another person", world.ann.actor: "another person", world.bob.actor: "off"}
    for rival, words in refused.items():
        note = await world.ann.run("play", game="chicken", rival=rival)
        assert note.private
        assert words in note.text


async def test_a_mended_table_still_reaches_the_rival(world):
    refusal = await world.ann.run("play", table="3 -1 / 0", rival=world.bob.actor)
    form = await world.ann.click(refusal, "Edit")
    await world.ann.submit(form, table="3 -1 / 0 1")
    assert "Round 1 of 20" in (await world.bob.click(world.posts()[-1], "Accept")).text


async def test_typed_words_stay_text_and_go_when_a_player_deletes_their_data(world):
    ann, bob = world.ann, world.bob
    card = await on_table(ann, bob, table=TYPED)
    assert r"Ann's \*secret\* game" in card.text
    assert "=1+1" in card.buttons
    await pick_both(card, ann, next(iter(card.buttons)), bob, "@everyone")
    await ann.click(card, next(iter(card.buttons)))
    await world.tick(FIVE_MINUTES)
    assert "everyone" in card.text
    assert "@everyone" not in card.text
    await delete_data(ann)
    [duel] = await exported(bob)
    assert "secret" not in str(await world.rows(select(duels)))
    assert (duel["table"]["columns"], duel["table"]["row_payoffs"][0]) == (
        ["C1", "C2"],
        ["3", "-1"],
    )
