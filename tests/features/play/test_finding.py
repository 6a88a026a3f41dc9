"""What the opponent says after a round, and what the result says of the player."""

import re
from random import Random

import pytest
from sqlalchemy import update

from bot.chat.links import REVIEW
from bot.core import rounds, tells
from bot.core.habits import AFTER_MOVES, AFTER_RESULTS
from bot.core.opponents import create
from bot.core.rps import UNIFORM
from bot.db.tables.play import matches
from bot.features.play.expectations import expectation
from bot.features.play.tell_words import tell_in_words
from tests.features.play.playing import give_up

CYCLE = ("RPS" * 7)[:20]
# Rock 12 times in 20 is no proof alone, and is in two games together.
LEANING = "RRPRSRRPRSSRRPRRSRPR"


async def game(person, moves, **options):
    card = await person.run("rps play", charts=False, private=True, **options)
    return await person.play(card, moves)


@pytest.mark.parametrize(
    ("options", "moves", "said"),
    [
        ({"opponent": "nash"}, "RRR", "I only roll a die."),
        ({"opponent": "frequency"}, "R", "No idea. I rolled a die."),
        ({"opponent": "frequency"}, "SSR", "Your favourite was ✂️."),
        ({"opponent": "frequency"}, "RPS", "🪨 or 📄? I was torn."),
        ({"opponent": "pattern"}, "RPSRPP", "After 🪨📄, I sensed ✂️."),
        ({"opponent": "mindreader"}, "R" * 12, "I saw that 🪨 coming."),
        ({"opponent": "mindreader"}, "R" * 12 + "S", "But I expected 🪨!"),
        ({"exploration": 1.0}, "RRRR", "No idea. I rolled a die."),
    ],
)
async def test_it_says_what_drove_its_throw_and_the_same_on_a_redraw(world, options, moves, said):
    assert (await game(world.ann, moves, **options)).text.endswith(f"💬 {said}")
    await world.restart()
    assert (await world.ann.run("rps play")).text.endswith(f"💬 {said}")


async def test_the_learner_names_its_likeliest_throw(world):
    card = await game(world.ann, "RR")
    assert "Now I lean to 📄." in card.text
    assert "So far, 📄 works best." in (await world.ann.play(card, "R")).text


async def test_the_mind_reader_owns_up_when_it_throws_against_its_lean(world):
    heard = set()
    for _ in range(8):
        # A blank Mind reader's likeliest opening is scissors.
        card = await game(world.ann, "P", opponent="mindreader", fresh=True)
        lost = "you lost" in card.text
        assert ("Sensed 📄, but gambled." in card.text) != lost
        heard.add(lost)
        await give_up(world.ann, card)
    assert heard == {True, False}


@pytest.mark.parametrize("name", ["mwu", "frequency", "pattern", "mindreader"])
def test_a_bet_that_it_kept_to_wins_just_when_it_was_right(name):
    opponent, random, bets = create(name), Random(4), 0
    for _ in range(100):
        played = rounds.play_round(opponent, rounds.seal(opponent, random), random.randrange(3))
        expected = expectation(played)
        assert expected.moves or played.mix == pytest.approx(UNIFORM, abs=0.005)
        if len(expected.moves) == 1 and not expected.gambled:
            assert (played.result < 0) == (expected.moves == (played.player_move,))
            bets += 1
    assert bets > 20


@pytest.mark.parametrize("opponent", ["mwu", "nash", "mindreader"])
@pytest.mark.parametrize(
    ("moves", "tell"),
    [(CYCLE, "You cycle: rock, paper, scissors."), ("P" * 20, "You repeat your last throw.")],
)
async def test_a_plain_habit_is_told_after_one_game(world, opponent, moves, tell):
    card = await game(world.ann, moves, opponent=opponent)
    assert f"{tell}\n-# 19 times out of 19. Luck would give about 6." in card.text
    assert int(re.search(r"guessed \*\*(\d+) of your 20", card.text)[1]) >= 14
    introduced = {"Play the Mind reader"} if opponent != "mindreader" else set()
    assert {"Rematch", "Why?", "Share", "Today's puzzle", "Ladder", *introduced} == {*card.buttons}
    assert ("The Mind reader was watching" in card.text) == bool(introduced)


async def test_a_loop_is_told_and_the_result_leads_to_the_mind_reader(world):
    card = await game(world.ann, ("RRPPSS" * 4)[:20])
    assert "You play the same 6 throws in a loop.\n-# 14 times out of 14." in card.text
    wins, losses = map(int, re.search(r"(\d+)–(\d+)", card.text).groups())
    assert f"Won {5 * wins}% · lost {5 * losses}% · tied {100 - 5 * (wins + losses)}%" in card.text
    assert "vs **Mind reader**" in (await world.ann.click(card, "Play the Mind reader")).text


