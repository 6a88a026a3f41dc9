from hypothesis import given
from hypothesis import strategies as st

from bot.core.record import EndedGame, summarise
from bot.core.rounds import Tally
from bot.core.rps import payoff


def scoring(results, opponent="mwu", **flags):
    throws = bytes({"+": 2, "=": 0, "-": 1}[mark] for mark in results)
    return EndedGame(opponent, bytes(len(results)), throws, **flags)


def test_giving_up_while_ahead_is_a_loss():
    record = summarise([scoring("+++", given_up=True), scoring("+-"), scoring("+=", "nash")])
    assert record.games == Tally(1, 1, 1)
    assert record.rounds == Tally(5, 1, 1)
    assert record.against == {("mwu", False): Tally(0, 1, 1), ("nash", False): Tally(1, 0, 0)}


def test_streaks_and_luck_leave_out_games_with_a_look():
    looked = scoring("+" * 20, looked=True)
    record = summarise([scoring("=++"), looked, scoring("+=="), scoring("-"), scoring("--+")])
    assert (record.most_games_in_a_row, record.most_rounds_in_a_row) == (2, 3)
    assert record.latest_streak == (-1, 2)
    assert record.unaided == Tally(4, 3, 3)
    assert not record.beyond_luck

    only_looks = summarise([looked])
    assert (only_looks.latest_streak, only_looks.most_rounds_in_a_row) == (None, 0)
    assert not only_looks.beyond_luck


def test_luck_is_judged_on_both_sides():
    assert round(summarise([scoring("-" * 5 + "=" * 15)]).luck, 3) == 0.109
    assert summarise([scoring("-" * 10 + "=" * 10)]).beyond_luck
    assert summarise([scoring("+" * 10 + "=" * 10)]).beyond_luck
    assert not summarise([scoring("+" * 9 + "=" * 11)]).beyond_luck


@given(
    st.lists(
        st.builds(scoring, st.text("+=-", min_size=1, max_size=20), st.sampled_from(["a", "b"])),
        min_size=1,
    ),
    st.sampled_from([1, 150]),
)
def test_every_point_of_the_running_score_is_true(games, copies):
    games *= copies
    score, truth = 0, []
    for game in games:
        for move, throw in zip(game.player_moves, game.opponent_moves, strict=True):
            score += payoff(move, throw)
            truth.append((score, game.opponent))
    points = summarise(games).running_score
    assert all(truth[point.end - 1] == (point.score, point.opponent) for point in points)
    assert points[-1].end == len(truth)
    assert len(points) <= 320
