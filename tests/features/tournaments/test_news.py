"""What the channel hears about a week: its opponents, shared entries, new leaders and results."""

import pytest
from sqlalchemy import update

from bot.core.gauntlet import HABITS
from bot.features.tournaments.tables import entries
from tests.features.tournaments.helpers import (
    DAY,
    MINUTE,
    delete_data,
    headings,
    hide,
    open_tournament,
    pinged,
    run_out,
    schedule,
)


async def finish(world, person, first_four):
    """Skip four stages with these scores, play the last for real, and return its result."""
    await person.run("tournament play")
    running = await open_tournament(world)
    skipped = {"rounds": 80, "stage_scores": first_four, "score": sum(first_four), "match_id": None}
    own = update(entries).filter_by(tournament_id=running.id, player_id=person.id)
    await world.execute(own.values(skipped))
    card = await person.play(await person.run("tournament play"), "R" * 20)
    await world.tick()
    return card


async def test_a_shared_entry_has_scores_and_play_and_goes_out_once(world):
    opening = await schedule(world)
    titles = [HABITS[name].title for name in (await open_tournament(world)).stages]
    assert all(title in opening.alt_texts[0] for title in titles)
    result = await finish(world, world.ann, [7, -2, 0, 3])
    await world.at_once(*[(world.ann, result, result.buttons["Share"])] * 2)
    await world.tick()
    assert "already shared" in (await world.ann.click(result, "Share")).text
    [_, shared] = world.posts()
    assert shared.text.startswith("### ann scored")
    assert shared.alt_texts[0].startswith(f"{titles[0]} +7, {titles[1]} −2")
    assert not any(
        move in (shared.text + shared.alt_texts[0]).lower() for move in ("rock", "paper")
    )
    assert "Stage 1 of 5" in (await world.bob.click(shared, "Play")).text
    assert "no finished entry" in (await world.bob.press(result, result.buttons["Share"])).text

    await hide(world.ann)
    await world.tick()
    assert shared.text.startswith("### *Anonymous* scored")
    await delete_data(world.ann)
    await world.tick()
    assert shared.text == "-# This entry is no longer in the tournament."


async def test_a_share_that_automod_blocks_does_not_hold_up_the_results(world):
    await schedule(world)
    result = await finish(world, world.ann, [1, 1, 1, 1])
    world.env.inject_error("POST", "/channels/*/messages", status=400, code=200000)
    await world.ann.click(result, "Share")
    await world.tick()
    await run_out(world)
    assert headings(world) == ["Week 1 has closed", "Week 1: results", "Week 2 is open"]


async def test_a_new_leader_is_announced_at_most_once_a_day(world):
    await schedule(world, role=world.guild.create_role("Players", mentionable=True))
    world.bob.set_avatar("abc")
    # The last stage moves a total by 20 at most.
    await finish(world, world.ann, [-20, -20, -20, -20])
    await finish(world, world.bob, [-20, 0, 0, 0])
    await finish(world, world.person("cat"), [20, 10, 0, 0])
    await finish(world, world.person("eve"), [20, 20, 20, 20])
    await world.tick(DAY - MINUTE)
    assert headings(world)[1:] == ["👑 bob took the lead"]
    await world.restart()
    await world.tick(MINUTE)
    await finish(world, world.person("dan"), [-20, 0, 0, 0])
    await world.tick(DAY)
    assert headings(world)[1:] == ["👑 bob took the lead", "👑 eve took the lead"]
    post = world.posts()[1]
    assert (post.avatars, pinged(post)) == ([f"{world.bob.id}/abc"], ([], [], False))

    removed = await world.admin.run("tournament-admin remove", user=world.bob.actor)
    await world.tick()
    assert "bob" not in post.text
    await world.admin.click(removed, "Put back")
    await world.tick()
    assert "bob took the lead" in post.text
    await hide(world.bob)
    await world.tick()
    assert "bob" not in post.text
    assert not post.avatars


@pytest.mark.parametrize("ending", ["deleted", "closed"])
async def test_a_lead_that_ends_while_it_waits_is_not_announced(world, ending):
    await schedule(world)
    await finish(world, world.ann, [-20, -20, -20, -20])
    await finish(world, world.bob, [-20, 0, 0, 0])
    await finish(world, cat := world.person("cat"), [20, 20, 20, 20])
    await (delete_data(cat) if ending == "deleted" else run_out(world))
    await world.tick(DAY)
    assert [each for each in headings(world) if "lead" in each] == ["👑 bob took the lead"]


async def results_of(world, scores):
    """Close a week in which ann, bob and the admin made these stage scores."""
    await schedule(world)
    world.ann.set_avatar("abc")
    stages = (await open_tournament(world)).stages
    for person, own in zip((world.ann, world.bob, world.admin), scores, strict=False):
        await person.run("tournament play")
        entry = update(entries).filter_by(player_id=person.id)
        await world.execute(entry.values(rounds=100, stage_scores=own, score=sum(own)))
    await run_out(world)
    return world.posts()[1], [HABITS[name].title for name in stages]


async def test_results_name_the_champion_the_margin_and_the_toughest_opponent(world):
    post, titles = await results_of(world, [[5, 5, 0, 5, 5], [5, 5, -1, 5, 5], [-1, 1, 1, 1, 1]])
    assert "**ann** wins by 1 point!\nA close finish." in post.text
    assert f"**{titles[2]}** fooled the most people: 2 of 3 could not beat it." in post.text
    assert post.avatars == [f"{world.ann.id}/abc"]
    named = post.files
    await hide(world.ann)
    await world.tick(MINUTE)
    assert "ann" not in post.text
    assert not post.avatars
    assert post.files != named


@pytest.mark.parametrize(
    ("scores", "outcome"),
    [
        ([[5, 0, 1, 1, 1], [0, 5, 1, 1, 1]], "2 players tie for first!"),
        ([[9, 1, 1, 1, 1], [1, 1, 1, 1, 1]], "**ann** wins by 8 points!"),
        ([[0, 1, 1, 1, 1]], "**ann** is the champion!"),
    ],
)
async def test_results_claim_only_what_is_so(world, scores, outcome):
    post, _ = await results_of(world, scores)
    assert outcome in post.text
    assert "fooled" not in post.text
    assert "close finish" not in post.text
    assert bool(post.avatars) == ("tie" not in outcome)
