"""Building, testing, daring and leagues, through the real client."""

import csv
import io
from datetime import timedelta

import pytest
from sqlalchemy import select

from bot.db.tables.ledgers import ledgers
from bot.features.arena.rules import league
from bot.features.arena.service import leagues
from bot.features.arena.tables import dares, entries
from bot.features.arena.tables import leagues as league_table
from kit.leftovers import columns_holding
from tests.features.arena.helpers import ROCK, SPOTTER, dare, enter, paste, redraw, run_league
from tests.features.tournaments.helpers import delete_data, deny, hide, run_out, schedule


def everything(card):
    return repr(card.components)


async def export(person):
    return (await person.run("privacy export")).files["rpsbot.json"].decode()


def league_posts(world):
    return [post for post in world.posts() if "CSV" in post.buttons]


async def test_a_bot_is_built_by_taps_and_said_back(world):
    ann = world.ann
    card = await ann.click(await ann.run("arena"), "Build")
    card = await ann.choose(card, "result", menu=1)
    stale = card.buttons["🪨 after a loss"]
    await world.at_once((ann, card, stale), (ann, card, stale))
    card = await ann.click(card, "Slips: 0%")
    card = await ann.submit(await ann.click(card, "Name it"), name=" Sore  loser ")
    sentence = (
        "It opens with 🎲, then plays 📄 after a loss, 🪨 after a tie and 🪨 after a win, but "
    )
    assert sentence + "slips 5% of the time." in " ".join(card.text.split())
    card = await ann.choose(card, "pattern", menu=1)
    assert "(Memory: 2)" in (await ann.press(card, stale)).text
    await world.restart()
    assert "Sore loser" in (await ann.run_in_dm("arena")).text


async def test_a_mistake_in_pasted_text_is_kept_to_fix(world):
    ann, typed = world.ann, "```\n" + ROCK.format(name="Rocky") + "s\n```"
    card = await paste(ann, typed)
    assert card.private
    assert "**Line 5:** Use one of these: `rock`" in card.text
    form = await ann.click(card, "Fix it")
    assert form.modal["components"][0]["component"]["value"] == typed
    assert "🪨 every round" in (await ann.submit(form, text=ROCK.format(name="Rocky"))).text


async def test_a_test_says_who_beats_it_and_why(world):
    card = await world.ann.click(await paste(world.ann, ROCK.format(name="Rocky")), "Test")
    assert "Its hardest rival is **Counter**" in card.text
    assert "your 🪨 met its 📄 in" in card.text
    replay = await world.ann.choose(card, "2")
    assert "Rocky vs Rock fan" in replay.text
    assert replay.alt_texts[0].count("🪨") == 60


async def test_entries_are_secret_until_the_league_is_played(world):
    ann, bob, admin = world.ann, world.bob, world.admin
    await enter(ann, SPOTTER, "Hawk")
    home = await enter(bob, ROCK, "Rocky")
    assert "2 bots so far" in home.text
    seen = everything(home) + everything(await bob.click(home, "Test")) + await export(bob)
    seen += everything(await admin.click(await admin.run("arena"), "Run…"))
    assert "Hawk" not in seen
    assert "pattern" not in seen
    assert not world.posts()

    post = await run_league(world)
    assert "Hawk wins the league" in post.text
    assert "(Memory: 1)" in post.text
    assert "Rocky · bob" in post.text
    table = await bob.click(post, "Replays")
    hawk = await bob.choose(table, table.menus[0]["options"][0]["value"])
    form = await bob.click(hawk, "As text")
    assert "learner: pattern" in form.modal["components"][0]["component"]["value"]
    assert "Hawk vs " in (await bob.choose(hawk, hawk.menus[0]["options"][0]["value"])).text
    assert "Hawk leads" in (await bob.click(post, "Evolution")).alt_texts[0]
    assert "Last league" in (await bob.run("arena")).buttons


async def test_the_title_goes_to_a_member_although_a_house_bot_scores_more(world):
    await enter(world.ann, ROCK.replace("always: rock", "always: paper"), "Sheet")
    await enter(world.bob, ROCK, "Rocky")
    await enter(world.admin, ROCK, "Pebble")
    post = await run_league(world)
    assert "Sheet wins the league" in post.text
    assert post.alt_texts[0].startswith("Points in 100 rounds: – Counter")
    table = await world.bob.click(post, "Replays")
    assert "Next ›" in table.buttons
    assert "2 of 2" in (await world.bob.click(table, "Next ›")).buttons


