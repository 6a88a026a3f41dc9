from itertools import pairwise, product
from random import Random

import pytest

from bot.core.gauntlet import HABITS, STAGES, draw_stages, habit_share
from bot.core.opponents.catalog import OPPONENTS
from bot.core.rounds import Round
from bot.core.rps import MOVE_LETTERS, MOVES, UNIFORM, earnings
from kit.spotters import SPOTTERS, Spotter, share_won, weekly_scores

every_habit = pytest.mark.parametrize("habit", HABITS.values(), ids=list(HABITS))
MOVES_PLAYED = [MOVE_LETTERS.index(letter) for letter in "RRPSSPRSSSPPRPRRSPPP"]
THROWS_PLAYED = [MOVE_LETTERS.index(letter) for letter in "PRRSPSSRPSRRPPSRRSPS"]


def mixes(habit, rule, turn=0):
    opponent = habit.opponent(rule)
    for move, throw in zip(MOVES_PLAYED, THROWS_PLAYED, strict=True):
        yield opponent.mix()
        opponent.observe((throw + turn) % 3, (move + turn) % 3)


def expected_score(habit, rule, moves):
    """Exactly, over every run of throws."""
    total = 0
    for throws in product(MOVES, repeat=len(moves) - 1):
        opponent, chance = habit.opponent(rule), 1
        for move, throw in zip(moves, throws, strict=False):
            chance *= opponent.mix()[throw]
            opponent.observe(throw, move)
        total += chance * earnings(opponent.mix())[moves[-1]]
    return total


# What the rule (paper, rock, scissors) says in each round. Stored stages depend on these.
PINNED = {
    "stage-favourite": "PPPPPPPPPPPPPPPPPPPP",
    "stage-turncoat": "PPPPPPPPPPRRRRRRRRRR",
    "stage-pendulum": "PRPRPRPRPRPRPRPRPRPR",
    "stage-waltzer": "PRSPRSPRSPRSPRSPRSPR",
    "stage-drummer": "PRPSPRPSPRPSPRPSPRPS",
    "stage-shadow": "?PPRSSRPSSSRRPRPPSRR",
    "stage-hothead": "?PRSRSPSPSRSSPRSRPPR",
    "stage-echo": "??PPRSSRPSSSRRPRPPSR",
    "stage-bookkeeper": "?PPPPSRPSSSSSSRPPSRR",
    "stage-scout": "?PPPPSRRSSSSSRRRPPRR",
}


@every_habit
def test_stored_stages_replay_alike_for_ever(habit):
    played = list(mixes(habit, (1, 0, 2)))
    said = "".join("?" if mix == UNIFORM else MOVE_LETTERS[mix.index(0.75)] for mix in played)
    assert said == PINNED[habit.name]
    assert all(mix == UNIFORM or sorted(mix) == [0.125, 0.125, 0.75] for mix in played)


def test_no_habit_goes_missing_or_can_be_picked_for_a_casual_game():
    assert set(HABITS) == set(PINNED)
    assert not set(HABITS) & set(OPPONENTS)


@every_habit
def test_every_rule_is_worth_the_same(habit):
    worths = {sum(max(earnings(mix)) for mix in mixes(habit, rule)) for rule in habit.rules}
    assert len(worths) == 1


@pytest.mark.parametrize("name", ["stage-shadow", "stage-echo", "stage-scout", "stage-bookkeeper"])
def test_rules_that_the_player_steers_are_one_puzzle_with_the_moves_renamed(name):
    habit = HABITS[name]
    first = list(mixes(habit, habit.rules[0]))
    for rule in habit.rules:
        assert any(
            [mix[turn:] + mix[:turn] for mix in mixes(habit, rule, turn)] == first for turn in MOVES
        )


@every_habit
def test_moves_passed_on_by_someone_else_average_nothing(habit):
    random = Random(1)
    for length in (1, 2, 3, 4, 4, 5):
        moves = random.choices(MOVES, k=length)
        assert sum(expected_score(habit, rule, moves) for rule in habit.rules) == pytest.approx(0)


@every_habit
def test_a_saved_habit_carries_on_where_it_was(habit):
    opponent = habit.opponent(habit.rules[0])
    for move, throw in zip(MOVES_PLAYED, THROWS_PLAYED, strict=True):
        opponent.observe(throw, move)
        copy = habit.opponent(habit.rules[0])
        copy.load(opponent.save())
        assert copy.mix() == opponent.mix()


def test_the_stages_change_every_week():
    random, weeks = Random(1), [[]]
    for _ in range(500):
        weeks.append(draw_stages(random, weeks[-1]))
    assert all(len(set(week)) == STAGES and week != last for last, week in pairwise(weeks))
    assert {name for week in weeks for name in week} == set(HABITS)


def test_the_share_taken_goes_by_the_odds_and_not_by_luck():
    rock = (0.75, 0.125, 0.125)
    rounds = [Round(0, 2, UNIFORM, b""), *[Round(1, 2, rock, b"")] * 3, Round(0, 0, rock, b"")]
    share = habit_share(rounds)
    assert share.taken / share.offered == 0.75
    assert (share.hits, share.rounds) == (3, 4)
    assert habit_share([Round(2, 1, rock, b"")]).taken < 0


def test_skill_wins():
    random = Random(1)
    scores = weekly_scores(SPOTTERS["Reads the hints"], 100, random)
    assert share_won(scores, 9, random) >= 0.9
    assert share_won(scores, 1000, random) >= 0.5


def test_the_simulation_gives_no_edge_without_skill():
    random = Random(1)
    scores = weekly_scores(Spotter(slips=1), 100, random)
    assert abs(sum(scores) / len(scores)) < 2.5
    assert share_won(scores, 9, random) < 0.2
