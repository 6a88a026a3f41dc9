import asyncio
from datetime import timedelta

import pytest
from sqlalchemy import select

from bot.chat import replies
from bot.db.tables.play import matches
from bot.features.duels.service import play
from bot.features.duels.tables import duels, ratings
from tests.features.duels.playing import accepted, beat, throw_both

FIVE_MINUTES = timedelta(minutes=5)


def pinged(world):
    bodies = [request.json or {} for request in world.env.http_requests]
    mentions = [body.get("data", body).get("allowed_mentions") for body in bodies if "data" in body]
    assert all(not each.get("parse") for each in filter(None, mentions))
    return [int(user) for each in filter(None, mentions) for user in each.get("users", ())]


async def test_a_whole_duel_on_one_card_across_a_restart(world):
    ann, bob = world.ann, world.bob
    card = await throw_both(await accepted(ann, bob), ann, "RRP", bob, "SRS")
    await world.restart()
    await throw_both(card, bob, "PP", ann, "RR")
    assert [post.id for post in world.posts()] == [card.id]
    assert "Duel won 3–1\n🏆 bob beat ann" in card.text
    assert "Luck" not in card.text
    assert "Always throwing paper would have scored +4 against ann." in card.text
    assert "Head to head: ann **0–1** bob" in card.text
    assert card.text.count(" so far") == 2
    assert "🟢 ann · 🟠 bob" in card.text
    assert card.alt_texts[0].startswith("Score: ann 1, bob 3, tied 1.")
    assert pinged(world) == [bob.id]
    assert await world.rows(select(matches)) == []


async def test_the_card_says_who_has_thrown_and_never_what(world):
    seen = set()
    for letter in "RPS":
        card = await world.ann.play(await accepted(world.ann, world.bob), letter)
        seen.add((card.text, *card.alt_texts, *card.files.values()))
        assert "ann\n-# ✅ Has picked" in card.text
        await world.tick(FIVE_MINUTES)
    assert len(seen) == 1


async def test_the_card_says_who_won_the_last_round(world):
    ann, bob = world.ann, world.bob
    card = await accepted(ann, bob)
    for throw, words in (("S", "✂️, 🟢 won"), ("P", "📄, 🟠 won"), ("R", "🪨, a tie")):
        await throw_both(card, ann, "R", bob, throw)
        assert f"Last: 🪨 vs {words}" in card.text
    assert "🟢 ann" in card.text


async def test_a_throw_is_final(world):
    card = await world.ann.play(await accepted(world.ann, world.bob), "R")
    assert "a pick is final" in (await world.ann.click(card, "Paper")).text
    assert "🪨 vs 🪨, a tie" in (await world.bob.play(card, "R")).text


async def test_simultaneous_clicks_both_count_even_when_the_first_edit_lands_last(
    world, monkeypatch
):
    card = await accepted(world.ann, world.bob)
    edit, overtaken = replies.edit, asyncio.Event()

    async def slow_first_edit(interaction, new_card):
        if "Has picked" in str(new_card.parts):
            await overtaken.wait()
        await edit(interaction, new_card)
        overtaken.set()

    monkeypatch.setattr(replies, "edit", slow_first_edit)
    await world.at_once(
        (world.ann, card, card.buttons["Rock"]), (world.bob, card, card.buttons["Paper"])
    )
    assert "Round 2" in card.text
    assert "🪨 vs 📄, 🟠 won" in card.text


async def test_of_two_who_accept_an_open_challenge_one_gets_it(world):
    card = await world.ann.run("duel")
    assert "your own challenge" in (await world.ann.click(card, "Accept")).text
    assert "no need to decline" in (await world.bob.click(card, "Decline")).text
    answers = await world.at_once(
        (world.bob, card, card.buttons["Accept"]), (world.admin, card, card.buttons["Accept"])
    )
    assert sorted(answer.private for answer in answers) == [False, True]
    assert "Round 1" in card.text
    assert pinged(world) == []


async def test_bystanders_are_turned_away_privately(world):
    card = await world.ann.run("duel", user=world.bob.actor, wins=1)
    notes = [await world.admin.click(card, label) for label in ("Accept", "Decline")]
    notes.append(await world.admin.click(await world.bob.click(card, "Accept"), "Rock"))
    await throw_both(card, world.ann, "R", world.bob, "S")
    notes.append(await world.admin.click(card, "Rematch"))
    assert all(note.private and "one of your own" in note.text for note in notes)


async def test_yourself_or_a_bot_gets_a_way_on(world):
    robot = world.guild.add_member(world.env.create_user("robot", bot=True))
    for user, words in [(world.ann.actor, "yourself"), (robot, "Bots")]:
        note = await world.ann.run("duel", user=user)
        assert note.private
        assert words in note.text
    assert "challenges anyone" in (await world.ann.click(note, "Challenge anyone")).text


