from random import Random

import pytest

from bot.core.groups.catalog import GROUP_GAMES, loads
from bot.core.groups.learner import Learner, practised


@pytest.mark.parametrize(
    ("key", "seat", "seen", "within"),
    [
        ("guess", 0, None, 3),
        ("public-goods", 0, None, 0.5),
        ("volunteer", 0, None, 0.06),
        ("cournot", 0, None, 1),
        ("bertrand", 0, None, 8),
        ("first-price", 0, 75, 5),
        ("second-price", 0, 75, 5),
        ("common-value", 0, 55, 5),
        ("ultimatum", 0, None, 12),
        ("ultimatum", 1, 3, 0.01),
        ("trust", 0, None, 5),
        ("trust", 1, 33, 2),
    ],
)
def test_practice_ends_near_the_benchmark(key, seat, seen, within):
    game = GROUP_GAMES[key]
    learnt = practised(game).average(seat, seen)
    assert learnt == pytest.approx(game.benchmark(seat, seen), abs=within)


@pytest.mark.parametrize("game", GROUP_GAMES.values(), ids=GROUP_GAMES)
def test_it_has_only_legal_moves_whatever_it_sees(game):
    learner = Learner(game)
    for seat, seen in [(0, None), (1, 1), (1, 37), (1, 100)]:
        mix = learner.mix(seat, seen)
        assert set(mix) <= set(game.choices(seat, seen))
        assert sum(mix.values()) == pytest.approx(1)


def test_its_regret_per_round_vanishes_against_a_rival_who_switches():
    game, random = loads("cournot"), Random(1)
    learner, hands = Learner(game), []
    for number in range(600):
        hands.append((learner.choose(0, None, random), 40 if number // 50 % 2 else 5))
        learner.observe(hands[-1], 0)
    best = max(sum(game.payoff((own, rival), 0) for _own, rival in hands) for own in range(61))
    assert sum(game.payoff(hand, 0) for hand in hands) > 0.95 * best


def test_a_proposer_learns_what_a_proud_responder_accepts():
    learner, random = Learner(loads("ultimatum")), Random(1)
    for _round in range(1500):
        offer = learner.choose(0, None, random)
        learner.observe((offer, int(offer >= 40)), 0)
    assert 40 <= learner.average(0, None) <= 50


def test_each_practised_learner_is_its_own():
    game = loads("cournot")
    first, before = practised(game), practised(game).mix(0, None)
    for _round in range(50):
        first.observe((20, 50), 0)
    assert first.mix(0, None) != before == practised(game).mix(0, None)
