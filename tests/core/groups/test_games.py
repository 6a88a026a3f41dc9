from dataclasses import replace
from fractions import Fraction
from itertools import product
from random import Random

import numpy as np
import pytest

from bot.core.engine import play_hand
from bot.core.groups.catalog import GROUP_GAMES, loads


def variants(game):
    """The game with every value of each of its numbers."""
    return [replace(game, **{name: v}) for name, values in game.settings.items() for v in values]


def best_gain(game, hand):
    """The most that any seat gains by any other move, in a game with no chance or replies."""
    return max(
        game.payoff((*hand[:seat], move, *hand[seat + 1 :]), seat) - game.payoff(hand, seat)
        for seat in range(game.seats)
        for move in game.choices(seat, None)
    )


@pytest.mark.parametrize(
    ("stored", "hand", "payoffs"),
    [
        ("guess 3", (10, 30, 50), (50, 50, 0)),
        ("guess 4", (0, 33, 50, 100), (0, 100, 0, 0)),
        ("guess 3 1/4", (10, 30, 50), (100, 0, 0)),
        ("public-goods", (0, 0, 0, 0), (20, 20, 20, 20)),
        ("public-goods", (20, 20, 20, 20), (32, 32, 32, 32)),
        ("public-goods 2", (1, 0), ("19.8", "20.8")),
        ("minimum-effort 3", (7, 2, 4), (30, 80, 60)),
        ("volunteer", (0, 0, 0), (0, 0, 0)),
        ("volunteer", (1, 0, 1), (60, 100, 60)),
        ("cournot", (20, 10), (600, 300)),
        ("cournot 2 60 6", (50, 20), (-300, -120)),
        ("bertrand 3", (9, 9, 10), ("4.5", "4.5", 0)),
        ("bertrand 2 20", (30, 31), (10, 0)),
        ("first-price", (80, 50, 10, 60, 40, 5), (20, 0, 0)),
        ("first-price", (80, 50, 10, 60, 60, 5), (10, -5, 0)),
        ("second-price", (80, 50, 10, 60, 40, 5), (40, 0, 0)),
        ("second-price", (80, 50, 10, 60, 60, 5), (10, -5, 0)),
        ("common-value", (50, 9, 0, -4, 57, 45, 40), (-7, 0, 0)),
        ("ultimatum", (30, 1), (70, 30)),
        ("ultimatum", (30, 0), (0, 0)),
        ("ultimatum 2 100 0", (30,), (70, 30)),
        ("trust", (40, 50), (110, 70)),
        ("trust", (0,), (100, 0)),
    ],
)
def test_payoffs(stored, hand, payoffs):
    game = loads(stored)
    assert not game.to_act(hand)
    assert game.payoffs(hand) == tuple(map(Fraction, payoffs))


@pytest.mark.parametrize("default", GROUP_GAMES.values(), ids=GROUP_GAMES)
def test_every_variant_is_stored_and_plays_on_the_engine(default):
    random = Random(1)
    assert default in variants(default)
    for game in variants(replace(default, seats=min(default.seats, 5))):
        assert loads(game.dumps()) == game
        hand = play_hand(
            game, lambda _s, _seen, moves: random.choice(moves), random.getrandbits(99)
        )
        assert not game.to_act(hand)
        assert len(game.payoffs(hand)) == game.seats


@pytest.mark.parametrize("key", ["guess", "public-goods", "cournot", "bertrand"])
@pytest.mark.parametrize("seats", [2, 5])
def test_no_deviation_from_a_pure_benchmark_pays(key, seats):
    for game in variants(replace(GROUP_GAMES[key], seats=seats)):
        move = game.benchmark(0, None)
        if move is None:
            assert all(best_gain(game, (any_move,) * seats) == 0 for any_move in (0, 7, 20))
        else:
            assert best_gain(game, (round(move),) * seats) == 0
    default = replace(GROUP_GAMES[key], seats=seats)
    assert best_gain(default, (round(default.benchmark(0, None)) + 4,) * seats) > 0


