import math

import pytest

from bot.core.opponents import create, memory
from bot.core.rps import PAPER, ROCK, SCISSORS, UNIFORM, earnings
from bot.features.play.cards.mind import paragraphs


def taught(name, moves, **settings):
    opponent = create(name, **settings)
    for move in moves:
        opponent.observe(ROCK, move)
    return opponent


@pytest.mark.parametrize(
    ("rocks", "mix"), [(1, (0.333083, 0.348452, 0.318465)), (20, (0.253589, 0.632050, 0.114361))]
)
def test_mwu_after_rocks(rocks, mix):
    assert taught("mwu", [ROCK] * rocks).mix() == pytest.approx(mix, abs=1e-6)


def test_mwu_is_finite_after_a_million_rocks_and_a_new_game_can_move_it():
    opponent = taught("mwu", [ROCK] * 1_000_000, learning_rate=5, exploration=0)
    assert opponent.mix() == (0, 1, 0)
    opponent.begin_game()
    assert opponent.mix() == pytest.approx((1 / 7, 5 / 7, 1 / 7))


def test_a_new_learning_rate_affects_later_rounds_only():
    slow, fast = taught("mwu", [ROCK] * 3), create("mwu", learning_rate=2, exploration=0)
    fast.load(slow.save())
    fast.observe(ROCK, ROCK)
    assert math.log(fast.mix()[PAPER] / fast.mix()[SCISSORS]) == pytest.approx(0.3 + 2)


def test_frequency_beats_the_commonest_move_and_splits_ties():
    assert taught("frequency", [ROCK] * 40 + [PAPER] * 21 + [SCISSORS] * 39).mix() == (0, 1, 0)
    assert taught("frequency", [ROCK, PAPER]).mix() == (0, 0.5, 0.5)


def test_pattern_plays_the_best_reply_not_the_counter_of_the_commonest():
    # Each block opens with the run in question, and ends so that the run occurs nowhere else.
    run = [ROCK, PAPER, PAPER, ROCK]
    followers = [ROCK] * 40 + [PAPER] * 21 + [SCISSORS] * 39
    moves = [move for follower in followers for move in (*run, follower, SCISSORS)]
    assert taught("pattern", moves + run, memory=4).mix() == (1, 0, 0)


def test_pattern_gives_thirds_for_an_unseen_row():
    assert taught("pattern", [ROCK, ROCK, ROCK, PAPER]).mix() == UNIFORM


def test_pattern_beats_a_cycler_in_every_round_from_the_fifth():
    opponent, losses = create("pattern", memory=1), []
    for number in range(30):
        losses.append(-earnings(opponent.mix())[number % 3])
        opponent.observe(ROCK, number % 3)
    assert losses == [0] * 4 + [1] * 26


def test_pattern_counts_every_depth_whatever_its_setting():
    moves = [ROCK, ROCK, PAPER, SCISSORS] * 5
    deep = create("pattern", memory=5)
    deep.load(taught("pattern", moves, memory=1).save())
    assert deep.mix() == taught("pattern", moves, memory=5).mix() == (0, 1, 0)


def test_the_deepest_pattern_table_still_shows_the_row_in_use():
    *_, table = paragraphs(taught("pattern", [SCISSORS] * 5, memory=5).mind())
    rows = table.splitlines()[1:-1]
    assert len(rows) == 28
    assert "SSSSS <  0  0  0" in rows


def test_nash_never_moves():
    assert taught("nash", [ROCK] * 50).mix() == UNIFORM


def test_a_memory_from_another_version_or_with_a_flipped_bit_is_not_loaded(monkeypatch):
    packed = memory.pack(taught("frequency", [ROCK]))
    opponent = create("frequency")
    assert not memory.unpack(opponent, packed[:-1] + b"\x01")
    assert not memory.unpack(create("mwu"), packed)
    assert memory.unpack(opponent, packed)
    monkeypatch.setattr(type(opponent), "version", 2)
    assert not memory.unpack(opponent, packed)
