import json
from datetime import UTC, datetime, timedelta, timezone

import pytest
from sqlalchemy import select

from bot.app import STORES
from bot.chat.links import REVIEW
from bot.db.tables.ledgers import ledger_counts
from bot.features.admin import service as admin
from bot.features.daily import service
from bot.features.daily.tables import attempts
from bot.screens.words.moves import MOVE_EMOJI
from tests.features.daily.playing import finish_quickly, guess, latest_game, play_the_odds, solve
from tests.features.tournaments.helpers import delete_data

DAY = timedelta(days=1)
ALL_GREEN = "\n".join(["🟩" * 5] * 4)


@pytest.fixture(autouse=True)
def _on_a_monday_with_a_loop(world):
    world.now = datetime(2026, 12, 21, 12, tzinfo=UTC)


async def exported(person):
    files = (await person.run("privacy export")).files
    return json.loads(files["rpsbot.json"]), files["rpsbot-rounds.csv"].decode()


async def test_one_private_attempt_ends_in_a_guess_a_score_and_a_grid_to_pass_on(world):
    ann, bob = world.ann, world.bob
    card = await ann.run("rps daily")
    assert card.private
    assert "Daily puzzle, Mon 21 Dec\n💡 This one swings between two throws" in card.text
    await play_the_odds(world, ann, card, rounds=3)
    await world.restart()
    card = await ann.run_in_dm("rps daily")
    assert "Round 4 of 20" in card.text
    card = await guess(world, ann, await play_the_odds(world, ann, card, rounds=17))
    for part in ("You scored 100/100", "You found its rule", "in odd rounds", ALL_GREEN, "1 day"):
        assert part in card.text
    odd, even = (MOVE_EMOJI[move] for move in (await latest_game(world, ann)).settings["rule"])
    assert f"It threw {odd} in odd rounds and {even} in even ones." in card.text

    card = await ann.run("rps daily")
    assert "You scored 100/100" in card.text
    copy = await ann.click(card, "Copy grid")
    assert copy.private
    assert copy.components == []
    assert copy.message.content == (
        f"Daily puzzle, Mon 21 Dec · 100/100\n{ALL_GREEN}\n"
        "🎯 Found the rule\n🔥 Streak: 1 day\n/rps daily"
    )
    shared = await ann.click(card, "Share")
    assert [post.id for post in world.posts()] == [shared.id]
    assert "ann scored 100/100" in shared.text
    assert ALL_GREEN in shared.text
    assert "odd rounds" not in shared.text
    theirs = await bob.click(shared, "Play today's puzzle")
    assert theirs.private
    assert "Round 1 of 20" in theirs.text
    assert "someone else's" in (await bob.press(shared, card.buttons["Share"])).text
    assert "Rung 1" in (await ann.click(card, "Try the ladder")).text


async def test_the_rule_is_secret_until_the_guess_and_only_the_first_guess_counts(world):
    ann = world.ann
    card = await ann.run("rps daily")
    first_throw = card.buttons["Rock"]
    await play_the_odds(world, ann, card, shift=2)
    game = await latest_game(world, ann)
    assert "What was its rule?" in (await ann.press(card, first_throw)).text
    assert "What was its rule?" in (await ann.press(card, f"daily-throw:{game.id}:21:0")).text
    assert "%" not in card.text + card.alt_texts[0]
    assert "Only a finished puzzle" in (await ann.press(card, f"daily-copy:{game.id}")).text
    assert "nothing to look back on" in (await ann.press(card, REVIEW(game.id))).text
    assert "%" not in (await ann.click(card, "Verify")).text.replace("printf %s", "")
    document, rounds = await exported(ann)
    assert not {"settings", "mixes", "memory"} & set(document["games"][0])
    assert "0.9" not in rounds

    second_card = await ann.run("rps daily")
    await guess(world, ann, card, right=False)
    for shown in (card, await guess(world, ann, second_card)):
        assert "You scored 0/100" in shown.text
        assert "Not quite" in shown.text
        assert "❌" * 5 in shown.text
    document, rounds = await exported(ann)
    assert document["games"][0]["settings"] == game.settings
    assert "0.9" in rounds
    assert document["daily_attempts"][0]["points"] == 0


async def test_a_double_click_plays_one_round_and_starts_one_attempt(world):
    menu = await world.ann.run("help")
    card, _ = await world.at_once(*[(world.ann, menu, menu.buttons["Today's puzzle"])] * 2)
    await world.at_once(*[(world.ann, card, card.buttons[each]) for each in ("Rock", "Paper")])
    game = await latest_game(world, world.ann)
    assert (game.seq, len(game.moves)) == (1, 1)


async def test_the_second_midnight_lapses_an_attempt_with_or_without_a_click(world):
    ann, bob = world.ann, world.bob
    anns = await ann.play(await ann.run("rps daily"), "R")
    bobs = await play_the_odds(world, bob, await bob.run("rps daily"))
    await world.admin.run("rps daily")
    await world.tick(timedelta(hours=36, seconds=-1))
    assert "Round 3 of 20" in (await ann.play(anns, "R")).text

    world.now += timedelta(seconds=1)
    assert "Time ran out" in (await ann.play(anns, "R")).text
    assert len((await latest_game(world, ann)).moves) == 2
    assert "Time ran out" in (await guess(world, bob, bobs)).text
    assert "streak" not in (await bob.run("stats")).text
    await world.tick()
    document, _ = await exported(world.admin)
    assert document["games"][0]["status"] == "given_up"
    assert await service.next_lapse(world.ctx) == []
    assert "Wed 23 Dec" in (await ann.click(anns, "Play today's puzzle")).text


