from datetime import UTC, date, datetime, timedelta, timezone
from hashlib import sha256
from itertools import pairwise, product, starmap
from random import Random
from statistics import fmean
from string import Formatter

import pytest

from bot.core.gauntlet import HABITS, habit_share
from bot.core.rounds import Round
from bot.core.rps import ROUNDS, UNIFORM, best_moves, earnings
from bot.features.daily.rules.calendar import WEEKDAYS, day_of, puzzle_for
from bot.features.daily.rules.parts import DAILY_HABITS, TWISTS
from bot.features.daily.rules.puzzle import Puzzle
from bot.features.daily.rules.results import Square, grid, longest_streak, points, streak
from bot.features.daily.words import PLACEHOLDERS
from kit.puzzle_solvers import READERS, mean_worth

PUZZLES = [puzzle for puzzles in WEEKDAYS for puzzle in puzzles]
TODAY = date(2027, 3, 1)


def days_ago(*counts):
    return {TODAY - timedelta(days=count) for count in counts}


def played(puzzle, rule, choose):
    """Against an opponent that never slips."""
    opponent, rounds = puzzle.opponent(rule), []
    for _ in range(ROUNDS):
        mix = opponent.mix()
        rounds.append(Round(choose(mix), mix.index(max(mix)), mix, b""))
        opponent.observe(rounds[-1].opponent_move, rounds[-1].player_move)
    return rounds


def best(mix):
    return best_moves(earnings(mix))[0]


@pytest.mark.parametrize("start", [date(2020, 2, 27), TODAY])
def test_no_puzzle_repeats_within_126_days_nor_a_face_in_two(start):
    puzzles = [puzzle_for(start + timedelta(days=day)) for day in range(127)]
    assert len(set(puzzles[:126])) == 126
    assert all(first.character != second.character for first, second in pairwise(puzzles))
    assert puzzles[0] in WEEKDAYS[start.weekday()]


def test_the_day_turns_at_midnight_utc():
    assert day_of(datetime(2027, 3, 1, 23, 59, 59, tzinfo=UTC)) == TODAY
    assert day_of(datetime(2027, 2, 28, 19, tzinfo=timezone(timedelta(hours=-5)))) == TODAY


def test_every_puzzle_has_its_words():
    assert {puzzle.character for puzzle in PUZZLES} == set(HABITS)
    assert len({puzzle.hint for puzzle in PUZZLES}) == len(PUZZLES)
    random = Random(1)
    for puzzle in PUZZLES:
        labels = list(puzzle.choices.values())
        assert 3 <= len(set(labels)) == len(labels) <= 6
        assert max(map(len, labels)) <= 21
        assert {puzzle.draw_rule(random) for _ in range(80)} == set(puzzle.choices)
        for rule in puzzle.choices:
            places = {name for _, name, _, _ in Formatter().parse(puzzle.reveal) if name}
            assert places == set(PLACEHOLDERS[: len(rule)])


def test_an_opponent_is_rebuilt_from_its_key_rule_and_state():
    random = Random(2)
    for puzzle in PUZZLES:
        rule = puzzle.draw_rule(random)
        opponent = puzzle.opponent(rule)
        for _ in range(ROUNDS):
            rebuilt = Puzzle.from_key(puzzle.key).opponent(list(rule))
            rebuilt.load(opponent.save())
            assert rebuilt.mix() == opponent.mix()
            opponent.observe(random.randrange(3), random.randrange(3))


def test_released_puzzles_keep_their_odds():
    random = Random(3)
    odds = [
        each.mix
        for puzzle in starmap(Puzzle, product(DAILY_HABITS, TWISTS))
        for rule in puzzle.choices
        for each in played(puzzle, rule, lambda mix: random.choice([best(mix), 0, 1, 2]))
    ]
    assert sha256(repr(odds).encode()).hexdigest()[:16] == "a5dc24fe6e7d9465"