async def test_two_presses_of_rematch_start_the_duel(world):
    card = await beat(world.ann, world.bob, wins=1)
    offer = await world.bob.click(card, "Rematch")
    assert f"first to 1\nbob challenges <@{world.ann.id}>" in offer.text
    assert "waiting for an answer" in (await world.bob.click(card, "Rematch")).text
    again = await world.ann.click(card, "Rematch")
    await world.tick()
    assert not again.private
    assert "moved" in offer.text
    assert "bob beat ann" in (await throw_both(again, world.ann, "R", world.bob, "P")).text


async def test_two_presses_of_rematch_at_once_start_one_duel(world):
    card = await beat(world.ann, world.bob, wins=1)
    await world.at_once(*((each, card, card.buttons["Rematch"]) for each in (world.ann, world.bob)))
    await world.tick()
    assert sorted(await world.rows(select(duels.c.status))) == [("playing",), ("won",)]
    assert any("Round 1" in post.text for post in world.posts())


async def test_a_declined_challenge_is_not_repeated_at_once(world):
    await world.bob.click(await world.ann.run("duel", user=world.bob.actor), "Decline")
    assert "Try again in 10 minutes" in (await world.ann.run("duel", user=world.bob.actor)).text


async def test_playing_clears_what_a_pair_passed_on(world):
    for who in (world.ann, world.ann, world.bob):
        await who.click(await world.ann.run("duel", user=world.bob.actor), "Decline")
    card = await beat(world.bob, world.ann, wins=1)
    assert "Accept" in (await world.ann.click(card, "Rematch")).buttons


async def test_a_withdrawn_challenge_can_be_corrected_but_not_all_day(world):
    for wins in (1, 2, 3):
        card = await world.ann.run("duel", user=world.bob.actor, wins=wins)
        assert f"first to {wins}" in card.text
        assert "withdrawn" in (await world.ann.click(card, "Decline")).text
    assert "Try again in 24 hours" in (await world.ann.run("duel", user=world.bob.actor)).text
    await world.tick(timedelta(days=1))
    assert await world.rows(select(duels)) == []
    assert not (await world.ann.run("duel", user=world.bob.actor)).private


async def test_a_crowd_cannot_pester_one_person_nor_one_person_a_crowd(world):
    crowd = [world.person(f"fan{number}") for number in range(6)]
    received = [await fan.run("duel", user=world.bob.actor) for fan in crowd]
    sent = [await world.ann.run("duel", user=fan.actor) for fan in crowd]
    assert [card.private for card in received + sent] == ([False] * 5 + [True]) * 2


async def test_challenges_can_be_turned_off_and_on(world):
    card = await world.bob.click(await world.ann.run("duel", user=world.bob.actor), "Decline")
    assert "declined" in card.text
    await world.bob.click(world.followups[-1], "Turn challenges off")
    assert "turned challenges off" in (await world.admin.run("duel", user=world.bob.actor)).text
    await world.bob.run("duel", challenges=True)
    assert not (await world.admin.run("duel", user=world.bob.actor)).private


async def test_an_unanswered_challenge_expires(world):
    card = await world.ann.run("duel", user=world.bob.actor)
    await world.tick(timedelta(minutes=9))
    assert "Accept" in card.buttons
    await world.tick(timedelta(minutes=1))
    assert "not accepted in time" in card.text


@pytest.mark.parametrize(("last_throw", "words"), [("R", "by forfeit at 0–1"), ("", "abandoned")])
async def test_walking_away(world, last_throw, words):
    card = await throw_both(await accepted(world.ann, world.bob), world.ann, "P", world.bob, "R")
    await world.bob.play(card, last_throw)
    await world.tick(FIVE_MINUTES)
    assert words in card.text
    assert len(await world.rows(select(ratings))) == (2 if last_throw else 0)


async def test_no_one_forfeits_for_the_bots_downtime(world):
    card = await world.ann.play(await accepted(world.ann, world.bob), "R")
    world.now += timedelta(hours=2)
    await world.restart()
    await world.tick()
    assert "Round 2" in (await world.bob.play(card, "P")).text


async def test_a_card_that_cannot_be_edited_is_settled_and_redrawn_on_the_next_click(world):
    card = await world.ann.play(await accepted(world.ann, world.bob), "R")
    world.env.inject_error("PATCH", "/channels/*/messages/*", status=403, code=50001)
    await world.tick(FIVE_MINUTES)
    assert "Round 1" in card.text
    assert await world.rows(select(duels.c.status, duels.c.rated)) == [("forfeited", False)]
    assert "by forfeit" in (await world.bob.click(card, "Paper")).text


async def test_only_a_pairs_first_three_long_duels_of_a_season_are_rated(world):
    async def is_rated(winner, loser, wins=3):
        return "Unrated" not in (await beat(winner, loser, wins=wins)).text

    ann, bob = world.ann, world.bob
    assert not await is_rated(ann, bob, wins=2)
    rated = [await is_rated(*pair) for pair in [(ann, bob), (bob, ann), (ann, bob), (bob, ann)]]
    assert rated == [True, True, True, False]
    world.now = world.now.replace(month=4)
    assert await is_rated(ann, bob)
    assert await world.rows(select(ratings.c.rivals_met)) == [(1,), (1,)]