def test_whole_numbers_add_equilibria_beside_the_textbooks():
    assert best_gain(loads("guess 5"), (1,) * 5) == 0
    assert best_gain(loads("bertrand"), (2, 2)) == 0
    assert best_gain(loads("bertrand"), (3, 3)) > 0


def test_the_equilibria_of_minimum_effort_are_the_common_efforts():
    for game in variants(loads("minimum-effort 3")):
        stable = [hand for hand in product(range(1, 8), repeat=3) if not best_gain(game, hand)]
        assert stable == [(effort,) * 3 for effort in range(1, 8)]


@pytest.mark.parametrize("seats", [2, 3, 6])
def test_a_volunteer_is_indifferent(seats):
    assert loads("volunteer").benchmark(0, None) == pytest.approx(0.368, abs=5e-4)
    for game in variants(loads(f"volunteer {seats}")):
        odds = game.benchmark(0, None)
        earned = [
            sum(
                game.payoff((own, *others), 0) * np.prod([odds if m else 1 - odds for m in others])
                for others in product((0, 1), repeat=seats - 1)
            )
            for own in (0, 1)
        ]
        assert earned[0] == pytest.approx(earned[1])


def _benchmark_bid(game, seen):
    return min(100, round(game.benchmark(0, seen)))


def _rival_bids(game, seen):
    """The odds of each highest bid by two rivals, and of how many of them make it."""
    odds = np.bincount([_benchmark_bid(game, each) for each in seen], minlength=101) / len(seen)
    below = np.cumsum(odds) - odds
    alone = [((bid, 0), 2 * odds[bid] * below[bid]) for bid in np.flatnonzero(odds).tolist()]
    return alone + [((bid, bid), odds[bid] ** 2) for bid in np.flatnonzero(odds).tolist()]


def _earnings(game, draws, rivals):
    """What each bid earns the first seat on average."""
    return np.array(
        [
            sum(odds * float(game.payoff((*draws, bid, *bids), 0)) for bids, odds in rivals)
            for bid in range(101)
        ]
    )


@pytest.mark.parametrize("key", ["first-price", "second-price"])
def test_no_bid_beats_a_private_value_benchmark_by_a_point(key):
    game = GROUP_GAMES[key]
    rivals = _rival_bids(game, range(101))
    for value in range(0, 101, 10):
        earned = _earnings(game, (value, 0, 0), rivals)
        assert earned.max() - earned[_benchmark_bid(game, value)] < 0.5
    assert earned.max() - earned[40] > 5


def test_no_bid_beats_the_common_value_benchmark_by_a_point():
    game, errors = GROUP_GAMES["common-value"], range(-10, 11)
    by_value = [
        _earnings(game, (value, 0, 0, 0), _rival_bids(game, [value + e for e in errors]))
        for value in range(101)
    ]

    def earnings(seen):
        return np.mean([by_value[seen - e] for e in errors if 0 <= seen - e <= 100], axis=0)

    for seen in range(-10, 111):
        assert earnings(seen).max() - earnings(seen)[_benchmark_bid(game, seen)] < 1, seen
    assert earnings(50)[50] < 0, "bidding the estimate brings the winner's curse"


@pytest.mark.parametrize("game", variants(loads("ultimatum")) + variants(loads("trust")), ids=str)
def test_the_benchmark_of_an_offer_game_is_subgame_perfect(game):
    def finished(offer):
        if not game.to_act((offer,)):
            return (offer,)
        reply = int(game.benchmark(1, offer))
        replies = game.options((offer,), 1)
        assert game.payoff((offer, reply), 1) == max(game.payoff((offer, r), 1) for r in replies)
        return offer, reply

    earned = [game.payoff(finished(offer), 0) for offer in game.options((), 0)]
    assert earned[int(game.benchmark(0, None))] == max(earned)
