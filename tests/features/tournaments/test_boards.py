import csv
import io
import re
from datetime import UTC, datetime

import discord
from simcord.backend.models import Overwrite
from sqlalchemy import event

from bot.core.rps import ROUNDS
from bot.features.tournaments.service import admin, play
from tests.features.duels.playing import beat
from tests.features.tournaments.helpers import (
    DAY,
    HOUR,
    board,
    crowd,
    enter,
    hide,
    pinged,
    run_out,
    schedule,
)


def sheet(card):
    [content] = card.files.values()
    return list(csv.reader(io.StringIO(content.decode("utf-8-sig"))))


async def test_equal_scores_share_a_place_and_the_unfinished_come_last(world):
    await schedule(world)
    await crowd(world, [12, 30, 12, -3])
    await enter(world, world.ann, 40, rounds=3 * ROUNDS)
    expected = [
        "#1 +30 player 1",
        "#2 +12 player 0",
        "#2 +12 player 2",
        "#4 −3 player 3",
        "#5 +40 ann · 60/100",
    ]
    assert board(await world.bob.run("tournament standings")) == expected
    await run_out(world)
    results = world.posts()[-2]
    assert "🥇 **+30** player 1\n🥈 **+12** player 0 and player 2\n-# 5 players, 4" in results.text
    assert results.alt_texts == ["A podium: place 1 scored +30; place 2 scored +12."]
    assert board(await world.bob.click(results, "Standings")) == expected


async def test_no_one_wins_without_finishing(world):
    await schedule(world)
    await enter(world, world.ann, 40, rounds=99)
    await run_out(world)
    assert "No one finished" in world.posts()[-2].text
    assert board(await world.ann.run("leaderboard")) == []


async def test_three_thousand_entrants(world):
    await schedule(world)
    await crowd(world, [n % 50 for n in range(3000)])
    await enter(world, world.ann, -1)
    card = await world.ann.run("tournament standings")
    assert len(board(card)) == 11
    await world.ann.click(card, "Next ›")
    assert "2 of 301" in card.buttons
    assert board(card)[-1] == "#3001 −1 ann (you)"
    await world.ann.press(card, card.buttons["Next ›"] + "99999999999")
    assert board(card) == ["#3001 −1 ann (you)"]

    statements = []

    def note(_connection, _cursor, statement, *_):
        # On PostgreSQL the timers' polls share this engine, and they grow with the features.
        if not statement.startswith("SELECT") or re.search("_entries|season_|players", statement):
            statements.append(statement)

    event.listen(world.ctx.db._writer.sync_engine, "before_cursor_execute", note)
    await run_out(world)
    assert 0 < len(statements) < 100
    assert "and 55 others" in world.posts()[-2].text
    assert len(sheet(await world.admin.run("tournament-admin export"))) == 3002
    assert board(await world.ann.run("leaderboard"))[-1] == "#2941 0 ann (you) · 1 week"


async def test_hidden_players_are_anonymous_to_everyone_else(world):
    await schedule(world)
    await enter(world, world.ann, 30)
    await hide(world.ann)
    assert board(await world.ann.run("tournament standings")) == ["#1 +30 ann (you)"]
    seen = [(await world.bob.run("tournament standings")).text]
    await run_out(world)
    seen.append(world.posts()[-2].text)
    seen += [(await world.bob.run(each)).text for each in ("leaderboard", "tournament history")]
    seen.append(str(sheet(await world.admin.run("tournament-admin export"))))
    for text in seen:
        assert "Anonymous" in text
        assert "ann" not in text
        assert str(world.ann.id) not in text


async def test_names_stay_text_and_outlast_leaving(world):
    await schedule(world)
    rogue = world.person("=1+1 @everyone **x**")
    await enter(world, rogue, 30)
    world.guild.remove_member(rogue.actor)
    await run_out(world)
    assert pinged(world.posts()[-2]) == ([], [], False)
    assert "=1+1 @\u200beveryone \\*\\*x\\*\\*" in (await world.ann.run("leaderboard")).text
    _, row = sheet(await world.admin.run("tournament-admin export"))
    assert row[:6] == ["1", "'=1+1 @everyone **x**", f"<@{rogue.id}>", "30", "100", "yes"]


