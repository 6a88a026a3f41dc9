import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.core.habits import Cue
from bot.core.opponents import create
from bot.core.opponents.catalog import OPPONENTS
from bot.core.record import EndedGame
from bot.core.rps import MOVES, PAPER, ROCK, SCISSORS, payoff
from bot.core.tells import MOST_GAMES, Kind, Tell, find, find_tell
from kit.programs import HABITS, play
from kit.tells import as_games, false_alarms, random_games

CYCLING = EndedGame("nash", bytes([0, 1, 2] * 7)[:20], bytes(20))
REPEATING = EndedGame("nash", bytes(20), bytes([0, 1, 2] * 7)[:20])
AIMLESS = random_games(1, random.Random(1))[0]

# The moves that fit a tell, from the last two moves and the last throw; falsy if it has no say.
FITTING = {
    (Kind.REPEATS, None, None): lambda before, last, throw: [last],
    (Kind.CYCLES_FORWARDS, None, None): lambda before, last, throw: [last + 1],
    (Kind.CYCLES_BACKWARDS, None, None): lambda before, last, throw: [last - 1],
    (Kind.SELDOM_REPEATS, None, None): lambda before, last, throw: [last + 1, last - 1],
    (Kind.ALTERNATES, None, None): lambda before, last, throw: before != last and [before],
    (Kind.USES_ALL_THREE, None, None): lambda before, last, throw: (
        before != last and [3 - before - last]
    ),
    (Kind.FAVOURS, None, PAPER): lambda before, last, throw: [PAPER],
    (Kind.AVOIDS, None, ROCK): lambda before, last, throw: [PAPER, SCISSORS],
    (Kind.STAYS, Cue.WIN, None): lambda before, last, throw: payoff(last, throw) == 1 and [last],
    (Kind.SHIFTS, Cue.LOSS, None): lambda before, last, throw: (
        payoff(last, throw) == -1 and [last + 1, last - 1]
    ),
    (Kind.SHIFTS_FORWARDS, Cue.TIE, None): lambda before, last, throw: last == throw and [last + 1],
    (Kind.SHIFTS_BACKWARDS, Cue.LOSS, None): lambda before, last, throw: (
        payoff(last, throw) == -1 and [last - 1]
    ),
    (Kind.FOLLOWS, Cue.ROCK, PAPER): lambda before, last, throw: last == ROCK and [PAPER],
    (Kind.COPIES, None, None): lambda before, last, throw: [throw],
    (Kind.COUNTERS, None, None): lambda before, last, throw: [throw + 1],
    (Kind.TRAILS, None, None): lambda before, last, throw: [throw - 1],
}


def games_with(fitting, count, dice, faithful):
    rounds = [(0, 0), (0, 1)]
    for _ in range(20 * count):
        (_, before), (throw, last) = rounds[-2:]
        choices = dice.random() < faithful and fitting(before, last, throw)
        rounds.append((dice.randrange(3), dice.choice(choices or MOVES) % 3))
    return as_games(rounds[2:])


@pytest.mark.parametrize("opponent", OPPONENTS)
@pytest.mark.parametrize(
    ("habit", "kind"),
    [
        ("cycle up", Kind.CYCLES_FORWARDS),
        ("cycle down", Kind.CYCLES_BACKWARDS),
        ("rock", Kind.REPEATS),
        ("scissors", Kind.REPEATS),
    ],
)
def test_a_cycler_or_a_repeater_is_told_so_after_one_game(opponent, habit, kind):
    rounds = [(0, 0)]
    play(create(opponent), HABITS[habit], 20, rounds)
    finding = find(as_games(rounds[1:]))
    assert finding.tell == Tell(kind, None, None, times=19, out_of=19, games=1)
    assert finding.called >= 15
    assert (finding.out_of, round(finding.by_chance)) == (20, 7)


def test_a_cycler_who_slips_is_still_a_cycler_though_they_always_copy():
    moves = bytes([0, 1, 2, 0, 1, 2, 2, 0, 1, 2, 0, 1, 0, 1, 2, 0, 1, 2, 0, 1])
    tell = find_tell([EndedGame("mindreader", moves, moves[1:] + b"\0")])
    assert (tell.kind, tell.times) == (Kind.CYCLES_FORWARDS, 17)


