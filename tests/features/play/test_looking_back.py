"""Why? and Verify."""

import csv
import hashlib
import io
import json
import re

from sqlalchemy import select

from bot.db.tables.play import matches
from tests.features.play.playing import details, give_up, seal, why_page


async def test_every_seal_shown_before_a_throw_opens_to_that_throw(world):
    card = await world.ann.run("rps play")
    more = await details(world.ann, card)
    assert "round 1 is already locked in" in (await world.ann.click(more, "Verify")).text
    seals = []
    for letter in "RPSSP":
        seals.append(await seal(world.ann, card))
        await world.ann.play(card, letter)

    proof = await world.ann.click(more, "Verify")
    texts = re.findall(r"text: +(\S+)", proof.files["seals.txt"].decode())
    [row] = await world.rows(select(matches))
    assert [hashlib.sha256(text.encode()).hexdigest() for text in texts] == seals
    assert [text.split(":")[1:4] for text in texts] == [
        [str(row.id), str(number), ("rock", "paper", "scissors")[throw]]
        for number, throw in enumerate(row.throws, 1)
    ]
    assert len({text.split(":")[4] for text in texts}) == 5
    assert row.sealed[-16:].hex() not in proof.text + proof.files["seals.txt"].decode()

    await world.ann.choose(proof, "2")
    assert f"printf %s '{texts[1]}' | sha256sum" in proof.text
    assert seals[1] in proof.text


async def test_a_verdict_is_stored_as_facts(world):
    card = await world.ann.play(await world.ann.run("rps play", opponent="mindreader"), "R" * 20)
    [row] = await world.rows(select(matches))
    why = await why_page(world.ann, card, "Rounds")
    assert f"you lost {json.loads(row.verdict)['cost']} more rounds" in why.text


async def test_why_gives_the_known_answers_for_twenty_rocks(world):
    card = await world.ann.run("rps play", learning_rate=0.1, exploration=0.0)
    why = await world.ann.click(await world.ann.play(card, "R" * 20), "Why?")
    assert why.private
    pages = {}
    for label in ("Regret", "Its regret", "Nash", "Rounds"):
        assert why.files["picture-0.png"].startswith(b"\x89PNG")
        pages[label] = (await world.ann.click(why, f"{label} ›")).text
    assert "Its regret: 14.11" in pages["Its regret"]
    assert "**Paper** every round, would have scored +20" in pages["Its regret"]
    assert "under" not in pages["Its regret"]
    assert "paper would beat them by **1.00** a round" in pages["Nash"]
    rows = list(csv.DictReader(io.StringIO(why.files["rounds.csv"].decode("utf-8-sig"))))
    assert [row["player"] for row in rows] == ["rock"] * 20
    assert rows[0]["opponent_p_paper"] == "0.333333"
    assert "Was it luck?" in (await world.ann.click(why, "Luck ›")).text


async def test_every_page_is_short_in_every_language(world):
    ann = world.ann
    card = await ann.run("rps play", learning_rate=0.5, charts=False)
    await ann.click(await ann.click(card, "Its mind"), "Look")
    results = [await ann.play(card, "RRPRS" * 4)]
    tables = ("penalty-kick", "mwu", "Shoot left"), ("prisoners-dilemma", "grim", "Hold out")
    for game, opponent, move in tables:
        card = await ann.run("play", game=game, opponent=opponent)
        while move in card.buttons:
            card = await ann.click(card, move)
        results.append(card)
    assert "keeps it under 8.21." in (await why_page(ann, results[0], "Its regret")).text
    for language in ("en-US", "de", "es-ES", "fr", "pt-BR"):
        ann.speaks(language)
        for card in results:
            why = await ann.click(card, "Why?")
            while "rounds.csv" not in why.files:
                assert len(re.sub(r"\*\*|-?#+ ", "", why.text)) <= 300, why.text
                await ann.click(why, next(each for each in why.buttons if each.endswith("›")))


async def test_a_cycler_is_told_that_order_matters(world):
    card = await world.ann.play(await world.ann.run("rps play", charts=False), ("RPS" * 7)[:20])
    assert "pattern in their order" in (await why_page(world.ann, card, "Nash")).text


async def test_why_shows_no_bound_for_an_opponent_that_has_none(world):
    card = await world.ann.run("rps play", opponent="frequency", charts=False)
    await give_up(world.ann, await world.ann.play(card, "RR"))
    why = await why_page(world.ann, card, "Its regret")
    assert "Its regret" in why.text
    assert "under" not in why.text
    assert not why.files


async def test_anyone_may_look_back_at_a_public_game_but_not_a_private_one(world):
    card = await world.ann.play(await world.ann.run("rps play"), "RR")
    await give_up(world.ann, card)
    assert "Their regret" in (await why_page(world.bob, card, "Regret")).text
    assert "Play a game of your own" in (await why_page(world.bob, card, "Rounds")).buttons

    secret = await world.ann.play(await world.ann.run("rps play", private=True), "RR")
    await give_up(world.ann, secret)
    assert "someone else's" in (await world.bob.press(card, secret.buttons["Why?"])).text


async def test_verify_opens_a_game_on_another_table_with_its_roll(world):
    card = await world.ann.run("play", game="penalty-kick")
    shown = await seal(world.ann, card)
    proof = await world.ann.click(await world.ann.click(card, "Shoot left"), "Verify")
    [text] = re.findall(r"text: +(\S+)", proof.files["seals.txt"].decode())
    assert hashlib.sha256(text.encode()).hexdigest() == shown
    assert "it sealed Dive" in proof.text
    assert "The roll in the text" in proof.text