async def test_the_season_sums_five_best_weeks_none_below_zero(world):
    await schedule(world)
    for ann, bob in zip((10, 1, 20, 30, 40, 50), (-30, 5, None, None, None, None), strict=True):
        await enter(world, world.ann, ann)
        if bob:
            await enter(world, world.bob, bob)
        await run_out(world)
    await enter(world, world.ann, 99)
    expected = ["#1 +150 ann · 5 weeks", "#2 +5 bob · 2 weeks"]
    assert board(await world.admin.run("leaderboard")) == expected

    world.now += 60 * DAY
    card = await world.admin.run("leaderboard")
    assert board(card) == expected
    assert "Apr–Jun 2026" in (await world.admin.click(card, "This season")).text
    assert board(card) == []
    assert board(await world.admin.click(card, "Last season")) == expected


async def test_buttons_reach_every_season_with_players(world):
    days = {1: (2025, 2, 3), 2: (2026, 5, 4), 3: (2026, 12, 14), 4: (2026, 12, 28)}
    for score, day in days.items():
        world.now = datetime(*day, 12, tzinfo=UTC)
        await schedule(world)
        await enter(world, world.ann, score)
        await world.admin.run("tournament-admin stop")
    card = await world.bob.run("leaderboard")
    walk = {"Next season": 4, "This season": 3, "Apr–Jun 2026": 2, "Jan–Mar 2025": 1}
    for label, score in walk.items():
        assert board(await world.bob.click(card, label)) == [f"#1 +{score} ann · 1 week"]


async def test_the_leaderboard_opens_on_a_board_with_people(world):
    assert "No one is on the board" in (await world.ann.run("leaderboard")).text
    await beat(world.ann, world.bob)
    assert len(board(await world.ann.run("leaderboard"))) == 2
    await schedule(world)
    await enter(world, world.ann, 9)
    await world.admin.run("tournament-admin stop")
    assert board(await world.bob.run("leaderboard")) == ["#1 +9 ann · 1 week"]
    world.now += 200 * DAY
    card = await world.bob.run("leaderboard")
    assert "Duel ratings" in card.text
    assert board(await world.bob.click(card, "Season")) == ["#1 +9 ann · 1 week"]


async def test_menus_and_files_tell_tournaments_apart_in_local_time(world):
    lab = world.guild.create_text_channel("lab")
    await schedule(world, time="9pm", timezone="Atlanta")
    await enter(world, world.ann, 1)
    await run_out(world)
    files = [*(await world.admin.run("tournament-admin export")).files]
    for _ in range(2):
        world.now += HOUR
        await world.admin.run("tournament-admin once", lab, minutes=10)
        await enter(world, world.ann, 2, channel=lab)
        await run_out(world, lab)
        files += (await world.admin.run("tournament-admin export", lab)).files
    assert files == [
        "week-1-2026-01-11-games.csv",
        "one-off-2026-01-11-2200-lab.csv",
        "one-off-2026-01-11-2310-lab.csv",
    ]
    options = (await world.bob.run("tournament history")).menus[0]["options"]
    assert [(option["label"], option["description"]) for option in options] == [
        ("One-off at 23:10 EST", "11 Jan 2026 · 1 player · #lab"),
        ("One-off at 22:00 EST", "11 Jan 2026 · 1 player · #lab"),
        ("Week 1", "11 Jan 2026 · 1 player · #games"),
    ]