async def test_evidence_builds_across_opponents_until_it_is_forgotten(world):
    first = await game(world.ann, LEANING, opponent="nash")
    assert "no habit yet" in first.text
    second = await game(world.ann, LEANING, opponent="frequency")
    assert re.search(r"times out of \d+ in 2 games", second.text)
    assert "no habit in this game" in (await game(world.ann, LEANING, fresh=True)).text

    old_id = int(first.buttons["Why?"].partition(":")[2])
    assert "no habit yet" in (await world.ann.press(first, REVIEW(old_id))).text
    await world.ann.click(await world.ann.run("rps forget"), "Forget")
    assert "no habit yet" in (await game(world.ann, LEANING)).text


async def test_a_few_throws_are_not_judged(world):
    assert "guessed" not in (await give_up(world.ann, await game(world.ann, "R" * 9))).text


async def test_someone_who_looks_a_game_up_is_not_given_the_tell(world):
    card = await world.ann.play(await world.ann.run("rps play"), CYCLE)
    match_id = int(card.buttons["Why?"].partition(":")[2])
    assert "You cycle" in (await world.ann.press(card, REVIEW(match_id))).text
    assert "cycle" not in (await world.bob.press(card, REVIEW(match_id))).text


@pytest.mark.parametrize("label", ["Today's puzzle", "Ladder"])
async def test_the_result_leads_on(world, label):
    card = await give_up(world.ann, await game(world.ann, "R"))
    onward = await world.ann.click(card, label)
    assert onward.private
    assert onward.buttons


def test_every_tell_has_a_sentence_of_its_own():
    kind = tells.Kind
    cued = (kind.STAYS, kind.SHIFTS, kind.SHIFTS_FORWARDS, kind.SHIFTS_BACKWARDS)
    cues = dict.fromkeys(cued, AFTER_RESULTS) | {kind.FOLLOWS: AFTER_MOVES}
    every = [
        tells.Tell(each, cue, move, 9, 10, 1, 6 if each is kind.LOOPS else None)
        for each in kind
        for cue in cues.get(each, [None])
        for move in (range(3) if each in (kind.FAVOURS, kind.AVOIDS, kind.FOLLOWS) else [None])
    ]
    assert len(set(map(tell_in_words, every))) == len(every) == 37


@pytest.mark.parametrize("private", [True, False])
async def test_private_games_are_no_evidence_on_a_public_card(world, private):
    await game(world.ann, LEANING)
    card = await world.ann.play(await world.ann.run("rps play", private=private), LEANING)
    assert ("in 2 games" in card.text) is private


async def test_a_public_result_keeps_the_tell_for_its_player_to_open(world):
    card = await world.ann.play(await world.ann.run("rps play"), CYCLE)
    assert "You have a **tell**" in card.text
    assert "someone else's" in (await world.bob.click(card, "Show my tell")).text
    shown = await world.ann.click(card, "Show my tell")
    assert shown.private
    assert "You cycle: rock, paper, scissors.\n-# 19 times out of 19" in shown.text
    [post] = world.posts()
    assert not re.search("cycle|times out of", post.text + post.alt_texts[0])


async def looked_up(world, card):
    """The lines about the finding, when the game on `card` is reopened."""
    review = await world.ann.press(card, REVIEW(int(card.buttons["Why?"].partition(":")[2])))
    return finding_on(review)


def finding_on(card):
    return re.findall(r".*(?:🔮|chance is about).*", card.text)


@pytest.mark.parametrize("count_is_stored", [True, False])
@pytest.mark.parametrize("who", [{}, {"opponent": "nash"}])
async def test_forgetting_changes_no_past_finding(world, who, count_is_stored):
    cards = [await game(world.ann, LEANING, opponent=name) for name in ("nash", "frequency")]
    await world.ann.click(await world.ann.run("rps forget", **who), "Forget")
    cards.append(await game(world.ann, LEANING, opponent="nash"))
    await world.ann.click(await world.ann.run("rps forget"), "Forget")
    if not count_is_stored:
        await world.execute(update(matches).values(called=None))
    assert "in 2 games" in cards[1].text
    for card in cards:
        assert await looked_up(world, card) == finding_on(card)


async def test_the_count_stays_as_first_shown_when_the_mind_reader_changes(world, monkeypatch):
    card = await game(world.ann, CYCLE)
    monkeypatch.setattr(tells, "top_forecasts", lambda earlier, game: [0] * 20)
    assert await looked_up(world, card) == finding_on(card)
