"""One runner plays a table, a tree and a game of many seats."""

from fractions import Fraction
from itertools import permutations

import pytest

from bot.core.engine import CHANCE, play_hand, play_moves, totals

PASS, BET = 0, 1
JACK, QUEEN, KING = range(3)
DEALS = list(permutations((JACK, QUEEN, KING), 2))


class KuhnPoker:
    seats = 2

    def to_act(self, hand):
        if not hand:
            return [CHANCE]
        bets = hand[1:]
        return [len(bets) % 2] if len(bets) < 2 or bets == (PASS, BET) else []

    def options(self, hand, seat):
        return range(len(DEALS) if seat == CHANCE else 2)

    def sees(self, hand, seat):
        return DEALS[hand[0]][seat], hand[1:]

    def payoffs(self, hand):
        (first, second), bets = DEALS[hand[0]], hand[1:]
        if bets[-2:] == (BET, PASS):
            won = 1 if len(bets) == 2 else -1
        else:
            won = (1 + bets[-1]) * (1 if first > second else -1)
        return Fraction(won), Fraction(-won)


class GuessTwoThirds:
    def __init__(self, seats):
        self.seats = seats

    def to_act(self, hand):
        return [] if hand else range(self.seats)

    def options(self, hand, seat):
        return range(101)

    def sees(self, hand, seat):
        return None

    def payoffs(self, hand):
        misses = [abs(guess - Fraction(2 * sum(hand), 3 * len(hand))) for guess in hand]
        return tuple(Fraction(miss == min(misses), misses.count(min(misses))) for miss in misses)


def test_a_tree_deals_from_the_luck_and_shows_each_seat_only_its_own_card():
    game, seen = KuhnPoker(), set()

    def check_and_call(seat, sight, _options):
        seen.add((seat, sight))
        card, bets = sight
        return BET if card == KING and (seat or bets) else PASS

    hands = [play_hand(game, check_and_call, luck) for luck in range(6)]
    assert [DEALS[hand[0]] for hand in hands] == DEALS
    assert hands[DEALS.index((QUEEN, KING))][1:] == (PASS, BET, PASS)
    assert totals(game, hands) == (0, 0)
    assert {sight for seat, sight in seen if seat == 1} == {(card, (PASS,)) for card in range(3)}


def test_a_hand_waits_for_a_seat_that_has_yet_to_choose():
    game = KuhnPoker()
    hand = play_hand(game, lambda seat, *_: None if seat else BET, luck=10)
    assert (hand, game.to_act(hand)) == ((4, BET), [1])


def test_no_move_of_a_step_shows_until_all_its_seats_have_chosen():
    assert play_moves(GuessTwoThirds(3), [50, 33, None]) == ()


def test_many_seats_act_at_once():
    game = GuessTwoThirds(4)
    assert game.payoffs(play_moves(game, [50, 22, 22, 33])) == (0, 0.5, 0.5, 0)


def test_a_move_outside_the_options_is_refused():
    with pytest.raises(ValueError, match="Seat 1 has no move 101"):
        play_moves(GuessTwoThirds(2), [0, 101])
