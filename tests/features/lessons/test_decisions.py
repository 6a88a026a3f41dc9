"""Dice, tic-tac-toe, the two dealers and the repeated dilemma."""

from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.core.games import equilibria
from bot.core.games.presets import PRESETS
from bot.core.games.repeated import critical_discount, grim_or_defect
from bot.core.games.replies import pure_equilibria
from bot.features.lessons.rules import dice, tictactoe
from bot.features.lessons.rules.dice import Hand, Rank
from bot.features.lessons.rules.location import location_game, market_share


def test_the_bet_on_seven_or_eleven():
    chance = dice.chance_of_total({7, 11})
    assert chance == Fraction(8, 36)
    assert dice.bet_value(chance, prize=5, stake=2) == Fraction(-4, 9)


def test_how_many_rolls_reach_each_rank():
    reaching = [dice.rolls_at_least(Hand(rank)) for rank in Rank]
    assert reaching == [7776, 7296, 3696, 1896, 696, 456, 156, 6]


@pytest.mark.parametrize(
    ("roll", "hand"),
    [
        ((1, 2, 3, 4, 6), Hand(Rank.NOTHING, 6)),
        ((6, 2, 3, 4, 5), Hand(Rank.STRAIGHT, 6)),
        ((1, 1, 3, 4, 5), Hand(Rank.PAIR, 1)),
        ((2, 4, 2, 4, 6), Hand(Rank.TWO_PAIR, 4)),
        ((6, 6, 2, 2, 2), Hand(Rank.FULL_HOUSE, 2)),
    ],
)
def test_hands(roll, hand):
    assert dice.hand(roll) == hand


def test_doubting_pays_from_the_median_roll_and_sooner_if_accepting_costs():
    assert dice.doubting_value(Hand(Rank.PAIR, 6)) < 0
    assert dice.doubting_value(Hand(Rank.TWO_PAIR)) == Fraction(7776 - 2 * 3696, 7776)
    assert dice.lowest_to_doubt(Fraction(0)).rank is Rank.TWO_PAIR
    assert dice.lowest_to_doubt(Fraction(3, 10)) == Hand(Rank.PAIR, 5)


def test_tic_tac_toe():
    assert tictactoe.count_positions(tictactoe.EMPTY_BOARD) == 5478
    assert tictactoe.count_games(tictactoe.EMPTY_BOARD) == 255168
    assert tictactoe.value(tictactoe.EMPTY_BOARD) == 0
    replies_to_a_corner = tictactoe.branches("X........")
    assert [board for board in replies_to_a_corner if not tictactoe.value(board)] == ["X...O...."]


def test_two_dealers_meet_in_the_middle():
    middle = (0, 0, 0, 1, 0, 0, 0)
    assert equilibria(location_game([Fraction(mile, 6) for mile in range(7)])) == [(middle, middle)]


@given(st.fractions(0, 1), st.fractions(0, 1))
def test_the_dealers_share_the_whole_road_and_the_middle_gets_half(own, rival):
    assert market_share(own, rival) + market_share(rival, own) == 1
    assert market_share(Fraction(1, 2), rival) >= Fraction(1, 2)


@given(st.fractions(0, Fraction(99, 100), max_denominator=100))
def test_cooperation_is_an_equilibrium_just_when_meeting_again_is_likely_enough(again):
    dilemma = PRESETS["prisoners-dilemma"]
    assert critical_discount(dilemma) == Fraction(1, 3)
    found = pure_equilibria(grim_or_defect(dilemma, again))
    assert ((0, 0) in found) == (again >= Fraction(1, 3))
    assert (1, 1) in found
