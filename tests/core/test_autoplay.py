import pytest

from bot.core.autoplay import Plan, Reason, run, why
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
        ("rock", "mwu", Reason.LOPSIDED),
        ("rock", "pattern", Reason.LOPSIDED),
        ("biased", "frequency", Reason.LOPSIDED),
        ("cycler", "mwu", Reason.EVEN_COUNTS),
        ("cycler", "pattern", Reason.PATTERN),
        ("random", "pattern", Reason.ALL_LUCK),
        ("table-reader", "frequency", Reason.SAW_THE_ODDS),
        ("pattern", "frequency", Reason.PLAYER_AHEAD),
    ],
)
def test_the_reason_fits_the_run(player, opponent, reason):
    assert why(leg(player, opponent)) is reason


@pytest.mark.parametrize(
    "plan", [Plan("nobody", "mwu"), Plan("rock", "rock"), Plan("rock", "mwu", rounds=1001)]
)
def test_refuses_what_does_not_fit(plan):
    with pytest.raises(ValueError, match=r"no opponent|`rounds` must"):
        run(plan)


@pytest.mark.parametrize(
    ("player", "rounds", "settings", "reason"),
    [
        ("rock", 1000, {"exploration": 1}, Reason.ALL_LUCK),
        ("table-reader", 100, {"exploration": 1}, Reason.ALL_LUCK),
        ("rock", 1000, {"exploration": 0.97}, Reason.EXPLORES_TOO_MUCH),
        ("biased", 1000, {"exploration": 0.9}, Reason.EXPLORES_TOO_MUCH),
        ("rock", 10, {"learning_rate": 0.01}, Reason.STILL_UNSURE),
        ("cycler", 2, {}, Reason.TOO_SHORT),
    ],
)
def test_the_reason_fits_the_settings_and_the_length(player, rounds, settings, reason):
    assert why(*run(Plan(player, "mwu", rounds=rounds, settings=settings))) is reason
