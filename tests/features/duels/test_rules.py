from random import Random

import pytest

from bot.features.duels.rules import Skill, Status, Terms, after_duel, chance_of_margin

WIN, TIE, LOSS = (1, 0), (0, 0), (0, 1)


@pytest.mark.parametrize(("losses", "odds"), [(0, 0.25), (1, 0.625), (2, 1)])
def test_margins_in_a_duel_to_three(losses, odds):
    assert chance_of_margin(3, losses) == odds


def test_margins_match_simulated_coin_flips():
    random, wide = Random(0), 0
    for _ in range(4000):
        scores = [0, 0]
        while max(scores) < 10:
            scores[random.getrandbits(1)] += 1
        wide += min(scores) <= 4
    assert chance_of_margin(10, 4) == pytest.approx(wide / 4000, abs=0.02)


def test_a_first_duel_moves_both_ratings_from_a_thousand():
    winner, loser = after_duel(Skill(), Skill())
    assert loser.rating < Skill().rating == 1000 < winner.rating


@pytest.mark.parametrize(
    ("wins", "hands", "ending"),
    [
        (2, [WIN, LOSS, TIE], None),
        (2, [TIE] * 25, None),
        (2, [WIN, LOSS, TIE, LOSS], (Status.WON, 1)),
        (0, [WIN] * 19, None),
        (0, [WIN] + [TIE] * 19, (Status.WON, 0)),
        (0, [WIN, LOSS] * 10, (Status.FINISHED, None)),
    ],
)
def test_the_terms_say_when_a_duel_ends(wins, hands, ending):
    assert Terms(wins).ending(hands) == ending
