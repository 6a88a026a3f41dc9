import random
from statistics import fmean

import pytest

from bot.core.opponents import create
from bot.core.opponents.mindreader import MindReader
from bot.core.opponents.mindreader import history as past
from bot.core.opponents.mindreader.onlooker import top_forecasts
from bot.core.opponents.mindreader.opponent import ALLOWANCE, OPENING_PURSE, PURSE
from bot.core.opponents.mindreader.predictors import FADES, PREDICTORS, Habit, tallies
from bot.core.rps import MOVES, ROUNDS, earnings
from bot.features.play.cards.mind import paragraphs
from kit.programs import HABITS, best_replier_gain, play, recoveries
from kit.scripts import best_script, score


@pytest.mark.parametrize("habit", HABITS)
def test_beats_a_simple_habit_within_one_game(habit):
    assert fmean(play(create("mindreader"), HABITS[habit], 20, [])[10:]) > 0.5


def test_wins_again_soon_after_any_change_of_habit():
    slow = {pair: wait for pair, wait in recoveries(MindReader).items() if wait not in range(21)}
    assert slow == {}


@pytest.mark.parametrize("easy_rounds", [0, 400])
def test_a_best_replier_wins_little_however_much_they_lost_before(easy_rounds):
    opponent = MindReader()
    play(opponent, HABITS["rock"], easy_rounds, [])
    assert best_replier_gain(opponent) <= 0.06
    assert "throws at random" in list(paragraphs(opponent.mind()))[-2]
    assert fmean(play(opponent, HABITS["cycle up"], 40, [])[30:]) > 0.9


def test_no_stretch_costs_more_than_the_purse_against_a_player_who_baits_it():
    opponent = MindReader()

    def baiting(rounds):
        return max(MOVES, key=earnings(opponent.mix()).__getitem__) if len(rounds) % 50 > 20 else 0

    deficit = deepest = 0
    for edge in play(opponent, baiting, 400, []):
        deficit = max(0, deficit - edge - ALLOWANCE)
        deepest = max(deepest, deficit)
    assert PURSE / 2 < deepest <= PURSE


def test_its_opening_is_open():
    assert min(create("mindreader").mix()) > 0.25


@pytest.mark.parametrize("script", ["RRSRPPSSPPPSPSRRRRSR", "PPRPPSPSRRSRSSRRPPPR"])
def test_a_script_learnt_by_heart_wins_little(script):
    assert score(lambda: create("mindreader"), script, games=20).mean < 5


def test_even_seeing_its_odds_wins_only_the_opening_purse_in_a_first_game():
    assert (
        4 < ROUNDS * best_replier_gain(MindReader(), ROUNDS) <= OPENING_PURSE + ROUNDS * ALLOWANCE
    )


def test_the_search_finds_a_script_that_beats_a_predictable_opponent():
    assert best_script(lambda: create("frequency"), width=6, trials=6, games=40).mean > 6


def test_looking_on_it_forecasts_as_it_does_in_play():
    dice, opponent, rounds, expected = random.Random(4), MindReader(), [], []
    for _ in range(60):
        expected.append(opponent._reading().forecast().argmax())
        rounds.append((dice.randrange(3), dice.choice([0, 0, 1, 2])))
        opponent.observe(*rounds[-1])
    assert top_forecasts([], rounds) == expected


def test_the_state_stops_growing_and_still_loads_exactly():
    dice, opponent, reloaded = random.Random(5), MindReader(), MindReader()
    play(opponent, lambda _: dice.randrange(3), past.WINDOW, [])
    size = len(opponent.save())
    reloaded.load(opponent.save())
    for each in (opponent, reloaded):
        play(each, HABITS["pairs"], 50, [])
    assert len(opponent.save()) == size < 12_000
    assert (reloaded.save(), reloaded.mind()) == (opponent.save(), opponent.mind())


def test_tallies_agree_with_counting_one_round_at_a_time():
    dice, history = random.Random(2), b""
    for _ in range(150):
        history = past.extended(history, dice.randrange(3), dice.randrange(3))
    padded = history + b"\xff" * past.DEPTH
    for index, counts in enumerate(tallies(history)):
        habit, expected = PREDICTORS[index], [0, 0, 0]
        if not isinstance(habit, Habit):
            continue
        start = past.last_move(history) if habit.target == past.SHIFT else 0
        for age, response in enumerate(past.values(history, habit.target)):
            if response != past.UNKNOWN and all(
                padded[back] & fields == padded[age + 1 + back] & fields
                for back, fields in enumerate(habit.cue)
            ):
                expected[(start + response) % 3] += FADES[index % len(FADES)] ** age
        assert counts.tolist() == pytest.approx(expected, abs=1e-3)


@pytest.mark.parametrize(
    ("newest_first", "length", "age"),
    [([0, 1, 2, 0, 2, 0, 1, 1], 2, 4), ([1, 1, 1], 2, 0), ([0, 1, 0, 2, 0], 1, 1)],
)
def test_the_echo_is_the_longest_repeat_and_then_the_latest(newest_first, length, age):
    assert past.longest_repeat(bytes(newest_first), past.PLAYER) == (length, age)