async def test_a_duel_is_refused_where_cards_must_be_private(world):
    arcade = world.guild.create_text_channel("arcade")
    await world.admin.choose(await world.admin.run("rps-admin channels"), arcade)
    assert f"<#{arcade.id}>" in (await world.ann.run("duel")).text
    assert world.posts() == []


async def test_no_one_forfeits_for_a_lost_connection(world):
    card = await world.ann.play(await accepted(world.ann, world.bob), "R")
    world.now += timedelta(hours=2)
    await world.client.on_shard_disconnect(0)
    await world.tick(FIVE_MINUTES / 2)
    assert "Round 1" in card.text
    await world.tick(FIVE_MINUTES / 2)
    assert "by forfeit" in card.text


async def test_a_challenge_that_discord_refuses_uses_up_no_limit(world):
    world.env.inject_error("POST", "/interactions/*", status=400, code=200000)
    assert "AutoMod" in (await world.ann.run("duel", user=world.bob.actor)).text
    assert not (await world.ann.run("duel", user=world.bob.actor)).private


async def test_the_reason_for_being_unrated_is_the_true_one(world):
    ann, bob = world.ann, world.bob
    assert "first to 3 or more to get a rating" in (await beat(ann, bob, wins=2)).text
    card = await ann.play(await accepted(ann, bob), "R")
    await world.tick(FIVE_MINUTES)
    assert "because no round was played" in card.text
    for _ in range(4):
        card = await beat(ann, bob)
    assert "have had your 3 rated duels" in card.text
    place = await world.elsewhere(group_dm=True)
    assert "only in servers" in (await beat(place.ann, place.bob)).text


@pytest.mark.parametrize("throws", [1, 9, 10])
async def test_a_few_throws_are_not_judged_as_a_mix(world, throws):
    card = await accepted(world.ann, world.bob, wins=1)
    await throw_both(card, world.ann, "R" * (throws - 1) + "P", world.bob, "R" * throws)
    assert "Duel won 1–0" in card.text
    assert ("bob gave away 1.00 a round" in card.text) == (throws == 10)
    assert ("Always throwing" in card.text) == (throws > 1)


async def test_every_round_and_the_result_have_a_picture_without_the_worker(world, monkeypatch):
    monkeypatch.setattr(world.ctx.worker, "run", None)
    card, pictures = await accepted(world.ann, world.bob), set()
    for _ in range(3):
        pictures |= {*card.files.values()}
        await throw_both(card, world.ann, "P", world.bob, "R")
    assert "Duel won 3–0" in card.text
    assert len(pictures | {*card.files.values()}) == 4


async def test_a_last_card_that_failed_to_appear_is_drawn_later(world):
    card = await world.ann.play(await accepted(world.ann, world.bob, wins=1), "P")
    await play.pick(world.ctx, (await world.rows(select(duels.c.id)))[0].id, world.bob.id, 1, 0)
    await world.tick(timedelta(seconds=15))
    assert "Duel won 1–0" in card.text
    assert await world.rows(select(duels.c.channel_id, duels.c.due_at)) == [(None, None)]


@pytest.mark.parametrize("second", ["also open", "open", "to the rival"])
@pytest.mark.parametrize("together", [False, True], ids=["in turn", "at once"])
async def test_a_pair_plays_one_duel_at_a_time(world, second, together):
    ann, bob = world.ann, world.bob
    if second == "also open":
        offers = [(bob, await ann.run("duel")), (ann, await bob.run("duel"))]
    else:
        first = (bob, await ann.run("duel"))
        offers = [(bob, await ann.run("duel", user=bob.actor)), first]
        offers = offers[::-1] if second == "to the rival" else offers
    taps = [(person, card, card.buttons["Accept"]) for person, card in offers]
    if together:
        answers = await world.at_once(*taps)
    else:
        answers = [await person.press(card, accept) for person, card, accept in taps]
    [refusal] = [each for each in answers if "already playing a duel" in each.text]
    assert refusal.private
    assert sorted(await world.rows(select(duels.c.status))) == [("offered",), ("playing",)]


async def test_an_open_challenge_stays_open_to_others_and_to_the_pair_once_they_finish(world):
    ann, bob = world.ann, world.bob
    anns, bobs = await ann.run("duel"), await bob.run("duel")
    card = await accepted(ann, bob, wins=1)
    assert "already playing" in (await bob.click(anns, "Accept")).text
    assert "Round 1" in (await world.admin.click(anns, "Accept")).text
    await throw_both(card, ann, "P", bob, "R")
    assert "Round 1" in (await ann.click(bobs, "Accept")).text


@pytest.mark.parametrize("command", ["duel", "play"])
async def test_accept_is_not_replaced_by_a_throw(world, command):
    """A chat is anchored at its bottom, so that edge of a card stays where it was."""
    options = {"user": world.bob.actor}
    if command == "play":
        options = {"rival": world.bob.actor, "game": "stag-hunt"}
    card = await world.ann.run(command, **options)
    assert [part.get("label") for part in card.components[-2:]] == ["Accept", "Decline"]
    await world.bob.click(card, "Accept")
    assert "are final" in card.components[-1]["content"]
