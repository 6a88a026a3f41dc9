import csv
import io
import json
import re
from hashlib import sha256

import pytest
from sqlalchemy import select, update

from bot.chat.links import PLAY_PRESET, REVIEW
from bot.core.games.presets import PRESETS
from bot.core.opponents.catalog import PARTNERS
from bot.core.table_game import ROCK_PAPER_SCISSORS
from bot.db.tables.play import matches
from bot.features.play.cards import finding, rps_result, table_result
from bot.features.play.cards.details import DETAILS
from bot.features.play.cards.mind import MIND
from bot.services.matches import to_match
from tests.features.play.playing import seal, why_page
from tests.features.play.tables import DILEMMA, FIVE, choose, give_up


async def stored(world):
    return [to_match(row) for row in await world.rows(select(matches).order_by(matches.c.seq))]


async def exported(world):
    files = (await world.ann.run("privacy export")).files
    return json.loads(files["rpsbot.json"])["games"], files


def rows_of(content):
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))


async def test_every_preset_can_be_played_from_either_side(world):
    for key, game in PRESETS.items():
        if key == "rock-paper-scissors":
            continue
        side = len(key) % 2
        card = await world.ann.run("play", game=key, side=("row", "column")[side], opponent="mwu")
        assert list(card.buttons)[:-2] == list(game.options(side))
        card = await give_up(world.ann, await world.ann.click(card, game.options(side)[-1]))
        assert "Gave up after round 1" in card.text
        assert card.alt_texts


async def test_a_dilemma_has_no_winner_and_says_what_both_could_have_earned(world):
    card = await world.ann.run("play", table=DILEMMA, opponent="tit-for-tat")
    card = await choose(world.ann, card, *["Share", "Grab"] * 10)
    assert "Earned 53, to its 48" in card.text
    assert "**Together: 101.** Share with Share every round would have made 120." in card.text
    assert "**In equilibrium:** 20\xa0/\xa020." in card.text
    assert "Share: **50%** (0%)" in card.text
    # Always grabbing would have met 11 shares and 9 grabs, and its own 10 of each.
    assert "11 for ann, 12 for Tit for tat" in card.text
    assert not re.search("Won|Lost|Drawn", card.text)


async def test_a_constant_sum_game_is_won_by_beating_its_value(world):
    card = await world.ann.run("play", game="cake-cutting", opponent="nash")
    assert "To win, score over −20" in card.text
    card = await choose(world.ann, card, *["Even cut"] * 20)
    assert "Drawn: −20, exactly par" in card.text
    card = await choose(world.ann, card, "Swap sides", "Smaller piece", *["Bigger piece"] * 19)
    assert "Lost: 18, par 20" in card.text


@pytest.mark.parametrize(("side", "label"), [("row", "Shoot left"), ("column", "Dive left")])
async def test_a_penalty_is_decided_by_a_roll_that_was_sealed(world, side, label):
    card = await world.ann.run("play", game="penalty-kick", side=side, opponent="nash")
    seals, calls = [], []
    for _ in range(19):
        seals.append(await seal(world.ann, card))
        card = await world.ann.click(card, label)
        calls.append(re.search("Goal!|Saved!", card.text)[0])
    [match] = await stored(world)
    for text, shown, call, played in zip(
        match.sealed_texts, seals, calls, match.rounds, strict=True
    ):
        assert sha256(text.encode()).hexdigest() == shown
        option, roll = map(int, re.search(r":option(\d):roll(\d+):", text).groups())
        assert option == played.opponent_move + 1
        chance = (58, 95 if side == "row" else 93)[played.opponent_move]
        assert (call == "Goal!") == (roll < chance)
    assert set(calls) == {"Goal!", "Saved!"}
    assert match.totals[0] == calls.count("Goal!" if side == "row" else "Saved!")