async def test_an_attempt_begun_before_midnight_is_finished_after_it(world):
    ann = world.ann
    world.now = datetime(2026, 12, 21, 23, 59, tzinfo=UTC)
    card = await play_the_odds(world, ann, await ann.run("rps daily"), rounds=2)
    assert f"Deadline: <t:{datetime(2026, 12, 23, tzinfo=UTC).timestamp():.0f}:R>" in card.text
    assert "Play today's puzzle" not in card.buttons
    await world.tick(timedelta(minutes=2))
    assert "Round 4 of 20" in (await play_the_odds(world, ann, card, rounds=1)).text

    card = await ann.run("rps daily")
    assert "Round 4 of 20\n-# Daily puzzle, Mon 21 Dec" in card.text
    card = await guess(world, ann, await play_the_odds(world, ann, card, rounds=17))
    assert "You scored 100/100\n-# Daily puzzle, Mon 21 Dec" in card.text
    assert "Tue 22 Dec" in (await ann.run("rps daily")).text
    assert (await finish_quickly(world.ctx, ann, None)).streak == 2


async def test_yesterdays_attempt_and_todays_do_not_block_each_other(world):
    ann = world.ann
    await ann.play(await ann.run("rps daily"), "R")
    await world.tick(DAY)
    today = await ann.click(await ann.run("rps daily"), "Play today's puzzle")
    assert "Round 1 of 20\n-# Daily puzzle, Tue 22 Dec" in today.text
    assert "Tue 22 Dec" in (await ann.run("rps daily")).text
    await finish_quickly(world.ctx, ann, None)
    assert "Round 2 of 20\n-# Daily puzzle, Mon 21 Dec" in (await ann.run("rps daily")).text
    world.now += DAY
    assert "Wed 23 Dec" in (await ann.run("rps daily")).text


async def test_a_streak_survives_playing_on_consecutive_days_far_from_utc(world):
    pacific = timezone(timedelta(hours=-8))
    world.now = datetime(2026, 12, 21, 15, 30, tzinfo=pacific).astimezone(UTC)
    await finish_quickly(world.ctx, world.ann, None)
    world.now = datetime(2026, 12, 22, 16, 30, tzinfo=pacific).astimezone(UTC)
    await finish_quickly(world.ctx, world.ann, None)
    result = (await world.ann.run("rps daily")).text
    assert "Streak: 2 days" in result
    assert "Points come from 🟩, not from wins. The first few take some luck." in result


async def test_a_streak_grows_by_the_day_and_ends_with_two_days_missed(world):
    ann = world.ann
    await finish_quickly(world.ctx, ann, None)
    monday = await ann.run("rps daily")
    world.now += DAY
    assert (await finish_quickly(world.ctx, ann, None)).streak == 2
    assert "Streak: 1 day" in (await ann.click(monday, "Share")).text
    world.now += 2 * DAY
    assert "**Daily streak:** 2 days" in (await ann.run("stats")).text
    assert "streak" not in (await world.bob.run("stats", user=ann.actor)).text
    world.now += DAY
    stats = await ann.run("stats")
    assert "**Daily streak:** 0 days\n-# 2 puzzles finished, longest streak 2" in stats.text
    assert "Finish a game" in stats.text
    assert "Round 1 of 20" in (await ann.click(stats, "Today's puzzle")).text


async def test_the_servers_line_needs_three_unhidden_finishers_there(world):
    ann, bob, cat, here = world.ann, world.bob, world.person("cat"), world.guild.id
    await world.admin.run("rps daily")
    others = [
        await finish_quickly(world.ctx, bob, here),
        await finish_quickly(world.ctx, cat, None, 1),
    ]
    assert "This server" not in (await solve(world, ann)).text

    await cat.run("rps daily")
    average = round((100 + sum(each.points for each in others)) / 3)
    line = f"This server: 3 players, average {average}, best 100"
    assert line in (await ann.run("rps daily")).text
    assert "This server" not in (await ann.run_in_dm("rps daily")).text
    hiding = await bob.run("privacy hide")
    assert "This server" not in (await ann.run("rps daily")).text
    await bob.click(hiding, "Stop hiding")

    await admin.erase(world.ctx, STORES, here)
    assert await world.rows(select(attempts.c.guild_id).distinct()) == [(None,)]
    assert "Streak: 1 day" in (await ann.run("rps daily")).text


async def test_a_whole_week_can_be_played_and_a_bluffer_owns_up_to_slipping(world):
    for days in range(1, 8):
        card = await world.ann.run("rps daily")
        bluffs = "it bluffs" in card.text
        assert ("It also breaks its habit one time in six." in card.text) == bluffs
        await finish_quickly(world.ctx, world.ann, None)
        result = (await world.ann.run("rps daily")).text
        assert f"Streak: {days} day" in result
        assert "{" not in result
        world.now += DAY


async def test_deleting_buys_no_second_attempt_and_leaves_nothing_after_midnight(world):
    ann = world.ann
    card = await ann.play(await ann.run("rps daily"), "R")
    await delete_data(ann)
    assert await world.rows(select(attempts)) == []
    assert "no longer exists" in (await ann.play(card, "R")).text
    assert "before you deleted your data" in (await ann.run_in_dm("rps daily")).text
    assert "Round 1 of 20" in (await world.bob.run("rps daily")).text
    await world.tick(timedelta(hours=12))
    assert await world.rows(select(ledger_counts)) == []
    assert "Round 1 of 20" in (await ann.run("rps daily")).text


@pytest.mark.parametrize("group_dm", [False, True])
async def test_it_works_where_the_bot_was_only_brought_along(world, group_dm):
    place = await world.elsewhere(group_dm=group_dm)
    shared = await place.ann.click(await solve(world, place.ann), "Share")
    assert not shared.private
    assert "Round 1 of 20" in (await place.bob.click(shared, "Play today's puzzle")).text
