import pytest

from bot.features.duels.rules import Skill, Status, Terms, after_duel

WIN, TIE, LOSS = (1, 0), (0, 0), (0, 1)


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