async def test_it_remembers_each_table_and_side_until_told_to_forget(world):
    async def opening(**options):
        card = await world.ann.run("play", **options)
        await give_up(world.ann, await choose(world.ann, card, *[next(iter(card.buttons))] * 2))
        return (await stored(world))[-1].rounds[0].mix

    even = pytest.approx((0.5, 0.5))
    assert await opening(game="penalty-kick") == even
    assert await opening(game="penalty-kick", side="column") == even
    assert await opening(game="two-by-two") == even
    assert (await opening(game="penalty-kick"))[0] > 0.65
    await world.ann.play(await world.ann.run("rps play"), "R")
    assert (await stored(world))[-1].rounds_before == 0

    await world.ann.run("play", game="chicken")
    done = await world.ann.click(await world.ann.run("rps forget", opponent="mwu"), "Forget")
    assert "has ended" in done.text
    assert await opening(game="penalty-kick") == even


@pytest.mark.parametrize("opponent", ["mwu", "pattern"])
async def test_a_damaged_memory_is_rebuilt_from_that_table_alone(world, opponent):
    await give_up(
        world.ann, await world.ann.play(await world.ann.run("rps play", opponent=opponent), "RR")
    )
    card = await world.ann.run("play", game=FIVE, opponent=opponent)
    card = await give_up(world.ann, await choose(world.ann, card, "Spock", "Lizard", "Spock"))
    card = await choose(world.ann, card, "Rematch", "Lizard")
    memory = select(matches.c.memory).filter_by(status="open")
    await world.execute(update(matches).values(memory=b"damaged"))
    await world.restart()
    await world.ann.click(card, "Spock")
    rebuilt = await world.rows(memory)

    card = await world.bob.run("play", game=FIVE, opponent=opponent)
    card = await give_up(world.bob, await choose(world.bob, card, "Spock", "Lizard", "Spock"))
    await choose(world.bob, card, "Rematch", "Lizard", "Spock")
    assert await world.rows(memory.filter_by(player_id=world.bob.id)) == rebuilt


async def test_a_partner_whose_memory_does_not_load_replays_the_game(world):
    card = await world.ann.run("play", table=DILEMMA, opponent="grim")
    card = await choose(world.ann, card, "Share", "Grab", "Share")
    await world.execute(update(matches).values(memory=b"from another version"))
    await choose(world.ann, card, "Share", "Share")
    [match] = await stored(world)
    assert [played.opponent_move for played in match.rounds] == [0, 0, 1, 1, 1]


async def test_a_mystery_partner_is_secret_everywhere_until_it_is_named(world):
    card = await world.ann.run("play", game="prisoners-dilemma")
    card = await choose(world.ann, card, "Hold out", "Confess", "Hold out", "Hold out", "Confess")
    [match] = await stored(world)
    partner = PARTNERS[match.settings["partner"]]

    async def leaks(*cards):
        games, files = await exported(world)
        assert not {"settings", "memory", "mixes"} & games[0].keys()
        shown = [each.text + "".join(each.alt_texts) + str(each.buttons) for each in cards]
        seen = "".join(shown) + "".join(map(bytes.decode, files.values()))
        return partner.name in seen or partner.title in seen

    assert not await leaks(card, await world.ann.run("play", game="chicken"))
    card = await give_up(world.ann, card)
    assert "Who was your partner?" in card.text
    review = await world.bob.press(card, REVIEW(match.id))
    pages = [
        await why_page(world.bob, review, each)
        for each in ("Regret", "Its regret", "Nash", "Rounds")
    ]
    assert not await leaks(review, *pages)
    assert "someone else's" in (await world.bob.choose(card, "grim")).text

    card = await world.ann.choose(card, partner.name)
    assert f"Named it: {partner.title}" in card.text
    games, files = await exported(world)
    assert games[0]["settings"] == {"partner": partner.name, "guess": partner.name}
    assert rows_of(files["rpsbot-table-rounds.csv"])[0]["against"] == partner.name


@pytest.mark.parametrize(
    ("guess", "verdict"),
    [("grim", "Grim trigger would have played these"), ("always-defect", "not Defector")],
)
async def test_a_guess_counts_once_and_is_fair_to_what_could_be_seen(world, guess, verdict):
    world.ctx.random.choice = lambda names: "tit-for-tat"
    card = await world.ann.run("play", opponent="mystery")
    card = await give_up(world.ann, await world.ann.click(card, "Hold out"))
    second = await world.ann.press(card, REVIEW((await stored(world))[0].id))
    assert verdict in (await world.ann.choose(card, guess)).text
    assert verdict in (await world.ann.choose(second, "tit-for-tat")).text


