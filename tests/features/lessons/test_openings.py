"""The little games that lessons open with."""

import re
from random import Random

import pytest

from bot.core.errors import UserError
from bot.features.lessons.course.catalog import LESSONS
from bot.features.lessons.rules import dice
from bot.features.lessons.rules.dice import Hand, Rank
from tests.features.lessons.reading import open_choices, scene


def follow(topic, labels, luck=0):
    shown, setting = scene(topic, luck=luck), None
    for step, label in enumerate(labels, 1):
        [choice] = [each for each in open_choices(shown) if each.label == label]
        setting = setting if choice.setting is None else choice.setting
        shown = scene(topic, choice.state, setting, luck * 100 + step)
    return shown


@pytest.mark.parametrize("topic", LESSONS)
def test_it_opens_with_a_choice_and_any_play_reaches_its_point(topic):
    for seed in range(3):
        random, shown, setting = Random(seed), scene(topic, luck=seed), LESSONS[topic].knob.start
        assert len(open_choices(shown)) >= 2
        assert not shown.done
        for luck in range(500):
            if shown.done:
                break
            ids = [
                (c.state, setting if c.setting is None else c.setting)
                for row in shown.choices
                for c in row
            ]
            assert len(set(ids)) == len(ids)
            choice = random.choice(open_choices(shown))
            setting = setting if choice.setting is None else choice.setting
            shown = scene(topic, choice.state, setting, luck)
        assert shown.done
        assert shown.outcome
    assert not shown.figure or shown.figure.draw().startswith(b"\x89PNG")


@pytest.mark.parametrize("topic", LESSONS)
def test_any_state_within_its_limits_is_shown_or_refused(topic):
    random, states, shown = Random(1), LESSONS[topic].states, 0
    for _ in range(12):
        state = tuple(map(random.choice, states[: random.randint(1, len(states))]))
        try:
            shown += bool(scene(topic, state).task)
        except UserError:
            assert topic == "decision-trees"
    assert shown
    with pytest.raises(UserError):
        scene(topic, (states[0].stop,))


@pytest.mark.parametrize(
    ("topic", "labels", "words"),
    [
        ("car-dealers", "1", "to mile 2, and take the longer side. You keep **15%**"),
        ("car-dealers", "9,7", "to mile 6"),
        ("car-dealers", "5", "you keep **50%**"),
        ("game-balance", "Knights −2", "Knights 0%, Archers 100% and Footmen 0%"),
        ("game-balance", "Knights −2,Knights −2,Knights −2", "Balanced"),
        ("fictitious-play", "Rock", "Not that one. The replies earn rock 0.00, paper +1.00"),
        ("fictitious-play", "Paper,Paper", "rock −0.50, paper +0.50 and scissors 0.00"),
        ("zero-sum", "Uneven cut", "**−10**"),
        ("minimax", "20%", "Left +0.6 and Right +0.6"),
        ("prisoners-dilemma", "Hold out", "**−5**"),
        ("repeated-games", "Confess,Hold out,Hold out", "Your total is **−6**"),
        ("frequency", "Rock,Scissors", "your **Scissors** met **Paper**"),
        ("mixed-strategy", "100%", "paper at you 1,000 times, and you score **−1,000**"),
    ],
)
def test_outcomes(topic, labels, words):
    assert words in follow(topic, labels.split(",")).outcome


def test_the_dice_bet_keeps_its_past_and_settles_near_its_value():
    assert (
        follow("expected-utility", ["Roll"] * 10).outcome
        == follow("expected-utility", ["×10"]).outcome
    )
    outcome = scene("expected-utility", (5, 20_000)).outcome
    average = float(re.search(r"\*\*(\S+)\*\* a roll", outcome)[1].replace("−", "-"))
    assert average == pytest.approx(-4 / 9, abs=0.07)
    assert not open_choices(scene("expected-utility", (5, 20_000)))


def test_the_liar_rolls_real_dice_that_no_button_holds():
    doubt, lies = open_choices(scene("liars-dice", (0, 0, 4)))[0], 0
    for luck in range(300):
        outcome = scene("liars-dice", doubt.state, luck=luck).outcome
        roll = list(map(int, re.search(r"rolled ([\d ]+)", outcome)[1].split()))
        lied = dice.hand(roll) < Hand(Rank.THREE_OF_A_KIND)
        assert ("A lie!" in outcome) == lied == ("**+1.0**" in outcome)
        lies += lied
    assert lies / 300 == pytest.approx(1 - 1896 / 7776, abs=0.08)


def test_accepting_costs_the_charge_that_was_set_half_way():
    shown = follow("liars-dice", ["Accept", "Next hand", "Cost 0.6", "Accept", "Next hand"])
    assert "Hand 3. Your total is **−0.6**" in shown.outcome


def test_tic_tac_toe_ends_as_its_values_promise():
    promises = {"You can force": "X wins", "Best play": "A draw"}
    seen = set()
    for luck in range(25):
        shown = scene("decision-trees", (0,), luck=luck)
        [promised] = [end for start, end in promises.items() if shown.outcome.startswith(start)]
        while not shown.done:
            values = re.findall(r"\d: ([+−]?\d)", shown.figure.alt_text)
            worth = [int(each.replace("−", "-")) for each in values]
            shown = scene(
                "decision-trees", open_choices(shown)[worth.index(max(worth))].state, luck=luck
            )
        assert promised in shown.outcome
        seen.add(promised)
    assert seen == {"X wins", "A draw"}


def test_a_throw_is_not_fixed_by_the_button_nor_drawn_after_seeing_the_move():
    def throw(move, luck):
        return re.search(r"met \*\*(\w+)", scene("mwu", (0, move), luck=luck).outcome)[1]

    assert len({throw(0, luck) for luck in range(30)}) == 3
    assert all(throw(0, luck) == throw(1, luck) == throw(2, luck) for luck in range(30))


def test_the_light_never_lets_both_drivers_through():
    assert all(
        "told **Swerve**" in scene("correlated", (1, 1), luck=luck).outcome for luck in range(20)
    )
    assert "obeying averages −2 and disobeying −5/2" in scene("correlated", (0, 1)).outcome