async def test_extra_tournaments_cannot_fill_the_season(world):
    second, third = (world.guild.create_text_channel(name) for name in ("second", "third"))
    await schedule(world)
    await schedule(world, second, day="Friday")
    await world.admin.run("tournament-admin once", third, minutes=10)
    for channel, score in ((third, 50), (None, 7), (None, 60), (second, 70), (None, 80)):
        await enter(world, world.ann, score, channel=channel)
        await world.admin.run("tournament-admin close", channel)
    assert board(await world.bob.run("leaderboard")) == ["#1 +7 ann · 1 week"]
    assert "just for fun" in (await world.ann.run("tournament play")).text
    assert "just for fun" not in (await world.bob.run("tournament play")).text


async def test_one_server_never_sees_anothers(world):
    await schedule(world)
    await enter(world, world.ann, 30)
    await run_out(world)
    elsewhere = world.env.create_guild("Elsewhere")
    channel, cat = elsewhere.create_text_channel("games"), world.person("cat", elsewhere)
    await world.env.settle()
    for command in ("tournament play", "tournament standings", "tournament history", "leaderboard"):
        card = await cat.run(command, channel)
        assert "30" not in card.text
        assert str(world.channel.id) not in card.text
    assert "no such" in (await cat.press(card, world.posts()[-2].buttons["Standings"])).text


async def test_history_and_export_reach_every_past_week(world):
    await schedule(world)
    for week in range(1, 11):
        await enter(world, world.ann, week)
        world.now += DAY
        await world.admin.run("tournament-admin close")
    card = await world.bob.run("tournament history")
    assert card.text.splitlines()[1] == "🏆 **+10** ann"
    await world.bob.click(card, "Older ›")
    first = card.menus[0]["options"][-1]["value"]
    assert board(await world.bob.choose(card, first)) == ["#1 +1 ann"]

    card = await world.admin.run("tournament-admin export")
    assert sheet(card)[1][3] == "10"
    await world.admin.click(card, "Older ›")
    assert sheet(await world.admin.choose(card, first))[1][3] == "1"


async def test_no_card_names_a_channel_that_its_reader_cannot_see(world):
    staff = world.guild.create_text_channel("staff")
    await schedule(world, staff)
    await enter(world, world.ann, 3, channel=staff)
    await run_out(world, staff)
    unseen = discord.Permissions(view_channel=True).value
    hidden = Overwrite(target_id=world.bob.id, type=1, allow=0, deny=unseen)
    world.env.backend.set_overwrite(staff.id, hidden)
    await world.env.settle()
    for command in ("history", "standings", "play"):
        assert f"<#{staff.id}>" in (await world.ann.run(f"tournament {command}")).text
        everything = str((await world.bob.run(f"tournament {command}")).components)
        assert "staff" not in everything
        assert str(staff.id) not in everything

    # This is how Discord names a channel that the bot itself cannot see.
    world.client.get_channel(staff.id).name = "___hidden___"
    assert "hidden" not in str((await world.ann.run("tournament history")).components)
    assert [*(await world.admin.run("tournament-admin export")).files] == ["week-1-2026-01-11.csv"]


async def test_a_private_thread_is_named_only_to_those_known_to_see_it(world):
    with world.env.time_context():
        thread = await world.client.get_channel(world.channel.id).create_thread(name="plot")
    await world.env.settle()
    await admin.once(world.ctx, world.guild.id, thread.id, HOUR)
    await play.start(world.ctx, world.ann.id, "ann", world.guild.id, thread.id)
    await admin.close(world.ctx, thread.id)
    assert "#plot" in str((await world.admin.run("tournament history")).menus)
    assert "plot" not in str((await world.bob.run("tournament history")).components)


async def test_an_old_resume_does_not_enter_a_later_week(world):
    await schedule(world)
    await enter(world, world.ann, 3, rounds=20)
    card = await world.ann.run("tournament standings")
    assert "Stage 2" in (await world.ann.click(card, "Resume")).text
    await run_out(world)
    assert "That tournament has closed" in (await world.ann.click(card, "Resume")).text
    assert board(await world.ann.run("tournament standings")) == []
