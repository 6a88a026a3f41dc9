from fractions import Fraction
from functools import partial
from random import Random

import pytest

from bot.core.games import parse
from bot.core.games.presets import PRESETS
from bot.core.opponents import create, create_for, round_robin
from bot.core.opponents.league import pairing

DILEMMA, RPS = parse("(3,3) (0,5) / (5,0) (1,1)"), PRESETS["rock-paper-scissors"]


class Fixed:
    def __init__(self, *mix):
        self.mix = lambda: mix

    def observe(self, own, player):
        pass


class Alternator:
    last = 1

    def mix(self):
        return [self.last, 1 - self.last]

    def observe(self, own, player):
        self.last = own


def built_in(game, *names):
    return {name: partial(create_for, game, name) for name in names}


def test_the_known_totals_of_the_dilemma():
    players = built_in(DILEMMA, "tit-for-tat", "grim", "win-stay", "always-defect")
    scores = round_robin(DILEMMA, players | {"alternator": Alternator}, 20, 0)
    for a, b, totals in [
        ("tit-for-tat", "always-defect", (19, 24)),
        ("tit-for-tat", "alternator", (48, 53)),
        ("grim", "alternator", (57, 17)),
        ("win-stay", "always-defect", (10, 60)),
        ("grim", "grim", (60, 60)),
    ]:
        assert (20 * scores[a][b], 20 * scores[b][a]) == pytest.approx(totals)


def test_a_pairing_depends_only_on_the_seed_and_its_two_players():
    players = built_in(RPS, "nash", "mwu", "regret-matching")
    scores = round_robin(RPS, players, 50, 1)
    fewer = round_robin(RPS, built_in(RPS, "mwu", "nash"), 50, 1)
    assert fewer["nash"]["mwu"] == scores["nash"]["mwu"] == -scores["mwu"]["nash"]
    assert round_robin(RPS, players, 50, 1) == scores != round_robin(RPS, players, 50, 2)
    replay = pairing(RPS, players, "nash", "mwu", 50, 1)
    assert sum(RPS.row_payoffs[a][b] for a, b in replay) / 50 == pytest.approx(fewer["nash"]["mwu"])


@pytest.mark.parametrize(
    ("mix", "slip", "shares"),
    [
        ((0.5, 0.3, 0.2), 0, (0.5, 0.3, 0.2)),
        ((0.33, 0.33, 0.33), 0, (1 / 3,) * 3),
        ((0, Fraction(1), 0), 0.2, (0.1, 0.8, 0.1)),
    ],
)
def test_moves_follow_the_mix_and_the_slips(mix, slip, shares):
    moves = [a for a, _ in pairing(RPS, {"a": partial(Fixed, *mix)}, "a", "a", 5000, 0, slip)]
    assert [moves.count(move) / 5000 for move in range(3)] == pytest.approx(shares, abs=0.02)


@pytest.mark.parametrize("mix", [(1, 0), (1, 1, 1), (2, -1, 0), (float("nan"), 0, 1)])
def test_a_bad_mix_names_its_player(mix):
    with pytest.raises(ValueError, match=r"mine: .* 3 chances"):
        round_robin(RPS, {"mine": partial(Fixed, *mix)}, 1, 0)


@pytest.mark.parametrize(
    ("game", "rounds", "slip"), [(PRESETS["penalty-kick"], 1, 0), (RPS, 0, 0), (RPS, 1, 2)]
)
def test_refuses_what_it_cannot_play(game, rounds, slip):
    with pytest.raises(ValueError, match=r"symmetric|must be"):
        round_robin(game, {}, rounds, 0, slip)


def test_regret_matching_plays_paper_after_one_rock():
    matcher = create("regret-matching")
    assert matcher.mix() == (1 / 3,) * 3
    matcher.observe(own=2, player=0)
    assert matcher.mix() == (0, 1, 0)


@pytest.mark.parametrize("key", PRESETS)
def test_regret_matching_follows_its_rule_in_exact_fractions(key):
    game, random = PRESETS[key], Random(key)
    matcher, table = create_for(game, "regret-matching"), game.payoffs(1)
    regrets = [Fraction(0)] * len(table)
    for _ in range(10):
        weights = [max(regret, 0) for regret in regrets] if max(regrets) > 0 else [1] * len(table)
        mix = [Fraction(weight, sum(weights)) for weight in weights]
        assert matcher.mix() == pytest.approx(mix)
        move = random.randrange(game.shape[0])
        worth = sum(share * row[move] for share, row in zip(mix, table, strict=True))
        regrets = [regret + row[move] - worth for regret, row in zip(regrets, table, strict=True)]
        matcher.observe(0, move)
