import json
from datetime import timedelta

import pytest
from sqlalchemy import select

from bot.app import SCHEMA
from bot.core.gauntlet import HABITS
from bot.db.tables.play import matches, players
from bot.features.tournaments.service import privacy
from bot.features.tournaments.tables import entries
from tests.features.play.playing import seal
from tests.features.tournaments.helpers import (
    MINUTE,
    board,
    delete_data,
    enter,
    open_tournament,
    run_out,
    schedule,
)

STAGE = "RPSSPRRPSSPRRPSSPRRP"


@pytest.fixture
async def opening(world):
    return await schedule(world)


async def test_five_stages_from_the_opening_post_to_the_standings(world, opening):
    card = await world.ann.click(opening, "Play")
    for number, name in enumerate((await open_tournament(world)).stages, 1):
        assert card.private
        assert f"Round 1 of 20\nStage {number} of 5: **{HABITS[name].title}**" in card.text
        assert HABITS[name].description in card.text
        await world.ann.play(card, STAGE[:-1])
        assert "Its odds" not in card.alt_texts[0]
        assert "threw this" not in card.text
        await world.ann.play(card, STAGE[-1])
        assert f"**{HABITS[name].title}** threw this" in card.text
        assert "its habit.** Knowing it from the start was worth about 1" in card.text
        assert "Its odds in round 20" in card.alt_texts[0]
        last, card = card, await world.ann.click(card, "Next stage" if number < 5 else "Standings")

    games = await world.rows(select(matches).order_by(matches.c.seq))
    nets = [
        sum((move - throw + 1) % 3 - 1 for move, throw in zip(g.moves, g.throws, strict=True))
        for g in games
    ]
    [entry] = await world.rows(select(entries))
    assert (entry.stage_scores, entry.score, entry.rounds) == (nets, sum(nets), 100)
    assert board(card)[0].endswith(f"{abs(sum(nets))} ann (you)")
    assert list(card.buttons) == ["Play the bot", "Share", "Season"]
    assert "Round 20: it sealed" in (await world.ann.click(last, "Verify")).text
    assert "all five stages" in (await world.ann.run("tournament play")).text
    assert len(await world.rows(select(matches))) == 5
    assert len(world.posts()) == 1


async def test_a_stage_resumes_after_a_restart_with_the_same_seal(world, opening):
    card = await world.ann.play(await world.ann.run("tournament play"), "RPS")
    shown = await seal(world.ann, card)
    await world.restart()
    assert (await world.ann.run("tournament play")).text == card.text
    assert await seal(world.ann, card) == shown
    assert "Round 5 of 20" in (await world.ann.play(card, "R")).text


async def test_a_double_click_plays_one_round(world, opening):
    card = await world.ann.run("tournament play")
    await world.at_once(*((world.ann, card, card.buttons[move]) for move in ("Rock", "Paper")))
    assert "Round 2 of 20" in card.text
    assert await world.rows(select(entries.c.rounds)) == [(1,)]


async def test_two_starts_at_once_make_one_entry(world, opening):
    await world.at_once(*[(world.ann, opening, opening.buttons["Play"])] * 2)
    assert len(await world.rows(select(matches))) == 1


async def test_everyone_gets_the_same_hint_and_their_own_rule(world, opening):
    people = [world.person(f"player{n}") for n in range(6)]
    hints = {(await each.run("tournament play")).text.splitlines()[1] for each in people}
    rules = {str(row.settings) for row in await world.rows(select(matches))}
    assert len(hints) == 1
    assert len(rules) > 1


async def test_a_stage_leaves_a_casual_game_alone_and_respects_charts(world, opening):
    casual = await world.ann.play(await world.ann.run("rps play", charts=False), "RR")
    before = await world.rows(select(matches).filter_by(kind="casual"))
    stage = await world.ann.play(await world.ann.run("tournament play"), STAGE)
    assert not stage.files
    assert await world.rows(select(matches).filter_by(kind="casual")) == before
    assert "Round 4" in (await world.ann.play(casual, "R")).text


async def test_casual_buttons_cannot_give_up_or_look_into_a_stage(world, opening):
    card = await world.ann.play(await world.ann.run("tournament play"), "R")
    [before] = await world.rows(select(matches))
    for action in ("give-up:{}:1", "mind:{}:0", "throw:{}:2:0", "why:{}"):
        assert (await world.ann.press(card, action.format(before.id))).id != card.id
    await world.ann.click(await world.ann.run("rps forget"), "Forget")
    assert await world.rows(select(matches)) == [before]


