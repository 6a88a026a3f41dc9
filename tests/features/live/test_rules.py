"""The draw, the pairs and the debrief."""

from collections import Counter
from itertools import pairwise
from random import Random

import pytest

from bot.core.games import parse
from bot.core.games.presets import PRESETS
from bot.features.live.pictures.room import prepared
from bot.features.live.rules import bracket, experiment
from bot.features.live.rules.bracket import MOST_TIES, Ending
from bot.features.live.rules.debrief import debrief
from bot.features.live.rules.experiment import Pick, RoundCounts
from bot.i18n import using_locale


def table(key):
    return experiment.loads(prepared(PRESETS[key]))


def room(key, choose, people=40, rounds=10, seed=0):
    """The debrief of a room in which `choose(dice, result, last pick)` plays for everyone."""
    played, dice, before, tallies = table(key), Random(seed), {}, []
    places = experiment.deal(played, [], range(1, people + 1), fixed=False)
    for _ in range(rounds):
        picks = []
        for place in places:
            last = before.get(place)
            result = last and played.result(place.side, *last)
            picks.append(Pick(place, choose(dice, result, last and last[0]), last))
        outcomes = experiment.play(played, picks, False, dice)
        before = {each.pick.assignment: (each.pick.option, each.against) for each in outcomes}
        tallies.append(experiment.tally(played, outcomes))
    return debrief(played, tallies)


def test_every_draw_seats_everyone_once_with_no_empty_match():
    for entrants in range(2, 257):
        [stage] = bracket.draw(entrants)
        assert [n for match in stage for n in match.entrants if n] == [*range(1, entrants + 1)]
        assert all(match.entrants[0] for match in stage)
        assert len(stage).bit_count() == 1
        assert len(stage) < entrants


@pytest.mark.parametrize("entrants", [2, 3, 7, 60, 256])
@pytest.mark.parametrize("absence", [0, 0.2])
def test_a_knockout_ends_and_only_winners_go_on(entrants, absence):
    dice, stages = Random(entrants), bracket.draw(entrants)
    for _ in range(8 * (2 + MOST_TIES)):
        picks = {
            n: dice.randrange(3) for n in bracket.must_throw(stages) if dice.random() >= absence
        }
        stages = bracket.play(stages, picks, 2, dice)
    assert not bracket.must_throw(stages)
    assert absence or stages[-1][0].winner
    assert bracket.from_json(bracket.to_json(stages)) == stages
    for stage, following in pairwise(stages):
        assert [m.winner for m in stage] == [n for m in following for n in m.entrants]
        for match in stage:
            assert match.ending is not Ending.WON or match.seen_by(match.winner).score[0] == 2


@pytest.mark.parametrize(("opening", "ending"), [([], Ending.TOSS), ([{1: 0, 2: 1}], Ending.TIES)])
def test_the_cap_on_ties(opening, ending):
    winners = set()
    for seed in range(12):
        stages = bracket.draw(2)
        for picks in opening + [{1: 0, 2: 0}] * MOST_TIES:
            assert bracket.must_throw(stages)
            stages = bracket.play(stages, picks, 2, Random(seed))
        assert stages[0][0].ending is ending
        winners.add(stages[0][0].winner)
    assert winners == ({2} if opening else {1, 2})


@pytest.mark.parametrize("key", ["rock-paper-scissors", "penalty-kick"])
@pytest.mark.parametrize("fixed", [False, True])
def test_sides_stay_even_and_pairs_are_mutual_as_people_come(key, fixed):
    played, dice, places = table(key), Random(1), []
    for _ in range(12):
        sides = [place.side for place in places]
        new = range(len(places) + 1, len(places) + dice.randint(2, 4))
        places = experiment.deal(played, places, new, fixed)
        assert [place.side for place in places[: len(sides)]] == sides
        picks = [Pick(place, dice.randrange(2), None) for place in places]
        met = {o.pick.assignment.number: o for o in experiment.play(played, picks, fixed, dice)}
        assert len(met) == len(places)
        assert sum(each.partner is None for each in met.values()) == len(places) % 2
        for number, own in met.items():
            if other := met.get(own.partner):
                assert (other.partner, other.against) == (number, own.pick.option)
                assert other.pick.assignment.side == played.facing(own.pick.assignment.side)


def test_the_bot_plays_the_other_sides_equilibrium():
    played, dice = table("penalty-kick"), Random(1)
    kicker = Pick(experiment.Assignment(1, 0), 0, None)
    dives = Counter(experiment.play(played, [kicker], True, dice)[0].against for _ in range(5000))
    assert dives[0] / 5000 == pytest.approx(5 / 12, abs=0.015)


def test_the_debriefs_figures():
    found = debrief(table("rock-paper-scissors"), [RoundCounts([[50, 30, 20]], 0, (0, 0), (0, 0))])
    assert found.distance == pytest.approx(1 / 6)
    assert (found.exploits[0].option, found.exploits[0].gain) == (1, pytest.approx(0.3))
    assert found.staying is None
    hunted = debrief(table("stag-hunt"), [RoundCounts([[19, 1]], 0, (0, 0), (0, 0))])
    assert (hunted.equilibrium[0], hunted.distance) == ([1, 0], pytest.approx(0.05))


def test_cooperation_that_decays_is_told_from_cooperation_that_holds():
    def found(*cooperating):
        tallies = [RoundCounts([[count, 40 - count]], 0, (0, 0), (0, 0)) for count in cooperating]
        return debrief(table("prisoners-dilemma"), tallies).cooperation

    assert (found(30, 20, 8).first, found(30, 20, 8).direction) == (0.75, -1)
    assert found(22, 20, 19).direction == 0


def test_win_stay_is_found_in_rooms_that_do_it_and_seldom_in_random_ones():
    def stays(dice, result, last):
        return last if result == 1 and dice.random() < 0.5 else dice.randrange(3)

    assert room("rock-paper-scissors", stays).staying.direction == 1
    rooms = [
        room("rock-paper-scissors", lambda dice, *_: dice.randrange(3), 20, seed=seed)
        for seed in range(200)
    ]
    assert sum(found.staying.direction != 0 for found in rooms) <= 10
    mean = sum(found.distance for found in rooms) / len(rooms)
    assert mean == pytest.approx(rooms[0].by_chance, rel=0.1)


def test_a_stored_experiment_is_not_in_its_hosts_language():
    game = parse("1 2 / 3 0")
    with using_locale("de"):
        stored = prepared(game)
    assert stored == prepared(game)