async def test_random_play_does_not_win_even_against_worse(world):
    await enter(world.ann, ROCK.replace("always: rock", "always: random"), "Dice")
    await enter(world.bob, ROCK, "Rocky")
    post = await run_league(world)
    assert "No entry beat random play" in post.text
    assert "👑" not in post.text


async def test_an_old_run_button_does_not_claim_to_have_run_anything(world):
    admin = world.admin
    await enter(world.ann, ROCK, "Rocky")
    old = await admin.click(await admin.run("arena"), "Run…")
    await run_league(world)
    await enter(world.bob, ROCK, "Next")
    assert "has been played" in (await admin.click(old, "Run it now")).text


async def test_double_taps_and_old_cards_keep_the_two_games_apart(world):
    ann, admin = world.ann, world.admin
    home = await ann.run("arena")
    enter_throws = home.buttons["Enter"]
    dilemma = await ann.click(home, "Prisoner's dilemma")
    await world.at_once(*[(ann, dilemma, dilemma.buttons["Enter"])] * 2, (ann, home, enter_throws))
    assert len(await world.rows(select(entries))) == 2
    card = await admin.click(await admin.run("arena", game="prisoners-dilemma"), "Run…")
    await world.at_once(*[(admin, card, card.buttons["Run it now"])] * 2)
    await world.tick()
    [post] = world.posts()
    assert "Prisoner's dilemma" in post.text
    assert "Entered" in (await ann.run("arena")).buttons


async def test_a_withdrawn_entry_does_not_start_the_week(world):
    await world.ann.click(await enter(world.ann, ROCK, "Rocky"), "Withdraw")
    await world.tick(timedelta(days=6))
    await enter(world.bob, ROCK, "Pebble")
    await world.tick(timedelta(days=6))
    assert not world.posts()
    await world.tick(timedelta(days=1))
    assert len(league_posts(world)) == 1


async def test_deleting_data_gives_no_second_try_at_a_dare(world):
    ann, bob = world.ann, world.bob
    post = await dare(world, ann)
    card = await bob.play(await bob.click(post, "Play"), "SS")
    assert "100%" not in everything(await bob.click(card, "Verify"))
    await delete_data(bob)
    await world.tick(timedelta(days=400))
    assert "You had your try" in (await bob.click(post, "Play")).text
    assert "Round 1" in (await world.admin.click(post, "Play")).text
    await delete_data(ann)
    await world.tick()
    assert not await world.rows(select(ledgers))


async def test_names_stay_text(world):
    await enter(world.ann, SPOTTER, "=1+$^$ @everyone **")
    post = await run_league(world)
    assert "@everyone" not in post.text
    assert (await world.bob.click(post, "Evolution")).alt_texts
    sheet = (await world.bob.click(post, "CSV")).files["league.csv"].decode("utf-8-sig")
    rows = list(csv.DictReader(io.StringIO(sheet)))
    assert (rows[0]["bot"], rows[0]["owner"]) == ("'=1+$^$ @everyone **", "ann")
    others = [float(rows[0][f"against_{row['seat']}"]) for row in rows[1:]]
    assert float(rows[0]["mean"]) == pytest.approx(sum(others) / 8, abs=1e-4)


async def test_one_entry_a_person_and_a_limit(world, monkeypatch):
    monkeypatch.setattr(league, "MOST_ENTRIES", 1)
    await enter(world.ann, ROCK, "Rocky")
    card = await world.ann.click(await paste(world.ann, SPOTTER.format(name="Hawk")), "Done")
    assert "older version" in card.text
    assert "1 bot so far" in (await world.ann.click(card, "Update entry")).text
    assert "full" in (await enter(world.bob, ROCK, "Late")).text
    await world.ann.click(card, "Withdraw")
    await world.tick(timedelta(days=8))
    assert not world.posts()
    assert not await world.rows(select(league_table))


async def test_it_is_played_a_week_after_the_first_entry(world):
    await enter(world.ann, ROCK, "Rocky")
    await world.tick(timedelta(days=7, seconds=-1))
    assert not world.posts()
    await world.tick(timedelta(seconds=1))
    assert len(league_posts(world)) == 1


@pytest.mark.parametrize("early", [False, True])
async def test_it_is_played_when_the_week_closes(world, early):
    await enter(world.ann, ROCK, "Rocky")
    await schedule(world)
    await world.tick(timedelta(hours=1))
    assert not league_posts(world)
    if early:
        await world.admin.run("tournament-admin close")
        await world.tick()
    else:
        await run_out(world)
    assert len(league_posts(world)) == 1