async def test_a_click_at_the_deadline_counts_wholly_or_not_at_all(world, opening):
    ann, bob = [await each.run("tournament play") for each in (world.ann, world.bob)]
    world.now = (await open_tournament(world)).closes_at - timedelta(microseconds=1)
    assert "Round 2 of 20" in (await world.ann.play(ann, "R")).text
    world.now += timedelta(microseconds=1)
    # No tick has run, so the click itself must find that time is up.
    for person, card in ((world.ann, ann), (world.bob, bob)):
        assert "Time is up" in (await person.play(card, "R")).text
    assert await world.rows(select(entries.c.rounds).order_by(entries.c.player_id)) == [(1,), (0,)]
    [game] = await world.rows(select(matches))
    assert (len(game.moves), game.status, game.sealed) == (1, "given_up", None)


async def test_an_old_card_does_not_enter_the_next_week(world, opening):
    card = await world.ann.play(await world.ann.run("tournament play"), STAGE)
    await run_out(world)
    assert "has closed" in (await world.ann.click(card, "Next stage")).text
    assert len(await world.rows(select(entries))) == 1
    assert "Stage 1 of 5" in (await world.ann.click(opening, "Play")).text


async def test_other_channels_point_to_the_open_tournaments(world):
    other = world.guild.create_text_channel("other")
    assert "No tournament is open in this server" in (await world.ann.run("tournament play")).text
    await schedule(world)
    assert f"<#{world.channel.id}>" in (await world.ann.run("tournament play", other)).text
    assert await world.rows(select(players)) == []


async def test_deleting_data_is_no_second_attempt(world, opening):
    card = await world.ann.play(await world.ann.run("tournament play"), "RR")
    await delete_data(world.ann)
    for table in SCHEMA.sorted_tables:
        stored = repr(await world.rows(select(table)))
        assert str(world.ann.id) not in stored
        assert "'ann'" not in stored
    assert "no longer exists" in (await world.ann.play(card, "R")).text
    assert "had your attempt" in (await world.ann.run("tournament play")).text
    assert await world.rows(select(players)) == []
    assert "Stage 1" in (await world.bob.run("tournament play")).text

    await run_out(world)
    assert "Stage 1" in (await world.ann.run("tournament play")).text


async def test_places_stay_as_they_were_at_the_close(world, opening):
    await enter(world, world.ann, 30)
    await enter(world, world.bob, 20)
    await run_out(world)
    await delete_data(world.ann)
    card = await world.bob.click(world.posts()[-2], "Standings")
    assert board(card) == ["#2 +20 bob (you)"]
    assert "2 players" in card.text
    assert "winner has deleted" in (await world.bob.run("tournament history")).text


async def test_the_export_has_the_entry_and_not_its_rule(world, opening):
    await world.ann.play(await world.ann.run("tournament play"), "RR")
    await enter(world, world.bob, 5)
    async with world.ctx.db.read() as connection:
        exported = await privacy.export(connection, world.ann.id)
    [entry] = exported["tournament_entries"]
    assert (entry["name"], entry["rounds"], entry["week"]) == ("ann", 2, 1)
    assert "rule" not in json.dumps(exported)


async def test_the_export_has_season_totals_and_a_one_offs_name(world):
    await schedule(world)
    await enter(world, world.ann, 7)
    await world.admin.run("tournament-admin stop")
    await world.admin.run("tournament-admin once", minutes=30, name="Econ 101")
    world.now += MINUTE
    await enter(world, world.ann, 3)
    exported = json.loads((await world.ann.run("privacy export")).files["rpsbot.json"])
    found = [
        (each["tournament_name"], each["season_day"]) for each in exported["tournament_entries"]
    ]
    assert found == [(None, "2026-01-11"), ("Econ 101", None)]
    assert exported["season_totals"] == [
        {
            "server_id": str(world.guild.id),
            "season_starts": "2026-01-01",
            "name": "ann",
            "score": 7,
            "weeks": 1,
            "best_weeks": [7, 0, 0, 0, 0],
        }
    ]
