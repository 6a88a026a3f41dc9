import io

import numpy as np
import pytest
from PIL import Image, ImageColor

from bot.charts import theme
from bot.core.gauntlet import HABITS
from bot.core.opponents.catalog import OPPONENTS
from bot.core.rps import UNIFORM
from bot.screens.pictures.board import Board, Seat
from bot.screens.pictures.faces import FACES, face
from bot.screens.rps import RpsScreen

SEATS = Seat("You", "you"), Seat("Learner", "mwu")


def drawn(moves, throws, mixes=None):
    png = RpsScreen().draw(
        Board(SEATS, [*zip(moves, throws, strict=True)], "Round", "Tie", 0, mixes)
    )
    return np.asarray(Image.open(io.BytesIO(png)).convert("RGB"))


def shares(pixels, x):
    """How much of the chart's height each move's colour takes at `x`."""
    column = pixels[340:-14, x]
    return [(column == ImageColor.getrgb(each)).all(axis=1).mean() for each in theme.MOVE_COLOURS]


@pytest.mark.parametrize("rounds", [2, 6, 13, 20])
@pytest.mark.parametrize("last", [(0.1, 0.65, 0.25), (1, 0, 0), (0, 0, 1)])
def test_each_rounds_column_is_split_by_its_odds(rounds, last):
    pixels = drawn([0] * rounds, [0] * rounds, [UNIFORM] * (rounds - 1) + [last])
    assert shares(pixels, 20) == pytest.approx(UNIFORM, abs=0.025)
    assert shares(pixels, 580 * rounds // max(rounds, 6)) == pytest.approx(last, abs=0.025)


def test_no_odds_are_drawn_for_the_round_to_come():
    assert shares(drawn([0], [0], [UNIFORM]), 150) == [0, 0, 0]


@pytest.mark.parametrize("odds", [True, False])
def test_the_size_never_changes_and_is_no_wider_than_11_to_7(odds):
    games = [([0] * count, [1] * count, [UNIFORM] * count if odds else None) for count in (0, 20)]
    ((height, width, _),) = {drawn(*game).shape for game in games}
    assert width / height <= 11 / 7


def test_a_long_duel_shows_its_last_rounds_and_counts_them_all():
    last = [0, 1, 2, 2] * 5
    short, long = drawn(last, [0] * 20), drawn([1] * 9 + last, [0] * 29)
    assert (short[230:] == long[230:]).all()
    assert (short[:230] != long[:230]).any()


def test_every_opponent_has_a_face_of_its_own():
    assert {*OPPONENTS, *HABITS} <= set(FACES)
    assert len({face(name, 0, 46).tobytes() for name in FACES}) == len(FACES)


@pytest.mark.parametrize(("last", "is_shown"), [(0, False), (1, True), (2, False)])
def test_the_last_throws_are_shown_large_only_if_they_agree_with_the_result(last, is_shown):
    def tile(moves):
        png = RpsScreen().draw(Board(SEATS, [(move, 0) for move in moves], "", "Won", 1))
        return np.asarray(Image.open(io.BytesIO(png)).convert("RGB"))[:222, :282]

    assert (tile([1, 1, last]) != tile([])).any() == is_shown