async def test_a_league_that_is_cut_off_is_posted_once(world, monkeypatch):
    await enter(world.ann, SPOTTER, "Hawk")
    [row] = await world.rows(select(league_table))
    world.now += timedelta(days=7)

    async def killed(*_args):
        raise InterruptedError

    with monkeypatch.context() as patch:
        patch.setattr(leagues, "play_in_pieces", killed)
        with pytest.raises(InterruptedError):
            await leagues.play_if_due(world.ctx, row.id)
    await world.restart()
    assert "1 bot so far" in (await enter(world.bob, ROCK, "Next week's")).text
    for _ in range(2):
        await world.tick()
        await leagues.play_if_due(world.ctx, row.id)
    [post] = world.posts()
    assert "Hawk wins" in post.text
    assert "Next week" not in everything(await world.bob.click(post, "Replays"))


async def test_only_an_admin_runs_and_removes(world):
    ann, admin = world.ann, world.admin
    home = await enter(ann, SPOTTER, "Rude")
    await enter(world.bob, ROCK, "Rocky")
    managing = await admin.click(await admin.run("arena"), "Run…")
    assert "Run…" not in home.buttons
    assert "Manage Server" in (await ann.press(home, managing.buttons["Run it now"])).text
    await admin.choose(managing, managing.menus[0]["options"][1]["value"])
    post = await run_league(world)
    assert "Rocky" not in post.text
    card = await admin.choose(await admin.click(post, "Replays"), "0")
    await admin.click(await admin.click(card, "Remove"), "Remove")
    await redraw(world)
    assert "Removed bot wins" in post.text
    assert "Rude" not in everything(post)


async def test_no_entry_where_the_result_cannot_be_posted(world):
    await deny(world, attach_files=True)
    assert "Attach Files" in (await enter(world.ann, ROCK, "Rocky")).text
    assert not await world.rows(select(entries))


async def test_a_dare_counts_who_cracked_it(world):
    ann, bob, admin = world.ann, world.bob, world.admin
    post = await dare(world, ann)
    card = await bob.play(await bob.click(post, "Play"), "SSS")
    assert "every round" not in everything(post) + everything(card)
    assert "always" not in await export(bob)
    await world.restart()
    card = await bob.play(await bob.click(post, "Play"), "S" * 10 + "P" * 7)
    assert "You cracked it!" in card.text
    assert "🪨 every round" in card.text
    assert "You cracked it!" in (await bob.click(post, "Play")).text
    lost = await admin.play(await admin.click(post, "Play"), "S" * 14 + "P" * 6)
    assert "It got away" in lost.text
    await ann.play(await ann.click(post, "Play"), "P" * 20)
    await redraw(world)
    assert "Cracked by 1 of 2**\nbob" in post.text


async def test_a_dare_is_refused_or_queried_when_it_should_be(world):
    ann = world.ann
    building = await paste(ann, ROCK.format(name="Dice").replace("always: rock", "always: random"))
    assert "too random" in (await ann.click(await ann.click(building, "Done"), "Dare")).text
    building = await ann.click(await enter(ann, ROCK, "Rocky"), "Build")
    building = await ann.click(building, "Slips: 0%")
    warning = await ann.click(await ann.click(building, "Done"), "Dare")
    assert "secret entry" in warning.text
    assert not await world.rows(select(dares))
    await world.at_once(*[(ann, warning, warning.buttons["Dare anyway"])] * 2)
    await world.tick()
    assert len(world.posts()) == 1


async def test_hiding_deleting_and_erasing_reach_the_posts(world):
    ann, bob, admin = world.ann, world.bob, world.admin
    dared = await dare(world, ann)
    playing = await bob.click(dared, "Play")
    await enter(ann, SPOTTER, "Hawk")
    await enter(bob, ROCK, "Rocky")
    post = await run_league(world)
    await hide(ann)
    await redraw(world)
    sheet = (await bob.click(post, "CSV")).files["league.csv"].decode()
    for word in ("ann", "Hawk", "Boulder"):
        assert word not in post.text + dared.text + str(post.alt_texts + dared.alt_texts) + sheet

    await delete_data(ann)
    await redraw(world)
    assert "Removed bot wins" in post.text
    assert "deleted" in dared.text
    assert "deleted" in (await bob.click(playing, "Rock")).text

    await admin.submit(
        await admin.click(await admin.run("rps-admin erase"), "Erase…"), word="erase"
    )
    await redraw(world)
    assert "has closed" in post.text
    assert await columns_holding(world, world.guild.id) == set()