async def test_another_table_asks_first_and_a_late_switch_costs_no_more_than_it_said(world):
    card = await world.ann.run("play", game="two-by-two")
    clash = await world.ann.run("play", table="1 2 3 / 3 2 0")
    assert "at no cost" in clash.text
    await world.ann.click(card, "Top")
    clash = await world.ann.click(clash, "Switch")
    assert "as a loss" in clash.text
    assert "Round 2 of 20" in (await world.ann.click(clash, "Resume")).text
    assert "Round 2 of 20" in (await world.ann.run("play")).text
    assert "R1" in (await world.ann.click(clash, "Switch")).buttons
    assert [match.status for match in await stored(world)] == ["given_up", "open"]


async def test_a_stale_or_a_strangers_click_changes_nothing(world):
    card = await world.ann.run("play", game="two-by-two")
    top = card.buttons["Top"]
    await world.at_once((world.ann, card, top), (world.ann, card, top))
    assert "someone else's" in (await world.bob.click(card, "Top")).text
    assert len((await stored(world))[0].rounds) == 1


async def test_rock_paper_scissors_is_its_own_game_and_no_other_enters_its_statistics(world):
    card = await world.ann.run("play", game=FIVE)
    await give_up(world.ann, await world.ann.click(card, "Rock"))
    assert (await world.ann.run("stats")).text == (await world.bob.run("stats")).text.replace(
        "bob", "ann"
    )
    card = await world.ann.run("play", game="rock-paper-scissors", opponent="pattern")
    assert card.buttons["Rock"].startswith("throw:")
    assert (await stored(world))[-1].game is ROCK_PAPER_SCISSORS


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"table": "1 2 3 4 5 6 / 6 5 4 3 2 1"}, "2 to 5 options"),
        ({"game": "chicken", "opponent": "grim"}, "only a prisoner's dilemma"),
        ({"game": "rock-paper-scissors", "opponent": "mystery"}, "only a prisoner's dilemma"),
        ({"game": "chicken", "table": "1 2 / 2 1"}, "not both"),
    ],
)
async def test_what_cannot_be_played_is_refused_in_private(world, options, cause):
    card = await world.ann.run("play", **options)
    assert card.private
    assert cause in card.text
    assert not await stored(world)


async def test_a_play_button_starts_the_pressers_own_game(world):
    card = await world.ann.run("help")
    assert "Swerve" in (await world.bob.press(card, PLAY_PRESET("chicken"))).buttons


async def test_typed_names_stay_text(world):
    table = "Me \\ It | @everyone | 石头 / =cmd() | 1 | -1 / **{x}** | -1 | 1"
    card = await world.ann.run("play", table=table)
    names = list(card.buttons)[:2]
    assert names[0] == "=cmd()"
    card = await give_up(world.ann, await choose(world.ann, card, *names))
    why = await world.ann.click(card, "Why?")
    for label in ("Its regret", "Nash", "Rounds"):
        assert why.alt_texts
        assert "@everyone" not in card.text + why.text
        await world.ann.click(why, f"{label} ›")
    assert rows_of(why.files["rounds.csv"])[0]["player"] == "'=cmd()"
    games, files = await exported(world)
    assert rows_of(files["rpsbot-table-rounds.csv"])[0]["player"] == "'=cmd()"
    assert (games[0]["moves"], games[0]["table"]["columns"]) == ("12", ["@everyone", "石头"])


async def test_it_keeps_to_private_and_text_only_cards_and_can_be_shared(world):
    await world.ann.run("rps play", private=True, charts=False)
    card = await world.ann.run("play", table="3 -1 / 0 2")
    height = card.text.count("\n")
    card = await world.ann.click(card, "R1")
    assert card.private
    assert not card.files
    assert card.text.count("\n") == height
    shared = await world.ann.click(await give_up(world.ann, card), "Share")
    assert not shared.private
    await world.bob.click(shared, "Play it yourself")
    assert len({match.game.key for match in await stored(world) if match.game.key}) == 1