@pytest.mark.parametrize("kind", [kind for kind in Kind if kind is not Kind.LOOPS])
def test_each_kind_is_named_with_true_counts(kind):
    [(key, fitting)] = [pair for pair in FITTING.items() if pair[0][0] is kind]
    dice, named = random.Random(kind.name), 0
    for _ in range(20):
        faithful = 0.9 if kind in (Kind.SELDOM_REPEATS, Kind.AVOIDS, Kind.SHIFTS) else 0.55
        games = games_with(fitting, MOST_GAMES, dice, faithful)
        tell = find_tell(games)
        if not tell or (tell.kind, tell.after, tell.move) != key:
            continue
        named += 1
        first = {Kind.FAVOURS: 0, Kind.AVOIDS: 0, Kind.ALTERNATES: 2, Kind.USES_ALL_THREE: 2}
        fits = [
            moves[at] in [choice % 3 for choice in choices]
            for _, moves, throws, *_ in games[-tell.games :]
            for at in range(first.get(kind, 1), 20)
            if (choices := fitting(moves[at - 2], moves[at - 1], throws[at - 1]))
        ]
        assert (tell.times, tell.out_of) == (sum(fits), len(fits))
    assert named >= 12


def test_evidence_builds_up_over_games():
    dice = random.Random(0)
    careers = [games_with(lambda *_: [PAPER], MOST_GAMES, dice, 0.25) for _ in range(40)]
    assert sum(find_tell(games[:1]) is not None for games in careers) < 12
    assert sum(find_tell(games) is not None for games in careers) > 32
    assert find_tell([CYCLING] * 3) == Tell(Kind.CYCLES_FORWARDS, None, None, 57, 57, games=3)


def test_a_new_habit_displaces_an_old_one():
    assert find_tell([*[CYCLING] * 30, REPEATING]) == Tell(Kind.REPEATS, None, None, 19, 19, 1)


def test_a_habit_that_was_dropped_is_not_told():
    mended = EndedGame("nash", bytes([0, 0, 2, 2, 1, 1]), bytes(6))
    assert find_tell([CYCLING] * 5 + [mended]) is None


def test_it_looks_back_only_so_far():
    recent = [AIMLESS] * (MOST_GAMES - 1) + [CYCLING]
    assert find([REPEATING] * 500 + recent) == find(recent)


def test_earlier_games_help_it_to_call_a_long_loop():
    assert find([AIMLESS] * 4).called > find([AIMLESS]).called + 3


@pytest.mark.parametrize("games", [1, 3, MOST_GAMES])
def test_a_random_player_is_seldom_told(games):
    assert 0 < false_alarms(games, players=600) <= 0.05


def test_a_random_player_is_called_by_chance():
    games = random_games(60, random.Random(2))
    called = sum(find(games[: end + 1]).called for end in range(len(games)))
    assert called == pytest.approx(400, abs=50)


rounds = st.lists(st.tuples(st.integers(0, 2), st.integers(0, 2)), max_size=20)


@given(st.lists(rounds, min_size=1, max_size=4))
def test_games_of_any_length_give_a_finding(played):
    games = [
        EndedGame("mwu", bytes(move for move, _ in game), bytes(throw for _, throw in game))
        for game in played
    ]
    finding = find(games)
    assert 0 <= finding.called <= finding.out_of == len(played[-1])
    if tell := finding.tell:
        assert tell.by_chance < tell.times <= tell.out_of
        assert 1 <= tell.games <= len(games)


@pytest.mark.parametrize(
    ("moves", "length"),
    [
        *((loop * 7, len(loop)) for loop in ("RRP", "RPRS", "RRPSS", "RRPPSS", "RRRPPPSSS")),
        ("RRPPSSRRPRSSRRPPSSRR", 6),
    ],
)
def test_a_blatant_loop_is_a_tell_even_with_a_slip(moves, length):
    tell = find_tell([AIMLESS._replace(player_moves=bytes(map("RPS".index, moves[:20])))])
    assert (tell.kind, tell.length, tell.out_of) == (Kind.LOOPS, length, 20 - length)
