from random import Random
from statistics import fmean

import pytest

from bot.core.gauntlet import HABITS
from bot.core.luck import chance_of_at_least
from bot.core.rps import ROUNDS
from bot.features.ladder.rules import RUNGS, next_rung, rung_after
from bot.features.lessons.course.catalog import LESSONS
from kit.puzzle_solvers import climb


def test_the_climb_runs_through_the_habits_to_the_mind_reader():
    assert set(list(RUNGS)[:10]) == set(HABITS)
    assert list(RUNGS)[10:] == ["frequency", "pattern", "mindreader"]
    assert len({rung.trick for rung in RUNGS.values()}) == len(RUNGS)
    assert {rung.topic for rung in RUNGS.values()} <= set(LESSONS)


@pytest.mark.parametrize("name", RUNGS)
def test_random_play_seldom_earns_a_star(name):
    rung = RUNGS[name]
    assert [(rung.stars(net - 1), rung.stars(net)) for net in rung.thresholds] == [
        (0, 1),
        (1, 2),
        (2, 3),
    ]
    assert chance_of_at_least(rung.thresholds[0], ROUNDS) < 0.05


@pytest.mark.parametrize("name", list(RUNGS)[:-1])
def test_the_trick_earns_three_stars_in_most_games(name):
    rung, random = RUNGS[name], Random(1)
    assert fmean(rung.stars(climb(rung, random)) == 3 for _ in range(200)) > 0.5


def test_the_top_can_be_starred_but_not_in_most_games():
    rung, random = RUNGS["mindreader"], Random(1)
    assert 0.1 < fmean(rung.stars(climb(rung, random)) > 0 for _ in range(40)) < 0.5


def test_each_game_starts_blank():
    for rung in list(RUNGS.values())[:-1]:
        rule = rung.draw_rule(Random(1))
        taught = rung.opponent(rule)
        blank = taught.save()
        taught.observe(0, 1)
        assert rung.opponent(rule).save() == blank != taught.save()


def test_the_next_rung_is_the_lowest_with_something_to_earn():
    assert next_rung({}).name == "stage-favourite"
    assert next_rung({"stage-favourite": 7, "stage-turncoat": 6}).name == "stage-turncoat"
    perfect = dict.fromkeys(RUNGS, ROUNDS)
    assert next_rung(perfect | {"stage-echo": 7, "pattern": -2}).name == "pattern"
    assert next_rung(perfect | {"stage-echo": 7}).name == "stage-echo"
    assert next_rung(perfect) is None


def test_a_result_leads_upwards_before_it_leads_back():
    echo, top = RUNGS["stage-echo"], RUNGS["mindreader"]
    assert rung_after(echo, {"stage-echo": 7, "stage-bookkeeper": 7}).name == "stage-scout"
    assert rung_after(top, {"mindreader": 7}).name == "stage-favourite"
    assert rung_after(top, dict.fromkeys(RUNGS, ROUNDS) | {"mindreader": 7}) is None