def test_an_unknown_key_or_rule_is_refused():
    with pytest.raises(ValueError, match="no puzzle 'swing-sideways'"):
        Puzzle.from_key("swing-sideways")
    with pytest.raises(ValueError, match="no rule"):
        Puzzle("last", "steady").opponent((0, 1, 2))


def test_a_bluff_beats_whoever_counters_the_usual_throw():
    puzzle = Puzzle("swing", "fifth")
    assert [each.opponent_move for each in played(puzzle, (0, 1), best)][:10] == [
        0,
        1,
        0,
        1,
        2,
        1,
        0,
        1,
        0,
        0,
    ]


def test_every_rule_is_worth_the_same_and_leaves_the_same_grid():
    for puzzle in PUZZLES:
        games = [played(puzzle, rule, best) for rule in puzzle.choices]
        idle = played(puzzle, next(iter(puzzle.choices)), lambda mix: 0)
        for rounds in games:
            assert points(rounds) == 100
            assert habit_share(rounds).offered == pytest.approx(habit_share(idle).offered)
            assert grid(rounds) == grid(games[0])


def test_copying_a_perfect_game_averages_little_or_nothing():
    for puzzle in PUZZLES:
        worths = []
        for rule, other in product(puzzle.choices, repeat=2):
            copied = iter([each.player_move for each in played(puzzle, rule, best)])
            worths.append(habit_share(played(puzzle, other, lambda mix, m=copied: next(m))).taken)
        # These depend on who won, which differs between rules, so the mean is not exactly 0.
        limit = 4 if puzzle.twist in ("cornered", "stung") or puzzle.habit == "winner" else 1e-9
        assert fmean(worths) < limit, puzzle.key


def test_a_game_scores_0_only_if_it_has_no_green_square():
    random = Random(2)
    for puzzle in PUZZLES:
        wanted = random.randrange(4)
        shifts = iter(random.sample([0] * wanted + [1] * (ROUNDS - wanted), ROUNDS))
        rounds = played(
            puzzle, puzzle.draw_rule(random), lambda mix, s=shifts: (best(mix) + next(s)) % 3
        )
        greens = sum(row.count(Square.BEAT) for row in grid(rounds))
        assert 5 * greens <= points(rounds) <= 6 * greens


def test_the_score_and_grid_ignore_what_was_thrown():
    mixes = [UNIFORM, *[(0.75, 0.125, 0.125)] * 5]
    for throw in range(3):
        rounds = [
            Round(*each, b"") for each in zip([0, 1, 1, 0, 2, 1], [throw] * 6, mixes, strict=True)
        ]
        assert (habit_share(rounds).taken, points(rounds)) == (1.25, 60)
        assert grid(rounds) == [
            [Square.BLIND, Square.BEAT, Square.BEAT, Square.TIED, Square.LOST],
            [Square.BEAT],
        ]
        assert points(rounds[4:5]) == points(rounds[:1]) == 0


@pytest.mark.parametrize(
    ("ago", "current", "longest"),
    [
        ((), 0, 0),
        ((0,), 1, 1),
        ((1, 2), 2, 2),
        ((2, 3), 2, 2),
        ((3, 4), 0, 2),
        ((0, 2, 4), 3, 3),
        ((0, 1, 3, 4, 5), 5, 5),
        ((0, 1, 4, 5, 7), 2, 3),
        ((-1, 0, 1), 2, 3),
    ],
)
def test_streaks(ago, current, longest):
    assert streak(days_ago(*ago), TODAY) == current
    assert longest_streak(days_ago(*ago)) == longest


def test_a_hint_reader_solves_every_puzzle_and_finds_each_day_harder():
    random, reader = Random(4), READERS["Reads the hint"]
    week = [[reader.attempts(puzzle, 50, random) for puzzle in puzzles] for puzzles in WEEKDAYS]
    for attempts in (attempts for day in week for attempts in day):
        assert mean_worth(attempts) >= 4
        assert fmean(attempt.guessed_right for attempt in attempts) >= 0.8
    means = [fmean(map(mean_worth, day)) for day in week]
    assert all(earlier > later for earlier, later in pairwise(means)), means
