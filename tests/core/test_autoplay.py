from random import Random

import pytest

from bot.core.autoplay import Plan, Reason, run, why
from bot.core.games.matrix_game import COLUMN, SIDES
from bot.core.opponents.catalog import OPPONENTS
from bot.core.rps import counter
from bot.core.scripts import SCRIPTS
from bot.features.autoplay.rules import read_mix


def leg(player, opponent, **settings):
    return run(Plan(player, opponent, seed=3, settings=settings))[0]


def test_scripts_do_what_they_say():
    assert [played.player_move for played in leg("cycler", "nash").rounds[:4]] == [0, 1, 2, 0]
    assert {played.player_move for played in leg("rock", "nash").rounds} == {0}
    copied, stayed = leg("copycat", "nash").rounds, leg("win-stay", "nash").rounds
    assert [played.player_move for played in copied[1:]] == [
        played.opponent_move for played in copied[:-1]
    ]
    assert [played.player_move for played in stayed[1:]] == [
        played.player_move if played.result == 1 else counter(played.player_move)
        for played in stayed[:-1]
    ]


def test_the_table_reader_wins_whenever_the_row_has_one_best_reply():
    certain = [played for played in leg("table-reader", "pattern").rounds if 1 in played.mix]
    assert len(certain) > 50
    assert {played.result for played in certain} == {1}


@pytest.mark.parametrize("player", [*SCRIPTS, *OPPONENTS])
def test_every_player_averages_nothing_against_nash(player):
    [played] = run(Plan(player, "nash", mix=(70, 20, 10) if player == "mix" else ()))
    assert played.edge == pytest.approx(0)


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
    "plan",
    [
        Plan("nobody", "mwu"),
        Plan("rock", "rock"),
        Plan("rock", "mwu", rounds=10_001),
        Plan("mindreader", "mwu", rounds=2501),
    ],
)
def test_refuses_what_does_not_fit(plan):
    with pytest.raises(ValueError, match=r"no opponent|`rounds` must|at most 2500"):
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


@pytest.mark.parametrize(
    "text",
    [
        "40/40/20",
        " 40 / 40 / 20 ",
        "40% 40% 20%",
        "40%/40%/20%",
        "40,40,20",
        "2:2:1",
        "(0.4, 0.4, .2)",
        "0,4/0,4/0,2",
        "0,4; 0,4; 0,2",
        "2/5 2/5 1/5",
        "2/5, 2/5, 1/5",
    ],
)
def test_a_mix_is_read_as_people_type_it(text):
    assert read_mix(text) == (40, 40, 20)


@pytest.mark.parametrize("text", ["rock", "0/0/0", "-1/2/3", "nan/1/1", "1//2", "1/0 1", "9" * 99])
def test_what_is_no_mix_is_refused(text):
    with pytest.raises(ValueError, match="such as `40/40/20`"):
        read_mix(text)


def test_a_slip_in_percentages_is_not_guessed_at():
    assert read_mix("33/33/33") == (33.3, 33.3, 33.3)
    with pytest.raises(ValueError, match="add up to 110%"):
        read_mix("50/30/30")


def test_a_printed_mix_reads_back_the_same():
    random = Random(0)
    for _ in range(300):
        mix = read_mix(":".join(str(random.randint(1, 9)) for _ in range(random.randint(2, 5))))
        assert read_mix("/".join(f"{share:g}" for share in mix)) == mix


def test_a_mix_plays_as_the_script_with_the_same_shares():
    [given], [scripted] = run(Plan("mix", "mwu", mix=(50, 30, 20))), run(Plan("biased", "mwu"))
    assert given.rounds == scripted.rounds


@pytest.mark.parametrize(
    ("mix", "opponent", "reason"),
    [
        ((33.3, 33.3, 33.3), "pattern", Reason.ALL_LUCK),
        ((34, 33, 33), "mwu", Reason.EVEN_COUNTS),
        ((45, 12, 43), "frequency", Reason.NOT_THE_BEST_REPLY),
        ((40, 40, 20), "mwu", Reason.LOPSIDED),
    ],
)
def test_the_reason_fits_the_mix(mix, opponent, reason):
    assert why(*run(Plan("mix", opponent, rounds=1000, mix=mix, seed=1))) is reason


def test_two_learners_circle_the_equilibrium_and_only_their_average_settles():
    [circling] = run(Plan("mwu", "mwu", rounds=1000, game="penalty-kick"))
    dives = [mix[0] for mix in circling.odds(COLUMN)[500:]]
    assert min(dives) < 0.1 < 0.9 < max(dives)
    assert circling.shares(COLUMN)[0] == pytest.approx(5 / 12, abs=0.06)


@pytest.mark.parametrize(
    ("player", "opponent", "totals"),
    [("tit-for-tat", "always-defect", [-62, -57]), ("win-stay", "grim", [-20, -20])],
)
def test_partners_take_either_seat(player, opponent, totals):
    [played] = run(Plan(player, opponent, rounds=20, game="prisoners-dilemma"))
    assert [sum(played.payoffs(side)) for side in SIDES] == totals


@pytest.mark.parametrize(
    ("plan", "cause"),
    [
        (Plan("mix", "mwu"), "3 options, such as `40/40/20`"),
        (Plan("mix", "mwu", game="chicken", mix=(40, 40, 20)), "2 options"),
        (Plan("rock", "mwu", mix=(40, 40, 20)), "player: mix"),
        (Plan("rock", "mwu", game="chicken"), "`rock` does not play that game"),
        (Plan("win-stay", "mwu", game="chicken"), "`win-stay` does not play that game"),
        (Plan("copycat", "mwu", game="penalty-kick"), "does not play that game"),
        (Plan("cycler", "mindreader", game="chicken"), "only rock-paper-scissors"),
        (Plan("cycler", "mwu", "grim"), "only a prisoner's dilemma"),
        (Plan("cycler", "mwu", game="chess"), "from the list"),
    ],
)
def test_a_player_who_does_not_fit_the_game_is_explained(plan, cause):
    with pytest.raises(ValueError, match=cause):
        run(plan)