async def test_verify_shows_what_was_sealed_for_any_option(world):
    world.ctx.random.choices = lambda options, weights: [4]
    card = await world.ann.run("play", game=FIVE)
    shown = await seal(world.ann, card)
    proof = await world.ann.click(await world.ann.click(card, "Lizard"), "Verify")
    assert "Spock" in proof.text
    text = re.search(r"rpsbot:\d+:1:option5:[0-9a-f]+", proof.text)[0]
    assert sha256(text.encode()).hexdigest() == shown


async def test_a_solved_table_can_be_played(world):
    card = await world.ann.click(await world.ann.run("solve", table=DILEMMA), "Play")
    assert "Mystery partner" in card.text
    assert "Grab" in card.buttons


async def test_a_table_with_two_readings_asks_and_keeps_the_other_options(world):
    question = await world.ann.run(
        "play", table="1.125 400 / 300 2.375", side="column", opponent="nash"
    )
    assert not await stored(world)
    card = await world.ann.click(question, next(iter(question.buttons)))
    assert "Nash" in card.text
    assert "C1" in card.buttons


async def test_a_rival_is_challenged_once_the_table_is_clear(world):
    refusal = await world.ann.run("play", rival=world.bob.actor, opponent="nash")
    assert "not both" in refusal.text
    question = await world.ann.run("play", table="1.125 400 / 300 2.375", rival=world.bob.actor)
    assert not world.posts()
    await world.ann.click(question, next(iter(question.buttons)))
    [challenge] = world.posts()
    assert "Accept" in challenge.buttons
    assert not await stored(world)


async def test_a_second_tap_on_switch_resumes_the_game_that_the_first_began(world):
    await world.ann.run("play", game="cake-cutting")
    offer = await world.ann.run("play", game="prisoners-dilemma")
    switch = offer.buttons["Switch"]
    for _tap in range(2):
        assert "At the end, guess who it is" in (await world.ann.press(offer, switch)).text
    assert [match.opponent for match in await stored(world)] == ["mystery"]


async def test_a_button_for_one_kind_of_game_refuses_the_other(world):
    card = await world.ann.run("play", game="cake-cutting")
    await give_up(world.ann, await world.ann.click(card, "Even cut"))
    await give_up(world.ann, await world.ann.click(await world.ann.run("rps play"), "Rock"))
    table, rps = (match.id for match in await stored(world))
    for button_id in (
        DETAILS(table),
        MIND(table, False),
        finding.SHOW_TELL(table),
        rps_result.SHARE(table),
        table_result.SHARE(rps),
        table_result.SAME_TABLE(rps, 0),
    ):
        reply = await world.ann.press(card, button_id)
        assert "does not work for this kind of game" in reply.text


async def test_switch_after_rematch_brings_back_a_typed_table(world):
    first = await world.ann.run("play", table="3 -1 / 0 1", opponent="frequency")
    result = await give_up(world.ann, await world.ann.click(first, "R1"))
    await world.ann.run("play", game="cake-cutting")
    offer = await world.ann.click(result, "Rematch")
    switch = offer.buttons["Switch"]
    for _tap in range(2):
        assert "R1" in (await world.ann.press(offer, switch)).buttons
    old, new = await stored(world)
    assert (new.game.key, new.opponent, new.is_open) == (old.game.key, "frequency", True)


@pytest.mark.parametrize("game", ["rock-paper-scissors", "lizard-spock"])
async def test_regret_matching_answers_one_rock(world, game):
    card = await world.ann.run("play", game=game, opponent="regret-matching")
    card = await give_up(world.ann, await choose(world.ann, card, "Rock", "Rock"))
    assert "Regret matcher" in card.text
    second = rows_of((await why_page(world.ann, card, "Rounds")).files["rounds.csv"])[1]
    assert second["opponent_p_2"] == ("0.5" if game == "lizard-spock" else "1.0")
    assert "Regret matcher" in (await world.ann.click(card, "Rematch")).text
