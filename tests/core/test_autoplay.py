import pytest

from bot.core.autoplay import Plan, run, why
from bot.core.opponents.catalog import OPPONENTS
from bot.core.rules import counter
from bot.core.scripts import SCRIPTS


def leg(player, opponent, **settings):
    return run(Plan(player, opponent, seed=3, settings=settings))[0]


def test_scripts_do_what_they_say():
    assert [played.move for played in leg("cycler", "nash").rounds[:4]] == [0, 1, 2, 0]
    assert {played.move for played in leg("rock", "nash").rounds} == {0}
    copied, stayed = leg("copycat", "nash").rounds, leg("win-stay", "nash").rounds
    assert [played.move for played in copied[1:]] == [played.throw for played in copied[:-1]]
    assert [played.move for played in stayed[1:]] == [
        played.move if played.result == 1 else counter(played.move) for played in stayed[:-1]
    ]


def test_the_table_reader_wins_whenever_the_row_has_one_best_reply():
    certain = [played for played in leg("table-reader", "pattern").rounds if 1 in played.mix]
    assert len(certain) > 50
    assert {played.result for played in certain} == {1}


@pytest.mark.parametrize("player", [*SCRIPTS, *OPPONENTS])
def test_every_player_averages_nothing_against_nash(player):
    assert leg(player, "nash").edge == pytest.approx(0)


def test_the_second_opponent_starts_blank_half_way():
    first, second = run(Plan("rock", "frequency", "frequency", rounds=9))
    assert (len(first.rounds), len(second.rounds)) == (4, 5)
    assert second.rounds[0].mix == pytest.approx([1 / 3] * 3)


@pytest.mark.parametrize(
    ("player", "opponent", "reason"),
    [
        ("rock", "mwu", "threw rock 100% of the time"),
        ("rock", "pattern", "threw rock 100% of the time"),
        ("biased", "frequency", "lopsided mix"),
        ("cycler", "mwu", "not their order"),
        ("cycler", "pattern", "follow from earlier rounds"),
        ("random", "pattern", "all luck"),
        ("table-reader", "frequency", "saw the odds"),
        ("pattern", "frequency", "Pattern spotter stayed a step ahead"),
    ],
)
def test_the_reason_fits_the_run(player, opponent, reason):
    assert reason in why(leg(player, opponent))


@pytest.mark.parametrize(
    "plan", [Plan("nobody", "mwu"), Plan("rock", "rock"), Plan("rock", "mwu", rounds=1001)]
)
def test_refuses_what_does_not_fit(plan):
    with pytest.raises(ValueError, match=r"no opponent|`rounds` must"):
        run(plan)


@pytest.mark.parametrize(
    ("player", "rounds", "settings", "reason"),
    [
        ("rock", 1000, {"exploration": 1}, "all luck"),
        ("table-reader", 100, {"exploration": 1}, "all luck"),
        ("rock", 1000, {"exploration": 0.97}, "explores 97% of the time"),
        ("biased", 1000, {"exploration": 0.9}, "explores 90% of the time"),
        ("rock", 10, {"learning_rate": 0.01}, "too few rounds"),
        ("cycler", 2, {}, "takes 10 rounds to say why"),
    ],
)
def test_the_reason_fits_the_settings_and_the_length(player, rounds, settings, reason):
    assert reason in why(*run(Plan(player, "mwu", rounds=rounds, settings=settings)))
