"""The daily post, the names on it, and the boards that share those names."""

import asyncio
from datetime import UTC, datetime, timedelta

import pytest
from sqlalchemy import insert, update

from bot.app import STORES
from bot.features.admin import service as admin
from bot.features.daily import service
from bot.features.daily.rules.calendar import puzzle_for
from bot.features.daily.service import names, posts
from bot.features.daily.tables import attempts
from bot.features.ladder import service as ladder
from bot.features.ladder.rules import RUNGS
from bot.features.ladder.tables import rungs
from bot.services import outbox
from tests.features.daily.playing import finish_quickly, solve
from tests.features.tournaments.helpers import board, delete_data, pinged

DAY, MINUTE = timedelta(days=1), timedelta(minutes=1)


@pytest.fixture(autouse=True)
async def _turned_on_on_a_monday(world):
    world.now = datetime(2026, 12, 21, 12, tzinfo=UTC)
    await posts.turn_on(world.ctx, world.guild.id, world.channel.id)


async def score(world, person, points, name=None):
    result = await finish_quickly(world.ctx, person, world.guild.id)
    await world.execute(update(attempts).filter_by(match_id=result.match.id).values(points=points))
    if name:
        await names.agree(world.ctx, person.id, world.guild.id, name)


def days(world):
    return [int(post.buttons["Play"][-2:]) for post in world.posts()]


async def test_the_post_crowns_yesterdays_best_pings_no_one_and_spoils_nothing(world):
    await score(world, world.ann, 90, "@everyone")
    await score(world, world.bob, 90)
    await score(world, world.admin, 70)
    await world.tick()
    await score(world, world.person("cat"), 50, "cat")
    await score(world, world.person("dan"), 40, "dan")
    await world.tick(DAY)
    await score(world, world.bob, 35, "bob")
    first, post = world.posts()
    assert "Yesterday" not in first.text
    await world.tick(MINUTE)
    assert (
        "**Yesterday: 5 players**\n👑 **90** @\u200beveryone and bob\n🥈 **70** *Anonymous*\n"
        "🥉 **50** cat\n🔥 Server streak: 1 day"
    ) in post.text
    assert pinged(post) == ([], [], False)
    assert post.alt_texts == ["Today's opponent: The Drummer"]
    assert not any(each in post.text for each in (*puzzle_for(world.now.date()).hint, "35"))
    card = await world.ann.click(first, "Play")
    assert card.private
    assert "Round 1 of 20\n-# Daily puzzle, Tue 22 Dec" in card.text


async def test_a_name_needs_a_yes_and_leaves_old_posts_on_hide_removal_or_delete(world):
    ann = world.ann
    result = await solve(world, ann)
    await world.tick(DAY)
    post = world.posts()[-1]

    async def crowned():
        await world.tick(MINUTE)
        return "👑 **100** ann" in post.text

    asking = await ann.click(result, "Show my name")
    assert asking.private
    assert not await crowned()
    await ann.click(asking, "Yes, show it")
    assert await crowned()
    await world.tick(DAY)

    hiding = await ann.run("privacy hide")
    assert not await crowned()
    assert "👑 **100** *Anonymous*" in post.text
    assert "You are hidden" in (await ann.press(asking, "board-name:1")).text
    await ann.click(hiding, "Stop hiding")
    assert await crowned()
    await ann.click(asking, "Remove my name")
    assert not await crowned()

    await ann.press(asking, "board-name:1")
    await ann.click(await ann.run("privacy hide"), "Stop hiding")
    assert await crowned()
    await delete_data(ann)
    assert not await crowned()


async def test_erasing_the_server_leaves_no_name_that_could_not_be_removed(world):
    await score(world, world.ann, 90, "Annie")
    await world.tick(DAY)
    assert "Annie" in world.posts()[-1].text
    await admin.erase(world.ctx, STORES, world.guild.id)
    await world.tick(DAY)
    assert [post.text for post in world.posts()] == [
        "-# This has closed, as the server's data was erased."
    ]


async def test_it_stops_after_three_days_without_players_until_someone_plays(world):
    for _ in range(5):
        await world.tick()
        world.now += DAY
    assert days(world) == [21, 22, 23]
    assert "No one has played lately" in (await world.admin.run("rps-admin setup")).text
    await score(world, world.ann, 50)
    await world.tick()
    await score(world, world.bob, 50)
    await world.tick(DAY)
    await score(world, world.bob, 50)
    for _ in range(5):
        await world.tick(DAY)
    assert days(world) == [21, 22, 23, 26, 27, 28, 29, 30]
    streaks = [post.text.partition("Server streak: ")[2] for post in world.posts()[3:]]
    assert streaks == ["", "1 day", "2 days", "", ""]


async def test_a_puzzle_finished_after_midnight_joins_the_post(world):
    who = (world.ctx, world.ann.id, world.guild.id)
    attempt = await service.start(*who)
    await world.tick(DAY)
    for number in range(1, 21):
        await service.act(*who, attempt.match.id, number, 0)
    await service.guess(*who, attempt.match.id, attempt.rule)
    await world.tick(MINUTE)
    assert "Yesterday: 1 player" in world.posts()[-1].text


async def test_it_goes_out_once_through_a_kill_a_restart_and_being_turned_on_again(
    world, monkeypatch
):
    async def killed(*_args, **_options):
        raise asyncio.CancelledError

    with monkeypatch.context() as patch:
        patch.setattr(outbox, "delivered", killed)
        with pytest.raises(asyncio.CancelledError):
            await world.tick()
    assert days(world) == [21]
    await world.restart()
    await world.tick(outbox.LEASE)
    await posts.turn_off(world.ctx, world.guild.id)
    await posts.turn_on(world.ctx, world.guild.id, world.channel.id)
    await world.tick()
    assert days(world) == [21]
    await world.tick(2 * DAY)
    await posts.turn_off(world.ctx, world.guild.id)
    await world.tick(DAY)
    assert days(world) == [21, 23]


async def test_the_daily_board_sums_this_servers_week_and_names_only_those_who_agreed(world):
    ann, bob, cat = world.ann, world.bob, world.person("cat")
    await score(world, ann, 40, "an old name")
    await score(world, bob, 95)
    await finish_quickly(world.ctx, cat, None)
    await names.agree(world.ctx, bob.id, 1, "bob")
    world.now += 6 * DAY
    await score(world, ann, 60)
    await ann.run("leaderboard")
    expected = ["#1 100 ann · 2 days", "#2 95 Anonymous · 1 day"]
    assert board(await cat.run("leaderboard")) == expected
    world.now += DAY
    await ann.run("privacy hide")
    card = await cat.click(await cat.run("leaderboard"), "Daily")
    assert board(card) == []
    assert board(await cat.click(card, "Last week"))[0] == "#1 100 Anonymous · 2 days"


async def test_the_ladder_board_counts_stars_as_the_ladder_does(world):
    for person, shift in ((world.ann, 0), (world.bob, 3), (world.admin, 5)):
        await service.start(world.ctx, person.id, None)
        for index, rung in enumerate(RUNGS):
            best = shift + index
            await world.execute(insert(rungs).values(player_id=person.id, rung=rung, best=best))
    for person in (world.ann, world.bob):
        await names.agree(world.ctx, person.id, world.guild.id, person.actor.name)
    anns, bobs = [(await ladder.progress(world.ctx, e.id)).total for e in (world.ann, world.bob)]
    assert board(await world.admin.run("leaderboard")) == [f"#1 {bobs}★ bob", f"#2 {anns}★ ann"]
