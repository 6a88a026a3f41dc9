import json

from sqlalchemy import insert, select, update

from bot.core.opponents import create
from bot.core.rps import MOVE_LETTERS, ROUNDS, counter
from bot.db.tables.play import matches
from bot.features.ladder.rules import RUNGS
from bot.features.ladder.tables import rungs
from bot.services import stored_rounds
from bot.services.matches import to_match
from kit.past_games import WON, game, store
from tests.features.daily.playing import latest_game
from tests.features.play.playing import give_up
from tests.features.tournaments.helpers import delete_data


async def score(world, person, card, net, rounds=ROUNDS):
    """Win `net` rounds and tie the rest, by peeking at the sealed throws."""
    for number in range(rounds):
        throw = stored_rounds.sealed(await latest_game(world, person)).opponent_move
        card = await person.play(card, MOVE_LETTERS[counter(throw) if number < net else throw])
    return card


async def begin(person, name):
    return await person.click(await person.choose(await person.run("rps ladder"), name), "Play")


async def test_stars_are_earned_kept_and_lead_to_the_next_rung(world):
    ann = world.ann
    ladder = await ann.run("rps ladder")
    assert ladder.private
    assert "Rung 1: The Loyalist" in ladder.text
    assert ladder.alt_texts[0].startswith("You have 0 of 39 stars.")
    assert ladder.buttons["Lesson"] == "lesson:exploitability"
    card = await ann.click(ladder, "Play")
    assert card.private
    assert "%" not in card.text + card.alt_texts[0]

    await score(world, ann, card, 6)
    assert "☆☆☆ You scored +6" in card.text
    assert "next star is at +7" in card.text
    assert next(iter(card.buttons)) == "Try again"
    card = await score(world, ann, await ann.click(card, "Try again"), 9)
    assert "⭐⭐ You scored +9" in card.text
    assert "threw this, three times in four" in card.text
    card = await score(world, ann, await ann.click(card, "Try again"), 0)
    assert "at +11.\nYour best, +9, still stands.\nYou have 2 of 39 stars." in card.text
    assert "The Turncoat" in (await ann.click(card, "Next rung")).alt_texts[0]
    ladder = await ann.click(card, "Ladder")
    assert "Rung 2: The Turncoat" in ladder.text
    assert "Resume" in ladder.buttons
    assert ladder.menus[0]["options"][0]["label"] == "★★☆ Rung 1: The Loyalist"

    await store(world, ann, game(*WON))
    stats = await ann.run("stats")
    assert "**1 game:**" in stats.text
    assert "**Ladder:** 2 of 39 stars" in stats.text
    assert "**Ladder:** 2 of 39 stars" in (await ann.click(stats, "Share")).text
    assert "Ladder" not in (await world.bob.run("stats", user=ann.actor)).text

    document = json.loads((await ann.run("privacy export")).files["rpsbot.json"])
    assert document["ladder"] == [
        {"rung": "stage-favourite", "best_score": 9, "stars": 2},
        {"rung": "stage-turncoat", "best_score": None, "stars": 0},
    ]
    assert "settings" not in document["games"][3]
    await delete_data(ann)
    assert await world.rows(select(rungs)) == []


async def test_a_rung_starts_blank_and_leaves_open_games_and_memories_alone(world):
    ann = world.ann
    await give_up(ann, await ann.play(await ann.run("rps play", opponent="mindreader"), "RRRR"))
    casual = await ann.play(await ann.run("rps play"), "RR")
    before = await world.rows(select(matches).order_by(matches.c.seq))

    puzzle = await ann.play(await ann.run("rps daily"), "P")
    echo = await ann.play(await begin(ann, "stage-echo"), "PS")
    top = await ann.play(await begin(ann, "mindreader"), "S")
    assert "Its mind" not in top.buttons
    rung = await latest_game(world, ann)
    assert to_match(rung).rounds[0].mix == create("mindreader").mix()
    assert "someone else's" in (await ann.press(top, f"mind:{rung.id}:0")).text
    assert "someone else's" in (await world.bob.press(casual, top.buttons["Rock"])).text
    assert (await world.rows(select(matches).order_by(matches.c.seq)))[:2] == before

    for card, number in ((casual, 4), (puzzle, 3), (echo, 4), (top, 3)):
        assert f"Round {number} of 20" in (await ann.play(card, "R")).text
    ladder = await ann.choose(await ann.run("rps ladder"), "stage-echo")
    assert "Round 4 of 20" in (await ann.click(ladder, "Resume")).text


async def test_a_learners_rung_survives_a_stale_click_and_a_lost_memory(world):
    card = await begin(world.ann, "pattern")
    stale = card.buttons["Paper"]
    await world.ann.play(card, "RRR")
    assert "Round 4 of 20" in (await world.ann.press(card, stale)).text
    await world.execute(update(matches).values(memory=None))
    await world.ann.play(card, "R")
    taught = create("pattern", memory=1)
    for played in to_match(await latest_game(world, world.ann)).rounds:
        assert played.mix == taught.mix()
        taught.observe(played.opponent_move, played.player_move)
    assert "Round 5 of 20" in card.text


async def test_the_last_star_ends_the_climb_in_words_if_charts_are_off(world):
    ann = world.ann
    await ann.run("rps play", charts=False)
    for name in list(RUNGS)[:-1]:
        await world.execute(insert(rungs).values(player_id=ann.id, rung=name, best=ROUNDS))
    ladder = await ann.run("rps ladder")
    assert "You have 36 of 39 stars.\n**Rung 13: Mind reader**" in ladder.text
    card = await score(world, ann, await ann.click(ladder, "Play"), 11)
    assert ladder.files == card.files == {}
    assert "⭐⭐⭐" in card.text
    assert "You have every star." in card.text
    assert next(iter(card.buttons)) == "Today's puzzle"
    assert "You have every star." in (await ann.click(card, "Ladder")).text
